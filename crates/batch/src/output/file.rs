//! Keeps the output file up to date, and whole at every moment.
//!
//! A row that comes next in a format of lines is appended at once. Everything else (a workbook, a JSON array, a
//! retried row among finished ones) waits for the next save, which replaces the file in one step.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
};

use assize_documents::sheet::XlsxWriter;

use super::{Format, Target, write_array, write_lines};
use crate::results::Results;

pub struct OutputFile {
    pub target: Target,
    /// Cells that were too long for the workbook.
    pub cut_cells: usize,
    /// None until there is a row to write: a job that fails at once leaves an older output alone.
    file: Option<File>,
    /// Rows from here on can be appended.
    next: usize,
    /// How many input rows the file holds, and under how many columns.
    written: usize,
    columns: usize,
    /// `written` when the file was last looked at.
    written_before: usize,
    /// Whether a row is finished that belongs before `next`.
    has_gap: bool,
}

impl OutputFile {
    pub fn new(target: Target) -> Self {
        Self {
            target,
            cut_cells: 0,
            file: None,
            next: 0,
            written: 0,
            columns: 0,
            written_before: 0,
            has_gap: false,
        }
    }

    /// Takes note of a row that was just finished.
    pub fn advance(&mut self, results: &mut Results, index: usize) -> io::Result<()> {
        let format = self.target.format;
        let Some(file) = self.file.as_mut().filter(|_| self.columns == results.layout.len()) else {
            // Starting with the first row lets the others be appended.
            return if index == 0 || self.file.is_some() { self.save(results) } else { Ok(()) };
        };
        self.has_gap |= index < self.next;
        while format.has_lines() && results.is_done(self.next) {
            write_lines(file, format, results, self.next..self.next + 1)?;
            self.next += 1;
            self.written += 1;
        }
        Ok(())
    }

    /// Called every few seconds. Rows that only wait their turn are left to it while the file is growing.
    pub fn refresh(&mut self, results: &mut Results) -> io::Result<()> {
        let is_growing = self.target.format.has_lines() && self.written > self.written_before;
        if self.has_gap || !is_growing {
            self.save(results)?;
        }
        self.written_before = self.written;
        Ok(())
    }

    /// Brings every finished row into the file.
    pub fn save(&mut self, results: &mut Results) -> io::Result<()> {
        if self.written == results.tally.rows {
            return Ok(());
        }
        let draft = self.target.draft();
        let saved = File::create(&draft).and_then(|file| {
            if let Ok(old) = fs::metadata(&self.target.path) {
                // Not every file system has permissions to keep.
                file.set_permissions(old.permissions()).ok();
            }
            self.write_whole(&file, results)?;
            file.sync_all()?;
            fs::rename(&draft, &self.target.path)?;
            Ok(file)
        });
        self.file = Some(saved.inspect_err(|_| drop(fs::remove_file(&draft)))?);
        (self.next, self.written, self.columns) = (results.reach(), results.tally.rows, results.layout.len());
        self.has_gap = false;
        Ok(())
    }

    /// Saves, and removes the journal unless a later run has a use for it.
    pub fn finish(&mut self, results: &mut Results) -> io::Result<()> {
        self.save(results)?;
        self.file.as_ref().map_or(Ok(()), File::sync_all)?;
        if results.is_worth_resuming() {
            return Ok(());
        }
        fs::remove_file(self.target.journal())
            .or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
    }

    fn write_whole(&mut self, file: &File, results: &mut Results) -> io::Result<()> {
        let (format, mut out) = (self.target.format, BufWriter::new(file));
        match format {
            Format::Xlsx => {
                let mut sheet = XlsxWriter::new("Verdicts", &results.layout.header(), self.target.folder())?;
                for index in 0..results.reach() {
                    for finding in results.findings(index)? {
                        sheet.row(&results.layout.cells(&results.input, index, &finding))?;
                    }
                }
                self.cut_cells = sheet.finish(file)?;
            }
            Format::Json => write_array(&mut out, results)?,
            Format::Csv | Format::Tsv | Format::JsonLines => {
                if format.is_sheet() {
                    // Without the mark, Excel reads a CSV file in the machine's legacy encoding.
                    let mark = if format == Format::Csv { "\u{feff}" } else { "" };
                    write!(out, "{mark}{}", format.sheet_line(&results.layout.header()))?;
                }
                write_lines(&mut out, format, results, 0..results.reach())?;
            }
        }
        out.flush()
    }
}
