//! A feed as a table with one row for each entry.

use assize_documents::{
    Text, feed,
    sheet::{Cell, SheetRow},
};
use assize_record::{Result, Warning};

const HEADER: [&str; 4] = ["id", "claim", "link", "date"];
/// The place of the link in a row.
pub const LINK: usize = 2;

/// A header, then the entries, numbered from 1.
pub fn rows(bytes: &[u8], name: &str, warnings: &mut Vec<Warning>) -> Result<Vec<SheetRow>> {
    let feed = feed::read(bytes, name)?;
    warnings.extend(feed.warnings);
    let header = HEADER.map(|name| Some(name.to_owned()));
    let entries = feed.texts.into_iter().map(|Text { id, title, text, url, date, .. }| {
        [id.or_else(|| url.clone()), title.or(Some(text)), url, date.map(|date| date.to_string())]
    });
    let row = |(number, cells): (usize, [Option<String>; 4])| SheetRow {
        number,
        cells: cells.map(|cell| cell.map_or(Cell::Empty, Cell::Text)).into(),
    };
    Ok(std::iter::once(header).chain(entries).enumerate().map(row).collect())
}
