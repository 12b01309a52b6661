//! A worker's shift on a hearing: from wherever it stands to its next pause, or to its end.
//!
//! Each shift on a case has a number, and only the latest may write. So a worker that was given up for dead, and
//! is not, changes nothing.

use std::time::Duration;

use assize_record::{Error, ErrorCode, Result};

use super::Hearing;
use crate::{Service, chores::crashed, docket::Entry, state::State};

const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// Ends a shift and not its case, which waits for its person or has passed to another worker.
pub(crate) fn left_off() -> Error {
    Error::new(ErrorCode::Interrupted, "The case is left as it stands.")
}

impl Service {
    /// Hears until the next pause. Gives how long that may last, or nothing once the hearing has ended.
    ///
    /// `is_retry` says that the last shift broke off. Dropping the future stops the work, as stopping the service does.
    pub async fn hear_to_pause(&self, hearing: Hearing, is_retry: bool) -> Result<Option<Duration>> {
        let left = self.time_left(&hearing).await?;
        if left != Some(Duration::ZERO) {
            return Ok(left);
        }
        let worked = self.work_a_shift(hearing.clone(), is_retry).await;
        match self.time_left(&hearing).await? {
            // Whatever failed on the way, a case that was deleted needs no more.
            None => Ok(None),
            left => worked.map(|()| left),
        }
    }

    async fn time_left(&self, hearing: &Hearing) -> Result<Option<Duration>> {
        let store = &self.parts.store;
        Ok(match hearing {
            Hearing::Case(id) => {
                let state =
                    store.case(id).await?.filter(|case| case.is_open).as_ref().map(State::of).transpose()?;
                state.map(|state| state.pause.map(|(_, pause)| pause.time_left()).unwrap_or_default())
            }
            Hearing::Retrial(id) => store
                .read()
                .await?
                .retrial(id)
                .await?
                .filter(|it| it.ended_at.is_none())
                .map(|_| Duration::ZERO),
        })
    }

    async fn work_a_shift(&self, hearing: Hearing, is_retry: bool) -> Result<()> {
        let mut entry = self.take_over(&hearing.to_string()).await;
        let _abandoned = entry.channel.stop.clone().drop_guard();
        if let Hearing::Case(id) = &hearing {
            let mut edit = self.edit(id).await?;
            edit.state.shifts += 1;
            entry.shift = Some(edit.state.shifts);
            edit.commit().await?;
        }
        self.hear_aside(entry, hearing, is_retry)?.await.map_err(|_| crashed())?
    }

    /// This very process may still be on the shift that was given up.
    async fn take_over(&self, id: &str) -> Entry {
        loop {
            if let Some(entry) = self.docket.adopt(id) {
                return entry;
            }
            self.docket.dismiss(id);
            tokio::time::sleep(BETWEEN_LOOKS).await;
        }
    }
}
