//! What a vote weighs, and who has won.

use assize_record::named_enum;
use serde::Serialize;
use utoipa::ToSchema;

use super::{ChallengeOutcome, ChallengeReason, Settings, money::millionths};

named_enum! {
    /// Who a voter thinks is right.
    VoteSide {
        /// The verdict should stand.
        Verdict = "verdict",
        /// The verdict is wrong.
        Challenger = "challenger",
    }
}

/// How somebody's votes have turned out.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, ToSchema)]
pub struct VoteRecord {
    /// Their votes in challenges that were won or lost.
    pub decided: i64,
    /// Those on the winning side.
    pub right: i64,
}

/// What a vote weighs, and why.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, ToSchema)]
pub struct VoteWeight {
    /// What every vote weighs.
    pub base: f64,
    /// For the voter's reputation.
    pub reputation: f64,
    /// For a verified expert in the topic.
    pub expert: f64,
    /// For a good record.
    pub record: f64,
    /// Their sum.
    pub total: f64,
}

impl VoteWeight {
    /// Weights are added up as whole millionths, so that a tie does not depend on the order of the votes.
    pub fn millionths(&self) -> i64 {
        millionths(self.total)
    }
}

/// The votes of one side.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Count {
    /// How many.
    pub voters: i64,
    /// Their weight, in millionths.
    pub weight: i64,
}

/// The votes of a challenge.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tally {
    /// For the verdict.
    pub verdict: Count,
    /// For the challenger.
    pub challenger: Count,
}

impl Settings {
    /// The weight of a voter whose reputation is given in hundredths.
    pub fn weight(&self, reputation: i64, is_expert: bool, record: VoteRecord) -> VoteWeight {
        let rounded = |part: f64| millionths(part) as f64 / 1e6;
        let is_good = record.decided >= self.record_min_votes.into()
            && record.right * 1_000_000 > record.decided * millionths(self.record_above);
        let reputation = rounded((reputation.max(0) as f64 / 100.0).sqrt() / self.weight_divisor);
        let expert = if is_expert { self.expert_weight } else { 0.0 };
        let record = if is_good { self.record_weight } else { 0.0 };
        let base = self.weight_base;
        VoteWeight { base, reputation, expert, record, total: rounded(base + reputation + expert + record) }
    }
}

impl Tally {
    /// Counts a vote whose weight is in millionths.
    pub fn add(&mut self, side: VoteSide, weight: i64) {
        let count = match side {
            VoteSide::Verdict => &mut self.verdict,
            VoteSide::Challenger => &mut self.challenger,
        };
        count.voters += 1;
        count.weight += weight;
    }

    /// What the votes decide.
    pub fn result(&self, quorum: i64) -> (ChallengeOutcome, ChallengeReason) {
        use std::cmp::Ordering::{Equal, Greater, Less};
        if self.verdict.voters + self.challenger.voters < quorum {
            return (ChallengeOutcome::Refunded, ChallengeReason::NoQuorum);
        }
        match self.challenger.weight.cmp(&self.verdict.weight) {
            Greater => (ChallengeOutcome::Won, ChallengeReason::Vote),
            Less => (ChallengeOutcome::Lost, ChallengeReason::Vote),
            Equal => (ChallengeOutcome::Refunded, ChallengeReason::Tie),
        }
    }
}

impl ChallengeOutcome {
    /// The side that was right, if one was.
    pub fn winner(self) -> Option<VoteSide> {
        match self {
            Self::Won => Some(VoteSide::Challenger),
            Self::Lost => Some(VoteSide::Verdict),
            Self::Refunded => None,
        }
    }
}
