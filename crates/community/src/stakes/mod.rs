//! Money at stake on a verdict: challenges, votes and markets.
//!
//! Amounts are integers in a currency's minor unit, and times are milliseconds since 1970. A rule that moves money
//! gives the [`Transfer`]s, and posts nothing.

mod challenge;
mod market;
mod money;
mod permit;
mod settings;
#[cfg(test)]
mod tests;
mod vote;

pub use self::{
    challenge::{ChallengeOutcome, ChallengeReason, ChallengeStatus, Terms, Vault},
    market::{BetPosition, BetStatus, MarketReason, MarketStatus, Pools, Wager, payouts},
    money::{Amount, Currency, Holder, LedgerReason, Transfer},
    permit::{Entrant, Refusal, RefusalCode, Target},
    settings::Settings,
    vote::{Count, Tally, VoteRecord, VoteSide, VoteWeight},
};
