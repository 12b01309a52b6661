//! A claim that a fact-checker has already ruled on needs no debate.

use assize_record::{Band, Exhibit, Rule, Tier, Verdict};

use crate::{Ruling, independent_origins};

/// The chance that a published verdict is right and about this very claim. It is set by judgement.
const ONE_CHECKER: f32 = 0.88;
const TWO_CHECKERS: f32 = 0.95;
/// Fact-checkers draw the line between "half true" and "false" in different places.
const MIXED: f32 = 0.7;

/// Anybody can mark a page up as a fact-check, so an unknown site's is evidence and no more.
fn is_established(tier: Tier) -> bool {
    tier < Tier::UNKNOWN
}

/// Whether fact-checks with these tiers and verdicts settle a claim: one is established, and none disagrees.
pub fn is_settled(checks: impl Iterator<Item = (Tier, Verdict)> + Clone) -> bool {
    let first = checks.clone().find(|(tier, _)| is_established(*tier));
    first.is_some_and(|(_, verdict)| { checks }.all(|(_, other)| other.stance() == verdict.stance()))
}

/// The ruling of the published fact-checks among the exhibits, if they settle the claim.
pub(crate) fn precedent<'a>(exhibits: impl IntoIterator<Item = &'a Exhibit>) -> Option<Ruling> {
    let checks: Vec<&Exhibit> = exhibits.into_iter().filter(|exhibit| exhibit.precedent.is_some()).collect();
    if !is_settled(checks.iter().filter_map(|check| Some((check.source.tier, check.precedent?)))) {
        return None;
    }
    let established: Vec<&Exhibit> = checks.into_iter().filter(|e| is_established(e.source.tier)).collect();
    let verdict = established.first()?.precedent?;
    let confirmed = established.iter().copied().filter(|e| e.source.tier.is_strong() && !e.source.supplied);
    let corroborated = independent_origins(confirmed) >= 2;
    let (score, confidence) = match (verdict, if corroborated { TWO_CHECKERS } else { ONE_CHECKER }) {
        (Verdict::True, confidence) => (90, confidence),
        (Verdict::False, confidence) => (10, confidence),
        _ => (50, MIXED),
    };
    Some(Ruling {
        verdict,
        score: Some(score),
        band: Some(Band::of(score, corroborated)),
        confidence,
        rule: Rule::PublishedFactCheck,
        decisive: established.iter().take(3).map(|exhibit| exhibit.id).collect(),
    })
}
