//! One change to a case: committed as a whole, and only then told to its followers.

use assize_record::{Error, ErrorCode, Result};
use assize_store::{CaseChange, StoredCase};
use serde::Serialize;

use crate::{
    Frame, Service,
    caller::no_such_case,
    state::{State, encode},
};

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
        let docket = service.docket.clone();
        change.case.state = encode(&state);
        let write = async move {
            let (case, mut last) = (change.case.clone(), 0);
            if !(shown.is_empty() && record.is_empty()) {
                last = change.append(&shown, &record).await?;
            }
            change.commit().await?;
            if let Some(channel) = docket.channel(&case.id) {
                for (number, json) in (last + 1 - shown.len() as i64..).zip(shown) {
                    channel.send(Frame::stored(number, json));
                }
                channel.changed.notify_one();
            }
            Ok(case)
        };
        service.surely(write).await
    }
}
