//! All that a local juror notices in the record, as named numbers. Its fitted head turns them into chances.

use std::collections::BTreeSet;

use assize_court::PublicRecord;
use assize_record::{Exhibit, Passage, Reading, Result, Signals, Stance, Tier};
use assize_sums::{Check, check};
use assize_text::stems;

use super::scales::side;
use crate::{
    brief::brief,
    closeness::Closeness,
    exposure::{debunks, only_repeats},
    readers::Readers,
    reading::{Premise, affirmed, context, passage_of},
    seeming::is_hearsay,
};

/// The exhibits that were quoted for what they assert, the closest first.
fn ranked(record: &PublicRecord) -> Vec<&Exhibit> {
    let mut exhibits: Vec<&Exhibit> =
        record.exhibits.iter().filter(|exhibit| exhibit.precedent.is_none()).collect();
    exhibits.sort_by(|a, b| b.relevance.total_cmp(&a.relevance));
    exhibits
}

/// The text that a juror reads as a whole.
pub(super) fn premise(record: &PublicRecord) -> Premise {
    let passages: Vec<(Passage, f32)> =
        ranked(record).into_iter().map(|it| (passage_of(it), it.relevance)).collect();
    let passages: Vec<(&Passage, f32)> =
        passages.iter().map(|(passage, relevance)| (passage, *relevance)).collect();
    Premise::of(brief(&passages, record.depth).into_iter().map(|at| passages[at].0))
}

/// A juror's own reading of a premise. The court's reader stands in for a language that it lacks.
pub(super) async fn reading(
    readers: &Readers,
    model: &str,
    record: &PublicRecord,
    premise: &Premise,
) -> Result<Reading> {
    let model = if readers.reads(model, premise.language) {
        model
    } else {
        readers.lead(record.claim.language, premise.language)?
    };
    Ok(readers.read(model, &record.claim, premise).await?.plain)
}

/// How strongly a juror, rereading the weightiest exhibit of one side, finds that it takes that side.
pub(super) async fn reread(
    readers: &Readers,
    model: &str,
    record: &PublicRecord,
    stance: Stance,
) -> Result<f32> {
    let Some(&(exhibit, weight)) = side(record, stance).first() else { return Ok(0.0) };
    if exhibit.precedent.is_some() || exhibit.read_together {
        return Ok(weight);
    }
    let own = reading(readers, model, record, &Premise::of([&passage_of(exhibit)])).await?;
    Ok(own.of(stance) * weight / exhibit.strength())
}

/// A probability's logarithm, from 0 at one in a thousand to 1. Small ones still tell which way a model leans.
fn faint(probability: f32) -> f32 {
    1.0 + probability.max(1e-3).log10() / 3.0
}

/// Whether the two sides rest on different origins, of which neither is mere hearsay, nor one unknown site against
/// several strong ones.
fn is_disputed(record: &PublicRecord) -> bool {
    let [supporting, refuting] = [Stance::Supports, Stance::Refutes].map(|stance| side(record, stance));
    let outclasses = |strong: &[(&Exhibit, f32)], weak: &[(&Exhibit, f32)]| {
        strong.iter().filter(|(it, _)| it.source.tier.is_strong()).count() > 1
            && matches!(weak, [(lone, _)] if lone.source.tier == Tier::UNKNOWN)
    };
    let [one, other] =
        [&supporting, &refuting].map(|side| side.first().filter(|(it, _)| !is_hearsay(&it.source)));
    one.zip(other).is_some_and(|((one, _), (other, _))| one.origin != other.origin)
        && !(outclasses(&supporting, &refuting) || outclasses(&refuting, &supporting))
}

pub(super) async fn signals(readers: &Readers, model: &str, record: &PublicRecord) -> Result<Signals> {
    let (claim, exhibits, premise) = (&record.claim, ranked(record), premise(record));
    let affirmed = affirmed(claim);
    let whole = reading(readers, model, record, &premise).await?;
    let mut signals = Signals::new();
    for (stance, name) in [(Stance::Supports, "for"), (Stance::Refutes, "against")] {
        let (origins, own) = (side(record, stance), reread(readers, model, record, stance).await?);
        let weight = |place: usize| origins.get(place).map_or(0.0, |(_, weight)| *weight);
        let hearsay = !origins.is_empty() && origins.iter().all(|(it, _)| is_hearsay(&it.source));
        let summed = origins.first().is_some_and(|(exhibit, _)| exhibit.sum.is_some());
        let named = [
            ("brief", whole.of(stance)),
            ("lean", faint(whole.of(stance))),
            ("first", weight(0)),
            ("second", weight(1)),
            ("reread", own),
            ("hearsay", f32::from(hearsay)),
            ("sum", f32::from(summed)),
        ];
        signals.extend(named.map(|(what, value)| (format!("{what}_{name}"), value)));
    }

    let closest = exhibits.first().map_or(1.0, |exhibit| exhibit.relevance);
    let strongest = |test: fn(&str, &str) -> bool| {
        let passing = exhibits.iter().filter(|exhibit| test(&context(exhibit), &affirmed));
        passing.map(|exhibit| Closeness::of(exhibit.relevance, closest).on_its_own()).fold(0.0, f32::max)
    };
    let terms: BTreeSet<String> = stems(&affirmed, claim.language).into_iter().collect();
    let titles: Vec<&str> = exhibits.iter().take(1).map(|exhibit| &*exhibit.source.title).collect();
    let said = stems(&format!("{} {}", titles.concat(), premise.text), claim.language);
    let covered = terms.iter().filter(|term| said.contains(term)).count() as f32 / terms.len().max(1) as f32;
    // Calling a statement false speaks for its negation.
    let debunked = if affirmed == claim.text { "debunked_against" } else { "debunked_for" };
    let named = [
        ("relevance", closest),
        ("covered", if premise.language == claim.language { covered } else { 0.5 }),
        (
            "both",
            if is_disputed(record) { signals["reread_for"].min(signals["reread_against"]) } else { 0.0 },
        ),
        (
            "figure_open",
            f32::from(matches!(
                check((&affirmed, claim.language), (&premise.text, premise.language)),
                Check::Open { .. }
            )),
        ),
        ("rumoured", if affirmed == claim.text { strongest(only_repeats) } else { 0.0 }),
        (debunked, strongest(debunks)),
    ];
    signals.extend(named.map(|(name, value)| (name.to_owned(), value)));
    Ok(signals)
}
