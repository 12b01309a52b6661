//! The one way by which a published report changes.

use assize_community::appeals::{AppealOutcome, RevisionCause, Standing};
use assize_record::{Error, Result, Verdict};
use assize_store::{Update, appeals::StoredVerdict};

use super::{
    revision::{Draft, RevisionNote, RevisionVerdict, SecondTrial},
    standing::{hundredths, rests_on_supplied},
};
use crate::state::time;

/// A verdict that replaces the one that stands, or that is the same again.
pub(crate) struct Correction<'a> {
    /// What stands, as read in the same update.
    pub standing: &'a Standing,
    pub verdict: Verdict,
    pub cause: RevisionCause,
    /// The id of the appeal, of the challenge or of the review.
    pub subject: &'a str,
    /// The sources that were brought.
    pub links: &'a [String],
    pub now: i64,
}

/// What an appeal or a reviewer adds to a revision.
#[derive(Default)]
pub(super) struct Grounds<'a> {
    /// The trial that takes the place of the claim's own.
    pub trial: Option<&'a SecondTrial>,
    pub outcome: Option<AppealOutcome>,
    pub reasons: Option<&'a str>,
}

/// Sets the verdict that voters decided on, or a reviewer with their `reasons`.
pub(crate) async fn correct(
    update: &mut Update,
    correction: Correction<'_>,
    reasons: Option<&str>,
) -> Result<()> {
    revise(update, correction, Grounds { reasons, ..Grounds::default() }).await.map(drop)
}

/// Gives the report a revision, and the claim its verdict. A withdrawn report has no revisions, and gets none.
pub(super) async fn revise(
    update: &mut Update,
    correction: Correction<'_>,
    grounds: Grounds<'_>,
) -> Result<Option<u32>> {
    let Correction { standing, verdict, cause, subject, links, now } = correction;
    let stored = update.standing_verdict(&standing.report, standing.claim.0.into()).await?;
    let stored = stored
        .filter(|stored| stored.revision == i64::from(standing.revision))
        .ok_or_else(|| Error::conflict("That verdict has been corrected already."))?;
    let is_changed = verdict != standing.verdict;
    let tried = grounds.trial.map(|trial| &trial.claim);
    let confidence = tried.map_or(standing.confidence.filter(|_| !is_changed), |claim| claim.confidence);

    let draft = Draft::latest(update, &standing.report).await?;
    let revision = draft.as_ref().map(|draft| draft.body.report.revision + 1);
    if let Some((mut draft, revision)) = draft.zip(revision) {
        if let Some(trial) = grounds.trial {
            draft.adopt(trial)?;
        }
        let note = RevisionNote {
            revision,
            at: time(now / 1000 * 1000),
            claim_id: standing.claim,
            cause,
            subject: subject.into(),
            before: RevisionVerdict { verdict: standing.verdict, confidence: standing.confidence },
            after: RevisionVerdict { verdict, confidence },
            outcome: grounds.outcome,
            links: links.into(),
            reasons: grounds.reasons.map(str::to_owned),
        };
        update.add_revision(&standing.report, &draft.finish(note), now).await?;
    }

    let is_reviewed = cause == RevisionCause::Review || (standing.is_reviewed && !is_changed);
    let mut stored = StoredVerdict { confidence: confidence.map(hundredths), is_reviewed, ..stored };
    if is_changed {
        stored.revision = revision.unwrap_or(standing.revision + 1).into();
        stored.earlier = Some(std::mem::replace(&mut stored.verdict, verdict.to_string()));
        (stored.cause, stored.decided_at) = (cause.to_string(), now);
        // An appellant's pasted words must not shield the new verdict from challenges.
        stored.is_supplied &= tried.is_none_or(rests_on_supplied);
        crate::game::correct_verdict(update, &stored.trial_id, standing.claim, standing.verdict, verdict)
            .await?;
    }
    update.put_verdict(&stored).await?;
    crate::stakes::settle_correction(update, &standing.report, standing.claim, now).await.map(|()| revision)
}
