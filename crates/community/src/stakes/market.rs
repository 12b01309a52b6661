//! Bets on whether a verdict is correct. Winners share the losing pool, and the treasury has no part in it.

use assize_record::named_enum;

named_enum! {
    /// What a bet says of the verdict.
    BetPosition {
        /// It will stand.
        Correct = "correct",
        /// It will be corrected.
        Wrong = "wrong",
    }
}

named_enum! {
    /// How far a bet has come.
    BetStatus {
        /// Its market is not settled.
        Active = "active",
        /// It got a share of the losing pool.
        Won = "won",
        /// It went to the winners.
        Lost = "lost",
        /// It was given back.
        Refunded = "refunded",
    }
}

named_enum! {
    /// How far a market has come.
    MarketStatus {
        /// It takes bets.
        Open = "open",
        /// A challenge is under way.
        Closed = "closed",
        /// The winners were paid.
        Resolved = "resolved",
        /// Every bet was given back.
        Refunded = "refunded",
    }
}

named_enum! {
    /// What settled a market.
    MarketReason {
        /// A challenge was won or lost.
        Challenge = "challenge",
        /// The verdict was corrected, on appeal or by a reviewer.
        Correction = "correction",
        /// An admin.
        Admin = "admin",
        /// Nothing tested the verdict in time.
        Untested = "untested",
        /// A challenge was refunded.
        Undecided = "undecided",
        /// Nobody took the other side.
        OneSided = "one_sided",
    }
}

/// A bet's position and amount.
pub type Wager = (BetPosition, i64);

/// What was bet on each side.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Pools {
    /// On `correct`.
    pub correct: i64,
    /// On `wrong`.
    pub wrong: i64,
}

impl Pools {
    /// With one more bet.
    pub fn with(self, (position, amount): Wager) -> Self {
        match position {
            BetPosition::Correct => Self { correct: self.correct + amount, ..self },
            BetPosition::Wrong => Self { wrong: self.wrong + amount, ..self },
        }
    }

    /// What was bet on one side.
    pub fn on(self, position: BetPosition) -> i64 {
        if position == BetPosition::Correct { self.correct } else { self.wrong }
    }

    /// What was bet on both.
    pub fn total(self) -> i64 {
        self.correct + self.wrong
    }

    /// What 1 on this side pays back, if it wins and nobody else bets.
    pub fn odds(self, position: BetPosition) -> Option<f64> {
        let own = self.on(position);
        (own > 0).then(|| (self.total() as f64 / own as f64 * 1e4).round() / 1e4)
    }

    /// What a bet in these pools pays back if it wins, rounded down, and the remainder of that division.
    pub fn share(self, (position, amount): Wager) -> (i64, i64) {
        let (product, own) = (i128::from(amount) * i128::from(self.total()), self.on(position).max(1));
        ((product / i128::from(own)) as i64, (product % i128::from(own)) as i64)
    }
}

/// What each bet is paid, which adds up to all that was bet. There is nothing to share unless both sides were taken.
pub fn payouts(bets: &[Wager], outcome: BetPosition) -> Option<Vec<i64>> {
    let pools = bets.iter().copied().fold(Pools::default(), Pools::with);
    if pools.correct == 0 || pools.wrong == 0 {
        return None;
    }
    let (mut paid, remainders): (Vec<i64>, Vec<i64>) =
        bets.iter().map(|bet| if bet.0 == outcome { pools.share(*bet) } else { (0, 0) }).unzip();
    // The units left by rounding go to the largest remainders, and among equals to the earliest bets.
    let mut order: Vec<usize> = (0..bets.len()).collect();
    order.sort_by_key(|place| std::cmp::Reverse(remainders[*place]));
    let left = pools.total() - paid.iter().sum::<i64>();
    order.into_iter().take(left as usize).for_each(|place| paid[place] += 1);
    Some(paid)
}
