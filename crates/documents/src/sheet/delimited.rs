//! CSV and TSV.
//!
//! The reader is our own because strict ones let one stray quotation mark swallow every row after it. Here a
//! mark that does not open a well-formed cell is an ordinary character.

use super::{Cell, SheetRow};

/// The separator that a first line such as `sep=;` declares, and the text after that line.
pub fn declared_separator(text: &str) -> Option<(char, &str)> {
    let (first, rest) = text.split_once('\n')?;
    let first = first.trim_start_matches('"');
    let (word, separator) = first.split_at_checked(4)?;
    let separator = separator.chars().next().filter(|c| !c.is_alphanumeric() && *c != '"')?;
    word.eq_ignore_ascii_case("sep=").then_some((separator, rest))
}

/// The rows that are not blank. With `\n` as the separator, each has one cell.
pub fn rows(text: &str, separator: char) -> impl Iterator<Item = SheetRow> {
    let (mut rest, mut number) = (text, 0);
    std::iter::from_fn(move || {
        while !rest.is_empty() {
            number += 1;
            let mut cells = Vec::new();
            loop {
                let (cell, after) = cell(rest, separator);
                cells.push(Cell::Untyped(cell));
                let mut after = after.chars();
                let end = after.next();
                rest = after.as_str();
                if end.is_none_or(|end| end == '\n') {
                    break;
                }
            }
            if !cells.iter().all(Cell::is_blank) {
                cells.shrink_to_fit();
                return Some(SheetRow { number, cells });
            }
        }
        None
    })
}

/// A cell's text, and the input from the separator or line end that follows it.
fn cell(text: &str, separator: char) -> (String, &str) {
    let (bare, after) = text.split_at(text.find([separator, '\n']).unwrap_or(text.len()));
    let quoted = text.trim_start_matches(' ').strip_prefix('"').and_then(|inside| {
        let unbalanced = bare.matches('"').count() % 2 == 1 || bare.contains("\\\"");
        well_quoted(inside, separator).or_else(|| unbalanced.then(|| loosely_quoted(inside, separator))?)
    });
    quoted.unwrap_or_else(|| (bare.to_owned(), after))
}

fn well_quoted(inside: &str, separator: char) -> Option<(String, &str)> {
    let mut at = 0;
    loop {
        at += inside[at..].find('"')? + 1;
        if !inside[at..].starts_with('"') {
            let after = cell_end(&inside[at..], separator)?;
            return Some((inside[..at - 1].replace("\"\"", "\""), after));
        }
        at += 1;
    }
}

/// A cell on one line whose inner marks were left single, or escaped with a backslash.
fn loosely_quoted(inside: &str, separator: char) -> Option<(String, &str)> {
    let line = inside.split('\n').next()?;
    line.match_indices('"').step_by(2).find_map(|(at, _)| {
        let after = cell_end(&inside[at + 1..], separator)?;
        Some((inside[..at].replace("\\\"", "\""), after))
    })
}

fn cell_end(after_quote: &str, separator: char) -> Option<&str> {
    let after = after_quote.trim_start_matches(' ');
    (after.is_empty() || after.starts_with([separator, '\n'])).then_some(after)
}

/// One row without its line end. Text that a spreadsheet would run as a formula gets a leading apostrophe.
pub fn line(cells: &[Cell], separator: char) -> String {
    let mut line = String::new();
    for (index, cell) in cells.iter().enumerate() {
        if index > 0 {
            line.push(separator);
        }
        let mut text = cell.text();
        if is_formula(&text) {
            text.to_mut().insert(0, '\'');
        }
        // Excel splits at semicolons in much of Europe, whatever the file's own separator.
        if text.contains([separator, ';', '"', '\n', '\r']) {
            line.extend(["\"", &text.replace('"', "\"\""), "\""]);
        } else {
            line.push_str(&text);
        }
    }
    line
}

/// Whether a spreadsheet would take the text for a formula. A signed number is not one.
pub fn is_formula(text: &str) -> bool {
    let is_number = |digits: &str| {
        digits.starts_with(|c: char| c.is_ascii_digit() || c == '.')
            && digits.replace(',', "").parse::<f64>().is_ok()
    };
    let opening = text.trim_start_matches([' ', '\n']);
    // Excel in East Asian locales may read the full-width signs as the plain ones.
    opening.starts_with(['=', '+', '-', '@', '\t', '\r', '＝', '＋', '－', '＠'])
        && !opening.strip_prefix(['+', '-']).is_some_and(is_number)
}
