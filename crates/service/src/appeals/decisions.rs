//! Reviewers' decisions. Each is signed with the install's key, and names the hash of the one before it.

use assize_community::{Role, appeals::RevisionCause, stakes::ChallengeOutcome};
use assize_record::{ClaimId, Error, FORMAT, Result, Topic, Verdict, named_enum, sha256_hex};
use assize_store::{Reader, appeals::StoredDecision};
use assize_text::one_line;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::{
    Correction, check_links, correct,
    queue::{Matter, ReviewKind, is_own, topics_of},
};
use crate::{
    Caller, Service,
    stakes::{self, Dispute, DisputeDecision},
    state::{decode, now, time},
};

const REASONS_CHARS: std::ops::RangeInclusive<usize> = 20..=1000;

named_enum! {
    /// What a reviewer decides.
    ReviewOutcome {
        /// The verdict stands. A disputed challenge is lost.
        Confirm = "confirm",
        /// The verdict changes. A disputed challenge is won.
        Correct = "correct",
        /// A disputed challenge is called off.
        Refund = "refund",
    }
}

/// A reviewer's decision on a matter of the queue.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReviewDecisionRequest {
    outcome: ReviewOutcome,
    /// The right verdict, for `correct`. In a dispute it is the challenger's.
    verdict: Option<Verdict>,
    /// From 20 to 1,000 characters. They are published.
    reasons: String,
    /// Sources for a correction.
    #[serde(default)]
    links: Vec<String>,
    /// In a dispute, the ids of those who rigged the vote. They lose reputation.
    #[serde(default)]
    manipulators: Vec<String>,
    /// Whether they are banned too.
    #[serde(default)]
    ban: bool,
}

/// What is signed. It holds nobody's words, so it outlasts the report.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct ReviewDecisionStatement {
    format: u32,
    /// Its place in the log, from 1.
    number: i64,
    /// The `signature.sha256` of the decision before it.
    #[schema(required)]
    previous: Option<String>,
    review_id: String,
    kind: ReviewKind,
    report_id: String,
    claim_id: ClaimId,
    topic: Topic,
    reviewer_id: String,
    outcome: ReviewOutcome,
    verdict_before: Verdict,
    verdict_after: Verdict,
    /// Those who were found to have rigged a vote.
    manipulators: Vec<String>,
    ban: bool,
    /// The SHA-256 of the reasons.
    reasons_sha256: String,
    decided_at: Timestamp,
}

/// A decision in the log.
#[derive(Debug, Serialize, ToSchema)]
pub struct ReviewDecision {
    #[serde(flatten)]
    statement: ReviewDecisionStatement,
    #[schema(required)]
    reviewer_name: Option<String>,
    /// The claim, until its report is withdrawn.
    #[schema(required)]
    text: Option<String>,
    /// The reviewer's words, until the report is withdrawn.
    #[schema(required)]
    reasons: Option<String>,
}

/// A page of the log, the newest first.
#[derive(Debug, Serialize, ToSchema)]
pub struct ReviewDecisionLog {
    decisions: Vec<ReviewDecision>,
    has_more: bool,
}

async fn shown(reader: &mut Reader, stored: StoredDecision) -> Result<ReviewDecision> {
    let words = reader.standing_verdict(&stored.report_id, stored.claim).await?.and_then(|it| it.words);
    Ok(ReviewDecision {
        statement: decode(&stored.document)?,
        reviewer_name: reader.person(&stored.person).await?.and_then(|person| person.name),
        reasons: stored.reasons.filter(|_| words.is_some()),
        text: words.map(|(text, _)| text),
    })
}

impl ReviewDecisionRequest {
    fn reasons(&self) -> Result<String> {
        let reasons = one_line(&self.reasons).trim().to_owned();
        let (count, least, most) = (reasons.chars().count(), REASONS_CHARS.start(), REASONS_CHARS.end());
        let refusal = || {
            Error::validation(format!(
                "Give your reasons in {least} to {most} characters; there are {count}."
            ))
        };
        REASONS_CHARS.contains(&count).then_some(reasons).ok_or_else(refusal)
    }

    /// Refuses what does not fit the matter.
    fn check(&self, matter: &Matter) -> Result<()> {
        let other = self.verdict.filter(|verdict| *verdict != matter.standing.verdict);
        let refusal = match (&matter.dispute, self.outcome) {
            _ if self.ban && self.manipulators.is_empty() => "`ban` needs `manipulators`.",
            (None, _) if !self.manipulators.is_empty() => "Only a disputed challenge has `manipulators`.",
            (None, ReviewOutcome::Refund) => "Only a disputed challenge can be refunded.",
            (None, ReviewOutcome::Correct) if other.is_none() => {
                "To correct a verdict, name another one in `verdict`."
            }
            (Some(dispute), ReviewOutcome::Correct)
                if self.verdict.is_some_and(|it| it != dispute.proposed_verdict) =>
            {
                "A challenge that is won sets the challenger's verdict. Leave `verdict` out."
            }
            (_, ReviewOutcome::Confirm | ReviewOutcome::Refund) if other.is_some() => {
                "`verdict` is another than the one that stands, so `outcome` must be `correct`."
            }
            _ => return Ok(()),
        };
        Err(Error::validation(refusal))
    }

    fn on_dispute(&self, reasons: &str) -> DisputeDecision {
        let outcome = match self.outcome {
            ReviewOutcome::Confirm => ChallengeOutcome::Lost,
            ReviewOutcome::Correct => ChallengeOutcome::Won,
            ReviewOutcome::Refund => ChallengeOutcome::Refunded,
        };
        DisputeDecision {
            outcome,
            manipulators: self.manipulators.clone(),
            ban: self.ban,
            reasons: reasons.into(),
        }
    }
}

impl Service {
    /// Decides a matter of the queue, and signs and logs that.
    pub async fn decide_review(
        &self,
        caller: &Caller,
        id: &str,
        request: ReviewDecisionRequest,
    ) -> Result<ReviewDecision> {
        let reviewer = caller.acting_as(Role::Reviewer)?;
        let (reasons, links) =
            (request.reasons()?, check_links(&request.links, self.parts.appeals.max_links)?);
        let (mut update, now) = (self.parts.store.update().await?, now());
        let found = self.matters(&mut update).await?.into_iter().find(|matter| matter.id == id);
        let gone = "Nothing of that id waits for a reviewer. It may have been decided or withdrawn.";
        let matter = found.ok_or_else(|| Error::not_found(gone))?;
        let standing = &matter.standing;
        if !topics_of(&mut update, reviewer).await?.contains(&standing.topic) {
            let message = format!(
                "This is for a reviewer of {}. An admin sets each reviewer's topics.",
                standing.topic
            );
            return Err(Error::forbidden(message));
        } else if is_own(&mut update, &reviewer.id, standing).await? {
            let message = "You published this verdict, appealed against it or have a part in a bet or a challenge on \
                           it, so another reviewer must decide.";
            return Err(Error::forbidden(message));
        }
        request.check(&matter)?;
        if let Some(dispute) = &matter.dispute {
            let (rules, decision) = (&self.parts.stakes, request.on_dispute(&reasons));
            stakes::decide_dispute(&mut update, rules, reviewer, &dispute.challenge_id, &decision, now)
                .await?;
        }
        // A challenge that is won makes its own correction, and a refund says nothing of the verdict.
        let confirms = |dispute: &Dispute| {
            request.outcome == ReviewOutcome::Confirm && dispute.verdict == standing.verdict
        };
        if matter.dispute.as_ref().is_none_or(confirms) {
            let (verdict, cause) = (request.verdict.unwrap_or(standing.verdict), RevisionCause::Review);
            let correction = Correction { standing, verdict, cause, subject: id, links: &links, now };
            correct(&mut update, correction, Some(&reasons)).await?;
        }
        let after = super::standing(&mut update, &standing.report, standing.claim).await?;

        let last = update.review_decisions(i64::MAX, 1).await?.pop();
        let previous: Option<Value> = last.as_ref().map(|last| decode(&last.document)).transpose()?;
        let statement = ReviewDecisionStatement {
            format: FORMAT,
            number: last.map_or(1, |last| last.number + 1),
            previous: previous.and_then(|it| Some(it["signature"]["sha256"].as_str()?.to_owned())),
            review_id: id.into(),
            kind: matter.kind,
            report_id: standing.report.clone(),
            claim_id: standing.claim,
            topic: standing.topic,
            reviewer_id: reviewer.id.clone(),
            outcome: request.outcome,
            verdict_before: standing.verdict,
            verdict_after: after.map_or(standing.verdict, |after| after.verdict),
            manipulators: request.manipulators,
            ban: request.ban,
            reasons_sha256: sha256_hex(&reasons),
            decided_at: time(now),
        };
        let stored = StoredDecision {
            number: statement.number,
            review: id.into(),
            report_id: standing.report.clone(),
            claim: standing.claim.0.into(),
            person: reviewer.id.clone(),
            document: assize_export::sign_statement(json!(statement), &self.parts.key).to_string(),
            reasons: Some(reasons).filter(|_| !standing.is_withdrawn),
        };
        update.add_review_decision(&stored).await?;
        let decision = shown(&mut update, stored).await?;
        update.commit().await.map(|()| decision)
    }

    /// The decisions before the one of this number.
    pub async fn review_decisions(&self, before: Option<u32>, limit: u8) -> Result<ReviewDecisionLog> {
        let (mut reader, mut decisions) = (self.parts.store.read().await?, Vec::new());
        for stored in reader.review_decisions(before.map_or(i64::MAX, i64::from), limit.into()).await? {
            decisions.push(shown(&mut reader, stored).await?);
        }
        Ok(ReviewDecisionLog {
            has_more: decisions.last().is_some_and(|it| it.statement.number > 1),
            decisions,
        })
    }

    /// A decision as it was signed, in JSON.
    pub async fn signed_decision(&self, number: u32) -> Result<String> {
        let found = self.parts.store.read().await?.review_decisions(i64::from(number) + 1, 1).await?.pop();
        let found = found.filter(|it| it.number == i64::from(number)).map(|it| it.document);
        found.ok_or_else(|| Error::not_found("The log has no decision of that number."))
    }
}
