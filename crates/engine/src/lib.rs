//! The only loop: it performs the court's effects until the case is over, and hands over the report.
//!
//! [`advance`] takes a case to its next pause, and writes what happens to a [`Log`], from which the case can
//! be resumed. [`hear`] runs a whole case with no log, so returning from it, or dropping it, purges the case.

mod claims;
mod debate;
mod watched;

use std::{
    collections::BTreeSet,
    time::{Duration, Instant},
};

use assize_court::{Case, Effect, Event, Input, Opening, Settings, Work};
use assize_record::{
    CaseFile, FORMAT, Matter, Method, Provenance, Report, ReportKind, Result, Submission, Usage, Warning,
};
use assize_seats::{Live, Sitting};
use async_trait::async_trait;
use futures::future::try_join_all;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

pub use self::{
    claims::{Purpose, find_claims},
    debate::Debate,
    watched::{Unwatched, Watcher, hear},
};

/// A case to be heard.
#[derive(Serialize, Deserialize)]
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

/// Where a case's events go. No seat is at work while it records or waits, and that time is not the seats'.
#[async_trait]
pub trait Log: Send + Sync {
    /// All that followed from one stage, private events included.
    async fn record(&mut self, events: Vec<Event>) -> Result<()>;

    /// Waits until the seats may begin the next stage.
    async fn ready(&self) {}

    /// Part of an argument that is still being made.
    fn live(&self, live: Live);
}

/// Opens a case, and gives the first event of its log. The filing gains the extractor's warnings.
pub async fn open(sitting: &Sitting, filing: &mut Filing) -> Result<(Case, Event)> {
    let (mut submission, settings) = (filing.submission.clone(), filing.settings.clone());
    if !filing.fixed_claims {
        let (refined, warnings) = sitting.refine(submission).await?;
        submission = refined;
        filing.warnings.extend(warnings);
    }
    let languages: BTreeSet<_> = match &submission.matter {
        Matter::Claims(claims) => claims.iter().map(|claim| claim.language).collect(),
        Matter::Question(_) => BTreeSet::new(),
    };
    let panels = languages
        .into_iter()
        .map(|language| (language, sitting.panel(language, settings.language)))
        .collect();
    Ok(Case::open(Opening { settings, submission, panels }))
}

/// Goes on until the case is over, or until it waits for the person: that effect is then returned.
pub async fn advance(sitting: &Sitting, case: &mut Case, log: &mut dyn Log) -> Result<Option<Effect>> {
    let mut events = case.advance(Input::Resume)?;
    loop {
        let idle = Instant::now();
        if !events.is_empty() {
            log.record(std::mem::take(&mut events)).await?;
        }
        let mut effects = case.pending();
        let is_pause =
            |effect: &Effect| matches!(effect.work, Work::AwaitIntervention(_) | Work::AwaitPrediction(_));
        if case.is_over() || effects.iter().any(is_pause) {
            // A pause is a stage of its own.
            return Ok(effects.pop());
        }
        log.ready().await;
        sitting.waited(idle.elapsed());

        // The effects of a stage do not depend on one another, so they run at once.
        let live = |live| log.live(live);
        let results = try_join_all(effects.iter().map(|effect| sitting.perform(&effect.work, &live))).await?;
        for (effect, result) in effects.iter().zip(results) {
            events.extend(case.advance(Input::Returned(effect.id, Box::new(result)))?);
        }
    }
}

/// The report of a case that is over, or why it has none. The caller fills in the hosts contacted.
pub fn case_file(case: &Case, sitting: &Sitting, filing: Filing, took: Duration) -> Result<CaseFile> {
    if let Some(error) = case.failure() {
        return Err(error.clone());
    }
    let Filing { mut warnings, submitted, .. } = filing;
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
        usage: Usage { seconds: took.as_millis() as f64 / 1000.0, ..sitting.usage() },
    };
    let mut file = CaseFile {
        format: FORMAT,
        submission: case.opening().submission.text.clone(),
        report,
        sources: case.cited_sources(),
    };
    assize_literacy::teach(&mut file);
    Ok(file)
}
