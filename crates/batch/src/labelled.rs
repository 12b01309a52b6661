//! Rows with the answers that they should get, for measuring a judge.

use assize_record::{Error, Result, Warning};
use serde_json::Value;

use crate::{
    Job, Row,
    input::{Field, Input},
};

/// The names under which a file usually gives its answers.
const LABELS: &[&str] = &["label", "expected", "gold", "verdict", "etichetta", "verdetto"];

/// A row, and what no judge may see of it.
#[derive(Debug, Clone, PartialEq)]
pub struct Labelled {
    /// What the judge gets.
    pub row: Row,
    /// Its `id` field, if it has one.
    pub id: Option<String>,
    /// Its label as written, which may be empty.
    pub label: String,
}

/// Every row of the job's input with its label, which stands in the column named or else in a usual one.
pub fn labelled(job: &Job, column: Option<&str>, warnings: &mut Vec<Warning>) -> Result<Vec<Labelled>> {
    let input = Input::read(job, warnings)?;
    let place =
        |wanted: &&str| input.names().iter().position(|name| name.trim().eq_ignore_ascii_case(wanted));
    let labels =
        column.as_ref().map_or(LABELS, std::slice::from_ref).iter().find_map(place).ok_or_else(|| {
            let (wanted, names) = (column.unwrap_or("label"), input.names().join(", "));
            Error::validation(format!(
                "There is no `{wanted}` column, only: {names}. Name the right one with --labels."
            ))
        })?;
    let text = |index: usize, place: usize| {
        input.fields(index).into_iter().find(|(at, _)| *at == place).map(|(_, field)| match field {
            Field::Cell(cell) => cell.text().into_owned(),
            Field::Json(json) => match serde_json::from_str(json.get()) {
                Ok(Value::String(text)) => text,
                _ => json.get().to_owned(),
            },
        })
    };
    let read = |index| {
        let row = input
            .row(index)
            .map_err(|error| Error::new(error.code, format!("Row {}: {error}", input.number(index))))?;
        Ok(Labelled {
            row,
            id: place(&"id").and_then(|at| text(index, at)),
            label: text(index, labels).unwrap_or_default(),
        })
    };
    (0..input.len()).map(read).collect()
}
