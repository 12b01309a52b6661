//! One attempt at a request: each hop is admitted, paced and sent, until a reply is no redirect.

use std::time::Duration;

use bytes::Bytes;
use reqwest::{
    Method,
    header::{self, HeaderMap, HeaderName, HeaderValue},
};
use tokio::time::{Instant, sleep_until, timeout};
use url::Url;

use crate::{Client, Error, Stream, Trust, guard, host_of};

const MAX_REDIRECTS: usize = 10;

/// Any other header may hold a credential, whatever its name.
const HARMLESS: [HeaderName; 5] =
    [header::ACCEPT, header::ACCEPT_ENCODING, header::ACCEPT_LANGUAGE, header::RANGE, header::IF_RANGE];

#[derive(Clone)]
pub(crate) struct Message {
    pub method: Method,
    pub url: Url,
    pub trust: Trust,
    pub headers: HeaderMap,
    pub body: Option<Bytes>,
}

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub bytes: Option<u64>,
    pub whole: Option<Duration>,
    pub idle: Option<Duration>,
    pub interval: Option<Duration>,
    pub queue: Option<Duration>,
    pub follow_redirects: bool,
}

impl Default for Limits {
    fn default() -> Self {
        Self { bytes: None, whole: None, idle: None, interval: None, queue: None, follow_redirects: true }
    }
}

/// The time limits of an attempt that is under way.
pub(crate) struct Clock {
    started: Instant,
    limits: Limits,
}

impl Clock {
    /// Waits for one step, within both the idle limit and what is left of the whole.
    pub async fn limit<T>(&self, host: &str, step: impl Future<Output = T>) -> Result<T, Error> {
        let whole = self.limits.whole.map(|whole| (whole.saturating_sub(self.started.elapsed()), whole));
        let idle = self.limits.idle.map(|idle| (idle, idle));
        let Some((left, after)) = whole.into_iter().chain(idle).min() else { return Ok(step.await) };
        let late = || Error::Timeout { host: host.to_owned(), after };
        // `timeout` alone would let a server that always has data ready run on.
        if left.is_zero() {
            return Err(late());
        }
        timeout(left, step).await.map_err(|_| late())
    }
}

pub(crate) async fn exchange(client: &Client, mut message: Message, limits: Limits) -> Result<Stream, Error> {
    let shared = &client.shared;
    let mut clock = Clock { started: Instant::now(), limits };
    if message.method == Method::HEAD || message.headers.contains_key(header::RANGE) {
        message.headers.insert(header::ACCEPT_ENCODING, HeaderValue::from_static("identity"));
    }
    for _ in 0..=MAX_REDIRECTS {
        let route = guard::route(&message.url, message.trust, &shared.settings)?;
        let pool = shared.transport.pool(route, &message.url)?;
        let host = host_of(&message.url);
        if let Some(interval) = limits.interval {
            let now = Instant::now();
            let booked = match shared.turns.get().filter(|_| !interval.is_zero()) {
                // If the shared count cannot be had, this process still keeps to the limit by itself.
                Some(turns) => turns.book(&host, interval, limits.queue).await.ok(),
                None => None,
            };
            let turn = match booked {
                Some(wait) => wait.map(|wait| Instant::now() + wait),
                None => shared.pace.lock().reserve(&host, interval, limits.queue, now),
            };
            let turn = turn.ok_or_else(|| Error::Busy { host: host.clone() })?;
            sleep_until(turn).await;
            // Our own queue is not the server's slowness.
            clock.started += turn - now;
        }
        let mut request =
            pool.request(message.method.clone(), message.url.clone()).headers(message.headers.clone());
        if let Some(body) = &message.body {
            request = request.body(body.clone());
        }
        let sent = clock.limit(&host, request.send()).await.and_then(|sent| {
            sent.map_err(|error| {
                Error::from_transport(&error, host.clone(), shared.transport.connect_timeout)
            })
        });
        if !matches!(sent, Err(Error::NotPublic { .. })) {
            client.note_contact(&host);
        }
        let response = sent?;
        let status = response.status().as_u16();
        match response.headers().get(header::LOCATION) {
            Some(location) if limits.follow_redirects && matches!(status, 301..=303 | 307 | 308) => {
                message.follow(status, location).map_err(|reason| Error::Redirect { host, reason })?;
            }
            _ => return Ok(Stream::new(response, clock, limits.bytes)),
        }
    }
    Err(Error::Redirect { host: host_of(&message.url), reason: "too many times" })
}

impl Message {
    fn follow(&mut self, status: u16, location: &HeaderValue) -> Result<(), &'static str> {
        let next = self.url.join(&String::from_utf8_lossy(location.as_bytes()));
        let next = next.map_err(|_| "to an address that cannot be read")?;
        if self.method == Method::POST && status <= 303 {
            self.method = Method::GET;
            self.body = None;
            self.headers.remove(header::CONTENT_TYPE);
        }
        if next.origin() != self.url.origin() {
            if self.body.is_some() {
                return Err(
                    "to another origin, where the request's body is not sent; configure the final address",
                );
            }
            let kept = self.headers.iter().filter(|(name, _)| HARMLESS.contains(name));
            self.headers = kept.map(|(name, value)| (name.clone(), value.clone())).collect();
        }
        self.url = next;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Settings;

    #[test]
    fn a_public_page_cannot_redirect_to_a_private_address() {
        for (location, is_admitted) in [
            ("/next", true),
            ("//localhost:1/", false),
            ("http://10.0.0.1/", false),
            ("http://[::1]/", false),
        ] {
            let url = Url::parse("https://example.org/").expect("a valid address");
            let mut message = Message {
                method: Method::GET,
                url,
                trust: Trust::Public,
                headers: HeaderMap::new(),
                body: None,
            };
            message.follow(302, &HeaderValue::from_static(location)).expect("a valid location");
            let route = guard::route(&message.url, message.trust, &Settings::default());
            assert_eq!(!matches!(route, Err(Error::NotPublic { .. })), is_admitted, "{location}");
        }
    }
}
