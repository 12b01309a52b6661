//! The signed case file: writing one, reading one and auditing one.

mod audit;
mod json;
mod key;
mod seal;

use assize_record::{CaseFile, Error, FORMAT, Report, Result};
pub use audit::{Audit, Problem, ProblemKind, audit};
pub use key::Key;
use serde::Deserialize;
use serde_json::Value;

use crate::Edition;

const NOTE: &str = "editor_note";
const SIGNATURE: &str = "signature";

/// The case file as JSON, with the editor's note, under this key's signature.
pub fn sign(case: &CaseFile, edition: &Edition, key: &Key) -> Result<Vec<u8>> {
    let write = || {
        // What is signed is what a reader will parse: a score's shortest digits, and not its `f32` widened.
        let mut file: Value = serde_json::from_slice(&serde_json::to_vec(case)?)?;
        if let Some(note) = edition.note() {
            file[NOTE] = note.into();
        }
        file[SIGNATURE] = serde_json::to_value(seal::Seal::over(&file, key))?;
        serde_json::to_string_pretty(&file)
    };
    write()
        .map(|text| (text + "\n").into())
        .map_err(|error| Error::internal(format!("cannot write the case file: {error}")))
}

/// A JSON object under this key's signature, which [`audit`] checks as it does that of a case file.
pub fn sign_statement(mut statement: Value, key: &Key) -> Value {
    statement[SIGNATURE] = serde_json::json!(seal::Seal::over(&statement, key));
    statement
}

/// A report that was read from a file.
#[derive(Debug, Clone)]
pub struct Saved {
    /// The report.
    pub report: Report,
    /// The owner's note, if the file holds one.
    pub editor_note: Option<String>,
    /// Whether the file bears a signature. [`audit`] says whether it holds.
    pub signed: bool,
}

/// Reads a case file, a bare report, or any answer of the HTTP API that holds a `report`.
pub fn read(file: &[u8]) -> Result<Saved> {
    let file = json::parse(file)?.value;
    refuse_newer(&file)?;
    let report = file.get("report").unwrap_or(&file);
    check_format(report)?;
    let unreadable = |cause| Error::validation(format!("its report is damaged ({cause})"));
    let report = Report::deserialize(report).map_err(|error| unreadable(error.to_string()))?;
    // A damaged answer would otherwise read as no answer.
    if report.kind == assize_record::ReportKind::Answer && report.answer.is_none() {
        return Err(unreadable("the answer is incomplete".to_owned()));
    }
    let editor_note = file[NOTE].as_str().map(str::to_owned);
    Ok(Saved { report, editor_note, signed: file.get(SIGNATURE).is_some() })
}

fn check_format(holder: &Value) -> Result<()> {
    holder["format"].as_u64().ok_or_else(|| json::refusal("it is JSON, but no report or case file"))?;
    refuse_newer(holder)
}

fn refuse_newer(holder: &Value) -> Result<()> {
    match holder["format"].as_u64() {
        Some(format) if format > FORMAT.into() => Err(Error::validation(format!(
            "it is of format {format}, and this Assize reads format {FORMAT}; update Assize"
        ))),
        _ => Ok(()),
    }
}
