//! Results in the input's order, in a file or on standard output.

mod file;
mod layout;
mod readable;
mod target;

use std::{
    io::{self, BufWriter, Write},
    ops::Range,
};

use assize_documents::sheet::{Cell, delimited};

pub use self::{file::OutputFile, layout::Layout, target::Target};
use crate::results::Results;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Csv,
    Tsv,
    Xlsx,
    Json,
    JsonLines,
}

impl Format {
    pub fn is_sheet(self) -> bool {
        matches!(self, Self::Csv | Self::Tsv | Self::Xlsx)
    }

    /// Whether a row can be added to the end of a file.
    fn has_lines(self) -> bool {
        matches!(self, Self::Csv | Self::Tsv | Self::JsonLines)
    }

    fn sheet_line(self, cells: &[Cell]) -> String {
        if self == Self::Tsv {
            delimited::line(cells, '\t') + "\n"
        } else {
            delimited::line(cells, ',') + "\r\n"
        }
    }
}

/// Standard output: JSON Lines as rows come, or one array once it is sure that no error takes its place.
pub struct Printer<W> {
    out: W,
    array: bool,
    /// The first row that has not been printed.
    next: usize,
}

impl<W: Write> Printer<W> {
    pub fn new(out: W, array: bool) -> Self {
        Self { out, array, next: 0 }
    }

    pub fn advance(&mut self, results: &mut Results) -> io::Result<()> {
        while !self.array && results.is_done(self.next) {
            self.next += 1;
            write_lines(&mut self.out, Format::JsonLines, results, self.next - 1..self.next)?;
            self.out.flush()?;
        }
        Ok(())
    }

    pub fn finish(&mut self, results: &mut Results, failed: bool) -> io::Result<()> {
        let mut out = BufWriter::new(&mut self.out);
        if !self.array {
            write_lines(&mut out, Format::JsonLines, results, self.next..results.reach())?;
        } else if !failed {
            write_array(&mut out, results)?;
        }
        out.flush()
    }
}

/// Writes the finished rows of a range, each in one piece.
fn write_lines(
    out: &mut impl Write,
    format: Format,
    results: &mut Results,
    rows: Range<usize>,
) -> io::Result<()> {
    for index in rows {
        let findings = results.findings(index)?;
        let Results { input, layout, .. } = &*results;
        let line = |finding| match format {
            Format::JsonLines => layout.object(input, index, finding) + "\n",
            _ => format.sheet_line(&layout.cells(input, index, finding)),
        };
        out.write_all(findings.iter().map(line).collect::<String>().as_bytes())?;
    }
    Ok(())
}

fn write_array(out: &mut impl Write, results: &mut Results) -> io::Result<()> {
    out.write_all(b"[")?;
    let mut separator = "\n";
    for index in 0..results.reach() {
        for finding in results.findings(index)? {
            write!(out, "{separator}{}", results.layout.object(&results.input, index, &finding))?;
            separator = ",\n";
        }
    }
    out.write_all(b"\n]\n")
}
