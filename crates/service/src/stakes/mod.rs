//! Challenges, votes and markets, on one ledger.
//!
//! Whatever moves money does so in one exclusive update, together with the state that says why. So a crash leaves
//! all of it or none, and deadlines, which are in the database, are met by whichever process looks first.

mod betting;
mod boards;
mod challenge_view;
mod challenging;
mod dispute_view;
mod ledger;
mod market_view;
mod people;
mod requests;
mod settling;
mod subject;
#[cfg(test)]
mod tests;
mod treasury;

pub use assize_community::stakes::Settings;
use assize_record::Result;
use assize_store::Store;

pub use self::{
    betting::{BetRequest, MarketResolution},
    boards::{BestChallengers, BestVoters, ExpertList, Reputation},
    challenge_view::{Challenge, ChallengeList, VerdictStakes},
    challenging::{ChallengeRequest, VoteRequest, check_challenge, open_challenge},
    dispute_view::{Dispute, disputes},
    ledger::{balance, erase, post},
    market_view::{BetList, Market, MarketList, PlacedBet},
    people::is_party,
    requests::Paging,
    settling::{DisputeDecision, decide_dispute, settle_correction},
    treasury::{Balance, LedgerPage, Treasury},
};
use crate::{
    Service,
    state::{self, named},
};

/// The stakes of an install at one moment.
pub struct Desk<'a> {
    store: &'a Store,
    rules: &'a Settings,
    now: i64,
}

impl Desk<'_> {
    /// The numbers in force.
    pub fn rules(&self) -> Settings {
        self.rules.clone()
    }
}

impl Service {
    /// The stakes as they are now, with whatever was due settled.
    pub async fn stakes(&self) -> Result<Desk<'_>> {
        self.outside_classroom("Staking")?;
        self.desk().settle_due().await?;
        Ok(self.desk())
    }

    pub(crate) fn desk(&self) -> Desk<'_> {
        Desk { store: &self.parts.store, rules: &self.parts.stakes, now: state::now() }
    }
}

fn milliseconds(seconds: u32) -> i64 {
    i64::from(seconds) * 1000
}
