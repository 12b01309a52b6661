//! An install of many processes: nodes answer requests, workers hear cases, and the database is all that they share.
//!
//! A node stores what a person sent and only then wakes the hearing, so a lost signal delays a case and never
//! changes it. Which worker hears it, and when, is the [`Dispatcher`]'s business.

mod quotas;
mod relay;
mod shift;

use std::{fmt, str::FromStr, sync::Arc};

use assize_observe::Load;
use assize_record::{Error, Result};
use assize_store::StoredCase;
use async_trait::async_trait;

pub(crate) use self::{
    quotas::SharedPace,
    relay::{Note, Relay},
    shift::left_off,
};
use crate::{
    Service,
    state::{Phase, in_seconds, named, now},
};

/// A hearing that stands still is woken again this often.
const BETWEEN_WAKINGS_SECONDS: u32 = 60;
/// A free worker takes a case within this time, so a younger one is not said to be in line.
const LEAST_WAIT_MILLISECONDS: i64 = 1000;

/// What a process does for its install.
#[derive(Clone)]
pub enum Duty {
    /// Everything: it is the only server.
    Alone,
    /// It answers requests, and leaves the hearing of stored cases to workers.
    Node(Arc<dyn Dispatcher>),
    /// It hears what [`Service::hear_to_pause`] is given.
    Worker(Arc<dyn Dispatcher>),
}

/// Brings hearings to workers.
#[async_trait]
pub trait Dispatcher: Send + Sync {
    /// Has a worker look at the hearing soon, and at each of its deadlines until it ends. Twice does no harm.
    async fn wake(&self, hearing: &Hearing) -> Result<()>;

    /// Fails unless it can do so now.
    async fn check(&self) -> Result<()>;
}

/// Something to be heard, by the id that logs use. Its text form is kept outside the database.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Hearing {
    /// A case.
    Case(String),
    /// The second trial of an appeal or a challenge.
    Retrial(String),
}

impl fmt::Display for Hearing {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Case(id) => out.write_str(id),
            Self::Retrial(id) => write!(out, "retrial:{id}"),
        }
    }
}

impl FromStr for Hearing {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split_once(':') {
            None => Ok(Self::Case(text.to_owned())),
            Some(("retrial", id)) => Ok(Self::Retrial(id.to_owned())),
            Some(_) => Err(Error::validation("this version knows no such kind of hearing")),
        }
    }
}

impl Service {
    /// Whether other processes serve this install too.
    pub fn is_clustered(&self) -> bool {
        self.relay.is_some()
    }

    /// Whether this process only hears cases.
    pub fn is_worker(&self) -> bool {
        matches!(self.parts.duty, Duty::Worker(_))
    }

    pub(crate) fn dispatcher(&self) -> Option<&Arc<dyn Dispatcher>> {
        match &self.parts.duty {
            Duty::Node(dispatcher) => Some(dispatcher),
            Duty::Alone | Duty::Worker(_) => None,
        }
    }

    /// On a node, wakes these hearings in the background. After a failure, a later sweep wakes the rest.
    pub(crate) fn wake(&self, hearings: Vec<Hearing>) {
        let Some(dispatcher) = self.dispatcher().cloned() else { return };
        self.tasks.spawn(async move {
            for hearing in hearings {
                if let Err(error) = dispatcher.wake(&hearing).await {
                    return tracing::error!(case = %hearing, "{error}");
                }
            }
        });
    }

    /// A node may have died between a write and its signal, and the dispatcher may have lost its data.
    pub(crate) async fn wake_the_overdue(&self) -> Result<()> {
        let (store, next) = (&self.parts.store, in_seconds(BETWEEN_WAKINGS_SECONDS));
        self.wake(store.cases_to_wake(now(), next).await?.into_iter().map(Hearing::Case).collect());
        let mut update = store.update().await?;
        let retrials = update.retrials_to_wake(now(), next).await?;
        update.commit().await?;
        self.wake(retrials.into_iter().map(Hearing::Retrial).collect());
        Ok(())
    }

    /// Stops the work on a case that is gone, and ends its streams, in whichever process they are.
    pub(crate) fn dismiss(&self, id: &str) {
        match &self.relay {
            Some(relay) => relay.post(Note::Dismissed(id.to_owned())),
            None => self.docket.dismiss(id),
        }
    }

    /// The place from 1 of a case that waits for a worker.
    pub(crate) async fn place(&self, case: &StoredCase) -> Result<Option<usize>> {
        if !self.is_clustered() {
            return Ok(self.docket.place(&case.id));
        }
        let is_waiting = case.is_open && case.phase == Phase::Waiting.as_str();
        if !is_waiting || now() - case.created_at < LEAST_WAIT_MILLISECONDS {
            return Ok(None);
        }
        Ok(usize::try_from(self.parts.store.cases_before(case).await? + 1).ok())
    }

    pub(crate) async fn load_of_install(&self) -> Result<Load> {
        let mut load = Load::default();
        for (phase, count) in self.parts.store.phases().await? {
            *match named(&phase)? {
                Phase::Waiting => &mut load.waiting,
                Phase::Working => &mut load.working,
                Phase::Paused => &mut load.paused,
            } = count.try_into().unwrap_or(0);
        }
        Ok(load)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_names_of_hearings_never_change_since_running_workflows_hold_them() {
        for (name, hearing) in
            [("0a1b", Hearing::Case("0a1b".into())), ("retrial:x:y", Hearing::Retrial("x:y".into()))]
        {
            assert_eq!((hearing.to_string(), name.parse()), (name.to_owned(), Ok(hearing)));
        }
        assert!("audit:1".parse::<Hearing>().is_err());
    }
}
