//! What a case's owner is shown.

use std::sync::Arc;

use assize_court::Event;
use assize_record::{ClaimId, Examination, Prediction, Provenance, Side, Warning};
use serde::Serialize;
use utoipa::ToSchema;

use crate::state::{CaseStatus, Pause, encode};

/// One event of a case's stream.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub enum CaseEvent {
    /// One of the court's public events.
    Court(Event),
    /// One of the service's own.
    Notice(Notice),
}

/// What happens around the court.
#[derive(Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Notice {
    /// The case is stored. Always the first event.
    Accepted,
    /// The wording's red flags, and where the submission comes from.
    Examined(Box<Examined>),
    /// The court waits for the person.
    Paused(Pause),
    /// The person made their first guess, or made none. Only now is any evidence shown.
    FirstGuessLocked {
        claim_id: ClaimId,
        #[schema(required)]
        guess: Option<Prediction>,
    },
    /// The case has ended. Always the last event.
    Closed { status: CaseStatus },
    /// The place in the queue, or 0 when its turn has come. It is not stored.
    Queued { place: usize },
    /// More of an argument that is being written. It is not stored.
    Words { side: Side, text: String },
    /// That side's words so far are void. It is not stored.
    Void { side: Side },
}

/// What is known of a submission before any search.
#[derive(Serialize, ToSchema)]
pub struct Examined {
    #[serde(flatten)]
    pub examination: Examination,
    #[schema(required)]
    pub submitted: Option<Provenance>,
    pub warnings: Vec<Warning>,
}

/// An event on its way to a follower.
#[derive(Debug, Clone)]
pub struct Frame {
    /// Its number, if it is stored.
    pub id: Option<i64>,
    /// A [`CaseEvent`], on one line.
    pub json: Arc<str>,
}

impl Frame {
    pub(crate) fn stored(id: i64, json: String) -> Self {
        Self { id: Some(id), json: json.into() }
    }

    pub(crate) fn passing(notice: &Notice) -> Self {
        Self { id: None, json: encode(notice).into() }
    }
}

/// Whether an encoded event has this `type`, which is always its first field.
pub(crate) fn is_of_type(json: &str, name: &str) -> bool {
    json.strip_prefix(r#"{"type":""#)
        .and_then(|rest| rest.strip_prefix(name))
        .is_some_and(|rest| rest.starts_with('"'))
}
