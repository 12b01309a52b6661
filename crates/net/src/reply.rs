//! Replies, whole or streamed. Both dereference to their [`Head`].

use std::{
    borrow::Cow,
    fmt,
    ops::Deref,
    time::{Duration, SystemTime},
};

use bytes::Bytes;
use reqwest::header::HeaderMap;
use serde::de::DeserializeOwned;
use url::Url;

use crate::{Error, exchange::Clock, host_of};

/// What precedes a reply's body.
#[derive(Clone)]
pub struct Head {
    /// The HTTP status.
    pub status: u16,
    /// The address that answered, after redirects.
    pub url: Url,
    pub(crate) headers: HeaderMap,
}

impl Head {
    /// Whether the status is 2xx.
    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }

    /// A header's first value, if it is ASCII text.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    /// The length that the server announced. A compressed reply has none.
    pub fn content_length(&self) -> Option<u64> {
        self.header("content-length")?.parse().ok()
    }

    /// The wait that `Retry-After` asks for, as seconds or as a date.
    pub fn retry_after(&self) -> Option<Duration> {
        let value = self.header("retry-after")?;
        match value.parse() {
            Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
            Err(_) => Some(
                httpdate::parse_http_date(value).ok()?.duration_since(SystemTime::now()).unwrap_or_default(),
            ),
        }
    }
}

impl fmt::Debug for Head {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "HTTP {} from {}", self.status, host_of(&self.url))
    }
}

/// A reply that was read to its end.
#[derive(Debug, Clone)]
pub struct Reply {
    pub(crate) head: Head,
    /// The body, decompressed.
    pub bytes: Bytes,
}

impl Reply {
    /// The body as UTF-8, with invalid bytes replaced.
    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }

    /// The body as JSON, whatever the status.
    pub fn json<T: DeserializeOwned>(&self) -> Result<T, Error> {
        serde_json::from_slice(&self.bytes).map_err(|_| Error::Json { host: host_of(&self.url) })
    }
}

impl Deref for Reply {
    type Target = Head;

    fn deref(&self) -> &Head {
        &self.head
    }
}

/// A reply whose body is still arriving. Dropping it closes the connection.
pub struct Stream {
    head: Head,
    host: String,
    response: reqwest::Response,
    clock: Clock,
    max_bytes: Option<u64>,
    received: u64,
}

impl Stream {
    pub(crate) fn new(response: reqwest::Response, clock: Clock, max_bytes: Option<u64>) -> Self {
        let (url, headers) = (response.url().clone(), response.headers().clone());
        let head = Head { status: response.status().as_u16(), url, headers };
        Self { host: host_of(&head.url), head, response, clock, max_bytes, received: 0 }
    }

    /// The next piece of the body, or `None` at its end. A body that ends early is an error.
    pub async fn chunk(&mut self) -> Result<Option<Bytes>, Error> {
        let chunk = self.clock.limit(&self.host, self.response.chunk()).await?;
        let chunk = chunk.map_err(|_| Error::Broken { host: self.host.clone() })?;
        self.received += chunk.as_ref().map_or(0, |chunk| chunk.len() as u64);
        match self.max_bytes {
            Some(limit) if self.received > limit => Err(Error::TooLarge { host: self.host.clone(), limit }),
            _ => Ok(chunk),
        }
    }

    /// Reads the rest into memory, up to 10 MiB unless the request set a limit.
    pub async fn whole(mut self) -> Result<Reply, Error> {
        self.max_bytes.get_or_insert(self.received + DEFAULT_MAX_BYTES);
        let mut body = Vec::new();
        while let Some(chunk) = self.chunk().await? {
            body.extend_from_slice(&chunk);
        }
        body.shrink_to_fit();
        Ok(Reply { head: self.head, bytes: body.into() })
    }
}

/// The most that is read into memory unless a request allows more.
pub(crate) const DEFAULT_MAX_BYTES: u64 = 10 << 20;

impl Deref for Stream {
    type Target = Head;

    fn deref(&self) -> &Head {
        &self.head
    }
}

impl fmt::Debug for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.head.fmt(f)
    }
}
