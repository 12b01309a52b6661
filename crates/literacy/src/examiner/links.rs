//! The links in a text, and what their addresses give away. None is ever opened.

use std::{ops::Range, sync::LazyLock};

use assize_address::{host, is_within, original, registrable};
use assize_record::{SignKind, SourceKind, Technique};
use assize_text::{WordList, fold};

use super::{findings::Findings, reading::Reading};
use crate::Context;

macro_rules! sites {
    ($name:literal) => {
        WordList::new(include_str!(concat!("../../data/sites/", $name, ".txt")))
    };
}

static IMITATED: WordList = sites!("imitated");
/// Each imitated domain, with the outline of its name.
static OUTLINES: LazyLock<Vec<(&str, String)>> =
    LazyLock::new(|| IMITATED.iter().map(|domain| (domain, outline(name_of(domain)))).collect());
static BAIT: WordList = sites!("bait");
static PRIMARY: WordList = sites!("primary");
static SATIRE: WordList = sites!("satire");
static NO_SOURCE: WordList = sites!("no-source");
/// Endings that make a link of a word with a dot in it, and under which a famous name is seldom its owner's.
static CHEAP: WordList = WordList::new(
    "top xyz site online live life icu vip club click link buzz shop store cc tk ml ga cf gq pw cfd sbs app info biz",
);
static USUAL: WordList = WordList::new("com org net gov edu int eu uk it io co ly me ru cn de fr");
/// A shorter name is part of too many words, and one slip away from too many.
const DISTINCTIVE_LETTERS: usize = 6;

pub struct Link {
    pub bytes: Range<usize>,
    /// Whether it passes itself off as a known site.
    pub is_look_alike: bool,
    /// Whether it leads to a public body, a journal, or a well-known firm's own site.
    pub is_known: bool,
    pub is_primary: bool,
    /// Whether its address is of the kind that is bought for one campaign, such as `parcel-fees.top`.
    pub is_shady: bool,
    is_no_source: bool,
}

impl Link {
    pub fn may_be_a_source(&self) -> bool {
        !self.is_look_alike && !self.is_no_source
    }
}

/// The bytes of each link, with or without `https://`.
pub fn find(text: &str) -> Vec<Range<usize>> {
    let mut at = 0;
    let link = |piece: &str| {
        let start = at;
        at += piece.len();
        let scheme =
            ["https://", "http://"].iter().find_map(|scheme| piece.to_ascii_lowercase().find(scheme));
        let from = scheme.or_else(|| piece.find(char::is_alphanumeric))?;
        let address = piece[from..].trim_end_matches(|c: char| !c.is_alphanumeric() && c != '/');
        (address.contains('.') && (scheme.is_some() || is_bare_address(address)))
            .then_some(start + from..start + from + address.len())
    };
    text.split_inclusive(|c: char| c.is_whitespace() || "<>()[]\"“”«»".contains(c)).filter_map(link).collect()
}

fn is_bare_address(address: &str) -> bool {
    let name = address.split(['/', '?']).next().unwrap_or_default();
    let Some((owner, ending)) = name.rsplit_once('.') else { return false };
    // "It was late.It rained" lacks a space, and is no address.
    let ending = if name.contains(char::is_lowercase) { ending.to_owned() } else { ending.to_lowercase() };
    owner.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '.'))
        && owner.ends_with(char::is_alphanumeric)
        && (owner.starts_with("www.") || USUAL.has(&ending) || CHEAP.has(&ending))
}

pub fn examine(reading: &Reading, context: &Context, findings: &mut Findings) -> Vec<Link> {
    let wording = findings.wording;
    let site = |address: &str| {
        let url = original(address)?;
        context.site.as_ref().filter(|site| is_within(host(&url), &site.domain))
    };
    let satirical = |address: &str| {
        let domain = registrable(address)?;
        (SATIRE.has(&domain) || site(address).is_some_and(|site| site.kind == SourceKind::Satire)).then(
            || {
                wording.pick(
                    format!("{domain} publishes satire: its stories are written as jokes."),
                    format!("{domain} pubblica satira: le sue storie sono scritte per scherzo."),
                )
            },
        )
    };
    if let (Some(why), Some(first)) =
        (context.origin.as_deref().and_then(satirical), reading.sentences.first())
    {
        findings.explain(Technique::Satire, first.range.clone(), false, why);
    }
    let link = |bytes: &Range<usize>| {
        let address = &reading.text[bytes.clone()];
        let url = original(address)?;
        let (host, known) = (host(&url), site(address));
        let among = |list: &WordList| list.iter().any(|domain| is_within(host, domain));
        let kind = known.map(|site| site.kind).unwrap_or_default();
        let is_primary = among(&PRIMARY) || matches!(kind, SourceKind::Official | SourceKind::Journal);
        let owner = registrable(address)?;
        let is_known = is_primary || is_genuine(&owner);
        // In `https://paypal.com@example.net`, all before the `@` is decoration.
        let shown = format!("{}.{}", url.username(), idna::domain_to_unicode(host).0);
        let imitates = known
            .and_then(|site| site.imitates.clone())
            .or_else(|| imitated(&shown, &owner))
            .filter(|_| !is_known);
        let (name, ending) = owner.split_once('.').unwrap_or_default();
        let is_shady = (CHEAP.has(ending) && !matches!(ending, "app" | "info" | "shop" | "store"))
            || (name.contains('-') && name.split('-').any(|part| BAIT.has(part) || is_famous(part)));
        let joke = satirical(address);
        let is_no_source = among(&NO_SOURCE) || joke.is_some();
        if let Some(real) = &imitates {
            let why = wording.pick(
                format!("The address looks like {real}, but it leads to {owner}, which is another site."),
                format!("L'indirizzo somiglia a {real}, ma porta a {owner}, che è un altro sito."),
            );
            findings.explain(Technique::LookAlikeLink, bytes.clone(), false, why);
        } else if let Some(why) = joke {
            findings.explain(Technique::Satire, bytes.clone(), false, why);
        } else if is_primary {
            findings.sign(SignKind::PrimaryLink, bytes.clone());
        }
        Some(Link {
            bytes: bytes.clone(),
            is_look_alike: imitates.is_some(),
            is_known,
            is_shady,
            is_primary,
            is_no_source,
        })
    };
    reading.links.iter().filter_map(link).collect()
}

fn name_of(domain: &str) -> &str {
    domain.split_once('.').map_or(domain, |(name, _)| name)
}

/// A listed domain, or its name under a country's ending, as `amazon.de` is.
fn is_genuine(owner: &str) -> bool {
    let Some((name, ending)) = owner.split_once('.') else { return false };
    let last = ending.rsplit('.').next().unwrap_or(ending);
    let is_national = (last.len() == 2 || ending == "com") && last != "co" && !CHEAP.has(last);
    IMITATED.has(owner) || (is_national && is_famous(name))
}

fn is_famous(name: &str) -> bool {
    OUTLINES.iter().any(|(domain, _)| name_of(domain) == name)
}

/// Letters as they strike the eye: `paypa1` and `pаypal`, with a Cyrillic letter, both give `paypal`.
fn outline(name: &str) -> String {
    fold(&unicode_security::skeleton(name).collect::<String>()).replace('i', "l")
}

/// The known domain that a host dresses up as.
fn imitated(shown: &str, owner: &str) -> Option<String> {
    let parts: Vec<&str> = shown.split(['.', '-']).filter(|part| !part.is_empty()).collect();
    let labels = &parts[..parts.len().checked_sub(1)?];
    let baited =
        labels.iter().any(|label| BAIT.has(label)) || parts.last().is_some_and(|last| CHEAP.has(last));
    let dotted = format!(".{}.", parts.join("."));
    let is_bait = |rest: &str| rest.is_empty() || BAIT.has(rest);
    let outlines: Vec<String> = labels.iter().map(|label| outline(label)).collect();
    let imitates = |(domain, seen): &&(&str, String)| {
        let name = name_of(domain);
        let distinctive = name.len() >= DISTINCTIVE_LETTERS;
        let resembles = |(label, outline): (&&str, &String)| match label.split_once(name) {
            Some(("", "")) => baited,
            Some((before, after)) => is_bait(before) && is_bait(after),
            None if outline == seen => {
                baited || distinctive || !label.chars().all(|c| c.is_ascii_alphabetic())
            }
            None => distinctive && baited && strsim::osa_distance(label, name) == 1,
        };
        (dotted.contains(&format!(".{domain}.")) && !is_within(owner, domain))
            || (name.len() > 2 && name != "gov" && labels.iter().zip(&outlines).any(resembles))
            || (baited && labels.windows(2).any(|pair| pair.concat() == name))
    };
    OUTLINES.iter().find(imitates).map(|(domain, _)| (*domain).to_owned())
}
