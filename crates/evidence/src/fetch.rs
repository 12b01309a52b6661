//! A page by its address: through wrappers and redirects, or from the Wayback Machine where the link is dead.

use std::time::Duration;

pub use assize_address::is_private;
use assize_documents::html;
use assize_net::{Bytes, Client, Reply, Trust, host_of};
use assize_record::{Error, ErrorCode, Result};
use url::Url;

use crate::{
    Service, Settings, address,
    given::shown,
    outside::{Endpoint, wayback},
};

/// The most that is downloaded from one address, after decompression.
const MAX_BYTES: u64 = 50 << 20;
const TIMEOUT: Duration = Duration::from_secs(60);
/// Pages that only forward to another, each of which may redirect ten times.
const MAX_FORWARDS: usize = 3;

/// What an address served.
#[derive(Debug, Clone)]
pub struct Fetched {
    /// The address that finally served it, without a user name or a password.
    pub url: Url,
    /// The body, decompressed.
    pub bytes: Bytes,
    /// The encoding that the server declared.
    pub charset: Option<String>,
    /// The media type that the server declared, in lower case and without parameters.
    pub media_type: Option<String>,
    /// Whether the link is dead, and this is the Wayback Machine's copy.
    pub archived: bool,
}

impl From<Reply> for Fetched {
    fn from(reply: Reply) -> Self {
        let declared = reply.header("content-type").unwrap_or_default().to_lowercase();
        let mut parts = declared.split(';').map(str::trim);
        let media_type = parts.next().filter(|name| !name.is_empty()).map(str::to_owned);
        let charset =
            parts.find_map(|part| Some(part.strip_prefix("charset=")?.trim_matches(['"', '\'']).into()));
        let mut url = reply.url.clone();
        // These fail only for an address with no host, which holds neither.
        let _ = (url.set_username(""), url.set_password(None));
        Self { url, bytes: reply.bytes, charset, media_type, archived: false }
    }
}

/// Fetches what an address serves. Any status but 2xx is an error, unless the Wayback Machine has a copy.
/// An address inside a wrapper came from outside, and is fetched with [`Trust::Public`].
pub async fn fetch(net: &Client, settings: &Settings, url: &str, trust: Trust) -> Result<Fetched> {
    let archive = Endpoint::new(Service::Wayback, settings, net).ok();
    Fetcher { net, archive: archive.as_ref(), max_bytes: MAX_BYTES, timeout: TIMEOUT }.fetch(url, trust).await
}

pub(crate) struct Fetcher<'a> {
    pub net: &'a Client,
    pub archive: Option<&'a Endpoint>,
    pub max_bytes: u64,
    pub timeout: Duration,
}

impl Fetcher<'_> {
    pub async fn fetch(&self, url: &str, mut trust: Trust) -> Result<Fetched> {
        let mut url = parse(url)?;
        let trusted = url.origin();
        for _ in 0..=MAX_FORWARDS {
            url = address::unwrapped(&url);
            if url.origin() != trusted {
                trust = Trust::Public;
            }
            let fetched = self.alive_or_archived(&url, trust).await?;
            let is_wrapper = !fetched.archived && html::is_page(&fetched.bytes);
            let next = is_wrapper.then(|| html::forwards_to(&fetched.bytes, fetched.url.as_str())).flatten();
            match next.and_then(|next| parse(&next).ok()).filter(|next| *next != fetched.url) {
                Some(next) => url = next,
                None => return Ok(fetched),
            }
        }
        Err(Error::new(ErrorCode::Source, format!("{} forwards too many times", host_of(&url))))
    }

    async fn get(&self, url: &Url, trust: Trust) -> Result<Reply, assize_net::Error> {
        let request = self.net.get(url, trust).header("accept", "text/html,application/xhtml+xml,*/*;q=0.8");
        request.max_bytes(self.max_bytes).timeout(self.timeout).cached().send().await
    }

    async fn alive_or_archived(&self, url: &Url, trust: Trust) -> Result<Fetched> {
        use assize_net::Error::{Connect, Lookup, Refused, Tls};
        // A site that turns programs away is alive, and the archive is no way around it.
        let (is_dead, error) = match self.get(url, trust).await {
            Ok(reply) if reply.is_success() => return Ok(reply.into()),
            Ok(reply) => (matches!(reply.status, 404 | 410 | 500..), refusal(&reply)),
            Err(error) => {
                (matches!(error, Lookup { .. } | Refused { .. } | Connect { .. } | Tls { .. }), error.into())
            }
        };
        if is_dead { self.archived(url).await.ok_or(error) } else { Err(error) }
    }

    async fn archived(&self, url: &Url) -> Option<Fetched> {
        let archive = self.archive.filter(|archive| !is_private(url) || archive.remote_host().is_none())?;
        let capture = wayback::capture(archive, &shown(url.clone())).await.ok()??;
        // An archived page may redirect anywhere.
        let trust = if archive.is_set_up() { Trust::Configured } else { Trust::Public };
        let reply = self.get(&capture.raw, trust).await.ok().filter(|reply| reply.is_success())?;
        Some(Fetched { url: parse(&shown(capture.shown)).ok()?, archived: true, ..reply.into() })
    }
}

fn parse(url: &str) -> Result<Url> {
    Ok(Url::parse(url.trim()).map_err(|error| assize_net::Error::Address { reason: error.to_string() })?)
}

fn refusal(reply: &Reply) -> Error {
    let (code, way_out) = match reply.status {
        404 | 410 => (ErrorCode::NotFound, "there is no such page; check the address"),
        401..=403 | 451 => {
            (ErrorCode::Source, "it does not let programs read the page; save it from a browser")
        }
        _ => (ErrorCode::Source, "try again later"),
    };
    Error::new(code, format!("{} answered with HTTP {}: {way_out}", host_of(&reply.url), reply.status))
}
