//! What a case's owner is shown, and how they follow it.

use std::{collections::VecDeque, sync::Arc};

use assize_court::Event;
use assize_record::{ClaimId, Examination, Prediction, Provenance, Result, Side, Warning};
use serde::Serialize;
use tokio::sync::broadcast::{Receiver, error::RecvError};
use utoipa::ToSchema;

use crate::{
    Caller, Service,
    state::{CaseStatus, Pause, encode},
};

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

/// Gives every stored event of a case once and in order, and the passing ones that it is in time for.
pub struct Follower {
    service: Service,
    case: String,
    /// The number of the last stored event that was taken.
    last: i64,
    ready: VecDeque<Frame>,
    live: Option<Receiver<Frame>>,
}

impl Service {
    /// Follows a case from after the event with that number. `None` if it has ended and has no more.
    pub async fn follow(&self, caller: &Caller, key: &str, after: i64) -> Result<Option<Follower>> {
        let case = self.find(caller, key).await?;
        let live = self.docket.channel(&case.id).map(|channel| channel.subscribe());
        let mut follower =
            Follower { service: self.clone(), case: case.id, last: after, ready: VecDeque::new(), live };
        follower.catch_up().await?;
        Ok((case.is_open || !follower.ready.is_empty()).then_some(follower))
    }
}

impl Follower {
    /// The next event. There is none after `closed`, or once the case is deleted or the service stops.
    pub async fn next(&mut self) -> Option<Frame> {
        loop {
            if let Some(frame) = self.ready.pop_front() {
                if is_of_type(&frame.json, "closed") {
                    self.live = None;
                    self.ready.clear();
                }
                return Some(frame);
            }
            match self.live.as_mut()?.recv().await {
                Ok(Frame { id: Some(id), .. }) if id - 1 > self.last => self.catch_up().await.ok()?,
                Ok(frame) => self.take(frame),
                Err(RecvError::Lagged(_)) => self.catch_up().await.ok()?,
                Err(RecvError::Closed) => return None,
            }
        }
    }

    fn take(&mut self, frame: Frame) {
        if frame.id.is_none_or(|id| id - 1 == self.last) {
            self.last = frame.id.unwrap_or(self.last);
            self.ready.push_back(frame);
        }
    }

    async fn catch_up(&mut self) -> Result<()> {
        // What was sent so far is either stored or out of date.
        self.live = self.live.as_ref().map(Receiver::resubscribe);
        for (id, json) in self.service.parts.store.shown(&self.case, self.last).await? {
            self.take(Frame::stored(id, json));
        }
        if let Some(place) = self.service.docket.place(&self.case) {
            self.take(Frame::passing(&Notice::Queued { place }));
        }
        Ok(())
    }
}
