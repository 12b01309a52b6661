//! Who may bet, challenge and vote, and why not.

use assize_record::{Error, ErrorCode, Verdict, named_enum};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Currency, Settings, money::millionths};

named_enum! {
    /// Why somebody may not bet, challenge or vote.
    #[schema(as = StakeRefusalCode)]
    RefusalCode {
        /// It takes an account.
        SignIn = "sign_in",
        /// The account is banned.
        Banned = "banned",
        /// The report was withdrawn.
        Withdrawn = "withdrawn",
        /// The verdict rests on evidence that nobody confirmed.
        SuppliedEvidence = "supplied_evidence",
        /// The verdict is neither true nor false.
        NotTrueOrFalse = "not_true_or_false",
        /// The verdict's confidence is under `min_confidence`.
        LowConfidence = "low_confidence",
        /// The verdict is too old.
        WindowClosed = "window_closed",
        /// Another challenge of it is open.
        AlreadyChallenged = "already_challenged",
        /// A challenge of the same verdict on the same words was paid before.
        AlreadyRewarded = "already_rewarded",
        /// They published it.
        Publisher = "publisher",
        /// They have a bet on it.
        HasBet = "has_bet",
        /// It is their own challenge.
        Challenger = "challenger",
        /// They have too little reputation.
        Reputation = "reputation",
        /// Their account and wallet are too new.
        AccountAge = "account_age",
        /// They have done too little.
        History = "history",
        /// They have too many challenges open.
        TooManyOpen = "too_many_open",
        /// The treasury cannot cover the payout.
        Treasury = "treasury",
        /// The treasury has reached its limit of losses.
        TreasuryBudget = "treasury_budget",
        /// They have too little money.
        Balance = "balance",
        /// The market takes no more bets.
        MarketClosed = "market_closed",
        /// They have bet all that one person may.
        BetLimit = "bet_limit",
        /// The vote is over.
        VotingClosed = "voting_closed",
        /// They have voted.
        AlreadyVoted = "already_voted",
    }
}

/// Why not, as a code and in English.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = StakeRefusal)]
pub struct Refusal {
    /// Its kind.
    pub code: RefusalCode,
    /// The cause and the way out.
    pub message: String,
}

impl RefusalCode {
    /// Refuses for this reason, unless `is_fine`.
    pub fn unless(self, is_fine: bool, message: impl FnOnce() -> String) -> Result<(), Refusal> {
        is_fine.then_some(()).ok_or_else(|| Refusal { code: self, message: message() })
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        use RefusalCode::*;
        let code = match refusal.code {
            SignIn | Banned | Publisher | HasBet | Challenger | Reputation | AccountAge | History => {
                ErrorCode::Forbidden
            }
            _ => ErrorCode::Conflict,
        };
        Self::new(code, refusal.message)
    }
}

/// What the rules ask of a member.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Entrant {
    /// In hundredths.
    pub reputation: i64,
    /// When their account or their wallet began, whichever is older.
    pub since: i64,
    /// How many cases of sets they played, or transactions their wallet has.
    pub history: i64,
    /// How many of their challenges are open.
    pub open_challenges: i64,
    /// Whether they published the verdict in question.
    pub is_publisher: bool,
    /// What they have riding on it.
    pub bet: i64,
}

/// What the rules ask of a verdict.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Target {
    /// What it says.
    pub verdict: Verdict,
    /// From 0 to 1.
    pub confidence: f64,
    /// When it can no longer be challenged or bet on.
    pub window_ends_at: i64,
    /// Whether its report was withdrawn or hidden.
    pub is_withdrawn: bool,
    /// Whether it rests on evidence that was handed in.
    pub is_supplied: bool,
    /// Whether a challenge of it is open.
    pub is_challenged: bool,
    /// Whether a challenge of the same verdict on the same words was won.
    pub was_rewarded: bool,
    /// Whether its market is neither closed nor settled.
    pub takes_bets: bool,
}

fn span(seconds: i64) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    let (length, unit) = units.into_iter().find(|(length, _)| seconds >= *length).unwrap_or((1, "second"));
    let count = (seconds + length - 1) / length;
    format!("{count} {unit}{}", if count == 1 { "" } else { "s" })
}

impl Target {
    fn is_at_issue(&self) -> Result<(), Refusal> {
        RefusalCode::Withdrawn.unless(!self.is_withdrawn, || "This report was withdrawn.".into())?;
        RefusalCode::SuppliedEvidence.unless(!self.is_supplied, || {
            "This report rests on evidence that was handed in, so nothing can be staked on it.".into()
        })
    }

    /// Whether anybody may bet on it.
    pub fn admits_bets(&self, now: i64) -> Result<(), Refusal> {
        self.is_at_issue()?;
        RefusalCode::MarketClosed
            .unless(self.takes_bets && now < self.window_ends_at, || "This market takes no more bets.".into())
    }
}

impl Settings {
    /// Whether anybody may challenge a verdict.
    pub fn admits_challenge(&self, target: &Target, now: i64) -> Result<(), Refusal> {
        target.is_at_issue()?;
        RefusalCode::NotTrueOrFalse.unless(target.verdict.stance().is_some(), || {
            "Only a verdict of true or false can be challenged. You can appeal this one.".into()
        })?;
        RefusalCode::LowConfidence.unless(millionths(target.confidence) >= millionths(self.min_confidence), || {
            let least = millionths(self.min_confidence) as f64 / 1e4;
            format!("Only a verdict of {least}% confidence or more can be challenged. You can appeal this one.")
        })?;
        RefusalCode::AlreadyChallenged.unless(!target.is_challenged, || {
            "This verdict is being challenged already. You can vote on that challenge.".into()
        })?;
        RefusalCode::WindowClosed.unless(now < target.window_ends_at, || {
            "The time for challenging this verdict is over. You can still appeal.".into()
        })?;
        RefusalCode::AlreadyRewarded.unless(!target.was_rewarded, || {
            "The same verdict on this claim was overturned before, and a mistake is paid for once. You can appeal."
                .into()
        })
    }

    fn is_established(&self, who: &Entrant, now: i64) -> Result<(), Refusal> {
        let age = i64::from(self.min_age_seconds);
        let wait = age - (now - who.since).max(0) / 1000;
        RefusalCode::AccountAge.unless(wait <= 0, || {
            format!(
                "This takes an account or a wallet that is {} old. Yours is in {}.",
                span(age),
                span(wait)
            )
        })?;
        RefusalCode::History.unless(who.history >= self.min_history.into(), || {
            format!(
                "Play {} cases of the curated sets first. You have played {}.",
                self.min_history, who.history
            )
        })
    }

    /// Whether a member may challenge a verdict that can be challenged.
    pub fn may_challenge(&self, who: &Entrant, now: i64) -> Result<(), Refusal> {
        RefusalCode::Publisher
            .unless(!who.is_publisher, || "You published this verdict, so you cannot challenge it.".into())?;
        RefusalCode::HasBet
            .unless(who.bet == 0, || "You have a bet on this verdict, so you cannot challenge it.".into())?;
        RefusalCode::Reputation.unless(who.reputation >= hundredths(self.challenger_reputation), || {
            too_little(who, &format!("Challenging takes a reputation of {}", self.challenger_reputation))
        })?;
        self.is_established(who, now)?;
        RefusalCode::TooManyOpen.unless(who.open_challenges < self.max_open_challenges.into(), || {
            format!(
                "You may have {} challenges open at once. Wait until one has ended.",
                self.max_open_challenges
            )
        })
    }

    /// Whether a member may vote on somebody else's challenge.
    pub fn may_vote(&self, who: &Entrant, now: i64) -> Result<(), Refusal> {
        RefusalCode::HasBet
            .unless(who.bet == 0, || "You have a bet on this verdict, so you cannot vote on it.".into())?;
        RefusalCode::Reputation.unless(who.reputation > hundredths(self.voter_reputation_above), || {
            too_little(who, &format!("Voting takes a reputation above {}", self.voter_reputation_above))
        })?;
        self.is_established(who, now)
    }

    /// Whether a member may bet this much more on a market that is open.
    pub fn may_bet(&self, who: &Entrant, amount: i64) -> Result<(), Refusal> {
        RefusalCode::Publisher
            .unless(!who.is_publisher, || "You published this verdict, so you cannot bet on it.".into())?;
        RefusalCode::BetLimit.unless(who.bet + amount <= Currency::Play.minor(self.max_bet), || {
            let placed = Currency::Play.show(who.bet);
            format!("One person may bet {} on a market, and you have bet {placed}.", self.max_bet)
        })
    }

    /// The reputation for a winning vote, in hundredths.
    pub fn vote_gain(&self) -> i64 {
        hundredths(self.vote_reputation)
    }

    /// The reputation that manipulation costs, in hundredths.
    pub fn manipulation_loss(&self) -> i64 {
        hundredths(self.manipulation_penalty)
    }
}

impl Currency {
    /// Whether a balance covers an amount.
    pub fn covers(self, balance: i64, amount: i64) -> Result<(), Refusal> {
        RefusalCode::Balance.unless(amount <= balance, || {
            format!("This takes {}, and your balance is {}.", self.show(amount), self.show(balance))
        })
    }
}

fn hundredths(reputation: f64) -> i64 {
    (reputation * 100.0).round() as i64
}

fn too_little(who: &Entrant, rule: &str) -> String {
    format!("{rule}, and yours is {}. You earn it in the curated sets.", who.reputation as f64 / 100.0)
}
