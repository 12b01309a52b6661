//! A claim's own names, figures, dates, quotations and addresses.

use std::ops::Range;

use assize_literacy::{first_few, holds_address};
use assize_record::{Claim, Language};
use assize_text::{is_stop_word, months, one_line, quotations, words};

use crate::cues::{Cue, Scan};

/// How many of each kind a kit names.
const MOST: usize = 3;
/// Fewer words in quotation marks are a title or a sneer.
const SHORTEST_QUOTATION: usize = 3;

#[derive(Debug, Clone, Default)]
pub struct Particulars {
    pub names: Vec<String>,
    pub figures: Vec<String>,
    pub dates: Vec<String>,
    pub quotation: Option<String>,
    /// The registered domains of its links.
    pub domains: Vec<String>,
}

impl Particulars {
    /// `stated` is the claim without its wrapping, where capitals are surer signs of names.
    pub fn of(text: &str, stated: &[Claim], language: Language) -> Self {
        let addresses = text.split_whitespace().filter_map(domain);
        let text = without_addresses(text, "");
        let quoted = quotations(&text).into_iter().map(|range| &text[range]);
        let quotation = quoted.filter(|q| words(q).count() >= SHORTEST_QUOTATION).max_by_key(|q| q.len());
        let (dates, figures) = dates_and_figures(&anonymous(&text, language), language);
        Self {
            names: first_few(stated.iter().flat_map(|claim| named_in(claim, language)), MOST),
            figures: first_few(figures, MOST),
            dates: first_few(dates, MOST),
            quotation: quotation.map(str::to_owned),
            domains: first_few(addresses, MOST),
        }
    }
}

fn domain(word: &str) -> Option<String> {
    let word = word.trim_matches(|c: char| !c.is_alphanumeric());
    // A sentence that follows a full stop with no space is no address.
    let is_run_on = !word.contains('/') && word.rsplit('.').next()?.contains(char::is_uppercase);
    assize_address::registrable(word).filter(|_| holds_address(word) && !is_run_on)
}

/// What stands for an address in a summary.
pub fn link_mark(language: Language) -> &'static str {
    language.pick("(a link)", "(un link)")
}

/// The text on one line, with `mark` in the place of each address.
pub fn without_addresses(text: &str, mark: &str) -> String {
    let line = one_line(text);
    let kept = line.split(' ').map(|word| if domain(word).is_some() { mark } else { word });
    kept.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The text with its addresses written so that no app makes a link of them.
pub fn defused(text: &str) -> String {
    let defuse = |word: &str| match domain(word) {
        Some(_) => word.rsplit("://").next().unwrap_or(word).replace('.', "[.]"),
        None => word.to_owned(),
    };
    one_line(text).split(' ').map(defuse).collect::<Vec<_>>().join(" ")
}

/// The names that capitals show. In a headline or a shout they show none.
pub fn names(text: &str, language: Language) -> Vec<String> {
    let is_plain = |word: assize_text::Word| {
        word.text.starts_with(char::is_lowercase) && !is_stop_word(&word.lower, language)
    };
    let capitals_tell = words(text).any(is_plain);
    let is_shout = |name: &str| name.len() > 5 && !name.contains(char::is_lowercase);
    let mut names = assize_intake::entities(text, language);
    names.retain(|name| {
        (capitals_tell || words(name).count() <= 2 && words(text).count() <= 6)
            && !is_shout(name)
            && (months(&format!("{name} 1")).is_empty() || words(name).count() > 1)
    });
    names
}

/// With the speaker or the politician whose name opens it, where a capital alone would not tell.
fn named_in(claim: &Claim, language: Language) -> Vec<String> {
    let (text, found) = (&claim.text, names(&claim.text, language));
    let scan = Scan::new(text, language);
    let is_person =
        scan.is_at(Cue::PoliticalName, 0) || scan.is_at(Cue::Saying, 1) && !scan.is_at(Cue::Pronoun, 0);
    let opener = scan.words.first().filter(|word| is_person && !is_stop_word(&word.lower, language));
    let opener = opener.filter(|word| !found.iter().any(|name| name.contains(word.text)));
    opener.map(|word| word.text.to_owned()).into_iter().chain(found).collect()
}

/// The text with one stand-in for every party, politician and full name. Risk and score are worked out from
/// this, so that they cannot depend on who is named.
pub fn anonymous(text: &str, language: Language) -> String {
    let mut ranges = Scan::new(text, language).all(Cue::PoliticalName);
    for name in names(text, language).iter().filter(|name| words(name).count() > 1) {
        ranges.extend(text.match_indices(name.as_str()).map(|(at, _)| at..at + name.len()));
    }
    ranges.sort_by_key(|range| range.start);
    let (mut masked, mut done) = (String::new(), 0);
    for range in ranges {
        if range.start >= done {
            masked.push_str(&text[done..range.start]);
            masked.push_str(language.pick("Smith", "Bianchi"));
        }
        done = done.max(range.end);
    }
    masked + &text[done..]
}

fn dates_and_figures(text: &str, language: Language) -> (Vec<String>, Vec<String>) {
    let (mut dates, amounts) = assize_sums::dates_and_amounts(text, language);
    let is_numeric = |word: &str| {
        let parts: Vec<&str> = word.split(['/', '.', '-']).collect();
        parts.len() == 3 && parts.iter().all(|part| part.parse::<u16>().is_ok()) && parts[1].len() <= 2
    };
    let mut at = 0;
    for chunk in text.split(' ') {
        let word = chunk.trim_end_matches(|c: char| !c.is_alphanumeric());
        dates.extend(is_numeric(word).then_some(at..at + word.len()));
        at += chunk.len() + 1;
    }
    dates.extend(days(text));
    dates.sort_by_key(|range| (range.start, std::cmp::Reverse(range.end)));
    dates.dedup_by(|later, earlier| later.start < earlier.end);
    let is_free = |amount: &Range<usize>| !dates.iter().any(|d| d.start < amount.end && amount.start < d.end);
    // "iPhone 15" is a name, and "5 pm" a time.
    let measures = |amount: &Range<usize>| {
        let before = text[..amount.start].trim_end().rsplit(' ').next().unwrap_or_default();
        let is_model = before.starts_with(char::is_lowercase)
            && before.contains(char::is_uppercase)
            && !before.contains(['\'', '’']);
        !is_model && ![" pm", " p.m", " a.m"].iter().any(|hour| text[amount.end..].starts_with(hour))
    };
    let figures =
        amounts.into_iter().filter(is_free).filter(measures).map(|range| text[range].to_owned()).collect();
    (dates.into_iter().map(|range| text[range].to_owned()).collect(), figures)
}

/// Days with a month and no year: "3 March", "March 3".
fn days(text: &str) -> Vec<Range<usize>> {
    let all: Vec<_> = words(text).collect();
    let is_day = |word: &str| {
        word.trim_end_matches(char::is_alphabetic).parse::<u8>().is_ok_and(|day| (1..=31).contains(&day))
    };
    let pairs = all.windows(2).filter(|pair| pair.iter().any(|word| is_day(word.text)));
    let ranges = pairs.map(|pair| pair[0].range.start..pair[1].range.end);
    ranges.filter(|range| !months(&text[range.clone()]).is_empty()).collect()
}
