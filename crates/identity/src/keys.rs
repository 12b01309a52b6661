//! An issuer's public keys, kept for a while and fetched again when it changes them.

use std::time::{Duration, Instant};

use assize_net::{Client, Trust};
use assize_record::{Error, ErrorCode, Result};
use openidconnect::{
    JsonWebKey,
    core::{CoreJsonWebKey, CoreJsonWebKeySet},
};
use tokio::sync::Mutex;

/// How long a key that was withdrawn may still be accepted.
const FRESH: Duration = Duration::from_secs(600);
/// How long the last keys serve while their issuer cannot be reached.
const USABLE: Duration = Duration::from_secs(3600);
/// Anybody can name an unknown key, so the issuer is asked no more often than this.
const PAUSE: Duration = Duration::from_secs(10);

pub(crate) struct Keys {
    url: String,
    known: Mutex<Known>,
}

#[derive(Default)]
struct Known {
    keys: Vec<CoreJsonWebKey>,
    fetched: Option<Instant>,
    asked: Option<Instant>,
    failure: Option<Error>,
}

fn is_within(since: Option<Instant>, limit: Duration) -> bool {
    since.is_some_and(|since| since.elapsed() < limit)
}

impl Known {
    fn find(&self, id: &str, age: Duration) -> Option<CoreJsonWebKey> {
        let key = self.keys.iter().find(|key| key.key_id().is_some_and(|own| own.as_str() == id));
        key.filter(|_| is_within(self.fetched, age)).cloned()
    }
}

impl Keys {
    pub fn at(url: String) -> Self {
        Self { url, known: Mutex::default() }
    }

    /// The key with this id, if the issuer has one.
    pub async fn get(&self, net: &Client, id: &str) -> Result<Option<CoreJsonWebKey>> {
        let mut known = self.known.lock().await;
        if known.find(id, FRESH).is_none() && !is_within(known.asked, PAUSE) {
            let fetched = self.fetch(net).await;
            known.asked = Some(Instant::now());
            known.failure = fetched.as_ref().err().cloned();
            if let Ok(set) = fetched {
                known.keys = set.keys().clone();
                known.fetched = known.asked;
            }
        }
        match (known.find(id, USABLE), &known.failure) {
            (None, Some(failure)) => Err(failure.clone()),
            (key, _) => Ok(key),
        }
    }

    async fn fetch(&self, net: &Client) -> Result<CoreJsonWebKeySet> {
        let failed = |cause: String| {
            Error::new(ErrorCode::Provider, format!("The keys of the token's issuer cannot be had: {cause}."))
        };
        let request =
            net.get(&self.url, Trust::Configured).timeout(Duration::from_secs(5)).max_bytes(1 << 20);
        let reply = request.send().await.map_err(|error| failed(error.to_string()))?;
        if !reply.is_success() {
            return Err(failed(format!("it answered with status {}", reply.status)));
        }
        reply.json().map_err(|error| failed(error.to_string()))
    }
}
