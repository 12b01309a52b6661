//! Placing bets, and an admin's word on a market.

use assize_community::{
    Person, Role,
    stakes::{
        Amount, BetPosition, BetStatus, Currency, Holder, LedgerReason, MarketReason, Pools, RefusalCode,
        Transfer,
    },
};
use assize_record::{Error, Result, named_enum};
use assize_store::stakes::{StoredBet, StoredPool};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    Desk, Market, ledger, named, people::Party, requests::Once, settling::settle_market, subject::Staked,
};
use crate::{Caller, secret};

/// A bet in play money.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BetRequest {
    pub(super) position: BetPosition,
    pub(super) amount: Amount,
}

named_enum! {
    /// What an admin finds.
    MarketFinding {
        /// Bets on `correct` win.
        Correct = "correct",
        /// Bets on `wrong` win.
        Wrong = "wrong",
        /// Every bet is given back.
        Refund = "refund",
    }
}

/// An admin's word on a market. It leaves the verdict as it is.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MarketResolution {
    pub(super) outcome: MarketFinding,
}

pub(super) fn pools_of(sides: &[StoredPool]) -> Result<Pools> {
    sides
        .iter()
        .try_fold(Pools::default(), |pools, side| Ok(pools.with((named(&side.position)?, side.amount))))
}

impl Desk<'_> {
    /// Gives the bet's id.
    pub(super) async fn place_bet(
        &self,
        person: &Person,
        market: &str,
        request: &BetRequest,
        key: Option<&str>,
    ) -> Result<String> {
        let Self { store, rules, now } = *self;
        let (position, amount) = (request.position, request.amount.minor(Currency::Play, "amount")?);
        if amount > Currency::Play.minor(rules.max_bet) {
            return Err(Error::validation(format!("`amount` may be {} at most.", rules.max_bet)));
        }
        let (once, mut update) =
            (Once::new(person, key, &(market, position, amount))?, store.update().await?);
        if let Some(id) = once.made(&mut update).await? {
            return Ok(id);
        }
        let staked = Staked::by_market(&mut update, rules, market, now).await?;
        staked.target()?.admits_bets(now)?;
        let party = Party::of(&mut update, Some(person), Some(&staked)).await??;
        rules.may_bet(&party.entrant, amount)?;

        let (id, pool) = (secret::fresh()?, Holder::Market(market.into()));
        let (subject, ends) = (pool.to_string(), (Holder::Person(party.id.clone()), pool));
        let transfer = Transfer::once(&subject, LedgerReason::Bet, Currency::Play, ends, amount);
        ledger::grant(&mut update, rules, &party.id, now).await?;
        ledger::post(&mut update, &transfer.numbered(&id), now).await?;
        let odds = pools_of(&update.market_pools(market).await?)?.with((position, amount)).odds(position);
        let bet = StoredBet {
            id: id.clone(),
            market_id: market.into(),
            person: party.id,
            position: position.to_string(),
            amount,
            odds: (odds.unwrap_or(1.0) * 1e4).round() as i64,
            status: BetStatus::Active.to_string(),
            payout: None,
            placed_at: now,
        };
        update.put_market(&staked.market).await?;
        update.put_bet(&bet).await?;
        once.commit(update, &id).await.map(|()| id)
    }

    /// Settles a market, for an admin who has no bet on it.
    pub async fn resolve_market(
        &self,
        caller: &Caller,
        id: &str,
        resolution: &MarketResolution,
    ) -> Result<Market> {
        let (admin, mut update) = (caller.acting_as(Role::Admin)?, self.store.update().await?);
        let staked = Staked::by_market(&mut update, self.rules, id, self.now).await?;
        if staked.market.settled_at.is_some() {
            return Err(Error::conflict("This market is settled already."));
        }
        RefusalCode::HasBet.unless(update.own_bets(id, &admin.id).await?.is_empty(), || {
            "You have a bet on this market, so another admin must resolve it.".into()
        })?;
        let outcome = match resolution.outcome {
            MarketFinding::Correct => Some(BetPosition::Correct),
            MarketFinding::Wrong => Some(BetPosition::Wrong),
            MarketFinding::Refund => None,
        };
        settle_market(&mut update, staked.market, outcome, MarketReason::Admin, self.now).await?;
        update.commit().await?;
        tracing::info!(market = id, admin = admin.id, outcome = resolution.outcome.as_str(), "resolved");
        self.market(caller, id).await
    }
}
