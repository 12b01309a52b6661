//! Tells JSON, a table and a list of claims apart. The contents decide, and the file's ending settles doubt.

use assize_documents::{
    html, json,
    sheet::{SheetRow, delimited},
};

use super::header::{self, Fit, REACH, Wanted};

/// Of separators that do equally well, the last wins.
const SEPARATORS: [char; 4] = ['|', ',', ';', '\t'];

pub enum Shape<'a> {
    Json,
    /// The separator, and the text after any `sep=` line.
    Delimited(char, &'a str),
    /// One claim a line, in which no character is special.
    Lines,
}

pub fn shape<'a>(text: &'a str, ending: &str, wanted: &Wanted) -> Shape<'a> {
    let bracketed = text.trim_start().starts_with(['{', '[']);
    if matches!(ending, "json" | "jsonl" | "ndjson") || (bracketed && is_json(text)) {
        return Shape::Json;
    }
    if let Some((separator, body)) = delimited::declared_separator(text) {
        return Shape::Delimited(separator, body);
    }
    let is_sheet = matches!(ending, "csv" | "tsv" | "tab");
    let samples = SEPARATORS
        .map(|separator| (separator, delimited::rows(text, separator).take(REACH).collect::<Vec<_>>()));

    let by_header = samples.iter().filter_map(|(separator, rows)| {
        let (at, fit) = header::named(rows, wanted)?;
        let row = &rows[at];
        // "Claim, evidence and reasoning make an essay." is a claim, and "Claims, March" is a title.
        let has_full_stop = row.cells.last().is_some_and(|cell| cell.text().trim_end().ends_with('.'));
        let has_sentence = !header::is_all_names(row) && (!is_sheet || has_full_stop);
        let is_prose = (has_sentence || fit == Fit::Near) && is_spaced(*separator, &rows[at..=at]);
        (!is_prose).then_some((fit, row.cells.len(), *separator))
    });
    let by_header = by_header.max_by_key(|&(fit, columns, _)| (fit, columns));
    let by_shape = samples.iter().filter_map(|(separator, rows)| {
        let trusted = is_sheet || *separator == '\t' || !matches!(wanted, Wanted::Usual);
        Some((regular_rows(*separator, rows, trusted)?, *separator))
    });
    match (by_header, by_shape.max_by_key(|&(rows, _)| rows)) {
        (Some((_, 2.., separator)), _) | (None | Some((Fit::Near, ..)), Some((_, separator))) => {
            Shape::Delimited(separator, text)
        }
        // A spreadsheet saves a single column with quotation marks, which a text's reader would keep.
        _ if is_sheet => Shape::Delimited('\n', text),
        (Some(_), _) if text.lines().next().is_some_and(|first| wanted.fit(first).is_some()) => {
            Shape::Delimited('\n', text)
        }
        _ => Shape::Lines,
    }
}

/// Whether the text is a web page. Claims that merely hold tags are not one.
pub fn is_page(text: &str, ending: &str) -> bool {
    let opening = text[..text.floor_char_boundary(4096)].to_ascii_lowercase();
    let is_whole = ["<!doctype", "<html", "<head", "<body", "<title"].iter().any(|tag| opening.contains(tag));
    (is_whole && html::is_page(text.as_bytes()))
        || (matches!(ending, "html" | "htm" | "xhtml") && opening.contains('<'))
}

/// Drops the code fence around text copied from a chat. Lines keep their numbers.
pub fn unfenced(text: String) -> String {
    let inside = text.trim_end().strip_suffix("\n```").filter(|_| text.starts_with("```"));
    match inside.and_then(|inside| inside.split_once('\n')) {
        Some((_, body)) => format!("\n{body}"),
        None => text,
    }
}

/// A line of a list may open with a bracket too, as in "[1] Bats are blind".
fn is_json(text: &str) -> bool {
    let opening: String = text.chars().filter(|c| !c.is_whitespace()).take(3).collect();
    let is_object =
        |record: &json::Record| record.fault.is_none() && text[record.range.clone()].starts_with('{');
    ["{\"", "[{", "[\"", "[]", "{'"].iter().any(|mark| opening.starts_with(mark))
        || json::records(text, &["claim"]).iter().any(is_object)
}

/// How many rows have the same number of columns, if that makes them a table. Sentences have commas too, so
/// the first row must look like a header, unless the separator is `trusted` and no space follows it.
fn regular_rows(separator: char, rows: &[SheetRow], trusted: bool) -> Option<usize> {
    let counts: Vec<_> = rows.iter().map(|row| row.cells.len()).collect();
    let columns = Some(header::commonest(&counts)).filter(|&columns| columns > 1)?;
    let first = counts.iter().position(|&count| count == columns)?;
    let regular = counts.iter().filter(|&&count| count == columns).count();
    let rows = &rows[first..];
    let has_header = rows.len() > 1 && header::width(&rows[0]) > 1 && header::is_all_names(&rows[0]);
    let is_table = if is_spaced(separator, rows) {
        has_header
            && rows[0].cells.iter().all(|cell| !cell.text().trim().contains(' '))
            && regular == rows.len()
    } else {
        has_header || (trusted && rows.iter().any(|row| header::width(row) > 1))
    };
    (is_table && regular * 10 >= rows.len() * 7).then_some(regular)
}

/// Whether the separator is mostly followed by a space, or by the rest of a number, as it is in a sentence.
fn is_spaced(separator: char, rows: &[SheetRow]) -> bool {
    let (mut all, mut spaced) = (0, 0);
    for pair in rows.iter().flat_map(|row| row.cells.windows(2)) {
        let (before, after) = (pair[0].text(), pair[1].text());
        let in_number = separator == ','
            && is_split_number(&before, &after)
            && (before.contains(' ') || before.len() == 3);
        all += 1;
        spaced += usize::from(after.starts_with(' ') || in_number);
    }
    separator != '\t' && spaced * 2 > all
}

/// Whether a comma between the two would be that of the thousands, as in 2,700.
pub fn is_split_number(before: &str, after: &str) -> bool {
    before.ends_with(|c: char| c.is_ascii_digit())
        && after.bytes().take_while(u8::is_ascii_digit).count() == 3
}
