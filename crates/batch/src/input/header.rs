//! Finds a sheet's header among titles and notes, and the claims' column in it.

use std::cmp::Reverse;

use assize_documents::sheet::{Cell, SheetRow};
use assize_record::{Error, Result};
use assize_text::{clip, one_line};

/// How many rows from the top may hold the header.
pub const REACH: usize = 50;

/// The column that holds the claims.
pub enum Wanted {
    /// The one called `claim`.
    Usual,
    Named(String),
    /// Counted from 0.
    Place(usize),
}

/// How well a name fits the wanted column.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// `claims` or `claim_text`.
    Near,
    Exact,
}

impl Wanted {
    pub fn new(column: Option<&str>) -> Result<Self> {
        let Some(column) = column.map(str::trim) else { return Ok(Self::Usual) };
        match column.parse::<usize>() {
            Ok(number @ 1..) => Ok(Self::Place(number - 1)),
            Err(_) if !column.is_empty() => Ok(Self::Named(column.to_owned())),
            _ => Err(Error::validation("--column takes a column's name, or its number counted from 1.")),
        }
    }

    /// With a numbered column, the usual names still show which row is the header.
    pub fn fit(&self, name: &str) -> Option<Fit> {
        let name = folded(name);
        match self {
            Self::Named(wanted) => (name == folded(wanted)).then_some(Fit::Exact),
            _ if name == "claim" => Some(Fit::Exact),
            _ => matches!(&*name, "claims" | "claim text" | "claimtext").then_some(Fit::Near),
        }
    }

    /// The error for a file in which no column fits. `columns` holds each one's place and name.
    pub fn unclear(&self, file: &str, noun: &str, columns: &[(usize, String)]) -> Error {
        let cause = match self {
            Self::Usual => format!("{file} has no {noun} called `claim`"),
            Self::Named(name) => format!("{file} has no {noun} called `{name}`"),
            Self::Place(place) => format!("{file} has nothing in {noun} {}", place + 1),
        };
        choose_one(&cause, noun, columns)
    }
}

/// An error that lists the columns and offers the flag.
pub fn choose_one(cause: &str, noun: &str, columns: &[(usize, String)]) -> Error {
    const SHOWN: usize = 40;
    let named = |(place, name): &(usize, String)| format!("{} `{}`", place + 1, clip(&one_line(name), 40));
    let list = columns.iter().take(SHOWN).map(named).collect::<Vec<_>>().join(", ");
    let more = if columns.len() > SHOWN { ", and more" } else { "" };
    Error::validation(format!(
        "{cause}. Its {noun}s are {list}{more}. Say which holds the claims with --column NAME or --column NUMBER."
    ))
}

/// A name without padding, quotation marks or doubled spaces.
pub fn tidy(name: &str) -> String {
    let name = one_line(&name.replace('\u{200b}', ""));
    let pairs = [('"', '"'), ('\'', '\''), ('“', '”'), ('`', '`')];
    let inside = pairs.iter().find_map(|&(open, close)| name.strip_prefix(open)?.strip_suffix(close));
    inside.unwrap_or(&name).trim().to_owned()
}

/// A name as it is compared: case, punctuation and spacing do not count.
pub fn folded(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let folded = words.collect::<Vec<_>>().join(" ").to_lowercase();
    if folded.is_empty() { name.trim().to_owned() } else { folded }
}

/// The place of the row that names the wanted column, and how well it does.
pub fn named(rows: &[SheetRow], wanted: &Wanted) -> Option<(usize, Fit)> {
    let rows = &rows[..rows.len().min(REACH)];
    let usual = usual_width(rows);
    let candidates = rows.iter().enumerate().filter_map(|(at, row)| {
        let fit = row.cells.iter().filter_map(|cell| wanted.fit(&cell.text())).max()?;
        // "Claims" alone above a wider table is its title, and "claim" among a row's values is one of them.
        let is_title = fit == Fit::Near && width(row) == 1 && usual > 1;
        let is_data = !is_all_names(row)
            && rows[..at].iter().any(|above| width(above) >= width(row) && is_all_names(above));
        (!is_title && !is_data).then_some((at, fit))
    });
    candidates.max_by_key(|&(at, fit)| (fit, width(&rows[at]).min(usual), Reverse(at)))
}

/// The place of the first row as wide as the table, which is its header if it has one.
pub fn first_full(rows: &[SheetRow]) -> usize {
    let usual = usual_width(&rows[..rows.len().min(REACH)]);
    rows.iter().position(|row| width(row) >= usual).unwrap_or(0)
}

/// Whether every cell could be a column's name, where a row of data has sentences or numbers.
pub fn is_all_names(row: &SheetRow) -> bool {
    row.cells.iter().filter(|cell| !cell.is_blank()).all(is_name)
}

/// Doubt counts against a name: a header that is judged costs less than a claim that is lost.
pub fn is_name(cell: &Cell) -> bool {
    let text = cell.text();
    let (text, words) = (text.trim(), text.split_whitespace().count());
    let speaks_of_claims = || folded(text).split(' ').any(|word| matches!(word, "claim" | "statement"));
    !matches!(cell, Cell::Date(_) | Cell::Bool(_))
        && text.parse::<f64>().is_err()
        && text.chars().count() <= 40
        && !(words > 1 && text.ends_with(['.', '!']))
        && (words <= 2 || (words <= 4 && speaks_of_claims()))
}

/// How many cells hold something.
pub fn width(row: &SheetRow) -> usize {
    row.cells.iter().filter(|cell| !cell.is_blank()).count()
}

fn usual_width(rows: &[SheetRow]) -> usize {
    commonest(&rows.iter().map(width).collect::<Vec<_>>())
}

/// The commonest value; of several, the greatest.
pub fn commonest(values: &[usize]) -> usize {
    let count = |value: usize| values.iter().filter(|&&other| other == value).count();
    values.iter().copied().max_by_key(|&value| (count(value), value)).unwrap_or(0)
}
