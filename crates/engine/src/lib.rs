//! The only loop: it performs the court's effects until the case is over, and hands over the report.
//!
//! Every front runs a case through [`hear`]. The record lives in this loop's memory alone, so
//! returning from it, or dropping it, purges the case.

use std::{collections::BTreeSet, pin::pin, time::Instant};

use assize_court::{
    Audience, Case, Effect, EffectId, Event, Input, Opening, Outcome, PublicRecord, Return, Settings, Work,
};
use assize_record::{
    CaseFile, Error, ErrorCode, FORMAT, Intervention, Matter, Method, Prediction, Provenance, Report,
    ReportKind, Result, Submission, Usage, Warning,
};
use assize_seats::{Live, Sitting};
use async_trait::async_trait;
use futures::{StreamExt, stream::FuturesUnordered};
use jiff::Timestamp;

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

/// A case to be heard.
pub struct Filing {
    /// What was submitted.
    pub submission: Submission,
    /// How it is to be run.
    pub settings: Settings,
    /// Whether its claims are final, as a row of a batch is, so that no extractor may split them.
    pub fixed_claims: bool,
    /// What went wrong while it was read.
    pub warnings: Vec<Warning>,
    /// Where it comes from, for the report.
    pub submitted: Option<Provenance>,
}

/// Hears a case to its end, or until `stop` completes. The caller fills in the hosts contacted.
pub async fn hear(
    sitting: Sitting,
    filing: Filing,
    watcher: &dyn Watcher,
    stop: impl Future<Output = ()>,
) -> Result<CaseFile> {
    let (started, mut stop) = (Instant::now(), pin!(stop));
    let stopped = || Error::new(ErrorCode::Interrupted, "stopped; nothing of the case was kept");
    let Filing { mut submission, settings, fixed_claims, mut warnings, submitted } = filing;
    if !fixed_claims {
        let (refined, more) = tokio::select! {
            refined = sitting.refine(submission) => refined?,
            () = &mut stop => return Err(stopped()),
        };
        submission = refined;
        warnings.extend(more);
    }
    let languages: BTreeSet<_> = match &submission.matter {
        Matter::Claims(claims) => claims.iter().map(|claim| claim.language).collect(),
        Matter::Question(_) => BTreeSet::new(),
    };
    let panels = languages
        .into_iter()
        .map(|language| (language, sitting.panel(language, settings.language)))
        .collect();
    let (mut case, opened) = Case::open(Opening { settings, submission, panels });

    let ended = tokio::select! {
        ended = proceed(&sitting, &mut case, opened, watcher) => ended,
        () = &mut stop => Err(stopped()),
    };
    if let Err(error) = ended {
        announce(&case.advance(Input::Abandon(error))?, watcher).await;
    }
    match case.failure() {
        Some(error) => Err(error.clone()),
        None => Ok(case_file(&case, &sitting, warnings, submitted, started)),
    }
}

async fn proceed(sitting: &Sitting, case: &mut Case, opened: Event, watcher: &dyn Watcher) -> Result<()> {
    watcher.event(&opened).await;
    announce(&case.advance(Input::Resume)?, watcher).await;
    while !case.is_over() {
        // The effects of a stage do not depend on one another, so they run at once.
        let mut running: FuturesUnordered<_> =
            case.pending().into_iter().map(|effect| perform(sitting, effect, watcher)).collect();
        while let Some(done) = running.next().await {
            let (id, result) = done?;
            let from_person = matches!(result.outcome, Outcome::Intervened(_));
            match case.advance(Input::Returned(id, Box::new(result))) {
                Ok(events) => announce(&events, watcher).await,
                Err(error) if from_person => watcher.refused(&error).await,
                Err(error) => return Err(error),
            }
        }
    }
    Ok(())
}

async fn announce(events: &[Event], watcher: &dyn Watcher) {
    for event in events.iter().filter(|event| event.audience() == Audience::Public) {
        watcher.event(event).await;
    }
}

async fn perform(sitting: &Sitting, effect: Effect, watcher: &dyn Watcher) -> Result<(EffectId, Return)> {
    let waiting = Instant::now();
    let outcome = match &effect.work {
        Work::AwaitIntervention(record) => Outcome::Intervened(watcher.intervention(record).await),
        Work::AwaitPrediction(record) => Outcome::Predicted(watcher.prediction(record).await),
        work => return Ok((effect.id, sitting.perform(work, &|live| watcher.live(live)).await?)),
    };
    sitting.waited(waiting.elapsed());
    Ok((effect.id, outcome.into()))
}

fn case_file(
    case: &Case,
    sitting: &Sitting,
    mut warnings: Vec<Warning>,
    submitted: Option<Provenance>,
    started: Instant,
) -> CaseFile {
    let later: Vec<Warning> =
        case.warnings().iter().filter(|warning| !warnings.contains(warning)).cloned().collect();
    warnings.extend(later);
    let now = Timestamp::now();
    let report = Report {
        format: FORMAT,
        id: uuid::Uuid::new_v4().simple().to_string(),
        revision: 1,
        kind: if case.answer().is_some() { ReportKind::Answer } else { ReportKind::Verdicts },
        language: case.opening().settings.language,
        checked_at: Timestamp::from_second(now.as_second()).unwrap_or(now),
        method: Method {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            models: sitting.models_used(),
            calibrated: Sitting::is_calibrated(case.claims()),
        },
        submitted,
        warnings,
        alerts: Vec::new(),
        flags: Vec::new(),
        claims: case.claims().to_vec(),
        answer: case.answer().cloned(),
        debrief: None,
        usage: Usage { seconds: started.elapsed().as_millis() as f64 / 1000.0, ..sitting.usage() },
    };
    let mut file = CaseFile {
        format: FORMAT,
        submission: case.opening().submission.text.clone(),
        report,
        sources: case.cited_sources(),
    };
    assize_literacy::teach(&mut file);
    file
}
