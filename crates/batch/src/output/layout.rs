//! The columns of the output, and one output row as JSON or as cells.

use std::{collections::HashSet, fmt::Write};

use assize_documents::sheet::Cell;
use serde_json::Value;

use super::readable;
use crate::{
    Finding,
    input::{Field, Input},
};

/// Every output has these, in this order. Others join as findings bring them.
const RESULTS: [&str; 8] =
    ["verdict", "score", "band", "confidence", "summary", "exhibits", "warnings", "error"];
/// These say which claim of a row a verdict is about, so they come before it.
const LEADING: [&str; 2] = ["claim_text", "status"];

pub struct Layout {
    /// The output's name for each of the input's.
    carried: Vec<String>,
    results: Vec<String>,
    /// Spreadsheets do not tell `Score` from `score`.
    ignores_case: bool,
}

impl Layout {
    pub fn new(input: &Input, is_sheet: bool) -> Self {
        let mut layout =
            Self { carried: Vec::new(), results: RESULTS.map(String::from).into(), ignores_case: is_sheet };
        layout.rename(input);
        layout
    }

    /// Makes room for the finding's fields.
    pub fn admit(&mut self, finding: &Finding, input: &Input) {
        for name in finding.fields.keys() {
            if !self.results.contains(name) {
                self.results.push(name.clone());
                let place =
                    |name: &str| LEADING.iter().position(|leading| *leading == name).unwrap_or(LEADING.len());
                self.results.sort_by_key(|name| (name == "error", place(name)));
                self.rename(input);
            }
        }
    }

    pub fn len(&self) -> usize {
        self.carried.len() + self.results.len()
    }

    pub fn header(&self) -> Vec<Cell> {
        self.carried.iter().chain(&self.results).cloned().map(Cell::Text).collect()
    }

    pub fn cells(&self, input: &Input, index: usize, finding: &Finding) -> Vec<Cell> {
        let mut cells = vec![Cell::Empty; self.carried.len()];
        for (place, field) in input.fields(index) {
            cells[place] = match field {
                Field::Cell(cell) => cell.clone(),
                Field::Json(json) => json_cell(json.get()),
            };
        }
        let result =
            |name: &String| finding.fields.get(name).map_or(Cell::Empty, |value| readable::cell(name, value));
        cells.extend(self.results.iter().map(result));
        cells
    }

    /// The row as JSON on one line.
    pub fn object(&self, input: &Input, index: usize, finding: &Finding) -> String {
        let member = |name: &str, json: &str| format!("{}:{json}", Value::from(name));
        let carried = input.fields(index).into_iter().map(|(place, field)| match field {
            Field::Cell(cell) => member(&self.carried[place], &cell_json(cell).to_string()),
            Field::Json(json) => member(&self.carried[place], json.get()),
        });
        let found = finding.fields.iter().map(|(name, value)| member(name, &value.to_string()));
        compact(&format!("{{{}}}", carried.chain(found).collect::<Vec<_>>().join(",")))
    }

    fn rename(&mut self, input: &Input) {
        let fold = |name: &str| if self.ignores_case { name.to_lowercase() } else { name.to_owned() };
        let results: HashSet<_> = self.results.iter().map(|name| fold(name)).collect();
        let mut taken: HashSet<_> =
            input.names().iter().chain(&self.results).map(|name| fold(name)).collect();
        let free = |name: &String| {
            let mut name = name.clone();
            if results.contains(&fold(&name)) {
                while !taken.insert(fold(&name)) {
                    name.insert_str(0, "input_");
                }
            }
            name
        };
        self.carried = input.names().iter().map(free).collect();
    }
}

fn cell_json(cell: &Cell) -> Value {
    const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
    match *cell {
        Cell::Empty => Value::Null,
        Cell::Bool(truth) => truth.into(),
        Cell::Number(number) if number.fract() == 0.0 && number.abs() <= EXACT => (number as i64).into(),
        Cell::Number(number) => number.into(),
        _ => cell.text().into(),
    }
}

/// Lists and objects stay JSON. A whole number goes by its digits, of which a float would lose some.
fn json_cell(json: &str) -> Cell {
    match serde_json::from_str(json) {
        Ok(Value::Null) => Cell::Empty,
        Ok(Value::Bool(truth)) => Cell::Bool(truth),
        Ok(Value::String(text)) => Cell::Text(text),
        Ok(Value::Number(number)) => number
            .as_f64()
            .filter(|_| json.contains(['.', 'e', 'E']))
            .map_or_else(|| Cell::Untyped(json.into()), Cell::Number),
        _ => Cell::Text(compact(json)),
    }
}

/// The same JSON without white space, and with escapes for what a terminal would obey or take for a line end.
fn compact(json: &str) -> String {
    let mut out = String::with_capacity(json.len());
    let (mut quoted, mut escaped) = (false, false);
    for c in json.chars() {
        match c {
            ' ' | '\t' | '\n' | '\r' if !quoted => {}
            '\x7f'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                write!(out, "\\u{:04x}", u32::from(c)).expect("a string takes any text");
            }
            _ => out.push(c),
        }
        quoted ^= c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
    }
    out
}
