//! Asking for a second trial, and reading what came of it.

use assize_community::appeals::{AppealOutcome, RetrialFinding, Standing};
use assize_record::{ClaimId, ClaimReport, Error, ErrorCode, ExhibitId, Result, named_enum};
use assize_store::{Reader, Update, appeals::StoredRetrial};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    papers::{Papers, RetrialSource},
    revision::Draft,
    standing::claim_id,
};
use crate::{
    Service,
    state::{decode, encode, named, time},
};

named_enum! {
    /// Where a second trial stands.
    RetrialStatus { Waiting = "waiting", Hearing = "hearing", Heard = "heard", Failed = "failed" }
}

/// An appeal, or the retrial of a challenge, without its record.
#[derive(Debug, Serialize, ToSchema)]
pub struct RetrialSummary {
    id: String,
    claim_id: ClaimId,
    pub(super) status: RetrialStatus,
    /// How an appeal ended. The retrial of a challenge changes nothing, and has none.
    #[schema(required)]
    outcome: Option<AppealOutcome>,
    #[schema(required)]
    pub(super) finding: Option<RetrialFinding>,
    filed_at: Timestamp,
    #[schema(required)]
    ended_at: Option<Timestamp>,
}

/// The words of a second trial that has ended.
#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct RetrialRecord {
    /// What was brought.
    pub(super) sources: Vec<RetrialSource>,
    #[schema(required)]
    pub(super) trial: Option<ClaimReport>,
    /// The exhibits of `trial` that the earlier trial did not have.
    pub(super) new_exhibits: Vec<ExhibitId>,
    /// The revision that an appeal gave the report.
    #[schema(required)]
    pub(super) revision: Option<u32>,
    /// Why it failed.
    #[schema(required)]
    pub(super) error: Option<Error>,
}

/// An appeal, or the retrial of a challenge. Its record is empty until it ends, and once the report is withdrawn.
#[derive(Debug, Serialize, ToSchema)]
pub struct Retrial {
    #[serde(flatten)]
    summary: RetrialSummary,
    #[serde(flatten)]
    record: RetrialRecord,
}

impl RetrialSummary {
    pub(super) fn of(stored: &StoredRetrial) -> Result<Self> {
        Ok(Self {
            id: stored.id.clone(),
            claim_id: claim_id(stored.claim),
            status: named(&stored.status)?,
            outcome: stored.outcome.as_deref().map(named).transpose()?,
            finding: stored.finding.as_deref().map(decode).transpose()?,
            filed_at: time(stored.filed_at),
            ended_at: stored.ended_at.map(time),
        })
    }
}

/// A second trial of a verdict, as it is stored. It has no papers, and will fail, if the report is gone.
pub(super) async fn prepare(
    reader: &mut Reader,
    id: &str,
    standing: &Standing,
    (links, text): (&[String], Option<String>),
    now: i64,
) -> Result<StoredRetrial> {
    let papers = Draft::latest(reader, &standing.report).await?.and_then(|draft| {
        let (earlier, report) = (draft.claim(standing.claim)?.clone(), draft.body.report);
        let submitted = report.submitted.and_then(|known| known.url);
        Some(Papers { earlier, language: report.language, submitted, links: links.into(), text })
    });
    Ok(StoredRetrial {
        id: id.into(),
        report_id: standing.report.clone(),
        claim: standing.claim.0.into(),
        revision: standing.revision.into(),
        filed_at: now,
        papers: papers.as_ref().map(encode),
        ..StoredRetrial::default()
    })
}

/// Puts the retrial of a challenge in line, under the challenge's id. Asking again changes nothing.
pub(crate) async fn request_retrial(
    update: &mut Update,
    id: &str,
    standing: &Standing,
    links: &[String],
    now: i64,
) -> Result<()> {
    let retrial = prepare(update, id, standing, (links, None), now).await?;
    update.add_retrial(&retrial).await
}

impl Service {
    /// An appeal, or the retrial of the challenge with this id.
    pub async fn retrial(&self, id: &str) -> Result<Retrial> {
        let store = &self.parts.store;
        let found = if id.bytes().all(|byte| byte.is_ascii_graphic()) {
            store.read().await?.retrial(id).await?
        } else {
            None
        };
        let stored =
            found.ok_or_else(|| Error::new(ErrorCode::NotFound, "There is no such appeal or retrial."))?;
        let is_shown = store.is_published(&stored.report_id).await?;
        let record =
            stored.result.as_deref().filter(|_| is_shown).map(decode).transpose()?.unwrap_or_default();
        Ok(Retrial { summary: RetrialSummary::of(&stored)?, record })
    }
}
