//! The rows of a sheet or of a list of lines, under distinct column names.

use std::collections::HashSet;

use assize_documents::sheet::{Cell, SheetRow, delimited::is_formula};
use assize_record::{Error, Result, Warning};

use super::{
    Field, evidence,
    header::{self, Wanted},
    sniff::is_split_number,
    trimmed_claim,
};
use crate::Row;

pub struct Table {
    rows: Vec<SheetRow>,
    names: Vec<String>,
    /// Where each of `names` stands in a row; empty columns are left out.
    places: Vec<usize>,
    claim: usize,
    evidence: Option<usize>,
    /// Only in a feed: a sheet's column of links may as well name evidence.
    link: Option<usize>,
    /// What a short row lacks: empty text in a CSV file, nothing in a workbook.
    missing: Cell,
}

impl Table {
    /// `separator` is that of a delimited file.
    pub fn new(
        mut rows: Vec<SheetRow>,
        separator: Option<char>,
        wanted: &Wanted,
        file: &str,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self> {
        let (at, claim) = locate(&rows, wanted, file)?;
        let mut header = Vec::new();
        if let Some(at) = at {
            header = rows.drain(..=at).next_back().map(|row| row.cells).unwrap_or_default();
            // Files that were joined end to end repeat their header.
            rows.retain(|row| row.cells != header);
            if at > 0 {
                let message =
                    format!("{file} has {at} row(s) above its header, which were not read as claims.");
                warnings.push(Warning::new("ROWS_SKIPPED", message));
            }
            if let Some(name) = header.get(claim).map(Cell::text).filter(|name| wanted.fit(name).is_none()) {
                let message = format!(
                    "The claims of {file} were read from below the header `{}`.",
                    header::tidy(&name)
                );
                warnings.push(Warning::new("HEADER_ASSUMED", message));
            }
            if let Some(separator) = separator {
                mend(&mut rows, &header, claim, separator, warnings);
            }
        }
        if rows.is_empty() {
            return Err(Error::validation(format!(
                "{file} has a header but no rows. Put one claim in each row."
            )));
        }
        let evidence = (0..header.len())
            .find(|&place| place != claim && header::folded(&header[place].text()) == "evidence");
        let (places, names) = name_columns(&header, &rows, claim);
        let missing = if separator.is_some() { Cell::Untyped(String::new()) } else { Cell::Empty };
        Ok(Self { rows, names, places, claim, evidence, link: None, missing })
    }

    /// Takes a column for the pages on which the claims are made.
    pub fn with_links(self, place: usize) -> Self {
        Self { link: Some(place), ..self }
    }

    /// One claim a line, with no header.
    pub fn of_lines(rows: Vec<SheetRow>, wanted: &Wanted, file: &str) -> Result<Self> {
        if rows.is_empty() {
            return Err(empty(file));
        }
        if matches!(wanted, Wanted::Place(1..)) || wanted.fit("claim").is_none() {
            return Err(Error::validation(format!(
                "{file} has one claim a line, and no columns. Leave out --column."
            )));
        }
        Ok(Self {
            rows,
            names: vec!["claim".into()],
            places: vec![0],
            claim: 0,
            evidence: None,
            link: None,
            missing: Cell::Empty,
        })
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn number(&self, index: usize) -> usize {
        self.rows[index].number
    }

    pub fn row(&self, index: usize) -> Result<Row> {
        let number = self.number(index);
        let claim = trimmed_claim(self.cell(index, self.claim).text()).ok_or_else(|| {
            Error::validation(format!("Row {number} has no claim. Fill it in, or remove the row."))
        })?;
        // The apostrophe that keeps a formula text in a CSV file is no part of the claim.
        let claim = claim.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(&claim).to_owned();
        let evidence =
            self.evidence.map_or(Ok(None), |place| evidence::from_cell(&self.cell(index, place).text()));
        let evidence =
            evidence.map_err(|fault| Error::validation(format!("The evidence in row {number} {fault}.")))?;
        let link = self.link.map(|place| self.cell(index, place)).filter(|cell| !cell.is_blank());
        Ok(Row { number, claim, evidence, link: link.map(|cell| cell.text().into_owned()) })
    }

    pub fn fields(&self, index: usize) -> Vec<(usize, Field<'_>)> {
        self.places.iter().map(|&place| Field::Cell(self.cell(index, place))).enumerate().collect()
    }

    fn cell(&self, index: usize, place: usize) -> &Cell {
        self.rows[index].cells.get(place).unwrap_or(&self.missing)
    }
}

/// The place of the header, if there is one, and of the claims' column.
fn locate(rows: &[SheetRow], wanted: &Wanted, file: &str) -> Result<(Option<usize>, usize)> {
    let named = header::named(rows, wanted);
    let usual = || header::named(rows, &Wanted::Usual).map(|(at, _)| at);
    let at = named.map(|(at, _)| at).or_else(usual).unwrap_or_else(|| header::first_full(rows));
    let (first, below) = rows.get(at..).and_then(<[_]>::split_first).ok_or_else(|| empty(file))?;
    let used = used_columns(&rows[at..]);
    let name =
        |place: usize| first.cells.get(place).map(|cell| header::tidy(&cell.text())).unwrap_or_default();
    let columns: Vec<_> = used.iter().map(|&place| (place, name(place))).collect();

    let claim = match (wanted, named) {
        (Wanted::Place(place), _) if used.contains(place) => *place,
        (Wanted::Usual | Wanted::Named(_), Some((_, fit))) => {
            let values = |place: usize| {
                below.iter().map(move |row| row.cells.get(place).filter(|cell| !cell.is_blank()))
            };
            let mut fitting: Vec<_> =
                used.iter().copied().filter(|&place| wanted.fit(&name(place)) == Some(fit)).collect();
            fitting.sort_by_key(|&place| values(place).all(|value| value.is_none()));
            let best = *fitting.first().ok_or_else(|| wanted.unclear(file, "column", &columns))?;
            let agrees = |&other: &usize| values(other).zip(values(best)).all(|(a, b)| a.is_none() || a == b);
            if !fitting.iter().all(agrees) {
                let cause = format!("{file} has several columns called `{}`", name(best));
                return Err(header::choose_one(&cause, "column", &columns));
            }
            best
        }
        (Wanted::Usual, None) if used_columns(rows).len() == 1 && could_be_claims(&name(used[0]), rows) => {
            used[0]
        }
        _ => return Err(wanted.unclear(file, "column", &columns)),
    };
    let has_header =
        named.is_some() || (!below.is_empty() && first.cells.get(claim).is_some_and(header::is_name));
    Ok((has_header.then_some(at), claim))
}

/// Whether a sheet's only column may be taken for its claims, whatever it is called.
fn could_be_claims(name: &str, rows: &[SheetRow]) -> bool {
    let has_words = |cell: &Cell| cell.text().split_whitespace().nth(1).is_some();
    header::folded(name) != "evidence" && rows.iter().flat_map(|row| &row.cells).any(has_words)
}

/// Undoes two habits of files typed by hand: a space after each separator, and a claim with commas but no
/// quotation marks around it.
fn mend(rows: &mut [SheetRow], header: &[Cell], claim: usize, separator: char, warnings: &mut Vec<Warning>) {
    let after_space = |cell: &Cell| cell.text().starts_with(' ');
    let spaced = header.len() > 1 && header[1..].iter().all(after_space);
    let mut overlong = Vec::new();
    for SheetRow { number, cells } in rows {
        let filled = cells.iter().rposition(|cell| !cell.is_blank()).map_or(0, |last| last + 1);
        let extra = cells.len().saturating_sub(header.len());
        let runs_on = |pair: &&[Cell]| {
            let in_number = separator == ',' && is_split_number(&pair[0].text(), &pair[1].text());
            !pair[1].is_blank() && (after_space(&pair[1]) || in_number)
        };
        let pieces =
            cells.get(claim..).unwrap_or_default().windows(2).take(extra).take_while(runs_on).count();
        let sure = separator != '\t' && (!spaced || claim + 1 == header.len());
        if pieces > 0 && sure && filled <= header.len() + pieces {
            let whole =
                cells.drain(claim..=claim + pieces).map(|cell| cell.text().into_owned()).collect::<Vec<_>>();
            cells.insert(claim, Cell::Untyped(whole.join(&separator.to_string())));
        } else if filled > header.len() {
            overlong.push(*number);
        }
        if spaced {
            cells.iter_mut().for_each(|cell| *cell = Cell::Untyped(cell.text().trim().to_owned()));
        }
    }
    if let Some(first) = overlong.first() {
        let message = format!(
            "{} row(s), from row {first} on, have more cells than the header. The extra cells are kept in columns \
             of their own. If a claim holds the separator, put it in double quotes.",
            overlong.len()
        );
        warnings.push(Warning::new("RAGGED_ROWS", message));
    }
}

/// A column with values and no name is `column_N`; a repeated name gets `_2`, `_3` and so on.
fn name_columns(header: &[Cell], rows: &[SheetRow], claim: usize) -> (Vec<usize>, Vec<String>) {
    let given: Vec<_> = header.iter().map(|cell| header::tidy(&cell.text())).collect();
    let given_at = |place: usize| given.get(place).filter(|name| !name.is_empty());
    let mut places = used_columns(rows);
    places.extend((0..given.len()).filter(|&place| given_at(place).is_some()));
    places.sort_unstable();
    places.dedup();
    let mut taken = HashSet::new();
    let name = |&place: &usize| {
        let unnamed = || if place == claim { "claim".to_owned() } else { format!("column_{}", place + 1) };
        let base = given_at(place).cloned().unwrap_or_else(unnamed);
        let (mut name, mut copy) = (base.clone(), 1);
        while (copy > 1 && given.contains(&name)) || !taken.insert(name.clone()) {
            copy += 1;
            name = format!("{base}_{copy}");
        }
        name
    };
    let names = places.iter().map(name).collect();
    (places, names)
}

fn used_columns(rows: &[SheetRow]) -> Vec<usize> {
    let mut used = Vec::new();
    for row in rows {
        used.resize(used.len().max(row.cells.len()), false);
        row.cells.iter().zip(&mut used).for_each(|(cell, used)| *used |= !cell.is_blank());
    }
    (0..used.len()).filter(|&place| used[place]).collect()
}

fn empty(file: &str) -> Error {
    Error::validation(format!("{file} is empty. Put one claim in each row."))
}
