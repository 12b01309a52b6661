//! Writes one XLSX sheet row by row, in constant memory. Text is never written as a formula.

use std::{
    borrow::Cow,
    fs::File,
    io::{self, BufWriter, Write},
    path::Path,
};

use jiff::civil::{DateTime, Time};
use rust_xlsxwriter::{ExcelDateTime, Format, FormatAlign, Workbook, XlsxError};

use super::{Cell, delimited::is_formula};

/// The most that a cell holds, in UTF-16 units.
pub const MAX_CELL_CHARS: usize = 32_767;
/// The most rows that a sheet holds, its header included.
pub const MAX_ROWS: usize = 1_048_576;
/// The most columns that a sheet holds.
pub const MAX_COLUMNS: usize = 16_384;

const WIDTHS: (usize, usize) = (8, 70);

/// A sheet with a bold, frozen header, wrapped text and columns as wide as their contents need.
pub struct XlsxWriter {
    workbook: Workbook,
    formats: Formats,
    longest: Vec<usize>,
    rows: u32,
    cut: usize,
}

struct Formats {
    header: Format,
    plain: Format,
    /// Keeps text that looks like a formula as text, even after the cell is edited.
    literal: Format,
    day: Format,
    moment: Format,
}

impl XlsxWriter {
    /// Starts a sheet. Its rows wait in a nameless file in the folder `scratch`.
    pub fn new(title: &str, header: &[Cell], scratch: &Path) -> io::Result<Self> {
        let plain = Format::new().set_align(FormatAlign::Top).set_text_wrap();
        let formats = Formats {
            header: Format::new().set_bold(),
            literal: plain.clone().set_quote_prefix(),
            day: plain.clone().set_num_format("yyyy-mm-dd"),
            moment: plain.clone().set_num_format("yyyy-mm-dd hh:mm:ss"),
            plain,
        };
        let mut workbook = Workbook::new();
        workbook.set_tempdir(scratch).map_err(io::Error::other)?;
        let sheet = workbook.add_worksheet_with_constant_memory();
        sheet.and_then(|sheet| sheet.set_name(title)?.set_freeze_panes(1, 0)).map_err(io::Error::other)?;
        let mut writer = Self { workbook, formats, longest: vec![0; header.len()], rows: 0, cut: 0 };
        writer.row(header)?;
        Ok(writer)
    }

    /// Adds a row. Text past [`MAX_CELL_CHARS`] is cut, and ends in an ellipsis.
    pub fn row(&mut self, cells: &[Cell]) -> io::Result<()> {
        for ((cell, column), index) in cells.iter().zip(0..=u16::MAX).zip(0..self.longest.len()) {
            let length = cell.text().lines().map(|line| line.chars().take(WIDTHS.1).count()).max();
            self.longest[index] = self.longest[index].max(length.unwrap_or(0));
            self.cell(column, cell).map_err(io::Error::other)?;
        }
        self.rows += 1;
        Ok(())
    }

    /// Writes the workbook, and gives the number of cells that were cut.
    pub fn finish(mut self, file: &File) -> io::Result<usize> {
        self.size_columns().map_err(io::Error::other)?;
        let mut file = BufWriter::new(file);
        self.workbook.save_to_writer(&mut file).map_err(io::Error::other)?;
        file.flush()?;
        Ok(self.cut)
    }

    fn cell(&mut self, column: u16, cell: &Cell) -> Result<(), XlsxError> {
        let (sheet, row, formats) = (self.workbook.worksheet_from_index(0)?, self.rows, &self.formats);
        if let Some(number) = number(cell) {
            sheet.write_number_with_format(row, column, number, &formats.plain)?;
        } else if let Cell::Bool(truth) = cell {
            sheet.write_boolean_with_format(row, column, *truth, &formats.plain)?;
        } else if let Cell::Date(moment) = cell
            && let Ok(date) = date(*moment)
        {
            let format = if moment.time() == Time::midnight() { &formats.day } else { &formats.moment };
            sheet.write_datetime_with_format(row, column, date, format)?;
        } else if !cell.text().is_empty() {
            let whole = cell.text();
            let text = within_limit(&whole);
            self.cut += usize::from(matches!(text, Cow::Owned(_)));
            let format = match row {
                0 => &formats.header,
                _ if is_formula(&text) => &formats.literal,
                _ => &formats.plain,
            };
            sheet.write_string_with_format(row, column, text, format)?;
        }
        Ok(())
    }

    fn size_columns(&mut self) -> Result<(), XlsxError> {
        // Room for the filter's button, and for letters wider than a digit.
        const MARGIN: usize = 4;
        let sheet = self.workbook.worksheet_from_index(0)?;
        let mut last = 0;
        for (longest, column) in self.longest.iter().zip(0..=u16::MAX) {
            sheet.set_column_width(column, (longest + MARGIN).clamp(WIDTHS.0, WIDTHS.1) as f64)?;
            last = column;
        }
        sheet.autofilter(0, 0, self.rows - 1, last)?;
        Ok(())
    }
}

/// Excel keeps 15 digits, so a longer id stays text, as do `007` and `1.10`.
fn number(cell: &Cell) -> Option<f64> {
    let number = match cell {
        Cell::Number(number) => *number,
        Cell::Untyped(text) if text.bytes().filter(u8::is_ascii_digit).count() <= 15 => {
            text.parse().ok().filter(|number: &f64| number.to_string() == *text)?
        }
        _ => return None,
    };
    number.is_finite().then_some(number)
}

fn date(moment: DateTime) -> Result<ExcelDateTime, XlsxError> {
    let [month, day, hour, minute, second] =
        [moment.month(), moment.day(), moment.hour(), moment.minute(), moment.second()]
            .map(i8::cast_unsigned);
    ExcelDateTime::from_ymd(moment.year().cast_unsigned(), month, day)?.and_hms_milli(
        hour.into(),
        minute,
        second,
        moment.millisecond().cast_unsigned(),
    )
}

fn within_limit(text: &str) -> Cow<'_, str> {
    if text.len() <= MAX_CELL_CHARS || text.encode_utf16().count() <= MAX_CELL_CHARS {
        return text.into();
    }
    let mut units = 0;
    let fits = |c: &char| {
        units += c.len_utf16();
        units < MAX_CELL_CHARS
    };
    text.chars().take_while(fits).chain(['…']).collect::<String>().into()
}
