//! Pairs a claim's figures with a passage's, and shows the working.

use assize_record::{Language, Sum};
use assize_text::stems;

use crate::{amounts::amounts, dates::dates, quantity::Quantity, units::Unit};

/// How many bytes on either side of a figure tell what it measures.
const SURROUNDINGS: usize = 60;

/// What a passage's figures say of a claim's.
#[derive(Debug, Clone, PartialEq)]
pub enum Check {
    /// The claim states no figure.
    Nothing,
    /// The passage neither bears out all of the claim's figures nor contradicts one.
    Open,
    /// The sum holds if both speak of the same thing, which is so if the passage entails `restated`.
    Done {
        /// The comparison.
        sum: Sum,
        /// The claim with the passage's figures in place of its own.
        restated: String,
    },
}

struct Text<'a> {
    words: &'a str,
    language: Language,
    quantities: Vec<Quantity>,
}

impl<'a> Text<'a> {
    fn read(words: &'a str, language: Language) -> Self {
        let mut quantities = dates(words);
        quantities.extend(amounts(words, language, &quantities));
        quantities.sort_by_key(|quantity| quantity.range.start);
        quantities.dedup_by(|later, earlier| later.range.start < earlier.range.end);
        Self { words, language, quantities }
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
    let pairs: Vec<(&Quantity, &Quantity, bool)> =
        ours.quantities.iter().filter_map(|claimed| partner(claimed, &ours, &theirs)).collect();
    let differing: Vec<_> = pairs.iter().filter(|(.., agrees)| !agrees).collect();
    // An amount holds for its own time: what it was in another year neither confirms nor denies it.
    let other_time = differing.iter().any(|(claimed, ..)| claimed.unit == Unit::DATE)
        && ours.quantities.iter().any(|claimed| claimed.unit != Unit::DATE);
    if other_time || (differing.is_empty() && pairs.len() < ours.quantities.len()) {
        return Check::Open;
    }

    let mut restated = claim.to_owned();
    for (claimed, found, _) in pairs.iter().rev() {
        let needs_preposition = claimed.unit == Unit::DATE && claimed.is_bounded() && !found.is_bounded();
        let preposition = if needs_preposition { language.pick("in ", "nel ") } else { "" };
        restated.replace_range(claimed.range.clone(), &format!("{preposition}{}", theirs.shown(found)));
    }
    let reworded = pairs.iter().find(|(claimed, found, _)| ours.shown(claimed) != theirs.shown(found));
    let &(claimed, found, agrees) = differing.first().copied().or(reworded).unwrap_or(&pairs[0]);
    let converted = (found.unit != claimed.unit && found.stated.0 == found.stated.1).then(|| {
        format!("{} {}", rounded(found.unit.convert(found.stated.0, claimed.unit)), claimed.unit.symbol)
    });
    let sum =
        Sum { claimed: ours.shown(claimed).into(), found: theirs.shown(found).into(), converted, agrees };
    Check::Done { sum, restated }
}

/// The passage's figure that answers to one of the claim's: one that agrees, or else the one in the likest words.
fn partner<'a>(
    claimed: &'a Quantity,
    ours: &Text,
    theirs: &'a Text,
) -> Option<(&'a Quantity, &'a Quantity, bool)> {
    let around = ours.surroundings(claimed);
    let alike = theirs.quantities.iter().rev().filter(|found| found.unit.measure == claimed.unit.measure);
    let found = alike.max_by_key(|found| {
        let shared = theirs.surroundings(found).iter().filter(|stem| around.contains(stem)).count();
        (claimed.agrees_with(found), found.unit == claimed.unit, shared)
    })?;
    // One that may or may not fit leaves the matter open, whatever other figures stand near it.
    // So does the same number where one text leaves out its unit, as in "29 of its 60 years".
    let undecided = |other: &Quantity| match other.unit.measure == claimed.unit.measure {
        true => claimed.agrees_with(other).is_none(),
        false => other.stated == claimed.stated && [other.unit, claimed.unit].contains(&Unit::COUNT),
    };
    let agrees = claimed.agrees_with(found)?;
    (agrees || !theirs.quantities.iter().any(undecided)).then_some((claimed, found, agrees))
}

/// To three significant digits, or to the unit.
fn rounded(value: f64) -> String {
    let places = (2.0 - value.abs().log10().floor()).clamp(0.0, 9.0) as usize;
    let digits = format!("{value:.places$}");
    if digits.contains('.') { digits.trim_end_matches('0').trim_end_matches('.').to_owned() } else { digits }
}
