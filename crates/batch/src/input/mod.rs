//! The input as rows: which format it is in, where its claims are, and what each row carries along.

pub mod evidence;
mod feed;
mod header;
mod records;
mod sniff;
mod table;
mod workbook;

use std::{borrow::Cow, io, path::Path};

use assize_documents::{
    decode, json, read_all, read_file,
    sheet::{self, Cell, SheetRow, delimited},
};
use assize_record::{Error, Result, Warning};
use serde_json::value::RawValue;

use self::{header::Wanted, records::Records, sniff::Shape, table::Table};
use crate::{Job, Row};

const MAX_BYTES: u64 = 1 << 30;

/// A value that is carried along with its type. JSON stays as it was written, so no number loses a digit.
pub enum Field<'a> {
    Cell(&'a Cell),
    Json(&'a RawValue),
}

/// The rows of a file that has at least one.
pub enum Input {
    Table(Table),
    Records(Records),
}

impl Input {
    pub fn read(job: &Job, warnings: &mut Vec<Warning>) -> Result<Self> {
        let (name, bytes) = if job.input == Path::new("-") {
            ("Standard input".to_owned(), read_all(io::stdin().lock(), "Standard input", MAX_BYTES)?)
        } else {
            (job.input.display().to_string(), read_file(&job.input, MAX_BYTES)?)
        };
        Self::parse(bytes, name, job, warnings)
    }

    /// The rows of the job's input, whose content is `bytes`.
    fn parse(bytes: Vec<u8>, name: String, job: &Job, warnings: &mut Vec<Warning>) -> Result<Self> {
        let wanted = Wanted::new(job.column.as_deref())?;
        if sheet::is_workbook(&bytes) {
            let sheets = sheet::read_workbook(&bytes, &name)?;
            let (rows, name) = workbook::choose(sheets, job.sheet.as_deref(), &wanted, &name, warnings)?;
            return Table::new(rows, None, &wanted, &name, warnings).map(Self::Table);
        }
        if job.sheet.is_some() {
            return Err(Error::validation(format!(
                "{name} is not a workbook and has no sheets. Leave out --sheet."
            )));
        }
        if assize_documents::feed::is_feed(&bytes) {
            return Table::new(feed::rows(&bytes, &name, warnings)?, None, &wanted, &name, warnings)
                .map(|table| Self::Table(table.with_links(feed::LINK)));
        }
        let text = sniff::unfenced(decode(&bytes, &name)?);
        drop(bytes);
        let ending = job.input.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if sniff::is_page(&text, &ending) {
            return Err(Error::validation(format!(
                "{name} is a web page (HTML), not a list of claims. Give it to `assize check`, which finds the \
                 claims in its text, or give the site's RSS or Atom feed."
            )));
        }
        match sniff::shape(&text, &ending, &wanted) {
            Shape::Json => Records::new(json::without_nan(text), &wanted, &name).map(Self::Records),
            Shape::Delimited(separator, body) => {
                let rows = delimited::rows(body, separator).collect();
                Table::new(rows, Some(separator), &wanted, &name, warnings).map(Self::Table)
            }
            Shape::Lines => {
                let lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
                let row = |(line, number): (&str, _)| SheetRow {
                    number,
                    cells: vec![Cell::Text(line.trim().into())],
                };
                Table::of_lines(lines.map(row).collect(), &wanted, &name).map(Self::Table)
            }
        }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Table(table) => table.len(),
            Self::Records(records) => records.len(),
        }
    }

    /// The distinct names of all rows' fields, in the order first met.
    pub fn names(&self) -> &[String] {
        match self {
            Self::Table(table) => table.names(),
            Self::Records(records) => records.names(),
        }
    }

    /// The number by which a person finds the row.
    pub fn number(&self, index: usize) -> usize {
        match self {
            Self::Table(table) => table.number(index),
            Self::Records(records) => records.number(index),
        }
    }

    /// What a judge gets, or why the row cannot be judged.
    pub fn row(&self, index: usize) -> Result<Row> {
        match self {
            Self::Table(table) => table.row(index),
            Self::Records(records) => records.row(index),
        }
    }

    /// The row's fields, each with its place in [`Self::names`].
    pub fn fields(&self, index: usize) -> Vec<(usize, Field<'_>)> {
        match self {
            Self::Table(table) => table.fields(index),
            Self::Records(records) => records.fields(index),
        }
    }
}

/// Each row of a file's content, or why it cannot be judged. The job's `input` only names the file.
pub fn rows(bytes: Vec<u8>, job: &Job, warnings: &mut Vec<Warning>) -> Result<Vec<Result<Row>>> {
    let input = Input::parse(bytes, job.input.display().to_string(), job, warnings)?;
    Ok((0..input.len()).map(|index| input.row(index)).collect())
}

/// A claim without its padding, if anything is left.
fn trimmed_claim(text: Cow<'_, str>) -> Option<String> {
    let claim = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\0' | '\u{200b}' | '\u{feff}'));
    (!claim.is_empty()).then(|| claim.to_owned())
}
