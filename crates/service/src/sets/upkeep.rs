//! What falls due: the set of a new week, challenges whose trial has ended, and those whose time is up.

use assize_community::sets::{Run, SetKind, SetStatus, next_weekly};
use assize_record::Result;
use assize_store::{Reader, Update, sets::StoredSet};
use jiff::Timestamp;

use super::{named, practice};
use crate::{
    Service,
    state::{now, time},
};

/// The set that is to start now. Curators' sets go before the practice sets.
async fn due(reader: &mut Reader) -> Result<Option<String>> {
    let runs = reader.set_runs().await?.into_iter();
    let runs: Vec<Run> = runs.map(|run| Run { set: run.set_id, started_at: time(run.started_at) }).collect();
    let queued = reader.sets_that_are(SetKind::Weekly.as_str(), SetStatus::Queued.as_str()).await?;
    let mut fresh: Vec<&str> = queued.iter().map(|set| set.id.as_str()).collect();
    for id in practice::ids(SetKind::Weekly) {
        fresh.push(id);
    }
    Ok(next_weekly(Timestamp::now(), &runs, &fresh).map(str::to_owned))
}

/// Deletes what somebody made, but for the public sets that they published.
pub(crate) async fn erase_sets(update: &mut Update, person: &str) -> Result<()> {
    for set in update.sets_made_by(person).await? {
        if !named::<SetKind>(&set.kind)?.is_public() || set.status == SetStatus::Draft.as_str() {
            update.delete_set(&set.id).await?;
        }
    }
    Ok(())
}

impl Service {
    /// Gives this week a set, unless it has one.
    pub(super) async fn start_week(&self) -> Result<()> {
        if due(&mut self.parts.store.read().await?).await?.is_none() {
            return Ok(());
        }
        let mut update = self.parts.store.update().await?;
        let Some(id) = due(&mut update).await? else { return Ok(()) };
        if let Some(set) = update.set(&id).await? {
            update.put_set(&StoredSet { status: SetStatus::Open.to_string(), ..set }).await?;
        }
        update.run_set(&id, now()).await?;
        update.commit().await
    }

    pub(crate) async fn sweep_sets(&self) -> Result<()> {
        self.start_week().await?;
        let mut reader = self.parts.store.read().await?;
        let expired = reader.expired_sets(now()).await?;
        let preparing = reader.sets_that_are(SetKind::Friend.as_str(), SetStatus::Preparing.as_str()).await?;
        drop(reader);
        for set in expired {
            let mut update = self.parts.store.update().await?;
            update.delete_set(&set.id).await?;
            update.commit().await?;
        }
        for set in preparing {
            self.prepare_challenge(&set.id).await;
        }
        Ok(())
    }
}
