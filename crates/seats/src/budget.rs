//! What language models may spend on a case, and what they have spent.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use assize_record::{ClaimId, Depth, Usage};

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

#[derive(Debug)]
pub(crate) struct Budget {
    max_tokens: u64,
    deep_calls: u32,
    deadline: Instant,
    calls: BTreeMap<Option<ClaimId>, u32>,
    /// The estimates of calls in flight.
    reserved: u64,
    usage: Usage,
}

impl Budget {
    pub fn new(settings: &Settings) -> Self {
        Self {
            max_tokens: settings.max_tokens,
            deep_calls: settings.deep_calls,
            deadline: Instant::now() + Duration::from_secs(settings.max_seconds.into()),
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
        } else if self.usage.tokens + self.reserved + expense.tokens > room(self.max_tokens) {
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

    pub fn extend(&mut self, by: Duration) {
        self.deadline += by;
    }

    pub fn usage(&self) -> Usage {
        self.usage.clone()
    }
}
