//! A case that lives in memory alone, and whoever follows it.

use std::time::Instant;

use assize_court::{Audience, Case, Event, Input, Outcome, PublicRecord, Work};
use assize_record::{CaseFile, Error, ErrorCode, Intervention, Prediction, Result};
use assize_seats::{Live, Sitting};
use async_trait::async_trait;

use crate::{Filing, Log, advance, case_file, open};

/// Whoever follows a case. The defaults are those of a case that nobody watches.
#[async_trait]
pub trait Watcher: Sync {
    /// A public event. The case waits until this returns.
    async fn event(&self, _event: &Event) {}

    /// Part of an argument that is still being made.
    fn live(&self, _live: Live) {}

    /// The person's turn between rounds. It is asked again if the court refuses it.
    async fn intervention(&self, _record: &PublicRecord) -> Intervention {
        Intervention::pass()
    }

    /// The person's call, before any ballot is cast.
    async fn prediction(&self, _record: &PublicRecord) -> Option<Prediction> {
        None
    }

    /// Why the court would not take what the person gave.
    async fn refused(&self, _error: &Error) {}
}

/// Nobody.
pub struct Unwatched;

impl Watcher for Unwatched {}

/// A log that keeps nothing, and tells a watcher what is public.
struct Crier<'a>(&'a dyn Watcher);

#[async_trait]
impl Log for Crier<'_> {
    async fn record(&mut self, events: Vec<Event>) -> Result<()> {
        for event in events.iter().filter(|event| event.audience() == Audience::Public) {
            self.0.event(event).await;
        }
        Ok(())
    }

    fn live(&self, live: Live) {
        self.0.live(live);
    }
}

/// Hears a case to its end, or until `stop` completes. The caller fills in the hosts contacted.
pub async fn hear(
    sitting: Sitting,
    mut filing: Filing,
    watcher: &dyn Watcher,
    stop: impl Future<Output = ()>,
) -> Result<CaseFile> {
    let (started, mut stop) = (Instant::now(), std::pin::pin!(stop));
    let stopped = || Error::new(ErrorCode::Interrupted, "stopped; nothing of the case was kept");
    let (mut case, opened) = tokio::select! {
        opened = open(&sitting, &mut filing) => opened?,
        () = &mut stop => return Err(stopped()),
    };
    let ended = tokio::select! {
        ended = proceed(&sitting, &mut case, opened, watcher) => ended,
        () = &mut stop => Err(stopped()),
    };
    if let Err(error) = ended {
        Crier(watcher).record(case.advance(Input::Abandon(error))?).await?;
    }
    case_file(&case, &sitting, filing, started.elapsed())
}

async fn proceed(sitting: &Sitting, case: &mut Case, opened: Event, watcher: &dyn Watcher) -> Result<()> {
    let mut log = Crier(watcher);
    watcher.event(&opened).await;
    while let Some(pause) = advance(sitting, case, &mut log).await? {
        let waiting = Instant::now();
        let outcome = match &pause.work {
            Work::AwaitIntervention(record) => Outcome::Intervened(watcher.intervention(record).await),
            Work::AwaitPrediction(record) => Outcome::Predicted(watcher.prediction(record).await),
            _ => unreachable!("only a pause is handed back"),
        };
        match case.advance(Input::Returned(pause.id, Box::new(outcome.into()))) {
            Ok(events) => log.record(events).await?,
            Err(error) => watcher.refused(&error).await,
        }
        sitting.waited(waiting.elapsed());
    }
    Ok(())
}
