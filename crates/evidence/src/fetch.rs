//! A page by its address.

use std::time::Duration;

use assize_net::{Bytes, Client, Reply, Trust, host_of};
use assize_record::{Error, ErrorCode, Result};
use url::Url;

use crate::Settings;

/// The most that is downloaded from one address, after decompression.
const MAX_BYTES: u64 = 50 << 20;
const TIMEOUT: Duration = Duration::from_secs(60);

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

/// Fetches what an address serves. Any status but 2xx is an error.
pub async fn fetch(net: &Client, _settings: &Settings, url: &str, trust: Trust) -> Result<Fetched> {
    let reply = net.get(url, trust).max_bytes(MAX_BYTES).timeout(TIMEOUT).cached().send().await?;
    if reply.is_success() {
        return Ok(reply.into());
    }
    let message = format!("{} answered with HTTP {}", host_of(&reply.url), reply.status);
    Err(Error::new(ErrorCode::Source, message))
}
