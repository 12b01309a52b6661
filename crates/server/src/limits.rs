//! How often a client may ask for work, and how many streams it may hold.

use std::{
    collections::HashMap,
    num::NonZeroU32,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use assize_record::ErrorCode;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter, clock::Clock};

use crate::{
    Settings,
    asker::Sender,
    failure::{Failure, Reply},
};

/// Readings, kits, exports and the like cost less than a case, and several go with one.
const CHORES_PER_CASE: NonZeroU32 = NonZeroU32::new(4).expect("not zero");

pub struct Limits {
    pub cases: Rate,
    pub chores: Rate,
    most_streams: usize,
    streams: Arc<Streams>,
}

/// A client is a browser, known by its cookie, or else an address. Anybody can invent cookies, so an address has
/// a limit of its own.
pub struct Rate {
    what: &'static str,
    clients: DefaultKeyedRateLimiter<String>,
    addresses: DefaultKeyedRateLimiter<String>,
}

/// The open streams of each address.
#[derive(Default)]
struct Streams(Mutex<HashMap<String, usize>>);

/// Counts as an open stream until it is dropped.
pub struct OpenStream(Arc<Streams>, String);

impl Rate {
    fn new(what: &'static str, per_minute: NonZeroU32, clients_per_address: NonZeroU32) -> Self {
        let limiter = |per_minute| RateLimiter::keyed(Quota::per_minute(per_minute));
        Self {
            what,
            clients: limiter(per_minute),
            addresses: limiter(per_minute.saturating_mul(clients_per_address)),
        }
    }

    /// Counts one request. The operator has no limit.
    pub fn count(&self, sender: &Sender) -> Reply<()> {
        let address = &sender.caller.address;
        if sender.caller.is_operator {
            return Ok(());
        }
        let client = format!("{address} {}", sender.browser.as_deref().unwrap_or_default());
        for (limiter, key) in [(&self.clients, &client), (&self.addresses, address)] {
            if let Err(refusal) = limiter.check_key(key) {
                let seconds = refusal.wait_time_from(limiter.clock().now()).as_secs() + 1;
                let message = format!("Too many {} in a minute. Try again in {seconds} s.", self.what);
                return Err(Failure::new(ErrorCode::RateLimited, message).for_seconds(seconds));
            }
        }
        Ok(())
    }
}

impl Limits {
    pub fn new(settings: &Settings) -> Self {
        let Settings { cases_per_minute, clients_per_address, streams, .. } = *settings;
        Self {
            cases: Rate::new("new cases", cases_per_minute, clients_per_address),
            chores: Rate::new(
                "requests",
                cases_per_minute.saturating_mul(CHORES_PER_CASE),
                clients_per_address,
            ),
            most_streams: streams,
            streams: Arc::default(),
        }
    }

    /// Forgets the clients who have their whole allowance again.
    pub fn tidy(&self) {
        for limiter in
            [&self.cases, &self.chores].into_iter().flat_map(|rate| [&rate.clients, &rate.addresses])
        {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }

    pub fn open_stream(&self, address: &str) -> Reply<OpenStream> {
        let mut open = self.streams.lock();
        if open.values().sum::<usize>() >= self.most_streams {
            return Err(Failure::new(
                ErrorCode::Busy,
                "The server has too many open streams. Try again in a moment.",
            ));
        }
        let own = open.entry(address.to_owned()).or_default();
        if *own >= self.most_streams.div_ceil(2) {
            return Err(Failure::new(
                ErrorCode::RateLimited,
                "This address has too many open streams. Close some.",
            ));
        }
        *own += 1;
        Ok(OpenStream(self.streams.clone(), address.to_owned()))
    }
}

impl Streams {
    fn lock(&self) -> MutexGuard<'_, HashMap<String, usize>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for OpenStream {
    fn drop(&mut self) {
        let mut open = self.0.lock();
        if let Some(own @ 2..) = open.remove(&self.1) {
            open.insert(std::mem::take(&mut self.1), own - 1);
        }
    }
}
