//! The review queue, and the topics of reviewers.
//!
//! The queue is not stored. It is whatever needs a reviewer now, so a matter leaves it as soon as it is decided,
//! corrected in another way or withdrawn.

use assize_community::{Person, Role, appeals::Standing};
use assize_record::{ClaimId, Error, Result, Topic, Verdict, named_enum};
use assize_store::Reader;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    standing,
    standing::{claim_id, hundredths, standing_of},
};
use crate::{
    Caller, Service,
    stakes::{self, Dispute},
    state::{named, time},
};

/// How many matters one reply holds. The next ones come up as these are decided.
const MOST_SHOWN: usize = 50;

named_enum! {
    /// Why a matter needs a reviewer.
    ReviewKind {
        /// Accounts voted on a challenge as a bloc.
        Dispute = "dispute",
        /// On appeal, a jury found otherwise than people had decided.
        Appeal = "appeal",
        /// A verdict that could do great harm is not certain enough.
        HighHarm = "high_harm",
    }
}

/// Something that needs a reviewer.
pub(super) struct Matter {
    pub id: String,
    pub kind: ReviewKind,
    pub standing: Standing,
    pub since: Timestamp,
    pub appeal: Option<String>,
    pub dispute: Option<Dispute>,
}

/// A matter that waits for a reviewer.
#[derive(Debug, Serialize, ToSchema)]
pub struct ReviewItem {
    id: String,
    kind: ReviewKind,
    report_id: String,
    claim_id: ClaimId,
    /// The claim, unless its report was withdrawn.
    #[schema(required)]
    text: Option<String>,
    topic: Topic,
    verdict: Verdict,
    #[schema(required)]
    confidence: Option<f32>,
    since: Timestamp,
    /// The appeal that was referred.
    #[schema(required)]
    appeal_id: Option<String>,
    #[schema(required)]
    dispute: Option<Dispute>,
}

/// What waits for one reviewer.
#[derive(Debug, Serialize, ToSchema)]
pub struct ReviewQueue {
    /// The topics that they review. An admin reviews all.
    topics: Vec<Topic>,
    /// The first 50: disputes, appeals and then verdicts, each the oldest first. Their own matters are left out.
    reviews: Vec<ReviewItem>,
    has_more: bool,
}

/// A reviewer, and what they review.
#[derive(Debug, Serialize, ToSchema)]
pub struct ReviewerTopics {
    id: String,
    #[schema(required)]
    name: Option<String>,
    topics: Vec<Topic>,
}

/// What a reviewer is to review from now on.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReviewerTopicsChange {
    topics: Vec<Topic>,
}

fn verdict_review(standing: &Standing) -> String {
    format!("verdict.{}.{}.{}", standing.report, standing.claim.0, standing.revision)
}

async fn given_topics(reader: &mut Reader, person: &str) -> Result<Vec<Topic>> {
    reader.reviewer_topics(person).await?.iter().map(|topic| named(topic)).collect()
}

pub(super) async fn topics_of(reader: &mut Reader, reviewer: &Person) -> Result<Vec<Topic>> {
    if reviewer.is(Role::Admin) { Ok(Topic::ALL.into()) } else { given_topics(reader, &reviewer.id).await }
}

/// Whether a person published a verdict, appealed against it, or has anything at stake on it.
pub(super) async fn is_own(reader: &mut Reader, person: &str, standing: &Standing) -> Result<bool> {
    let appeals = reader.appeals_against(&standing.report).await?;
    let has_appealed =
        appeals.iter().any(|it| claim_id(it.claim) == standing.claim && it.person.as_deref() == Some(person));
    Ok(has_appealed || stakes::is_party(reader, person, &standing.report, standing.claim).await?)
}

impl Service {
    /// Everything that needs a reviewer, the most pressing first.
    pub(super) async fn matters(&self, reader: &mut Reader) -> Result<Vec<Matter>> {
        let mut matters = Vec::new();
        for dispute in stakes::disputes(reader).await? {
            if let Some(standing) = standing(reader, &dispute.report_id, dispute.claim_id).await? {
                let (id, since) = (format!("challenge.{}", dispute.challenge_id), dispute.disputed_at);
                matters.push(Matter {
                    id,
                    kind: ReviewKind::Dispute,
                    standing,
                    since,
                    appeal: None,
                    dispute: Some(dispute),
                });
            }
        }
        for appeal in reader.referred_appeals().await? {
            let found = standing(reader, &appeal.report_id, claim_id(appeal.claim)).await?;
            if let Some(standing) =
                found.filter(|it| i64::from(it.revision) == appeal.revision && !it.is_withdrawn)
            {
                let (id, since) = (format!("appeal.{}", appeal.id), time(appeal.filed_at));
                matters.push(Matter {
                    id,
                    kind: ReviewKind::Appeal,
                    standing,
                    since,
                    appeal: Some(appeal.id),
                    dispute: None,
                });
            }
        }
        for stored in reader.unreviewed_verdicts(hundredths(self.parts.appeals.review_below), None).await? {
            let standing = standing_of(stored)?;
            let (id, since) = (verdict_review(&standing), standing.decided_at);
            matters.push(Matter {
                id,
                kind: ReviewKind::HighHarm,
                standing,
                since,
                appeal: None,
                dispute: None,
            });
        }
        Ok(matters)
    }

    /// The matters that the caller may decide.
    pub async fn review_queue(&self, caller: &Caller) -> Result<ReviewQueue> {
        let (reviewer, mut reader) = (caller.acting_as(Role::Reviewer)?, self.parts.store.read().await?);
        let (topics, mut reviews) = (topics_of(&mut reader, reviewer).await?, Vec::new());
        for Matter { id, kind, standing, since, appeal, dispute } in self.matters(&mut reader).await? {
            if !topics.contains(&standing.topic) || is_own(&mut reader, &reviewer.id, &standing).await? {
                continue;
            } else if reviews.len() == MOST_SHOWN {
                return Ok(ReviewQueue { topics, reviews, has_more: true });
            }
            let Standing { report: report_id, claim: claim_id, text, topic, verdict, confidence, .. } =
                standing;
            reviews.push(ReviewItem {
                id,
                kind,
                report_id,
                claim_id,
                text,
                topic,
                verdict,
                confidence,
                since,
                appeal_id: appeal,
                dispute,
            });
        }
        Ok(ReviewQueue { topics, reviews, has_more: false })
    }

    /// Every reviewer with their topics, for an admin.
    pub async fn reviewers(&self, caller: &Caller) -> Result<Vec<ReviewerTopics>> {
        caller.acting_as(Role::Admin)?;
        let (mut reader, mut reviewers) = (self.parts.store.read().await?, Vec::new());
        for person in reader.reviewers().await? {
            let topics = given_topics(&mut reader, &person.id).await?;
            reviewers.push(ReviewerTopics { id: person.id, name: person.name, topics });
        }
        Ok(reviewers)
    }

    /// Sets a reviewer's topics, for an admin.
    pub async fn set_reviewer_topics(
        &self,
        caller: &Caller,
        id: &str,
        change: ReviewerTopicsChange,
    ) -> Result<ReviewerTopics> {
        caller.acting_as(Role::Admin)?;
        let mut update = self.parts.store.update().await?;
        let found = update.reviewers().await?.into_iter().find(|person| person.id == id);
        let message = "There is no such reviewer. Give them the role of reviewer first.";
        let person = found.ok_or_else(|| Error::not_found(message))?;
        let names: Vec<&str> = change.topics.iter().map(|topic| topic.as_str()).collect();
        update.set_reviewer_topics(id, &names).await?;
        let topics = given_topics(&mut update, id).await?;
        update.commit().await.map(|()| ReviewerTopics { id: person.id, name: person.name, topics })
    }
}
