//! What the operator may configure about cases.

use assize_record::{Error, ErrorCode, Result};
use serde::Deserialize;

/// How many cases are heard, and how long they are kept.
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// How many cases are worked on at once.
    pub slots: u16,
    /// How many more may be open, waiting for a slot or for their owner.
    pub queue: u16,
    /// How many open cases one address may have.
    pub per_address: u16,
    /// The most claims that one case tries.
    pub claims: u16,
    /// How long the court waits for the person.
    pub pause_seconds: u32,
    /// How long a case that has ended is kept, unless it is saved.
    pub keep_seconds: u32,
    /// Whether this is a classroom's server, where nothing is published, bet or staked.
    #[serde(skip)]
    pub classroom: bool,
    /// What anybody but the operator may do.
    pub visitors: Visitors,
}

/// What visitors may do.
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Visitors {
    /// Have their cases search the operator's library, and read what is quoted from it.
    pub library: bool,
    /// Publish reports.
    pub publish: bool,
    /// Keep cases past their expiry.
    pub save: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            slots: 4,
            queue: 200,
            per_address: 80,
            claims: 100,
            pause_seconds: 300,
            keep_seconds: 86_400,
            classroom: false,
            visitors: Visitors::default(),
        }
    }
}

impl Default for Visitors {
    fn default() -> Self {
        Self { library: false, publish: true, save: true }
    }
}

impl Settings {
    /// Refuses one more case beside so many that are open, and so many of those from its own address.
    pub(crate) fn make_room(&self, open: usize, own: usize) -> Result<()> {
        let limit = self.per_address;
        if open >= usize::from(self.slots) + usize::from(self.queue) {
            Err(Error::new(ErrorCode::Busy, "The court's queue is full. Try again in a moment."))
        } else if own >= limit.into() {
            let message =
                format!("This address has {limit} open cases. Wait until one has ended, or delete one.");
            Err(Error::new(ErrorCode::RateLimited, message))
        } else {
            Ok(())
        }
    }

    pub(crate) fn check(&self) -> Result<()> {
        let counts = [
            ("slots", self.slots.into()),
            ("per_address", self.per_address.into()),
            ("claims", self.claims.into()),
            ("pause_seconds", self.pause_seconds),
            ("keep_seconds", self.keep_seconds),
        ];
        match counts.into_iter().find(|(_, count)| *count == 0) {
            Some((name, _)) => {
                Err(Error::new(ErrorCode::Config, format!("cases.{name} is 0; set it to 1 or more")))
            }
            None => Ok(()),
        }
    }
}
