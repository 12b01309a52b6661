//! Markets and bets as the asker sees them.

use assize_community::{
    Person, Role,
    stakes::{BetPosition, BetStatus, Currency::Play, MarketReason, MarketStatus, Pools, Refusal},
};
use assize_record::{Error, Result};
use assize_store::{Reader, stakes::StoredBet};
use jiff::Timestamp;
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    BetRequest, Desk, Paging,
    betting::pools_of,
    ledger, milliseconds, named,
    people::{Party, StakePermit},
    subject::{Staked, StakedVerdict},
};
use crate::{Caller, state::time};

/// Bets on whether a verdict is correct.
#[derive(Debug, Serialize, ToSchema)]
pub struct Market {
    id: String,
    subject: StakedVerdict,
    status: MarketStatus,
    /// Unless the verdict is challenged or corrected by then, every bet is given back.
    closes_at: Timestamp,
    #[schema(required)]
    outcome: Option<BetPosition>,
    #[schema(required)]
    reason: Option<MarketReason>,
    #[schema(required)]
    settled_at: Option<Timestamp>,
    correct: MarketSide,
    wrong: MarketSide,
    /// The latest challenge of the verdict.
    #[schema(required)]
    challenge_id: Option<String>,
    my_bets: Vec<Bet>,
    may_bet: StakePermit,
}

/// The bets on one position.
#[derive(Debug, Serialize, ToSchema)]
struct MarketSide {
    pool: f64,
    bettors: i64,
    /// What 1 pays back, if this side wins and nobody else bets.
    #[schema(required)]
    odds: Option<f64>,
    /// This pool's share of both, from 0 to 1.
    #[schema(required)]
    share: Option<f64>,
}

/// One of the asker's bets.
#[derive(Debug, Clone, Serialize, ToSchema)]
struct Bet {
    id: String,
    market_id: String,
    subject: StakedVerdict,
    position: BetPosition,
    amount: f64,
    /// Later bets change what it pays.
    odds_at_bet: f64,
    /// What it pays at the present odds, while it is active.
    #[schema(required)]
    potential_payout: Option<f64>,
    status: BetStatus,
    #[schema(required)]
    payout: Option<f64>,
    placed_at: Timestamp,
}

/// A new bet, with the market and the balance that it leaves.
#[derive(Debug, Serialize, ToSchema)]
pub struct PlacedBet {
    bet: Bet,
    market: Market,
    balance: f64,
}

/// A part of the markets, and the number of all.
#[derive(Debug, Serialize, ToSchema)]
pub struct MarketList {
    markets: Vec<Market>,
    total: i64,
}

/// A part of the asker's bets, and the number of all.
#[derive(Debug, Serialize, ToSchema)]
pub struct BetList {
    bets: Vec<Bet>,
    total: i64,
}

impl Bet {
    fn of(bet: StoredBet, staked: &Staked, pools: Pools) -> Result<Self> {
        let position = named(&bet.position)?;
        Ok(Self {
            subject: staked.view()?,
            position,
            amount: Play.show(bet.amount),
            odds_at_bet: bet.odds as f64 / 1e4,
            potential_payout: bet.payout.is_none().then(|| Play.show(pools.share((position, bet.amount)).0)),
            status: named(&bet.status)?,
            payout: bet.payout.map(|paid| Play.show(paid)),
            placed_at: time(bet.placed_at),
            id: bet.id,
            market_id: bet.market_id,
        })
    }
}

impl Desk<'_> {
    /// Whether somebody with this much play money may place the smallest bet.
    pub(super) fn may_bet(
        &self,
        staked: &Staked,
        party: Result<&Party, &Refusal>,
        means: i64,
    ) -> Result<StakePermit> {
        let ruling = staked.target()?.admits_bets(self.now).and_then(|()| {
            self.rules.may_bet(&party.map_err(Refusal::clone)?.entrant, 1)?;
            Play.covers(means, 1)
        });
        Ok(ruling.into())
    }

    /// The asker's play money, if they are a member.
    pub(super) async fn means(&self, reader: &mut Reader, asker: Option<&Person>) -> Result<Option<i64>> {
        match asker.filter(|person| person.is(Role::Member)) {
            Some(person) => ledger::means(reader, self.rules, &person.id, Play).await.map(Some),
            None => Ok(None),
        }
    }

    pub(super) async fn market_view(
        &self,
        reader: &mut Reader,
        asker: Option<&Person>,
        staked: &Staked,
    ) -> Result<Market> {
        let market = &staked.market;
        let sides = reader.market_pools(&market.id).await?;
        let pools = pools_of(&sides)?;
        let side = |position: BetPosition| MarketSide {
            pool: Play.show(pools.on(position)),
            bettors: sides
                .iter()
                .filter(|side| side.position == position.as_str())
                .map(|side| side.bettors)
                .sum(),
            odds: pools.odds(position),
            share: (pools.total() > 0).then(|| pools.on(position) as f64 / pools.total() as f64),
        };
        let own = match asker {
            Some(person) => reader.own_bets(&market.id, &person.id).await?,
            None => Vec::new(),
        };
        let (party, means) =
            (Party::of(reader, asker, Some(staked)).await?, self.means(reader, asker).await?);
        let latest = reader.market_challenges(&market.id).await?.into_iter().next();
        Ok(Market {
            id: market.id.clone(),
            subject: staked.view()?,
            status: named(&market.status)?,
            closes_at: time(market.closes_at),
            outcome: market.outcome.as_deref().map(named).transpose()?,
            reason: market.reason.as_deref().map(named).transpose()?,
            settled_at: market.settled_at.map(time),
            correct: side(BetPosition::Correct),
            wrong: side(BetPosition::Wrong),
            challenge_id: latest.map(|challenge| challenge.id),
            my_bets: own.into_iter().map(|bet| Bet::of(bet, staked, pools)).collect::<Result<_>>()?,
            may_bet: self.may_bet(staked, party.as_ref(), means.unwrap_or(0))?,
        })
    }

    /// One market.
    pub async fn market(&self, caller: &Caller, id: &str) -> Result<Market> {
        let mut reader = self.store.read().await?;
        let staked = Staked::by_market(&mut reader, self.rules, id, self.now).await?;
        self.market_view(&mut reader, caller.person.as_ref(), &staked).await
    }

    /// The markets on public reports, the newest verdict first.
    pub async fn markets(
        &self,
        caller: &Caller,
        status: Option<MarketStatus>,
        paging: Paging,
    ) -> Result<MarketList> {
        let (mut reader, mut markets) = (self.store.read().await?, Vec::new());
        let (status, fresh_after) =
            (status.map_or("", MarketStatus::as_str), self.now - milliseconds(self.rules.window_seconds));
        let (subjects, total) = reader.market_subjects(status, fresh_after, paging.window()?).await?;
        for subject in subjects {
            let staked = Staked::of(&mut reader, self.rules, subject, self.now).await?;
            markets.push(self.market_view(&mut reader, caller.person.as_ref(), &staked).await?);
        }
        Ok(MarketList { markets, total })
    }

    /// Places a bet. The same request with the same `key` gives the same bet.
    pub async fn bet(
        &self,
        caller: &Caller,
        market: &str,
        request: &BetRequest,
        key: Option<&str>,
    ) -> Result<PlacedBet> {
        let person = caller.acting_as(Role::Member)?;
        let id = self.place_bet(person, market, request, key).await?;
        let market = self.market(caller, market).await?;
        let bet = market.my_bets.iter().find(|bet| bet.id == id).cloned();
        let bet = bet.ok_or_else(|| Error::internal("The bet was placed, and cannot be read."))?;
        let balance = ledger::means(&mut self.store.read().await?, self.rules, &person.id, Play).await?;
        Ok(PlacedBet { bet, market, balance: Play.show(balance) })
    }

    /// The caller's bets, newest first.
    pub async fn own_bets(&self, caller: &Caller, paging: Paging) -> Result<BetList> {
        let (person, mut bets) = (caller.acting_as(Role::Member)?, Vec::new());
        let mut reader = self.store.read().await?;
        let (stored, total) = reader.bets_of(&person.id, paging.window()?).await?;
        for bet in stored {
            let staked = Staked::by_market(&mut reader, self.rules, &bet.market_id, self.now).await?;
            let pools = pools_of(&reader.market_pools(&bet.market_id).await?)?;
            bets.push(Bet::of(bet, &staked, pools)?);
        }
        Ok(BetList { bets, total })
    }
}
