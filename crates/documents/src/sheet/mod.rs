//! Rows of cells, read from and written to CSV, TSV and XLSX.

pub mod delimited;
#[cfg(feature = "sheets")]
mod xlsx_read;
#[cfg(feature = "sheets")]
mod xlsx_write;

use std::borrow::Cow;

use jiff::civil::{DateTime, Time};

#[cfg(feature = "sheets")]
pub use xlsx_read::{Worksheet, is_workbook, read_workbook};
#[cfg(feature = "sheets")]
pub use xlsx_write::{MAX_CELL_CHARS, MAX_COLUMNS, MAX_ROWS, XlsxWriter};

/// One cell, with the type that its file gave it.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum Cell {
    /// Nothing.
    #[default]
    Empty,
    /// Text, even if it looks like a number.
    Text(String),
    /// Text from a file that has no types. A workbook gets it as a number where that changes no digit.
    Untyped(String),
    /// A number.
    Number(f64),
    /// True or false.
    Bool(bool),
    /// A day, or a moment of one.
    Date(DateTime),
}

impl Cell {
    /// The cell as text, with a date in ISO form.
    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Empty => "".into(),
            Self::Text(text) | Self::Untyped(text) => text.into(),
            Self::Number(number) => number.to_string().into(),
            Self::Bool(truth) => truth.to_string().into(),
            Self::Date(moment) if moment.time() == Time::midnight() => moment.date().to_string().into(),
            Self::Date(moment) => moment.to_string().into(),
        }
    }

    /// Whether a person sees nothing in it.
    pub fn is_blank(&self) -> bool {
        match self {
            Self::Empty => true,
            Self::Text(text) | Self::Untyped(text) => text.trim().is_empty(),
            _ => false,
        }
    }
}

/// A row with something in it.
#[derive(Debug, Clone, PartialEq)]
pub struct SheetRow {
    /// Its number as a spreadsheet shows it, from 1.
    pub number: usize,
    /// Its cells, from the first column on.
    pub cells: Vec<Cell>,
}
