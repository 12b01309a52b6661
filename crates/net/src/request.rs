//! Building a request, and sending it with its retries and the cache.

use std::time::Duration;

use bytes::Bytes;
use reqwest::{
    Method,
    header::{ACCEPT_ENCODING, HeaderMap, HeaderName, HeaderValue},
};
use serde::Serialize;
use tokio::time::{Instant, sleep};
use url::Url;

use crate::{
    Client, Error, Head, Reply, Retry, Stream, Trust, cache,
    exchange::{Limits, Message, exchange},
    reply::DEFAULT_MAX_BYTES,
};

/// A request that is being built. Mistakes in it are reported when it is sent.
#[must_use = "a request does nothing until it is sent"]
#[derive(Clone)]
pub struct Request {
    client: Client,
    message: Result<Message, Error>,
    limits: Limits,
    retry: Retry,
    cached: bool,
}

impl Request {
    pub(crate) fn new(client: Client, method: Method, url: &str, trust: Trust) -> Self {
        let message = Url::parse(url)
            .map(|url| Message { method, url, trust, headers: HeaderMap::new(), body: None })
            .map_err(|error| Error::Address { reason: error.to_string() });
        Self { client, message, limits: Limits::default(), retry: Retry::times(0), cached: false }
    }

    fn edit(mut self, change: impl FnOnce(&mut Message) -> Result<(), String>) -> Self {
        if let Ok(message) = &mut self.message
            && let Err(reason) = change(message)
        {
            self.message = Err(Error::Request { reason });
        }
        self
    }

    /// Appends a parameter to the address, encoded.
    pub fn query(self, name: &str, value: impl AsRef<str>) -> Self {
        self.edit(|message| {
            message.url.query_pairs_mut().append_pair(name, value.as_ref());
            Ok(())
        })
    }

    /// Sets a header. Only `Accept*`, `Range` and `If-Range` follow a redirect to another origin.
    pub fn header(self, name: &str, value: impl AsRef<str>) -> Self {
        self.edit(|message| {
            let invalid = || format!("the {name} header holds a character that HTTP does not allow");
            let value = HeaderValue::from_str(value.as_ref()).map_err(|_| invalid())?;
            message.headers.insert(HeaderName::try_from(name).map_err(|_| invalid())?, value);
            Ok(())
        })
    }

    /// Sets `Authorization: Bearer`.
    pub fn bearer(self, token: &str) -> Self {
        self.header("authorization", format!("Bearer {token}"))
    }

    /// Sets the body.
    pub fn body(self, content_type: &str, body: impl Into<Bytes>) -> Self {
        self.header("content-type", content_type).edit(|message| {
            message.body = Some(body.into());
            Ok(())
        })
    }

    /// Sets a JSON body.
    pub fn json(self, body: &impl Serialize) -> Self {
        match serde_json::to_vec(body) {
            Ok(bytes) => self.body("application/json", bytes),
            Err(_) => self.edit(|_| Err("its body cannot be written as JSON".into())),
        }
    }

    /// Limits the size of the reply after decompression: by default 10 MiB for `send`, and none for `stream`.
    pub fn max_bytes(mut self, bytes: u64) -> Self {
        self.limits.bytes = Some(bytes);
        self
    }

    /// Limits one attempt from start to last byte: by default 30 seconds for `send`, and none for `stream`.
    pub fn timeout(mut self, whole: Duration) -> Self {
        self.limits.whole = Some(whole);
        self
    }

    /// Limits each silence, before the headers and between chunks: by default 60 seconds for `stream`.
    pub fn idle_timeout(mut self, idle: Duration) -> Self {
        self.limits.idle = Some(idle);
        self
    }

    /// Hands back a redirect as the reply, for callers who want its headers.
    pub fn no_redirects(mut self) -> Self {
        self.limits.follow_redirects = false;
        self
    }

    /// Keeps rate-limited requests to one host at least `interval` apart, across all clones and scopes.
    pub fn rate_limit(mut self, interval: Duration) -> Self {
        self.limits.interval = Some(interval);
        self
    }

    /// Fails with [`Error::Busy`] where the rate limit would hold the request back for longer than this.
    pub fn max_queue(mut self, longest: Duration) -> Self {
        self.limits.queue = Some(longest);
        self
    }

    /// Tries again after a broken connection or a status of 408, 429, 500, 502, 503 or 504.
    /// A time-out or an unreachable host is not retried, so that callers can fall back quickly.
    pub fn retry(mut self, retry: Retry) -> Self {
        self.retry = retry;
        self
    }

    /// Lets `send` answer from memory for an hour, for a request that changes nothing. Only replies with
    /// status 200 are kept.
    pub fn cached(mut self) -> Self {
        self.cached = true;
        self
    }

    /// Drops this request's reply from the cache, for one that held an error in spite of its status.
    pub fn forget(self) {
        if let Ok(message) = &self.message {
            self.client.shared.cache.lock().remove(&cache::Key::of(message, self.client.scope));
        }
    }

    /// Sends the request and reads the whole reply.
    pub async fn send(self) -> Result<Reply, Error> {
        let Self { client, message, mut limits, retry, cached } = self;
        let message = message?;
        limits.whole.get_or_insert(Duration::from_secs(30));
        let max_bytes = *limits.bytes.get_or_insert(DEFAULT_MAX_BYTES);
        let key = (cached && limits.follow_redirects).then(|| cache::Key::of(&message, client.scope));
        if let Some(reply) = key.as_ref().and_then(|key| client.shared.cache.lock().get(key, Instant::now()))
            && reply.bytes.len() as u64 <= max_bytes
        {
            return Ok(reply);
        }
        let attempt = || async { exchange(&client, message.clone(), limits).await?.whole().await };
        let reply = with_retries(retry, attempt).await?;
        if let Some(key) = key.filter(|_| reply.status == 200) {
            client.shared.cache.lock().put(key, reply.clone(), Instant::now());
        }
        Ok(reply)
    }

    /// Sends the request and returns once the headers are in. Retries end there.
    pub async fn stream(self) -> Result<Stream, Error> {
        let Self { client, message, mut limits, retry, .. } = self;
        let mut message = message?;
        limits.idle.get_or_insert(Duration::from_secs(60));
        // Compression would hold events back, and make offsets and lengths mean something else.
        message.headers.entry(ACCEPT_ENCODING).or_insert(HeaderValue::from_static("identity"));
        with_retries(retry, || exchange(&client, message.clone(), limits)).await
    }
}

async fn with_retries<T, F>(retry: Retry, attempt: impl Fn() -> F) -> Result<T, Error>
where
    T: std::ops::Deref<Target = Head>,
    F: Future<Output = Result<T, Error>>,
{
    for retries in 0..retry.times {
        let asked = match attempt().await {
            Ok(reply) if matches!(reply.status, 408 | 429 | 500 | 502..=504) => reply.retry_after(),
            Err(Error::Broken { .. }) => None,
            outcome => return outcome,
        };
        sleep(retry.delay(retries, asked)).await;
    }
    attempt().await
}
