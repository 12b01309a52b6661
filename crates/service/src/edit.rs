//! One change to a case: committed as a whole, and only then told to its followers.

use assize_record::{Error, ErrorCode, Result};
use assize_store::{CaseChange, StoredCase};
use serde::Serialize;

use crate::{
    Frame, Service,
    caller::no_such_case,
    cluster::{Hearing, Note, left_off},
    docket::Entry,
    state::{State, encode, now},
};

/// A case that is this late in moving on may never have been woken.
const OVERDUE_MILLISECONDS: i64 = 20_000;

/// Every other write waits while one exists, so nothing slow may happen before it is committed or dropped.
pub(crate) struct Edit {
    pub change: CaseChange,
    pub state: State,
    /// The lines for the court's own record.
    pub record: Vec<String>,
    /// The lines for the owner.
    pub shown: Vec<String>,
    service: Service,
}

impl Service {
    pub(crate) async fn edit(&self, id: &str) -> Result<Edit> {
        let change = self.parts.store.change_case(id).await?.ok_or_else(no_such_case)?;
        let state = State::of(&change.case)?;
        Ok(Edit::new(self, change, state))
    }

    /// An edit by whoever hears the case. It is refused to a worker whose shift is over.
    pub(crate) async fn edit_for(&self, entry: &Entry) -> Result<Edit> {
        let edit = self.edit(&entry.id).await?;
        entry.shift.is_none_or(|shift| shift == edit.state.shifts).then_some(edit).ok_or_else(left_off)
    }

    fn tell_followers(&self, case: &str, shown: Vec<String>, last: i64) {
        let after = last - shown.len() as i64;
        if let Some(relay) = self.relay.as_ref().filter(|_| after < last) {
            relay.post(Note::Stored { case: case.to_owned(), after, last });
        } else if let Some(channel) = self.docket.channel(case) {
            (after + 1..).zip(shown).for_each(|(number, json)| channel.send(Frame::stored(number, json)));
            channel.changed.notify_one();
        }
    }

    /// Sees a write and its consequences through, even if whoever asked for it goes away.
    pub(crate) async fn surely<T: Send + 'static>(
        &self,
        write: impl Future<Output = Result<T>> + Send + 'static,
    ) -> Result<T> {
        self.tasks
            .spawn(write)
            .await
            .map_err(|_| Error::new(ErrorCode::Internal, "A write was cut short."))?
    }
}

impl Edit {
    pub fn new(service: &Service, change: CaseChange, state: State) -> Self {
        Self { change, state, record: Vec::new(), shown: Vec::new(), service: service.clone() }
    }

    pub fn show(&mut self, event: &impl Serialize) {
        self.shown.push(encode(event));
    }

    /// Gives the case as it now stands.
    pub async fn commit(self) -> Result<StoredCase> {
        let Self { mut change, state, record, shown, service } = self;
        let (teller, pause) = (service.clone(), state.pause.map(|(_, pause)| pause));
        change.case.wake_at =
            pause.map_or_else(now, |it| it.deadline.as_millisecond()) + OVERDUE_MILLISECONDS;
        (change.case.phase, change.case.state) = (state.phase().to_string(), encode(&state));
        let write = async move {
            let (case, mut last) = (change.case.clone(), 0);
            if !(shown.is_empty() && record.is_empty()) {
                last = change.append(&shown, &record).await?;
            }
            change.commit().await?;
            teller.tell_followers(&case.id, shown, last);
            if case.is_open && pause.is_none() {
                teller.wake(vec![Hearing::Case(case.id.clone())]);
            }
            Ok(case)
        };
        service.surely(write).await
    }
}
