//! What a challenge pays, and how its money moves.
//!
//! Voters are paid out of a share of the stake, so a lost challenge never costs the treasury anything.

use assize_record::{Error, Result, named_enum};

use super::{
    Currency, Holder, LedgerReason, Refusal, RefusalCode, Settings, Transfer,
    money::{millionths, scaled},
};

named_enum! {
    /// How far a challenge has come.
    ChallengeStatus {
        /// People can vote.
        Voting = "voting",
        /// A bloc voted, so a reviewer decides.
        Disputed = "disputed",
        /// The challenger was paid, and the verdict corrected.
        Won = "won",
        /// The verdict stands, and the treasury has the stake.
        Lost = "lost",
        /// The stake was given back.
        Refunded = "refunded",
    }
}

named_enum! {
    /// How a challenge ends for its challenger.
    ChallengeOutcome {
        /// The verdict was wrong.
        Won = "won",
        /// The verdict stands.
        Lost = "lost",
        /// Nothing was decided.
        Refunded = "refunded",
    }
}

named_enum! {
    /// What ended a challenge.
    ChallengeReason {
        /// The heavier side.
        Vote = "vote",
        /// A reviewer.
        Review = "review",
        /// Too few people voted.
        NoQuorum = "no_quorum",
        /// Both sides weighed the same.
        Tie = "tie",
        /// No reviewer decided in time.
        ReviewLapsed = "review_lapsed",
        /// It would have been lost, but the verdict was corrected meanwhile.
        Corrected = "corrected",
    }
}

/// What a challenge was promised when it opened. Later settings do not change it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Terms {
    /// The currency of all its amounts.
    pub currency: Currency,
    /// What the challenger put up.
    pub stake: i64,
    /// What a win pays, with the fee taken off.
    pub payout: i64,
    /// What the treasury keeps from a win.
    pub fee: i64,
    /// The most that the treasury pays its voters together.
    pub rewards: i64,
}

/// The treasury in one currency.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Vault {
    /// What is promised to nobody.
    pub available: i64,
    /// What is set aside for open challenges.
    pub reserved: i64,
    /// What challenges have lately cost it, less what they brought in.
    pub lost: i64,
}

impl Settings {
    /// The smallest and the largest stake.
    pub fn stake_limits(&self, currency: Currency) -> (i64, i64) {
        let (least, most) = match currency {
            Currency::Play => (self.min_stake, self.max_stake),
            Currency::Sol => (self.sol_min_stake, self.sol_max_stake),
        };
        (currency.minor(least), currency.minor(most))
    }

    /// What a stake is multiplied by, against a verdict of this confidence.
    pub fn multiplier(&self, confidence: f64) -> f64 {
        match millionths(confidence) {
            sure if sure > millionths(self.high_confidence) => self.high_multiplier,
            sure if sure >= millionths(self.middle_confidence) => self.middle_multiplier,
            _ => self.low_multiplier,
        }
    }

    /// The terms for a stake, if it is within the limits.
    pub fn terms(&self, currency: Currency, stake: i64, confidence: f64) -> Result<Terms> {
        let (least, most) = self.stake_limits(currency);
        if !(least..=most).contains(&stake) {
            let (least, most) = (currency.show(least), currency.show(most));
            return Err(Error::validation(format!("`stake` must be from {least} to {most}.")));
        }
        let fee = scaled(stake, self.fee_percent / 100.0);
        let rewards = match currency {
            Currency::Play => scaled(stake, self.rewards_percent / 100.0),
            Currency::Sol => 0,
        };
        Ok(Terms { currency, stake, payout: scaled(stake, self.multiplier(confidence)) - fee, fee, rewards })
    }

    /// Whether the stake is large enough for a deep retrial.
    pub fn brings_retrial(&self, terms: &Terms) -> bool {
        let above = match terms.currency {
            Currency::Play => self.retrial_above,
            Currency::Sol => self.sol_retrial_above,
        };
        terms.stake > terms.currency.minor(above)
    }

    /// What the treasury may still set aside. People can hunt for wrong verdicts and publish them for each other,
    /// so its losses have a limit, which is never below what one person can be paid at once.
    pub fn headroom(&self, vault: Vault, currency: Currency) -> i64 {
        let largest = scaled(self.stake_limits(currency).1, self.high_multiplier);
        let floor = largest.saturating_mul(self.max_open_challenges.into());
        let whole = vault.available + vault.reserved + vault.lost;
        let limit = scaled(whole, self.loss_limit_percent / 100.0).max(floor);
        limit.saturating_sub(vault.lost + vault.reserved).min(vault.available).max(0)
    }

    /// Whether the treasury can take on a challenge.
    pub fn may_reserve(&self, vault: Vault, terms: &Terms) -> Result<(), Refusal> {
        RefusalCode::Treasury.unless(terms.reserve() <= vault.available, || {
            "The treasury cannot cover this payout. Try a smaller stake, or appeal, which is free.".into()
        })?;
        RefusalCode::TreasuryBudget.unless(terms.reserve() <= self.headroom(vault, terms.currency), || {
            "This payout would take the treasury past its limit of losses. Try a smaller stake or a later day, or \
             appeal, which is free."
                .into()
        })
    }
}

impl Terms {
    /// What the treasury sets aside: the most that it can have to pay.
    pub fn reserve(&self) -> i64 {
        self.payout + self.fee - self.stake + self.rewards
    }

    /// What the stake is multiplied by, before the fee.
    pub fn multiplier(&self) -> f64 {
        ((self.payout + self.fee) as f64 / self.stake as f64 * 100.0).round() / 100.0
    }

    fn transfer(&self, id: &str, reason: LedgerReason, ends: (Holder, Holder), amount: i64) -> Transfer {
        Transfer::once(&Holder::Challenge(id.into()).to_string(), reason, self.currency, ends, amount)
    }

    /// What moves when the challenge `id` opens.
    pub fn opening(&self, id: &str, challenger: &str) -> [Transfer; 2] {
        let (challenger, escrow) = (Holder::Person(challenger.into()), Holder::Challenge(id.into()));
        [
            self.transfer(id, LedgerReason::Stake, (challenger, escrow), self.stake),
            self.transfer(
                id,
                LedgerReason::Reserve,
                (Holder::Treasury, Holder::Reserve(id.into())),
                self.reserve(),
            ),
        ]
    }

    /// The play money for each of the winning voters, the earliest first, where each may have up to `most`.
    pub fn reward_each(&self, winners: usize, most: i64) -> Vec<i64> {
        let winners = winners as i64;
        let share = |place: i64| match self.currency {
            Currency::Play => most.min(self.rewards / winners + i64::from(place < self.rewards % winners)),
            Currency::Sol => most,
        };
        (0..winners).map(share).collect()
    }

    /// What moves when it ends, which empties its escrow and its reserve; and what the treasury has gained by it.
    pub fn closing(
        &self,
        id: &str,
        challenger: &str,
        outcome: ChallengeOutcome,
        rewards: &[(&str, i64)],
    ) -> (Vec<Transfer>, i64) {
        use LedgerReason::{Fee, Forfeit, Payout, Refund, Release, Reward};
        let (escrow, reserve) = (|| Holder::Challenge(id.into()), || Holder::Reserve(id.into()));
        let (challenger, prize) = (Holder::Person(challenger.into()), self.payout + self.fee - self.stake);
        let mut transfers = match outcome {
            ChallengeOutcome::Won => vec![
                self.transfer(id, Payout, (reserve(), escrow()), prize),
                self.transfer(id, Fee, (escrow(), Holder::Treasury), self.fee),
                self.transfer(id, Payout, (escrow(), challenger), self.payout),
            ],
            ChallengeOutcome::Lost => {
                vec![self.transfer(id, Forfeit, (escrow(), Holder::Treasury), self.stake)]
            }
            ChallengeOutcome::Refunded => vec![self.transfer(id, Refund, (escrow(), challenger), self.stake)],
        };
        // Voters need no wallet: for a stake in SOL they get new play money.
        let purse = || if self.currency == Currency::Play { reserve() } else { Holder::Outside };
        transfers.extend(rewards.iter().map(|(voter, amount)| {
            let ends = (purse(), Holder::Person((*voter).into()));
            Transfer::once(&escrow().to_string(), Reward, Currency::Play, ends, *amount)
        }));
        let spent: i64 = transfers.iter().filter(|it| it.from == reserve()).map(|it| it.amount).sum();
        let taken: i64 = transfers.iter().filter(|it| it.to == Holder::Treasury).map(|it| it.amount).sum();
        transfers.push(self.transfer(id, Release, (reserve(), Holder::Treasury), self.reserve() - spent));
        (transfers, taken - spent)
    }
}
