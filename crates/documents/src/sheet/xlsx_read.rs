//! Reads the values of an XLSX workbook. A formula gives the value that was last saved for it.

use std::{collections::BTreeMap, io::Cursor};

use assize_record::{Error, Result};
use calamine::{DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx};
use jiff::civil::DateTime;

use super::{Cell, SheetRow};
use crate::{binary, guard};

/// A small file can unpack to any size, so the cells' memory has a limit of its own.
const MAX_UNPACKED_BYTES: usize = 1 << 30;

/// One sheet of a workbook.
#[derive(Debug, Clone, PartialEq)]
pub struct Worksheet {
    /// The name on its tab.
    pub name: String,
    /// Whether its tab is hidden.
    pub hidden: bool,
    /// Its rows that are not blank.
    pub rows: Vec<SheetRow>,
}

/// Whether the bytes open as an XLSX workbook does.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") && binary::zip_holds(bytes, b"xl/w")
}

/// Every worksheet, in the order of the tabs.
pub fn read_workbook(bytes: &[u8], name: &str) -> Result<Vec<Worksheet>> {
    guard::caught(|| read(bytes, name)).unwrap_or_else(|| Err(damaged(name, "its parts do not fit")))
}

fn read(bytes: &[u8], name: &str) -> Result<Vec<Worksheet>> {
    let failed = |error: calamine::XlsxError| damaged(name, &error.to_string());
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(failed)?;
    let (mut sheets, mut size) = (Vec::new(), 0);
    for tab in workbook.sheets_metadata().to_vec() {
        if tab.typ != SheetType::WorkSheet {
            continue;
        }
        let mut rows = BTreeMap::<u32, Vec<Cell>>::new();
        let mut reader = workbook.worksheet_cells_reader(&tab.name).map_err(failed)?;
        while let Some(found) = reader.next_cell().map_err(failed)? {
            let ((row, column), cell) = (found.get_position(), cell(found.get_value()));
            if cell.is_blank() {
                continue;
            }
            let (cells, column) = (rows.entry(row).or_default(), column as usize);
            size += (column + 1).saturating_sub(cells.len()) * size_of::<Cell>() + cell.text().len();
            if size > MAX_UNPACKED_BYTES {
                let message = format!("{name} holds more than 1 GB of cells. Split it into parts.");
                return Err(Error::too_large(message));
            }
            cells.resize(cells.len().max(column + 1), Cell::Empty);
            cells[column] = cell;
        }
        let rows =
            rows.into_iter().map(|(row, cells)| SheetRow { number: row as usize + 1, cells }).collect();
        sheets.push(Worksheet { name: tab.name, hidden: tab.visible != SheetVisible::Visible, rows });
    }
    if sheets.is_empty() { Err(damaged(name, "it has no worksheet")) } else { Ok(sheets) }
}

fn cell(value: &DataRef<'_>) -> Cell {
    let text = |text: &str| Cell::Text(text.replace("\r\n", "\n"));
    match value {
        DataRef::Empty => Cell::Empty,
        DataRef::Int(number) => Cell::Number(*number as f64),
        DataRef::Float(number) => Cell::Number(*number),
        DataRef::Bool(truth) => Cell::Bool(*truth),
        DataRef::SharedString(shared) => text(shared),
        DataRef::String(own) | DataRef::DurationIso(own) => text(own),
        DataRef::DateTimeIso(iso) => iso.parse().map_or_else(|_| text(iso), Cell::Date),
        DataRef::DateTime(moment) => date(moment).unwrap_or(Cell::Number(moment.as_f64())),
        DataRef::Error(error) => Cell::Text(error.to_string()),
    }
}

fn date(moment: &ExcelDateTime) -> Option<Cell> {
    const LAST_DAY: f64 = 2_958_465.0;
    let days = Some(moment.as_f64()).filter(|days| (0.0..=LAST_DAY).contains(days))?;
    if moment.is_duration() || days < 1.0 {
        let seconds = (days * 86_400.0).round() as u64;
        return Some(Cell::Text(format!(
            "{:02}:{:02}:{:02}",
            seconds / 3600,
            seconds / 60 % 60,
            seconds % 60
        )));
    }
    let (year, month, day, hour, minute, second, milli) = moment.to_ymd_hms_milli();
    let [month, day, hour, minute, second] = [month, day, hour, minute, second].map(u8::cast_signed);
    let nanos = i32::from(milli) * 1_000_000;
    DateTime::new(year.cast_signed(), month, day, hour, minute, second, nanos).ok().map(Cell::Date)
}

fn damaged(name: &str, cause: &str) -> Error {
    Error::validation(format!(
        "{name} cannot be read as an XLSX workbook ({cause}). Open it and save it again as XLSX or CSV."
    ))
}
