//! An address as the keys under which it may be listed.

use serde::Deserialize;

use crate::address;

/// The most path segments that an entry can have.
const MAX_DEPTH: usize = 6;
/// The longest name that the DNS allows.
const MAX_HOST: usize = 253;

/// A publisher's page, in lower case.
pub(super) struct Page {
    pub host: String,
    pub segments: Vec<String>,
    keys: Vec<String>,
}

fn segments(url: &url::Url) -> Vec<String> {
    let decoded = |segment| percent_encoding::percent_decode_str(segment).decode_utf8_lossy().to_lowercase();
    url.path().split('/').filter(|segment| !segment.is_empty()).map(decoded).collect()
}

impl Page {
    pub fn at(address: &str) -> Option<Self> {
        let url = address::original(address)?;
        let (host, segments) = (address::host(&url), segments(&url));
        if host.len() > MAX_HOST {
            return None;
        }
        let mut keys = Vec::new();
        for domain in std::iter::successors(Some(host), |name| Some(name.split_once('.')?.1)) {
            let depths = (1..=segments.len().min(MAX_DEPTH)).rev();
            keys.extend(depths.map(|depth| format!("{domain}/{}", segments[..depth].join("/"))));
            keys.push(domain.to_owned());
        }
        Some(Self { host: host.to_owned(), segments, keys })
    }

    /// Every key that covers the page, the narrowest first.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.keys.iter().map(String::as_str)
    }

    /// The keys that name the page's owner, and not a suffix that it shares with others.
    pub fn owned_keys(&self) -> impl Iterator<Item = &str> {
        self.keys().filter(|key| domain_of(key).len() >= self.owner().len())
    }

    /// The part of the host that was registered.
    pub fn owner(&self) -> &str {
        psl::domain_str(&self.host).unwrap_or(&self.host)
    }
}

pub(super) fn domain_of(key: &str) -> &str {
    key.split_once('/').map_or(key, |(domain, _)| domain)
}

/// Of two keys that cover one page, the narrower has the greater value.
pub(super) fn narrowness(key: &str) -> (usize, usize) {
    (domain_of(key).len(), key.len())
}

/// A domain or a suffix, with a path or without, as entries are kept.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct Key(pub(super) String);

impl TryFrom<String> for Key {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let is_name = |host: &str| host.chars().all(|c| c.is_ascii_alphanumeric() || "-._[:]".contains(c));
        // Without its query, the address of one video or profile would stand for all of them.
        let url = address::parse(text.trim().trim_start_matches(['*', '.']))
            .filter(|url| url.username().is_empty() && is_name(address::host(url)))
            .filter(|url| !address::canonical(url.as_str()).contains('?') && segments(url).len() <= MAX_DEPTH)
            .ok_or_else(|| format!("`{text}` is not a domain such as example.org or example.org/news"))?;
        let parts: Vec<String> = [address::host(&url).to_owned()].into_iter().chain(segments(&url)).collect();
        Ok(Self(parts.join("/")))
    }
}
