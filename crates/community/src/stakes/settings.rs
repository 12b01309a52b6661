//! Every number of the rules.

use assize_record::{Error, Result, named_enum};
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use super::Currency;

const DAY: u32 = 86_400;

named_enum! {
    /// The numbers from which settings start.
    Preset {
        /// For a public site.
        Standard = "standard",
        /// For 5 to 30 people who know each other.
        SmallGroup = "small_group",
    }
}

/// Declares each setting once, with its default and the values that it may have.
macro_rules! settings {
    ($($(#[$doc:meta])* $name:ident: $kind:ident = $default:expr, $range:expr;)+) => {
        /// The rules of challenges, votes and markets. Amounts are in whole credits, or in SOL where the name says so.
        #[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
        #[schema(as = StakeRules)]
        pub struct Settings {
            $($(#[$doc])* pub $name: $kind,)+
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($name: $default,)+ }
            }
        }

        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Written {
            preset: Option<Preset>,
            $($name: Option<$kind>,)+
        }

        impl<'de> Deserialize<'de> for Settings {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let written = Written::deserialize(deserializer)?;
                let preset = match written.preset {
                    Some(Preset::SmallGroup) => Self::small_group(),
                    Some(Preset::Standard) | None => Self::default(),
                };
                Ok(Self { $($name: written.$name.unwrap_or(preset.$name),)+ })
            }
        }

        impl Settings {
            fn check_ranges(&self) -> Result<()> {
                $(within(stringify!($name), self.$name, $range)?;)+
                Ok(())
            }
        }
    };
}

settings! {
    /// How long after a verdict it can be challenged, and bet on.
    window_seconds: u32 = 3 * DAY, 1..=u32::MAX;
    /// How long a vote lasts.
    vote_seconds: u32 = 2 * DAY, 1..=u32::MAX;
    /// How long a reviewer has to decide a disputed challenge.
    review_seconds: u32 = 7 * DAY, 1..=u32::MAX;
    /// The smallest stake.
    min_stake: f64 = 1.0, 0.01..=1e9;
    /// The largest stake.
    max_stake: f64 = 100.0, 0.01..=1e9;
    /// How many different sources a challenge needs.
    min_sources: u32 = 2, 0..=10;
    /// How long its explanation must be.
    min_explanation_chars: u32 = 100, 0..=5000;
    /// A verdict of lower confidence cannot be challenged.
    min_confidence: f64 = 0.0, 0.0..=1.0;
    /// The least reputation of a challenger.
    challenger_reputation: f64 = 10.0, -1e6..=1e6;
    /// How many challenges one person may have open.
    max_open_challenges: u32 = 3, 1..=1000;
    /// A verdict above this confidence pays `high_multiplier`.
    high_confidence: f64 = 0.98, 0.0..=1.0;
    /// What a stake is multiplied by, above `high_confidence`.
    high_multiplier: f64 = 2.0, 1.0..=100.0;
    /// A verdict from this confidence pays `middle_multiplier`.
    middle_confidence: f64 = 0.95, 0.0..=1.0;
    /// What a stake is multiplied by, from `middle_confidence`.
    middle_multiplier: f64 = 1.5, 1.0..=100.0;
    /// What a stake is multiplied by, below that.
    low_multiplier: f64 = 1.25, 1.0..=100.0;
    /// The share of the stake that is kept from a payout.
    fee_percent: f64 = 2.0, 0.0..=100.0;
    /// The treasury's play money at first.
    treasury_seed: f64 = 100_000.0, 0.0..=1e12;
    /// The share of the treasury that may be lost or at risk within `loss_limit_seconds`.
    loss_limit_percent: f64 = 2.0, 0.0..=100.0;
    /// How long a loss counts against that limit.
    loss_limit_seconds: u32 = 30 * DAY, 1..=u32::MAX;
    /// A stake above this brings a deep retrial.
    retrial_above: f64 = 5.0, 0.0..=1e9;
    /// A voter's reputation must be above this.
    voter_reputation_above: f64 = 5.0, -1e6..=1e6;
    /// With fewer voters, the stake is refunded.
    quorum: u32 = 50, 1..=u32::MAX;
    /// What every vote weighs.
    weight_base: f64 = 1.0, 0.001..=1000.0;
    /// The square root of a voter's reputation is divided by this, and added.
    weight_divisor: f64 = 10.0, 0.001..=1e9;
    /// Added for a verified expert in the claim's topic.
    expert_weight: f64 = 0.5, 0.0..=1000.0;
    /// Added for a good record.
    record_weight: f64 = 0.2, 0.0..=1000.0;
    /// A record is good when more than this share of its votes won.
    record_above: f64 = 0.8, 0.0..=1.0;
    /// How many decided votes make a record.
    record_min_votes: u32 = 5, 1..=u32::MAX;
    /// The reputation gained by a vote on the winning side.
    vote_reputation: f64 = 2.0, 0.0..=1e6;
    /// The most that such a vote is paid.
    voter_reward: f64 = 0.1, 0.0..=1e9;
    /// The most that a challenge's voters are paid together, as a share of its stake.
    rewards_percent: f64 = 50.0, 0.0..=100.0;
    /// How old the account or wallet of a challenger or a voter must be.
    min_age_seconds: u32 = 30 * DAY, 0..=u32::MAX;
    /// How many cases of sets they must have played, or transactions their wallet must have.
    min_history: u32 = 3, 0..=u32::MAX;
    /// The fewest accounts that make a bloc.
    bloc_min_accounts: u32 = 5, 2..=u32::MAX;
    /// In how many challenges they must have voted together.
    bloc_min_shared_votes: u32 = 5, 1..=u32::MAX;
    /// The reputation lost for confirmed manipulation.
    manipulation_penalty: f64 = 50.0, 0.0..=1e6;
    /// An account's play money at first.
    starting_balance: f64 = 1000.0, 0.0..=1e9;
    /// The most that one person may bet on one market.
    max_bet: f64 = 10_000.0, 0.01..=1e9;
    /// The smallest stake in SOL.
    sol_min_stake: f64 = 0.01, 1e-9..=1e5;
    /// The largest stake in SOL.
    sol_max_stake: f64 = 100.0, 1e-9..=1e5;
    /// A stake above this many SOL brings a deep retrial.
    sol_retrial_above: f64 = 5.0, 0.0..=1e5;
}

fn invalid(message: String) -> Error {
    Error::config(format!("stakes.{message}"))
}

fn within<T: PartialOrd + std::fmt::Display>(
    name: &str,
    value: T,
    range: std::ops::RangeInclusive<T>,
) -> Result<()> {
    let refusal = || invalid(format!("{name} is {value}; set it from {} to {}", range.start(), range.end()));
    range.contains(&value).then_some(()).ok_or_else(refusal)
}

impl Settings {
    /// Three voters decide, and a new account may take part at once. Whoever was caught manipulating may not.
    pub fn small_group() -> Self {
        Self {
            quorum: 3,
            bloc_min_accounts: 3,
            challenger_reputation: 0.0,
            voter_reputation_above: -1.0,
            min_age_seconds: 0,
            min_history: 0,
            ..Self::default()
        }
    }

    /// Refuses settings that are out of range, or that contradict each other.
    pub fn check(&self) -> Result<()> {
        self.check_ranges()?;
        for (name, amount, currency) in [
            ("min_stake", self.min_stake, Currency::Play),
            ("max_stake", self.max_stake, Currency::Play),
            ("treasury_seed", self.treasury_seed, Currency::Play),
            ("retrial_above", self.retrial_above, Currency::Play),
            ("voter_reward", self.voter_reward, Currency::Play),
            ("starting_balance", self.starting_balance, Currency::Play),
            ("max_bet", self.max_bet, Currency::Play),
            ("sol_min_stake", self.sol_min_stake, Currency::Sol),
            ("sol_max_stake", self.sol_max_stake, Currency::Sol),
            ("sol_retrial_above", self.sol_retrial_above, Currency::Sol),
        ] {
            currency.read(&amount.to_string()).map_err(|fault| invalid(format!("{name} {fault}")))?;
        }
        for (name, low, other, high) in [
            ("min_stake", self.min_stake, "max_stake", self.max_stake),
            ("sol_min_stake", self.sol_min_stake, "sol_max_stake", self.sol_max_stake),
            ("middle_confidence", self.middle_confidence, "high_confidence", self.high_confidence),
        ] {
            if low > high {
                return Err(invalid(format!("{name} is {low}, which is above stakes.{other} ({high})")));
            }
        }
        let least = self.low_multiplier.min(self.middle_multiplier).min(self.high_multiplier);
        if super::money::millionths(least - self.fee_percent / 100.0) < 1_000_000 {
            let fee = self.fee_percent;
            return Err(invalid(format!(
                "fee_percent is {fee}, so a win at {least} times the stake would pay less than the stake; lower the \
                 fee, or raise the multiplier"
            )));
        }
        Ok(())
    }
}
