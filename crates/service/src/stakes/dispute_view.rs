//! Disputed challenges as a reviewer sees them.

use assize_community::stakes::Settings;
use assize_record::{ClaimId, Result, Topic, Verdict};
use assize_store::Reader;
use jiff::Timestamp;
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    challenge_view::{ChallengeTally, blocs_of, words_of},
    named,
    people::StakePerson,
    subject::{Staked, StakedVerdict},
};
use crate::state::time;

/// A challenge that waits for a reviewer.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct Dispute {
    /// The challenge.
    pub challenge_id: String,
    /// The report of its verdict.
    pub report_id: String,
    /// The claim in that report.
    pub claim_id: ClaimId,
    /// The claim's topic.
    pub topic: Topic,
    /// The claim, unless the report was withdrawn.
    #[schema(required)]
    pub text: Option<String>,
    /// The verdict that is challenged.
    pub verdict: Verdict,
    /// The verdict if the challenger wins.
    pub proposed_verdict: Verdict,
    /// Who challenged it.
    pub challenger: StakePerson,
    /// Why, unless their account was deleted.
    #[schema(required)]
    pub explanation: Option<String>,
    /// Their evidence.
    pub sources: Vec<String>,
    /// When the bloc was found.
    pub disputed_at: Timestamp,
    /// When the stake is refunded, unless a reviewer has decided.
    pub review_ends_at: Timestamp,
    /// The votes, those of the blocs included.
    pub tally: ChallengeTally,
    /// The blocs that voted on it.
    pub blocs: Vec<DisputedBloc>,
}

/// Accounts that voted as one, and what gave them away.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct DisputedBloc {
    /// Those who voted on this challenge.
    members: Vec<StakePerson>,
    /// The challenges in which at least half of them voted.
    shared_votes: u32,
    /// Those of them in which they went together against what like-minded voters did.
    unusual_votes: u32,
}

/// The challenges that wait for a reviewer, the most urgent first.
pub async fn disputes(reader: &mut Reader) -> Result<Vec<Dispute>> {
    let mut disputes = Vec::new();
    for challenge in reader.disputed_challenges().await? {
        // The market of a challenge is stored, so no setting bears on it.
        let staked = Staked::by_market(reader, &Settings::default(), &challenge.market_id, 0).await?;
        let StakedVerdict { report_id, claim_id, topic, text, verdict, .. } = staked.view()?;
        let (votes, mut blocs) = (reader.challenge_votes(&challenge.id).await?, Vec::new());
        for bloc in blocs_of(&challenge)? {
            let mut members = Vec::new();
            for vote in votes.iter().filter(|vote| bloc.members.contains(&vote.person)) {
                members.push(StakePerson::of(reader, &vote.person).await?);
            }
            blocs.push(DisputedBloc {
                members,
                shared_votes: bloc.shared_votes,
                unusual_votes: bloc.unusual_votes,
            });
        }
        let (sources, explanation) = words_of(reader.challenge_argument(&challenge.id).await?);
        disputes.push(Dispute {
            report_id,
            claim_id,
            topic,
            text,
            verdict,
            proposed_verdict: named(&challenge.proposed_verdict)?,
            challenger: StakePerson::of(reader, &challenge.person).await?,
            explanation,
            sources,
            disputed_at: time(challenge.disputed_at.unwrap_or_default()),
            review_ends_at: time(challenge.review_ends_at.unwrap_or_default()),
            tally: ChallengeTally::of(&votes)?,
            blocs,
            challenge_id: challenge.id,
        });
    }
    Ok(disputes)
}
