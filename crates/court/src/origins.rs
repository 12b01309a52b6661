//! Groups sources that copy one another. Origins are counted, not sources.

use std::collections::{BTreeMap, BTreeSet};

use assize_record::{Exhibit, OriginId, Passage};
use url::Url;

use crate::{Case, state::Trial};

/// Two sources that share a quotation of this many words did not write it apart.
const COPIED_WORDS: usize = 12;

/// The origins of a case, as new sources join them.
pub(crate) struct Origins<'a> {
    case: &'a Case,
    by_hash: BTreeMap<&'a str, OriginId>,
    by_quote: BTreeMap<&'a str, OriginId>,
}

impl<'a> Origins<'a> {
    pub fn new(case: &'a Case, trial: &'a Trial) -> Self {
        Self {
            case,
            by_hash: case.origins.iter().map(|(hash, origin)| (hash.as_str(), *origin)).collect(),
            by_quote: trial
                .entries
                .values()
                .map(|entry| (&*entry.exhibit.quote, entry.exhibit.origin))
                .collect(),
        }
    }

    pub fn assign(&mut self, passage: &'a Passage) -> OriginId {
        let hash = passage.document.source.sha256.as_str();
        let fingerprint = |hash: &str| self.case.texts.get(hash).map(|(_, fingerprint)| fingerprint);
        let copied = || {
            let own = fingerprint(hash)?;
            let copies =
                self.by_hash.iter().filter(|(other, _)| fingerprint(other).is_some_and(|f| f.resembles(own)));
            copies.map(|(_, origin)| *origin).min()
        };
        let long = passage.quote.split_whitespace().count() >= COPIED_WORDS;
        let origin = (self.by_hash.get(hash).copied())
            .or_else(copied)
            .or_else(|| self.by_quote.get(&*passage.quote).copied().filter(|_| long))
            .unwrap_or_else(|| OriginId(self.by_hash.values().max().map_or(0, |last| last.0) + 1));
        self.by_hash.insert(hash, origin);
        self.by_quote.insert(&passage.quote, origin);
        origin
    }
}

/// How many of these exhibits stand apart: neither copies of one another, nor pages of one site.
pub fn independent_origins<'a>(exhibits: impl IntoIterator<Item = &'a Exhibit>) -> usize {
    let (mut origins, mut sites) = (BTreeSet::new(), BTreeSet::new());
    let stands_apart = |exhibit: &&Exhibit| {
        let new_site = exhibit.source.url.as_deref().and_then(site).is_none_or(|site| sites.insert(site));
        origins.insert(exhibit.origin) && new_site
    };
    exhibits.into_iter().filter(stands_apart).count()
}

/// The part of a host that its owner registered, near enough: `bbc.co.uk`, `wikipedia.org`.
fn site(address: &str) -> Option<String> {
    let url = Url::parse(address).ok()?;
    let labels: Vec<&str> = url.host_str()?.rsplit('.').collect();
    let shared_suffix = matches!(labels[..], [country, "co" | "com" | "org" | "net" | "gov" | "ac" | "edu", ..] if country.len() == 2);
    Some(labels[..labels.len().min(if shared_suffix { 3 } else { 2 })].join("."))
}
