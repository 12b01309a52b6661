//! Pairs a claim's figures with a passage's, and shows the working.

use assize_record::{Language, Sum};
use assize_text::stems;

use crate::{
    amounts::amounts,
    dates::dates,
    periods::{Period, dates_a_limit, periods},
    quantity::{Quantity, ending},
    units::Unit,
};

/// How many bytes on either side of a figure tell what it measures.
const SURROUNDINGS: usize = 60;

/// What a passage's figures say of a claim's.
#[derive(Debug, Clone, PartialEq)]
pub enum Check {
    /// The claim states no figure.
    Nothing,
    /// The passage neither bears out all of the claim's figures nor contradicts one.
    Open {
        /// The claim with figures of the passage that only seem to differ, such as another year's or a looser
        /// bound. A passage that entails this does not contradict the claim.
        restated: Option<String>,
    },
    /// The sum holds if both speak of the same thing, which is so if the passage entails `restated`.
    Done {
        /// The comparison.
        sum: Sum,
        /// The claim with the passage's figures in place of its own.
        restated: String,
    },
}

/// A figure of the claim, and the passage's that answers to it.
struct Pair<'a> {
    claimed: &'a Quantity,
    found: &'a Quantity,
    /// `None` if it neither bears out the claim's nor contradicts it.
    agrees: Option<bool>,
}

struct Text<'a> {
    words: &'a str,
    language: Language,
    quantities: Vec<Quantity>,
    periods: Vec<Period>,
}

impl<'a> Text<'a> {
    fn read(words: &'a str, language: Language) -> Self {
        let mut quantities = dates(words);
        quantities.extend(amounts(words, language, &quantities));
        quantities.sort_by_key(|quantity| quantity.range.start);
        quantities.dedup_by(|later, earlier| later.range.start < earlier.range.end);
        Self { words, language, periods: periods(words, &quantities), quantities }
    }

    fn shown(&self, quantity: &Quantity) -> &'a str {
        &self.words[quantity.range.clone()]
    }

    fn surroundings(&self, quantity: &Quantity) -> Vec<String> {
        let start = self.words.floor_char_boundary(quantity.range.start.saturating_sub(SURROUNDINGS));
        let end = self.words.floor_char_boundary(quantity.range.end + SURROUNDINGS);
        stems(&self.words[start..end], self.language)
    }
}

/// Compares the figures of a claim and of a passage, each in its own language.
pub fn check((claim, language): (&str, Language), (passage, written_in): (&str, Language)) -> Check {
    let ours = Text::read(claim, language);
    if ours.quantities.is_empty() {
        return Check::Nothing;
    }
    let theirs = Text::read(passage, written_in);
    let pairs: Vec<Pair> =
        ours.quantities.iter().filter_map(|claimed| partner(claimed, &ours, &theirs)).collect();
    let restated = restated(&ours, &theirs, &pairs);
    let differing: Vec<&Pair> = pairs.iter().filter(|pair| pair.agrees == Some(false)).collect();
    let is_date = |pair: &&Pair| pair.claimed.unit == Unit::DATE;
    // An amount holds for its own time: what it was in another year neither confirms nor denies it.
    if differing.iter().any(is_date) && ours.quantities.iter().any(|claimed| claimed.unit != Unit::DATE) {
        return Check::Open { restated: (!differing.iter().all(is_date)).then_some(restated) };
    }
    let undecided = pairs.iter().any(|pair| pair.agrees.is_none());
    if differing.is_empty() && (undecided || pairs.len() < ours.quantities.len()) {
        return Check::Open { restated: undecided.then_some(restated) };
    }

    let reworded = pairs.iter().find(|pair| ours.shown(pair.claimed) != theirs.shown(pair.found));
    let Pair { claimed, found, .. } = differing.first().copied().or(reworded).unwrap_or(&pairs[0]);
    let converted = (found.unit != claimed.unit && found.stated.0 == found.stated.1).then(|| {
        format!("{} {}", rounded(found.unit.convert(found.stated.0, claimed.unit)), claimed.unit.symbol)
    });
    let (claimed, found) = (ours.shown(claimed).into(), theirs.shown(found).into());
    Check::Done { sum: Sum { claimed, found, converted, agrees: differing.is_empty() }, restated }
}

/// The claim with the passage's figures in place of its own.
fn restated(ours: &Text, theirs: &Text, pairs: &[Pair]) -> String {
    let mut restated = ours.words.to_owned();
    for Pair { claimed, found, .. } in pairs.iter().rev() {
        let (mut range, figure) = (claimed.range.clone(), theirs.shown(found));
        let needs_preposition = claimed.unit == Unit::DATE && claimed.is_bounded() && !found.is_bounded();
        let preposition = if needs_preposition { ours.language.pick("in ", "nel ") } else { "" };
        // A period brings its own.
        if theirs.periods.iter().any(|period| period.time == **found)
            && figure.starts_with(char::is_alphabetic)
        {
            range.start = ending(&ours.words[..range.start], "in, on, during, nel").unwrap_or(range.start);
        }
        restated.replace_range(range, &format!("{preposition}{figure}"));
    }
    restated
}

/// The passage's figure that answers to one of the claim's: one that agrees, or else the one in the likest words.
fn partner<'a>(claimed: &'a Quantity, ours: &Text, theirs: &'a Text) -> Option<Pair<'a>> {
    let around = ours.surroundings(claimed);
    let is_alike = |other: &Quantity| other.unit.measure == claimed.unit.measure;
    let both_money = |other: &Quantity| other.unit.is_money() && claimed.unit.is_money();
    let candidates = theirs.quantities.iter().rev().filter(|found| is_alike(found) || both_money(found));
    let found = candidates.max_by_key(|found| {
        let shared = theirs.surroundings(found).iter().filter(|stem| around.contains(stem)).count();
        (claimed.agrees_with(found), found.unit == claimed.unit, shared)
    })?;
    let agrees = claimed.agrees_with(found);
    if agrees != Some(false) {
        return Some(Pair { claimed, found, agrees });
    }
    let covers = |Period { time, .. }: &&Period| {
        time.range.contains(&found.range.start) && time.agrees_with(claimed) == Some(true)
    };
    if let Some(Period { time, throughout }) =
        theirs.periods.iter().find(covers).filter(|_| !dates_a_limit(ours.words))
    {
        return Some(Pair { claimed, found: time, agrees: throughout.then_some(true) });
    }
    // One that may or may not fit leaves the matter open, whatever other figures stand near it.
    // So does the same number where one text leaves out its unit, as in "29 of its 60 years".
    let undecided = |other: &&Quantity| match is_alike(other) {
        true => claimed.agrees_with(other).is_none(),
        false => other.stated == claimed.stated && [other.unit, claimed.unit].contains(&Unit::COUNT),
    };
    Some(match theirs.quantities.iter().find(undecided) {
        Some(found) => Pair { claimed, found, agrees: None },
        None => Pair { claimed, found, agrees },
    })
}

/// To three significant digits, or to the unit.
fn rounded(value: f64) -> String {
    let places = (2.0 - value.abs().log10().floor()).clamp(0.0, 9.0) as usize;
    let digits = format!("{value:.places$}");
    if digits.contains('.') { digits.trim_end_matches('0').trim_end_matches('.').to_owned() } else { digits }
}
