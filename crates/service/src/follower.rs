//! Following a case: what is stored of it, and then what happens.

use std::{collections::VecDeque, time::Duration};

use assize_record::Result;
use assize_store::StoredCase;
use tokio::{
    sync::broadcast::{Receiver, error::RecvError},
    time::timeout,
};

use crate::{
    Caller, Frame, Service,
    events::{Notice, is_of_type},
    state::Phase,
};

/// In a cluster, a follower who has heard nothing for this long looks in the database.
const LONGEST_SILENCE: Duration = Duration::from_secs(10);
/// Nothing tells a cluster's followers that the line has moved.
const LONGEST_SILENCE_IN_LINE: Duration = Duration::from_secs(2);

/// Gives every stored event of a case once and in order, and the passing ones that it is in time for.
pub struct Follower {
    service: Service,
    case: String,
    /// The number of the last stored event that was taken.
    last: i64,
    ready: VecDeque<Frame>,
    live: Option<Receiver<Frame>>,
    /// In a cluster, the place in line that was last told.
    place: Option<usize>,
    patience: Duration,
}

impl Service {
    /// Follows a case from after the event with that number. `None` if it has ended and has no more.
    pub async fn follow(&self, caller: &Caller, key: &str, after: i64) -> Result<Option<Follower>> {
        let case = self.find(caller, key).await?;
        let live = match &self.relay {
            Some(relay) => case.is_open.then(|| relay.subscribe(&case.id)),
            None => self.docket.channel(&case.id).map(|channel| channel.subscribe()),
        };
        let (service, ready, patience) = (self.clone(), VecDeque::new(), LONGEST_SILENCE);
        let mut follower =
            Follower { service, case: case.id.clone(), last: after, ready, live, place: None, patience };
        follower.catch_up().await?;
        if self.is_clustered() {
            follower.note_place(&case).await?;
        }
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
            let (live, is_clustered) = (self.live.as_mut()?, self.service.is_clustered());
            let heard = match is_clustered {
                true => {
                    self.service.stop.run_until_cancelled(timeout(self.patience, live.recv())).await?.ok()
                }
                false => Some(live.recv().await),
            };
            match heard {
                Some(Ok(frame)) if frame.id.is_none_or(|id| id - 1 <= self.last) => {
                    self.tell_place(self.place.filter(|_| frame.id.is_some_and(|id| id <= self.last)));
                    self.take(frame);
                }
                Some(Err(RecvError::Closed)) => return None,
                // The stream outlasts a restart of the database.
                _ if is_clustered => drop(self.look().await),
                _ => self.catch_up().await.ok()?,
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

    /// Learns from the database all that notes may have failed to tell.
    async fn look(&mut self) -> Result<()> {
        let Some(case) = self.service.parts.store.case(&self.case).await? else {
            self.live = None;
            return Ok(());
        };
        self.note_place(&case).await?;
        self.catch_up().await?;
        self.live = self.live.take().filter(|_| case.is_open);
        Ok(())
    }

    async fn note_place(&mut self, case: &StoredCase) -> Result<()> {
        let is_waiting = case.phase == Phase::Waiting.as_str();
        self.patience = if is_waiting { LONGEST_SILENCE_IN_LINE } else { LONGEST_SILENCE };
        let place = self.service.place(case).await?;
        self.tell_place(place);
        Ok(())
    }

    fn tell_place(&mut self, place: Option<usize>) {
        if std::mem::replace(&mut self.place, place) != place {
            self.take(Frame::passing(&Notice::Queued { place: place.unwrap_or(0) }));
        }
    }
}
