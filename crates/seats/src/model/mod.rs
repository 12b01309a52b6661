//! Seats filled by language models. They write in their own words, and the court checks every sentence.

mod advocate;
mod assertion;
mod call;
mod dossier;
mod extractor;
mod judge;
mod juror;
mod planner;
mod schema;
mod sentences;

pub(crate) use advocate::argue;
use assize_record::{Error, Warning};
pub(crate) use extractor::extract;
pub(crate) use judge::{answer, sum_up};
pub(crate) use juror::{score, take_notes, vote};
pub(crate) use planner::plan;

/// The sentences of an advocate's reply, after every step of reading it that needs no model.
#[cfg(feature = "fuzzing")]
pub fn read_speech(reply: &str) -> Vec<String> {
    let sentences = sentences::split(&advocate::body(reply));
    sentences.iter().for_each(|sentence| drop(assertion::assertion(sentence, "")));
    sentences
}

/// The warning that a language model gave way. The error names the provider and the cause.
pub(crate) fn stood_in(error: &Error) -> Warning {
    Warning::new("LOCAL_STAND_IN", format!("A local seat stood in for a language model. {error}"))
}
