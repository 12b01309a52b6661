//! Currencies, accounts, and amounts as people write them.

use std::fmt;

use assize_record::{Error, Result, named_enum};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// Small enough that a JSON number holds every amount exactly.
const MOST_MINOR_UNITS: i64 = 999_999_999_999_999;

named_enum! {
    /// A kind of money. Nothing turns one into another.
    Currency {
        /// Credits that are worth nothing, counted in hundredths.
        Play = "play",
        /// Counted in lamports.
        Sol = "sol",
    }
}

impl Currency {
    /// How many decimals an amount may have.
    pub fn decimals(self) -> u32 {
        match self {
            Self::Play => 2,
            Self::Sol => 9,
        }
    }

    fn unit(self) -> f64 {
        10_i64.pow(self.decimals()) as f64
    }

    /// Minor units as whole ones.
    pub fn show(self, minor: i64) -> f64 {
        minor as f64 / self.unit()
    }

    /// A setting in minor units.
    pub fn minor(self, whole: f64) -> i64 {
        (whole * self.unit()).round() as i64
    }

    /// The minor units of a plain decimal number that is not negative. Nothing is rounded.
    pub(super) fn read(self, text: &str) -> Result<i64, String> {
        let text = text.trim();
        let unsigned = text.strip_prefix('-').unwrap_or(text);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
        if [whole, fraction].iter().any(|part| part.is_empty() || !part.bytes().all(|it| it.is_ascii_digit()))
        {
            return Err("must be a number, such as 10 or 12.5".into());
        }
        if unsigned != text {
            return Err("cannot be negative".into());
        }
        // Zeros count too, since `1.000` is a thousand in much of the world.
        let width = self.decimals() as usize;
        if fraction.len() > width {
            return Err(format!("has more than {width} decimals; the smallest unit is {}", self.show(1)));
        }
        let minor = format!("{whole}{fraction:0<width$}").parse().ok();
        minor.filter(|minor| *minor <= MOST_MINOR_UNITS).ok_or_else(|| "is too large".into())
    }
}

/// An amount in whole credits or SOL: a number, or its digits as text.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(untagged, expecting = "an amount must be a number, such as 10 or 12.5")]
pub enum Amount {
    /// Such as `12.5`.
    Number(f64),
    /// Such as `"12.50"`.
    Text(String),
}

impl Amount {
    /// Its minor units, which are above 0. An error names the `field`.
    pub fn minor(&self, currency: Currency, field: &str) -> Result<i64> {
        let read = match self {
            // The shortest digits that give this number are those that were sent.
            Self::Number(number) => currency.read(&number.to_string()),
            Self::Text(text) => currency.read(text),
        };
        read.and_then(|minor| if minor == 0 { Err("must be more than 0".into()) } else { Ok(minor) })
            .map_err(|fault| Error::validation(format!("`{field}` {fault}.")))
    }
}

/// Whose money it is. With a currency, that makes an account.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Holder {
    /// Where money comes from and goes to. Its balance alone may be negative.
    Outside,
    /// What the treasury has not promised to anybody.
    Treasury,
    /// A person, by id.
    Person(String),
    /// The stake of a challenge.
    Challenge(String),
    /// What the treasury has set aside for a challenge.
    Reserve(String),
    /// The bets of a market.
    Market(String),
}

impl fmt::Display for Holder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Outside => f.write_str("outside"),
            Self::Treasury => f.write_str("treasury"),
            Self::Person(id) => write!(f, "person:{id}"),
            Self::Challenge(id) => write!(f, "challenge:{id}"),
            Self::Reserve(id) => write!(f, "reserve:{id}"),
            Self::Market(id) => write!(f, "market:{id}"),
        }
    }
}

named_enum! {
    /// Why money moved.
    LedgerReason {
        /// The treasury's first play money.
        Seed = "seed",
        /// A person's first play money.
        Grant = "grant",
        /// A bet was placed.
        Bet = "bet",
        /// A bet was won.
        Winnings = "winnings",
        /// A bet or a stake was given back.
        Refund = "refund",
        /// A challenge was opened.
        Stake = "stake",
        /// The treasury set aside what a challenge may cost it.
        Reserve = "reserve",
        /// The rest of a reserve went back.
        Release = "release",
        /// A challenge was won.
        Payout = "payout",
        /// What the treasury keeps from a payout.
        Fee = "fee",
        /// The stake of a challenge that was lost.
        Forfeit = "forfeit",
        /// For a vote on the winning side.
        Reward = "reward",
        /// The play money of a deleted account.
        Closure = "closure",
        /// From a wallet.
        Deposit = "deposit",
        /// To a wallet.
        Withdrawal = "withdrawal",
    }
}

/// One debit and its credit. It has one currency, so it cannot convert.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Transfer {
    /// A key is posted once, however often it is tried.
    pub key: String,
    /// The currency of both accounts.
    pub currency: Currency,
    /// Who pays.
    pub from: Holder,
    /// Who is paid.
    pub to: Holder,
    /// In minor units.
    pub amount: i64,
    /// Why.
    pub reason: LedgerReason,
    /// What it is about, such as `challenge:ID`. It may be empty.
    pub subject: String,
}

impl Transfer {
    /// A transfer that can happen once about its `subject`: its key is made of everything but the amount.
    pub fn once(
        subject: &str,
        reason: LedgerReason,
        currency: Currency,
        (from, to): (Holder, Holder),
        amount: i64,
    ) -> Self {
        let key = format!("{subject} {reason} {currency} {from} {to}");
        Self { key, currency, from, to, amount, reason, subject: subject.into() }
    }

    /// One of several such transfers, told apart by `id`.
    pub fn numbered(self, id: &str) -> Self {
        Self { key: format!("{} {id}", self.key), ..self }
    }
}

/// A setting such as 1.25 as a whole number of millionths, in which 0.95 is exact.
pub(super) fn millionths(factor: f64) -> i64 {
    (factor * 1e6).round() as i64
}

/// An amount times a factor, rounded down.
pub(super) fn scaled(amount: i64, factor: f64) -> i64 {
    i64::try_from(i128::from(amount) * i128::from(millionths(factor)) / 1_000_000).unwrap_or(i64::MAX)
}
