//! The verdicts that stand on published claims.

use assize_community::appeals::{RevisionCause, Settings, Standing};
use assize_kit::RiskLevel;
use assize_record::{ClaimId, ClaimReport, Error, Report, Result};
use assize_store::{Reader, Update, appeals::StoredVerdict};
use jiff::tz::TimeZone;

use crate::{
    caller::OPERATOR,
    state::{named, time},
};

pub(super) fn hundredths(share: f32) -> i64 {
    (share * 100.0).round() as i64
}

pub(super) fn claim_id(number: i64) -> ClaimId {
    ClaimId(number as u32)
}

pub(super) fn standing_of(stored: StoredVerdict) -> Result<Standing> {
    Ok(Standing {
        claim: claim_id(stored.claim),
        revision: stored.revision as u32,
        verdict: named(&stored.verdict)?,
        confidence: stored.confidence.map(|hundredths| hundredths as f32 / 100.0),
        topic: named(&stored.topic)?,
        is_high_harm: stored.is_high_harm,
        is_reviewed: stored.is_reviewed,
        decided_at: time(stored.decided_at),
        cause: named(&stored.cause)?,
        publisher: stored.owner.filter(|owner| owner != OPERATOR),
        is_supplied: stored.is_supplied,
        is_withdrawn: stored.is_withdrawn,
        text: stored.words.map(|(text, _)| text),
        report: stored.report_id,
    })
}

/// The verdict that stands on a claim, if it was ever published with one.
pub(crate) async fn standing(reader: &mut Reader, report: &str, claim: ClaimId) -> Result<Option<Standing>> {
    reader.standing_verdict(report, claim.0.into()).await?.map(standing_of).transpose()
}

/// Those of all the decided claims of a report.
pub(crate) async fn standings(reader: &mut Reader, report: &str) -> Result<Vec<Standing>> {
    reader.standing_verdicts(report).await?.into_iter().map(standing_of).collect()
}

/// The claims of a report on which a wrong verdict could do great harm.
pub(crate) async fn high_harm(report: &Report, settings: &Settings) -> Vec<ClaimId> {
    let (today, mut found) = (report.checked_at.to_zoned(TimeZone::UTC).date(), Vec::new());
    for claim in report.claims.iter().filter(|claim| claim.verdict.is_some()) {
        let is_grave = async || {
            let kit =
                assize_kit::make(&assize_kit::Request::new(&claim.text, None, None).ok()?, today, None).await;
            Some(kit.ok()?.risk_level == RiskLevel::High)
        };
        if !report.alerts.is_empty()
            || settings.high_harm_topics.contains(&claim.topic)
            || is_grave().await == Some(true)
        {
            found.push(claim.id);
        }
    }
    found
}

pub(super) fn rests_on_supplied(claim: &ClaimReport) -> bool {
    claim.exhibits.iter().any(|exhibit| exhibit.source.supplied)
}

/// Enters the verdicts of a report that is being published under `id`.
pub(crate) async fn note_publication(
    update: &mut Update,
    id: &str,
    report: &Report,
    high_harm: &[ClaimId],
    now: i64,
) -> Result<()> {
    if !update.corrections_of_trial(&report.id).await?.is_empty() {
        let message = "A verdict of this case was corrected after it was published, so the case cannot be published \
                       again as it was. Check the claim anew.";
        return Err(Error::conflict(message));
    }
    // The correction would reach the withdrawn report, and leave its copy standing.
    if update.is_trial_contested(&report.id).await? {
        let message = "An appeal or a challenge is still open on the report that was withdrawn. The case can be \
                       published again when that has ended.";
        return Err(Error::conflict(message));
    }
    for claim in &report.claims {
        let Some(verdict) = claim.verdict else { continue };
        let stored = StoredVerdict {
            report_id: id.into(),
            claim: claim.id.0.into(),
            revision: 1,
            trial_id: report.id.clone(),
            verdict: verdict.to_string(),
            confidence: claim.confidence.map(hundredths),
            topic: claim.topic.to_string(),
            is_high_harm: high_harm.contains(&claim.id),
            is_supplied: rests_on_supplied(claim),
            cause: RevisionCause::Trial.to_string(),
            decided_at: now,
            ..StoredVerdict::default()
        };
        update.put_verdict(&stored).await?;
        update.add_verdict_claim(id, stored.claim, &claim.text, &claim.language.to_string()).await?;
    }
    Ok(())
}
