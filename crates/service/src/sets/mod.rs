//! The challenge hub: sets of recorded trials, played alone or against friends, and made by curators.
//!
//! An answer leaves this module only in a [`RecordedTrial`] at its last stage, in the summary of a case that the
//! caller has finished, and in its own curator's draft. Cases are known and ordered by ids that tell nothing.

mod curating;
mod friends;
mod hub;
mod opening;
mod playing;
mod practice;
mod recording;
mod upkeep;

use assize_record::{Error, Result};

pub use self::{
    curating::{NewSet, NewSetCase, SetCaseChange, SetChange, SetDraft, SetPublishing},
    friends::FriendChallengeRequest,
    hub::{SetHub, SetView},
    playing::{SetCall, SetPlay},
    recording::RecordedTrial,
};
pub(crate) use self::{
    opening::{OpenSet, SetCase, open_set},
    playing::{forfeit_reputation, lock_first_guess, lock_prediction, results, settle_reputation},
    recording::{Taken, recorded_trial, recording},
    upkeep::erase_sets,
};

fn no_such_set() -> Error {
    Error::not_found("There is no such set. It may have been deleted, or have expired.")
}

fn no_such_case() -> Error {
    Error::not_found("This set has no such case.")
}

/// A stored name, as the value that it names.
fn named<T: std::str::FromStr>(name: &str) -> Result<T> {
    name.parse().map_err(|_| {
        Error::internal(format!("A stored set holds `{name}`, which this version does not know."))
    })
}
