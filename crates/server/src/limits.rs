//! How often a client may ask for work, and how many streams it may hold.

use std::{collections::HashMap, num::NonZeroU32, sync::Arc};

use assize_record::ErrorCode;
use assize_service::Service;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter, clock::Clock};
use parking_lot::Mutex;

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
    /// For each client, and for each address.
    allowances: [Allowance; 2],
    /// In a cluster it does the counting, for all nodes together.
    shared: Option<Service>,
}

struct Allowance {
    per_minute: NonZeroU32,
    limiter: DefaultKeyedRateLimiter<String>,
}

/// The open streams of each address.
type Streams = Mutex<HashMap<String, usize>>;

/// Counts as an open stream until it is dropped.
pub struct OpenStream(Arc<Streams>, String);

impl Rate {
    fn new(what: &'static str, per_minute: NonZeroU32, settings: &Settings, service: &Service) -> Self {
        let allowances =
            [per_minute, per_minute.saturating_mul(settings.clients_per_address)].map(|per_minute| {
                Allowance { per_minute, limiter: RateLimiter::keyed(Quota::per_minute(per_minute)) }
            });
        Self { what, allowances, shared: service.is_clustered().then(|| service.clone()) }
    }

    /// Counts one request. The operator has no limit.
    pub async fn count(&self, sender: &Sender) -> Reply<()> {
        let address = &sender.caller.address;
        if sender.caller.is_operator {
            return Ok(());
        }
        let client = format!("{address} {}", sender.browser.as_deref().unwrap_or_default());
        for (Allowance { per_minute, limiter }, key) in self.allowances.iter().zip([&client, address]) {
            let wait = match &self.shared {
                Some(service) => service.count_in_minute(self.what, key, per_minute.get()).await?,
                None => {
                    limiter.check_key(key).err().map(|refusal| refusal.wait_time_from(limiter.clock().now()))
                }
            };
            if let Some(seconds) = wait.map(|wait| wait.as_secs() + 1) {
                let message = format!("Too many {} in a minute. Try again in {seconds} s.", self.what);
                return Err(Failure::new(ErrorCode::RateLimited, message).for_seconds(seconds));
            }
        }
        Ok(())
    }
}

impl Limits {
    pub fn new(settings: &Settings, service: &Service) -> Self {
        let cases = settings.cases_per_minute;
        Self {
            cases: Rate::new("new cases", cases, settings, service),
            chores: Rate::new("requests", cases.saturating_mul(CHORES_PER_CASE), settings, service),
            most_streams: settings.streams,
            streams: Arc::default(),
        }
    }

    /// Forgets the clients who have their whole allowance again.
    pub fn tidy(&self) {
        for Allowance { limiter, .. } in self.cases.allowances.iter().chain(&self.chores.allowances) {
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

impl Drop for OpenStream {
    fn drop(&mut self) {
        let mut open = self.0.lock();
        if let Some(own @ 2..) = open.remove(&self.1) {
            open.insert(std::mem::take(&mut self.1), own - 1);
        }
    }
}
