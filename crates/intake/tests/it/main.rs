//! Intake, through its public functions.
#![allow(clippy::unwrap_used, reason = "a failed test may panic")]

mod fields;
mod headlines;
mod limits;
mod speakers;
mod wording;
mod worth;

use assize_record::{Claim, Matter, Submission};

fn claims(submission: Submission) -> Vec<Claim> {
    match submission.matter {
        Matter::Claims(claims) => claims,
        Matter::Question(question) => panic!("read as a question: {question:?}"),
    }
}
