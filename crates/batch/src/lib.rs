//! One verdict for each row of a file, written as it goes and carried on after an interruption.
//!
//! The caller brings the judge. This crate reads the rows, keeps their order, and owns the output.

mod input;
mod job;
mod journal;
mod labelled;
mod output;
mod results;
mod run;

pub use input::{evidence::from_json_text as evidence_from_json, rows};
pub use job::{Finding, Job, Progress, Row, Tally};
pub use labelled::{Labelled, labelled};
pub use run::run;
