//! Reputation, experts, and who has challenged and voted best.

use std::collections::BTreeMap;

use assize_community::{
    Role,
    stakes::{Currency, VoteRecord, VoteWeight},
};
use assize_record::{Error, Result, Topic};
use jiff::Timestamp;
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    Desk, named,
    people::{Party, StakePermit, StakePerson},
};
use crate::{Caller, accounts, state::time};

const MOST_ENTRIES: usize = 100;
const BOARD_PLACES: i64 = 50;

/// The asker's reputation, and what it lets them do.
#[derive(Debug, Serialize, ToSchema)]
pub struct Reputation {
    reputation: f64,
    by_reason: Vec<ReputationSum>,
    /// The latest 100.
    entries: Vec<ReputationEntry>,
    expert_in: Vec<Topic>,
    votes: VoteRecord,
    /// What their vote weighs in a topic in which they are no expert.
    weight: VoteWeight,
    may_vote: StakePermit,
    may_challenge: StakePermit,
}

#[derive(Debug, Serialize, ToSchema)]
struct ReputationSum {
    /// `set`, `vote` or `manipulation`.
    reason: String,
    amount: f64,
}

#[derive(Debug, Serialize, ToSchema)]
struct ReputationEntry {
    subject: String,
    reason: String,
    amount: f64,
    at: Timestamp,
}

/// The members who have won the most challenges.
#[derive(Debug, Serialize, ToSchema)]
pub struct BestChallengers {
    challengers: Vec<ChallengerRank>,
}

#[derive(Debug, Serialize, ToSchema)]
struct ChallengerRank {
    rank: u32,
    person: StakePerson,
    won: i64,
    lost: i64,
    /// In play money.
    profit: f64,
}

/// The members whose votes won most often. A long record beats a lucky vote.
#[derive(Debug, Serialize, ToSchema)]
pub struct BestVoters {
    voters: Vec<VoterRank>,
}

#[derive(Debug, Serialize, ToSchema)]
struct VoterRank {
    rank: u32,
    person: StakePerson,
    decided: i64,
    right: i64,
    /// From 0 to 1.
    accuracy: f64,
}

/// The people whose votes weigh more in a topic.
#[derive(Debug, Serialize, ToSchema)]
pub struct ExpertList {
    experts: Vec<Expert>,
}

#[derive(Debug, Serialize, ToSchema)]
struct Expert {
    person: StakePerson,
    topic: Topic,
    verified_at: Timestamp,
}

fn whole(hundredths: i64) -> f64 {
    hundredths as f64 / 100.0
}

impl Desk<'_> {
    /// The caller's reputation.
    pub async fn reputation(&self, caller: &Caller) -> Result<Reputation> {
        let (person, mut reader) = (caller.acting_as(Role::Member)?, self.store.read().await?);
        let Party { id, entrant, record } = Party::of(&mut reader, Some(person), None).await??;
        let (stored, topics) = (reader.reputation_entries(&id).await?, reader.expert_topics(&id).await?);
        let mut sums = BTreeMap::<String, i64>::new();
        for entry in &stored {
            *sums.entry(entry.reason.clone()).or_default() += entry.amount;
        }
        let entries = stored.into_iter().take(MOST_ENTRIES).map(|entry| ReputationEntry {
            subject: entry.subject,
            reason: entry.reason,
            amount: whole(entry.amount),
            at: time(entry.at),
        });
        Ok(Reputation {
            reputation: whole(entrant.reputation),
            by_reason: sums
                .into_iter()
                .map(|(reason, sum)| ReputationSum { reason, amount: whole(sum) })
                .collect(),
            entries: entries.collect(),
            expert_in: topics.iter().map(|topic| named(topic)).collect::<Result<_>>()?,
            votes: record,
            weight: self.rules.weight(entrant.reputation, false, record),
            may_vote: self.rules.may_vote(&entrant, self.now).into(),
            may_challenge: self.rules.may_challenge(&entrant, self.now).into(),
        })
    }

    /// The best challengers.
    pub async fn best_challengers(&self) -> Result<BestChallengers> {
        let rows = self.store.read().await?.best_challengers(BOARD_PLACES).await?;
        let ranks = (1..).zip(rows).map(|(rank, row)| ChallengerRank {
            rank,
            person: StakePerson { id: row.person, name: row.name },
            won: row.won,
            lost: row.decided - row.won,
            profit: Currency::Play.show(row.profit),
        });
        Ok(BestChallengers { challengers: ranks.collect() })
    }

    /// The best voters.
    pub async fn best_voters(&self) -> Result<BestVoters> {
        let rows = self.store.read().await?.best_voters(BOARD_PLACES).await?;
        let ranks = (1..).zip(rows).map(|(rank, row)| VoterRank {
            rank,
            person: StakePerson { id: row.person, name: row.name },
            decided: row.decided,
            right: row.won,
            accuracy: row.won as f64 / row.decided as f64,
        });
        Ok(BestVoters { voters: ranks.collect() })
    }

    /// Every verified expert.
    pub async fn experts(&self) -> Result<ExpertList> {
        let experts = self.store.read().await?.experts().await?.into_iter().map(|row| {
            let person = StakePerson { id: row.person, name: row.name };
            Ok(Expert { person, topic: named(&row.topic)?, verified_at: time(row.verified_at) })
        });
        Ok(ExpertList { experts: experts.collect::<Result<_>>()? })
    }

    /// Verifies a member as an expert in a topic, or takes that back. It is for admins.
    pub async fn set_expert(
        &self,
        caller: &Caller,
        person: &str,
        topic: Topic,
        is_expert: bool,
    ) -> Result<()> {
        caller.acting_as(Role::Admin)?;
        let mut update = self.store.update().await?;
        // PostgreSQL takes no NUL in a text.
        let found = if person.contains('\0') { None } else { accounts::load(&mut update, person).await? };
        match found {
            Some(_) if !is_expert => update.remove_expert(person, topic.as_str()).await?,
            Some(found) if found.is(Role::Member) => {
                update.add_expert(person, topic.as_str(), self.now).await?
            }
            _ => return Err(Error::not_found("There is no such member.")),
        }
        update.commit().await
    }
}
