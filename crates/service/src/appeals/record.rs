//! This install's public record. Its counts include withdrawn reports, so that nobody can tidy it.

use std::collections::BTreeMap;

use assize_community::appeals::{AppealOutcome, RevisionCause};
use assize_record::{ClaimId, Result, Topic, Verdict, named_enum};
use assize_store::appeals::StoredVerdict;
use jiff::Timestamp;
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    retrials::{RetrialStatus, RetrialSummary},
    standing::standing_of,
};
use crate::{Service, state::named};

named_enum! {
    /// A list of the record.
    #[derive(Default)]
    RecordPart {
        #[default]
        Corrections = "corrections",
        Appeals = "appeals",
        Verdicts = "verdicts",
    }
}

/// What this install has published, and how that has held up.
#[derive(Debug, Serialize, ToSchema)]
pub struct InstallRecord {
    /// How many published claims have each verdict now.
    verdicts: BTreeMap<String, i64>,
    /// How many appeals had each outcome, or are `waiting`, `hearing` or `failed`.
    appeals: BTreeMap<String, i64>,
    /// How many corrections came by `appeal`, `vote` and `review`.
    corrections: BTreeMap<String, i64>,
    /// A page of the part that was asked for, the newest first.
    entries: Vec<RecordEntry>,
    has_more: bool,
}

/// A verdict, a correction or an appeal.
#[derive(Debug, Serialize, ToSchema)]
pub struct RecordEntry {
    /// There is none once the report is withdrawn.
    #[schema(required)]
    report_id: Option<String>,
    claim_id: ClaimId,
    /// The claim, until the report is withdrawn.
    #[schema(required)]
    text: Option<String>,
    topic: Topic,
    /// For an appeal, the verdict that stands now.
    verdict: Verdict,
    /// The verdict that it corrected.
    #[schema(required)]
    earlier: Option<Verdict>,
    #[schema(required)]
    confidence: Option<f32>,
    cause: RevisionCause,
    decided_at: Timestamp,
    #[schema(required)]
    appeal: Option<RetrialSummary>,
}

fn entry(stored: StoredVerdict, appeal: Option<RetrialSummary>) -> Result<RecordEntry> {
    let earlier = stored.earlier.as_deref().map(named).transpose()?;
    let it = standing_of(stored)?;
    Ok(RecordEntry {
        report_id: Some(it.report).filter(|_| !it.is_withdrawn),
        claim_id: it.claim,
        text: it.text,
        topic: it.topic,
        verdict: it.verdict,
        confidence: it.confidence,
        cause: it.cause,
        decided_at: it.decided_at,
        earlier,
        appeal,
    })
}

/// The counts, with 0 for each of these names that has none.
fn tally(names: impl IntoIterator<Item = &'static str>, counts: Vec<(String, i64)>) -> BTreeMap<String, i64> {
    names.into_iter().map(|name| (name.to_owned(), 0)).chain(counts).collect()
}

impl Service {
    /// The record's counts, and a page of one of its parts.
    pub async fn install_record(&self, part: RecordPart, offset: u32, limit: u8) -> Result<InstallRecord> {
        let (mut reader, offset, wanted) =
            (self.parts.store.read().await?, offset.into(), i64::from(limit) + 1);
        let mut listed = Vec::new();
        match part {
            RecordPart::Verdicts => {
                listed.extend(reader.latest_verdicts(offset, wanted).await?.into_iter().map(|it| (it, None)))
            }
            RecordPart::Corrections => listed
                .extend(reader.latest_corrections(offset, wanted).await?.into_iter().map(|it| (it, None))),
            RecordPart::Appeals => {
                for appeal in reader.latest_appeals(offset, wanted).await? {
                    let verdict = reader.standing_verdict(&appeal.report_id, appeal.claim).await?;
                    listed.extend(verdict.zip(Some(Some(RetrialSummary::of(&appeal)?))));
                }
            }
        }
        let unended = [RetrialStatus::Waiting, RetrialStatus::Hearing, RetrialStatus::Failed]
            .map(RetrialStatus::as_str);
        let causes =
            [RevisionCause::Appeal, RevisionCause::Vote, RevisionCause::Review].map(RevisionCause::as_str);
        Ok(InstallRecord {
            verdicts: tally(Verdict::ALL.iter().map(|it| it.as_str()), reader.verdict_counts().await?),
            appeals: tally(
                AppealOutcome::ALL.iter().map(|it| it.as_str()).chain(unended),
                reader.appeal_counts().await?,
            ),
            corrections: tally(causes, reader.correction_counts().await?),
            has_more: listed.len() > limit.into(),
            entries: listed
                .into_iter()
                .take(limit.into())
                .map(|(it, appeal)| entry(it, appeal))
                .collect::<Result<_>>()?,
        })
    }
}
