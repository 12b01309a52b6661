//! What language models may spend on a case, and what they have spent.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use assize_record::{ClaimId, Depth, Usage};
use serde::{Deserialize, Serialize};

use crate::Settings;

/// A call that a seat would like to make.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Expense {
    /// The trial that it serves. Extraction serves the whole case.
    pub trial: Option<(ClaimId, Depth)>,
    /// Its prompt and the room for its answer.
    pub tokens: u64,
    /// Notes and marks are dispensable: they stop early, to leave the rest to advocates and jury.
    pub dispensable: bool,
}

/// How much of its budget a case has used.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Drawn {
    calls: Vec<(Option<ClaimId>, u32)>,
    tokens: u64,
    milliseconds: u64,
}

#[derive(Debug)]
pub(crate) struct Budget {
    max_tokens: u64,
    max_time: Duration,
    /// Those of earlier sittings, which `usage` leaves out.
    earlier_tokens: u64,
    deep_calls: u32,
    deadline: Instant,
    calls: BTreeMap<Option<ClaimId>, u32>,
    /// The estimates of calls in flight.
    reserved: u64,
    usage: Usage,
}

impl Budget {
    pub fn new(settings: &Settings) -> Self {
        let max_time = Duration::from_secs(settings.max_seconds.into());
        Self {
            max_tokens: settings.max_tokens,
            max_time,
            earlier_tokens: 0,
            deep_calls: settings.deep_calls,
            deadline: Instant::now() + max_time,
            calls: BTreeMap::new(),
            reserved: 0,
            usage: Usage { cost_usd: Some(0.0), ..Usage::default() },
        }
    }

    /// Books a call and gives the time that it may take, or names the setting that forbids it.
    pub fn reserve(&mut self, expense: Expense) -> Result<Duration, &'static str> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        let room = |limit: u64| if expense.dispensable { limit * 3 / 4 } else { limit };
        let claim = expense.trial.map(|(claim, _)| claim);
        let limit = match expense.trial {
            None => 1,
            Some((_, Depth::Quick)) => 4,
            Some((_, Depth::Standard)) => 12,
            Some((_, Depth::Deep)) => self.deep_calls,
        };
        // The one extraction counts against every claim that it gave.
        let made: u32 =
            self.calls.iter().filter(|(of, _)| of.is_none() || **of == claim).map(|(_, n)| n).sum();
        if left.is_zero() {
            return Err("seats.max_seconds");
        } else if self.earlier_tokens + self.usage.tokens + self.reserved + expense.tokens
            > room(self.max_tokens)
        {
            return Err("seats.max_tokens");
        } else if u64::from(made) >= room(limit.into()) {
            return Err("seats.deep_calls");
        }
        *self.calls.entry(claim).or_default() += 1;
        self.usage.model_calls += 1;
        self.reserved += expense.tokens;
        Ok(left)
    }

    /// Replaces a booked call's estimate by what it used.
    pub fn settle(&mut self, expense: Expense, tokens: u64, repairs: u32, cost: Option<f64>) {
        self.reserved -= expense.tokens;
        self.usage.tokens += tokens;
        self.usage.repairs += repairs;
        if tokens > 0 {
            self.usage.cost_usd =
                self.usage.cost_usd.zip(cost).map(|(sum, cost)| ((sum + cost) * 1e6).round() / 1e6);
        }
    }

    pub fn drawn(&self) -> Drawn {
        let used = self.max_time.saturating_sub(self.deadline.saturating_duration_since(Instant::now()));
        Drawn {
            calls: self.calls.clone().into_iter().collect(),
            tokens: self.earlier_tokens + self.usage.tokens,
            milliseconds: used.as_millis().try_into().unwrap_or(u64::MAX),
        }
    }

    pub fn resume(&mut self, earlier: &Drawn) {
        self.calls = earlier.calls.iter().copied().collect();
        self.earlier_tokens = earlier.tokens;
        self.deadline =
            Instant::now() + self.max_time.saturating_sub(Duration::from_millis(earlier.milliseconds));
    }

    pub fn extend(&mut self, by: Duration) {
        self.deadline += by;
    }

    pub fn usage(&self) -> Usage {
        self.usage.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_case_that_is_taken_up_again_has_only_what_was_left() {
        let settings = Settings { max_tokens: 100, max_seconds: 600, ..Settings::default() };
        let call = |claim, tokens| Expense {
            trial: Some((ClaimId(claim), Depth::Quick)),
            tokens,
            dispensable: false,
        };
        let mut drawn = Drawn { milliseconds: 500_000, ..Drawn::default() };
        let mut sit = |expense| {
            let mut budget = Budget::new(&settings);
            budget.resume(&drawn);
            let left = budget.reserve(expense)?;
            budget.settle(expense, expense.tokens, 0, None);
            drawn = budget.drawn();
            Ok((left.as_secs() <= 100, budget.usage().tokens))
        };
        assert_eq!([1, 2, 3, 4].map(|_| sit(call(1, 20))), [Ok((true, 20)); 4]);
        assert_eq!([sit(call(1, 1)), sit(call(2, 21))], [Err("seats.deep_calls"), Err("seats.max_tokens")]);
    }
}
