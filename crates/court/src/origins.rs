//! Groups sources that copy one another. Origins are counted, not sources.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::LazyLock,
};

use assize_address::{canonical, original, registrable};
use assize_record::{Exhibit, OriginId, Passage, Source};
use assize_text::{fold, pattern, words};
use regex::Regex;
use url::Url;

use crate::{Case, state::Trial};

/// Two sources that share a quotation of this many words did not write it apart.
const COPIED_WORDS: usize = 12;
/// A wire service is credited within this many lines of a story's start or end.
const CREDIT_LINES: usize = 4;
/// Each wire service's site, and the names under which it is credited.
const WIRES: &[(&str, &[&str])] = &[
    ("reuters.com", &["Reuters", "REUTERS", "Thomson Reuters"]),
    ("apnews.com", &["AP", "Associated Press", "ASSOCIATED PRESS"]),
    ("afp.com", &["AFP", "Agence France-Presse"]),
    ("bloomberg.com", &["Bloomberg"]),
    ("ansa.it", &["ANSA", "Ansa"]),
    ("agi.it", &["AGI"]),
    ("adnkronos.com", &["Adnkronos", "Adnkronos Salute"]),
    ("askanews.it", &["askanews", "Askanews"]),
    ("lapresse.it", &["LaPresse"]),
    ("italpress.com", &["ITALPRESS", "Italpress"]),
    ("efe.com", &["EFE"]),
    ("dpa.com", &["dpa"]),
    ("aap.com.au", &["AAP"]),
    ("ptinews.com", &["PTI"]),
    ("upi.com", &["UPI"]),
    ("tass.com", &["TASS"]),
    ("xinhuanet.com", &["Xinhua"]),
];

/// A dateline, a byline or a closing credit. A story that only cites a wire service, or prints its
/// photograph, has none of these.
static CREDIT: LazyLock<Regex> = LazyLock::new(|| {
    let names = WIRES.iter().flat_map(|(_, names)| names.iter().copied()).collect::<Vec<_>>().join("|");
    let place = r"(?:(?:\p{Lu}[\p{L}.']*|\d+),? ){0,5}(?:\p{Ll}{3}\.? )?";
    let lead = r"(?i:by|di|source:|fonte:|copyright|©|\(c\)|riproduzione riservata)";
    let forms = [
        format!(r"^{place}\(({names})\) ?(?:[-–—:]+|\.-) ?(?:[\p{{Lu}} ]+, \d+ \p{{Lu}}{{3}} - )?"),
        format!(r"^({names}) [-–—] "),
        format!(r"^(?:{lead} |\d{{4}} |(?i:the) )*({names})(?: \d{{4}})?\.?(?: All rights reserved\..*)?$"),
        format!(r"(?:^|[.!?”»] )\(({names})\)\.?$"),
    ];
    pattern(&forms.join("|"))
});

/// What two sources have in common only if one copies the other, or both copy a third.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    Page(String),
    Quotation(Vec<String>),
    Wire(&'static str),
}

/// The origins of a case, as new sources join them.
pub(crate) struct Origins<'a> {
    case: &'a Case,
    by_hash: BTreeMap<&'a str, OriginId>,
    by_mark: BTreeMap<Mark, OriginId>,
}

impl<'a> Origins<'a> {
    pub fn new(case: &'a Case, trial: &'a Trial) -> Self {
        let mut by_mark = BTreeMap::new();
        for Exhibit { source, quote, origin, .. } in trial.entries.values().map(|entry| &entry.exhibit) {
            let text = case.texts.get(&source.sha256).map_or("", |(text, _)| text);
            for mark in marks(source, text, quote) {
                by_mark.entry(mark).or_insert(*origin);
            }
        }
        let by_hash = case.origins.iter().map(|(hash, origin)| (hash.as_str(), *origin)).collect();
        Self { case, by_hash, by_mark }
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
        let marks = marks(&passage.document.source, &passage.document.text, &passage.quote);
        let origin = (self.by_hash.get(hash).copied())
            .or_else(copied)
            .or_else(|| marks.iter().find_map(|mark| self.by_mark.get(mark).copied()))
            .unwrap_or_else(|| OriginId(self.by_hash.values().max().map_or(0, |last| last.0) + 1));
        self.by_hash.insert(hash, origin);
        for mark in marks {
            self.by_mark.entry(mark).or_insert(origin);
        }
        origin
    }
}

fn marks(source: &Source, text: &str, quote: &str) -> Vec<Mark> {
    let url = source.url.as_deref();
    let page = url.and_then(original).map(|page| Mark::Page(canonical(page.as_str())));
    let uncredited = quote.lines().map(|line| without_credit(line.trim())).collect::<Vec<_>>().join(" ");
    let wording: Vec<String> = words(&uncredited).map(|word| fold(&word.lower)).collect();
    let quotation = (wording.len() >= COPIED_WORDS).then_some(Mark::Quotation(wording));
    let site = url.and_then(registrable);
    let own = WIRES.iter().map(|(wire, _)| *wire).find(|wire| site.as_deref() == Some(*wire));
    [page, quotation, credited_wire(text).or(own).map(Mark::Wire)].into_iter().flatten().collect()
}

/// The credit on a line, if it has one.
fn credit(line: &str) -> Option<regex::Captures<'_>> {
    // Few lines name a wire service, and most cases can do without compiling the pattern.
    let named = WIRES.iter().any(|(_, names)| names.iter().any(|name| line.contains(name)));
    named.then(|| CREDIT.captures(line))?
}

fn without_credit(line: &str) -> String {
    credit(line).map_or_else(|| line.to_owned(), |found| line.replacen(&found[0], " ", 1))
}

fn credited_wire(text: &str) -> Option<&'static str> {
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
    let found = lines().take(CREDIT_LINES).chain(lines().rev().take(CREDIT_LINES)).find_map(credit)?;
    let name = found.iter().skip(1).flatten().next()?.as_str();
    WIRES.iter().find(|(_, names)| names.contains(&name)).map(|(wire, _)| *wire)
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

/// Who published a page. An address that is not on the web may still name a collection as its host.
fn site(address: &str) -> Option<String> {
    registrable(address).or_else(|| Some(Url::parse(address).ok()?.host_str()?.to_owned()))
}
