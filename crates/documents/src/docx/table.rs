//! A table as one block for each row.

use crate::prose;

/// Word allows no more.
const MAX_COLUMNS: usize = 63;
/// A cell that is longer than this is text, and no name of a column or of a group of rows.
const MAX_LABEL_BYTES: usize = 120;

#[derive(Default)]
pub(super) struct Table {
    rows: Vec<Row>,
}

#[derive(Default)]
struct Row {
    /// The paragraphs in each column.
    cells: Vec<Vec<String>>,
    /// The column of the open cell.
    column: usize,
    /// Whether the author marked it as a header.
    marked: bool,
    /// Whether any of its words are not bold.
    light: bool,
}

impl Table {
    pub(super) fn open(&mut self, element: &str, value: &str) {
        if element == "tr" {
            return self.rows.push(Row::default());
        }
        let Some((row, earlier)) = self.rows.split_last_mut() else { return };
        let columns = value.parse::<usize>().unwrap_or(1).min(MAX_COLUMNS);
        match element {
            "tc" => {
                row.column = row.cells.len();
                row.cells.push(Vec::new());
            }
            "tblHeader" => row.marked = !matches!(value, "0" | "false" | "off"),
            "gridBefore" => row.cells.resize(columns, Vec::new()),
            "gridSpan" => row.cells.resize(row.column + columns.max(1), Vec::new()),
            // A label that spans several rows belongs to each of them.
            "vMerge" if value != "restart" => {
                let above = earlier.last().and_then(|above| above.cells.get(row.column));
                if let (Some(above), Some(cell)) = (above, row.cells.get_mut(row.column))
                    && above.iter().map(String::len).sum::<usize>() <= MAX_LABEL_BYTES
                {
                    cell.clone_from(above);
                }
            }
            _ => {}
        }
    }

    pub(super) fn write(&mut self, paragraph: String, bold: bool) {
        let Some(row) = self.rows.last_mut() else { return };
        row.light |= !bold;
        if let Some(cell) = row.cells.get_mut(row.column) {
            cell.push(paragraph);
        }
    }

    pub(super) fn blocks(self) -> Vec<String> {
        let joined = |row: &Row| row.cells.iter().map(|cell| cell.join(" ").replace('\n', " ")).collect();
        let rows: Vec<Vec<String>> = self.rows.iter().map(joined).collect();
        let header = if self.has_header(&rows) { &rows[0][..] } else { &[] };
        let mut blocks = Vec::new();
        for (cells, row) in rows.iter().zip(self.rows).skip(usize::from(!header.is_empty())) {
            // A row of one cell is a caption, or a frame around ordinary paragraphs.
            if cells.iter().skip(1).all(String::is_empty) {
                blocks.extend(row.cells.into_iter().flatten());
            } else {
                blocks.push(prose::table_row(cells, header));
            }
        }
        blocks
    }

    /// A row of data that is taken for the header would put false words beside every figure, so the first row
    /// must be marked as one, stand out in bold, or have names where the others have figures.
    fn has_header(&self, rows: &[Vec<String>]) -> bool {
        let ([first, second, ..], [names, others @ ..]) = (&self.rows[..], rows) else { return false };
        let is_label = |cell: &String| !cell.is_empty() && cell.len() <= MAX_LABEL_BYTES;
        if names.len() < 2 || !names[1..].iter().all(is_label) || names[0].len() > MAX_LABEL_BYTES {
            return false;
        }
        let is_figure = |cell: &str| {
            cell.trim_start_matches(['€', '$', '£', '-', '−', '+', ' ']).starts_with(char::is_numeric)
        };
        let is_year = |cell: &str| cell.parse().is_ok_and(|year: u16| (1800..2200).contains(&year));
        let heads_figures = |column: usize| {
            let mut below =
                others.iter().filter_map(|row| row.get(column)).filter(|cell| !cell.is_empty()).peekable();
            let name = &names[column];
            below.peek().is_some()
                && below.all(|cell| is_figure(cell) && !(is_year(name) && is_year(cell)))
                && (!is_figure(name) || is_year(name))
        };
        // Two columns are often pairs of a name and a value, of which one or two figures prove nothing.
        let telling = names.len() > 2 || others.len() > 2;
        first.marked || (!first.light && second.light) || (telling && (1..names.len()).any(heads_figures))
    }
}
