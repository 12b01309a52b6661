//! Picks the sheet of a workbook that holds the claims.

use std::cmp::Reverse;

use assize_documents::sheet::{SheetRow, Worksheet};
use assize_record::{Error, Result, Warning};
use assize_text::one_line;

use super::header::{self, Wanted};

/// The sheet's rows, and what to call it in messages.
pub fn choose(
    mut sheets: Vec<Worksheet>,
    asked: Option<&str>,
    wanted: &Wanted,
    file: &str,
    warnings: &mut Vec<Warning>,
) -> Result<(Vec<SheetRow>, String)> {
    let place = match asked.map(str::trim) {
        Some(asked) => find(&sheets, asked).ok_or_else(|| {
            let all = list(sheets.iter());
            Error::validation(format!(
                "{file} has no sheet `{asked}`. Give --sheet one of {all}, or its number."
            ))
        })?,
        None => likeliest(&sheets, wanted),
    };
    let chosen = sheets.remove(place);
    let name = format!("Sheet `{}` of {file}", one_line(&chosen.name));
    let others =
        list(sheets.iter().filter(|sheet| !sheet.hidden && header::named(&sheet.rows, wanted).is_some()));
    if asked.is_none() && !others.is_empty() {
        let message =
            format!("{name} was read. There are claims in {others} too: pick a sheet with --sheet.");
        warnings.push(Warning::new("SHEETS_SKIPPED", message));
    }
    Ok((chosen.rows, if sheets.is_empty() { file.to_owned() } else { name }))
}

fn find(sheets: &[Worksheet], asked: &str) -> Option<usize> {
    let by_name = sheets.iter().position(|sheet| sheet.name.trim().to_lowercase() == asked.to_lowercase());
    by_name.or_else(|| asked.parse::<usize>().ok()?.checked_sub(1).filter(|&place| place < sheets.len()))
}

/// The first visible sheet with a header of claims and rows below it, else the fullest. A cover sheet may say
/// "claim" too, where it explains the columns, but not in a row of names.
fn likeliest(sheets: &[Worksheet], wanted: &Wanted) -> usize {
    let merit = |&place: &usize| {
        let Worksheet { rows, hidden, .. } = &sheets[place];
        let header = header::named(rows, wanted).filter(|(at, _)| at + 1 < rows.len());
        let header = header.map(|(at, fit)| (fit, header::is_all_names(&rows[at]), Reverse(place)));
        (!hidden && !rows.is_empty(), header, rows.iter().map(header::width).sum::<usize>(), Reverse(place))
    };
    (0..sheets.len()).max_by_key(merit).unwrap_or(0)
}

fn list<'a>(sheets: impl Iterator<Item = &'a Worksheet>) -> String {
    sheets.map(|sheet| format!("`{}`", one_line(&sheet.name))).collect::<Vec<_>>().join(", ")
}
