//! What a caller gives to a batch, and what it gets back.

use std::{collections::BTreeMap, path::PathBuf};

use assize_documents::Text;
use assize_record::{Error, ErrorCode, Warning};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// A file of claims, and where their verdicts go.
#[derive(Debug, Clone, Default)]
pub struct Job {
    /// The file; `-` is standard input.
    pub input: PathBuf,
    /// The output, whose ending picks its format. Without it, or as `-`, rows go to standard output.
    pub out: Option<PathBuf>,
    /// The claims' column or field: a name, or a number from 1.
    pub column: Option<String>,
    /// The workbook's sheet: a name, or a number from 1.
    pub sheet: Option<String>,
    /// Print one JSON array at the end in place of JSON Lines. A run that fails prints none of it.
    pub json: bool,
    /// Stands for all that a verdict depends on besides its row. Results under another key are not reused.
    pub settings_key: String,
    /// Reuse nothing from an earlier run.
    pub fresh: bool,
    /// How many rows are judged at once.
    pub concurrency: usize,
}

/// All that a judge sees of a row.
#[derive(Debug, Clone, PartialEq)]
pub struct Row {
    /// Its row in a sheet, its line in a text, or its place in a JSON list or a feed, from 1.
    pub number: usize,
    /// Trimmed, and never empty.
    pub claim: String,
    /// The documents to judge it against alone, even when there are none.
    pub evidence: Option<Vec<Text>>,
    /// The page that a feed's entry stands for, which is no evidence for it.
    pub link: Option<String>,
}

/// The result for one claim. It becomes one row of the output, after the input's own fields.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Finding {
    /// `verdict`, `score` and the rest. An `error`, or a `status` of `failed`, marks the whole row for retrial.
    pub fields: Map<String, Value>,
}

impl Finding {
    pub(crate) fn failed(error: &Error) -> Self {
        Self { fields: Map::from_iter([("error".to_owned(), serde_json::json!(error))]) }
    }

    pub(crate) fn text(&self, name: &str) -> Option<&str> {
        self.fields.get(name)?.as_str()
    }

    pub(crate) fn failure(&self) -> Option<Error> {
        match self.fields.get("error").filter(|error| !error.is_null()) {
            Some(error) => {
                Some(Error::deserialize(error).unwrap_or_else(|_| Error::internal(error.to_string())))
            }
            None => (self.text("status") == Some("failed")).then(|| {
                Error::new(
                    ErrorCode::Source,
                    self.text("reason").unwrap_or("One of its claims could not be tried."),
                )
            }),
        }
    }
}

/// What a person watching is told.
#[derive(Debug, Clone, PartialEq)]
pub enum Progress {
    /// The input has been read.
    Started {
        /// All its rows.
        rows: usize,
        /// Those that an earlier run finished. They get no `RowDone`.
        reused: usize,
    },
    /// A row was judged, or failed.
    RowDone {
        /// As in [`Row::number`].
        number: usize,
        /// Why it failed.
        error: Option<Error>,
    },
    /// Something about the files that the person should know.
    Warning(Warning),
}

/// How a run went. Every count includes the reused rows.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    /// Input rows that have a result or an error: all of them, unless the run ended early.
    pub rows: usize,
    /// Those that an earlier run finished.
    pub reused: usize,
    /// Those that failed.
    pub failed: usize,
    /// How many claims got each verdict.
    pub verdicts: BTreeMap<String, usize>,
    /// Whether the person stopped it. A closed pipe is not that.
    pub interrupted: bool,
}
