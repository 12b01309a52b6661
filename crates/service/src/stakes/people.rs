//! What the rules need to know of a person, and what they are told.

use assize_community::{
    Person, Role,
    stakes::{BetStatus, Entrant, Refusal, RefusalCode, Settings, VoteRecord, VoteWeight},
};
use assize_record::{ClaimId, Result};
use assize_store::Reader;
use serde::Serialize;
use utoipa::ToSchema;

use super::subject::{Staked, market_id, subjects};

/// Somebody who took part.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct StakePerson {
    pub(super) id: String,
    /// There is none once their account is deleted.
    #[schema(required)]
    pub(super) name: Option<String>,
}

/// Whether the asker may do something, and why not.
#[derive(Debug, Serialize, ToSchema)]
pub struct StakePermit {
    allowed: bool,
    #[schema(required)]
    refusal: Option<Refusal>,
}

impl From<Result<(), Refusal>> for StakePermit {
    fn from(ruling: Result<(), Refusal>) -> Self {
        Self { allowed: ruling.is_ok(), refusal: ruling.err() }
    }
}

impl StakePerson {
    pub(super) async fn of(reader: &mut Reader, id: &str) -> Result<Self> {
        Ok(Self { id: id.into(), name: reader.person(id).await?.and_then(|person| person.name) })
    }
}

/// A member, with their past and their part in one verdict.
pub(super) struct Party {
    pub id: String,
    pub entrant: Entrant,
    pub record: VoteRecord,
}

impl Party {
    /// Refuses whoever is no member in good standing.
    pub async fn of(
        reader: &mut Reader,
        person: Option<&Person>,
        staked: Option<&Staked>,
    ) -> Result<Result<Self, Refusal>> {
        let refused = |code, message: &str| Ok(Err(Refusal { code, message: message.into() }));
        // An update may have waited while they were banned or deleted.
        let current = match person {
            Some(person) => crate::accounts::load(reader, &person.id).await?,
            None => None,
        };
        let Person { id, since, .. } = match current {
            Some(person) if person.is(Role::Member) => person,
            Some(person) if person.is_banned => {
                return refused(RefusalCode::Banned, "This account is banned.");
            }
            _ => return refused(RefusalCode::SignIn, "This takes an account. Sign in, or sign up."),
        };
        let past = reader.stake_standing(&id).await?;
        let mut entrant = Entrant {
            reputation: reader.reputation(&id).await?,
            since: since.as_millisecond().min(past.wallet_since.unwrap_or(i64::MAX)),
            history: past.played.max(past.wallet_history.unwrap_or(0)),
            open_challenges: past.open_challenges,
            ..Entrant::default()
        };
        if let Some(Staked { subject, market }) = staked {
            let bets = reader.own_bets(&market.id, &id).await?;
            entrant.bet = bets
                .iter()
                .filter(|bet| bet.status == BetStatus::Active.as_str())
                .map(|bet| bet.amount)
                .sum();
            entrant.is_publisher = subject.owner.as_ref() == Some(&id);
        }
        Ok(Ok(Self { id, entrant, record: VoteRecord { decided: past.decided, right: past.won } }))
    }

    pub async fn weight(&self, reader: &mut Reader, rules: &Settings, staked: &Staked) -> Result<VoteWeight> {
        let is_expert = reader.expert_topics(&self.id).await?.contains(&staked.subject.topic);
        Ok(rules.weight(self.entrant.reputation, is_expert, self.record))
    }
}

/// Whether somebody published a claim, or has challenged, voted or bet on any of its verdicts.
pub async fn is_party(reader: &mut Reader, person: &str, report: &str, claim: ClaimId) -> Result<bool> {
    for subject in subjects(reader, report, claim).await? {
        let market = market_id(&subject);
        if subject.owner.as_deref() == Some(person) || !reader.own_bets(&market, person).await?.is_empty() {
            return Ok(true);
        }
        for challenge in reader.market_challenges(&market).await? {
            if challenge.person == person || reader.own_vote(&challenge.id, person).await?.is_some() {
                return Ok(true);
            }
        }
    }
    Ok(false)
}
