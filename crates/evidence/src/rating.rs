//! How far an address can be trusted: the user's word first, then a table, then rules for public bodies.

use std::{collections::BTreeMap, sync::LazyLock};

use assize_record::{Source, SourceKind, Tier};
use serde::Deserialize;
use url::Url;

const ARCHIVES: &[&str] = &[
    "web.archive.org",
    "archive.org",
    "archive.ph",
    "archive.is",
    "archive.today",
    "archive.md",
    "archive.li",
];
const PUBLIC_SUFFIXES: &[&str] = &[
    "gov",
    "mil",
    "int",
    "gouv.fr",
    "gob.es",
    "gob.mx",
    "gob.ar",
    "gob.cl",
    "gob.pe",
    "govt.nz",
    "gv.at",
    "go.jp",
    "go.kr",
    "go.ke",
    "go.id",
    "go.th",
    "go.tz",
    "go.ug",
    "nic.in",
    "gov.scot",
    "gov.wales",
];
/// Countries that keep `gov.` under their suffix for the state. Elsewhere anyone might register it.
const GOV_COUNTRIES: &str = "ae ar au bd br cn co cy eg gh gr hk ie il in it lk my ng np ph pk pl pt ro rs ru sa \
    sg si tr tw ua uk vn za zw";

/// Each domain's tier, or `None` for satire.
static TABLE: LazyLock<BTreeMap<&str, Option<Tier>>> = LazyLock::new(|| {
    let (mut table, mut tier) = (BTreeMap::new(), None);
    for line in include_str!("../data/domains.txt").lines().filter(|line| !line.starts_with('#')) {
        match line.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            Some((heading, _)) => tier = heading.parse::<u8>().ok().and_then(|number| number.try_into().ok()),
            None => table.extend(line.split_whitespace().map(|domain| (domain, tier))),
        }
    }
    table
});

/// What an address tells of its page.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rating {
    /// How far it can be trusted.
    pub tier: Tier,
    /// What sort of publisher it has.
    pub kind: SourceKind,
    /// The site's name, without `www.`.
    pub site: Option<String>,
}

impl Rating {
    /// Marks a source with this rating. A publisher's name that it already has is kept.
    pub fn apply(&self, source: &mut Source) {
        (source.tier, source.kind) = (self.tier, self.kind);
        source.publisher = source.publisher.take().or_else(|| self.site.clone());
    }
}

/// The user's ratings by domain, over the built-in ones. Each covers its subdomains.
#[derive(Debug, Clone, Default, Deserialize)]
pub struct Ratings(BTreeMap<String, Tier>);

impl FromIterator<(String, Tier)> for Ratings {
    fn from_iter<I: IntoIterator<Item = (String, Tier)>>(tiers: I) -> Self {
        Self(tiers.into_iter().collect())
    }
}

impl Ratings {
    /// The rating of the page at an address.
    pub fn rate(&self, address: Option<&str>) -> Rating {
        rate(&self.0, address)
    }
}

fn rate(own: &BTreeMap<String, Tier>, address: Option<&str>) -> Rating {
    let Some(site) = address.and_then(site) else {
        return Rating { tier: Tier::UNKNOWN, kind: SourceKind::Unknown, site: None };
    };
    let domains = || std::iter::successors(Some(site.as_str()), |name| Some(name.split_once('.')?.1));
    let rated_by_user = domains().find_map(|domain| {
        let names =
            |key: &str| self::site(key.trim_start_matches(['*', '.'])).is_some_and(|key| key == domain);
        own.iter().find_map(|(key, tier)| names(key).then_some(*tier))
    });
    let listed = domains().find_map(|domain| TABLE.get(domain).copied());
    let tier = rated_by_user.or(listed.flatten()).or(domains().any(is_public).then_some(Tier::OFFICIAL));
    let satire = rated_by_user.is_none() && listed == Some(None);
    let kind = if satire { SourceKind::Satire } else { SourceKind::Unknown };
    Rating { tier: tier.unwrap_or(Tier::UNKNOWN), kind, site: Some(site) }
}

fn is_public(domain: &str) -> bool {
    let country = domain.strip_prefix("gov.");
    PUBLIC_SUFFIXES.contains(&domain) || GOV_COUNTRIES.split_whitespace().any(|known| country == Some(known))
}

/// The site that published a page, looking through archives. People often leave out `https://`.
fn site(address: &str) -> Option<String> {
    let mut address = address.trim().to_owned();
    loop {
        let url = match Url::parse(&address) {
            Ok(url) if url.has_host() => url,
            _ => Url::parse(&format!("https://{address}")).ok()?,
        };
        let host = url.host_str()?.trim_end_matches('.').trim_start_matches("www.");
        match archived_page(url.path()).filter(|_| ARCHIVES.contains(&host)) {
            Some(page) => address = page.to_owned(),
            None => return Some(host.to_owned()),
        }
    }
}

/// What follows the time in `/web/20200101000000/https://example.org/page`.
fn archived_page(path: &str) -> Option<&str> {
    let (time, page) = path.strip_prefix("/web").unwrap_or(path).strip_prefix('/')?.split_once('/')?;
    let is_time =
        time.starts_with(|c: char| c.is_ascii_digit() || c == '*') || ["newest", "oldest"].contains(&time);
    (is_time && page.contains('.')).then_some(page)
}
