//! What can fairly be said against an exhibit. Each flaw is a fact of the record, found by code.

use assize_record::{Claim, Exhibit, MoveKind, Stance, Tier};
use assize_sums::{Check, check};
use assize_text::stems;

use crate::reading::context;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Flaw<'a> {
    /// The claim's figure, and the exhibit's.
    FigureDiffers(String, String),
    /// A name in the claim that the exhibit lacks.
    OffTopic(&'a str),
    /// A later exhibit that says otherwise.
    Outdated(&'a Exhibit),
    /// An earlier exhibit from which its source is not independent.
    Copy(&'a Exhibit),
    LowTier,
}

impl Flaw<'_> {
    pub fn kind(&self) -> MoveKind {
        match self {
            Self::FigureDiffers(..) => MoveKind::FigureDiffers,
            Self::OffTopic(_) => MoveKind::OffTopic,
            Self::Outdated(_) => MoveKind::AttackDate,
            Self::Copy(_) => MoveKind::AttackIndependence,
            Self::LowTier => MoveKind::AttackTier,
        }
    }
}

/// An exhibit's flaws, the gravest first, as one who sees `all` can show them.
pub(super) fn flaws<'a>(claim: &'a Claim, exhibit: &Exhibit, all: &[&'a Exhibit]) -> Vec<Flaw<'a>> {
    let text = format!("{} {}", exhibit.source.title, context(exhibit));
    let said = stems(&text, claim.language);
    let lacks = |name: &&String| {
        let parts = stems(name, claim.language);
        !parts.is_empty() && !parts.iter().any(|part| said.contains(part))
    };
    // Names are spelt differently in other languages.
    let missing = claim.entities.iter().filter(|_| exhibit.source.language == claim.language).find(lacks);
    let opposed = |other: &Exhibit| other.stance != Stance::Neutral && other.stance != exhibit.stance;
    let later = |other: &Exhibit| {
        other.source.date.zip(exhibit.source.date).is_some_and(|(new, old)| new.year() > old.year())
    };
    let copied = |other: &Exhibit| {
        other.id < exhibit.id && other.origin == exhibit.origin && other.stance == exhibit.stance
    };
    [
        differing_figures(claim, exhibit).filter(|_| exhibit.stance == Stance::Supports),
        missing.map(|name| Flaw::OffTopic(name)),
        all.iter().find(|other| opposed(other) && later(other)).map(|other| Flaw::Outdated(other)),
        (exhibit.source.tier >= Tier::PRESS).then_some(Flaw::LowTier),
        all.iter().find(|other| copied(other)).map(|other| Flaw::Copy(other)),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// The claim's figure, and the exhibit's of the same kind that does not fit it.
pub(super) fn differing_figures(claim: &Claim, exhibit: &Exhibit) -> Option<Flaw<'static>> {
    let Check::Done { sum, .. } =
        check((&claim.text, claim.language), (&exhibit.quote, exhibit.source.language))
    else {
        return None;
    };
    (!sum.agrees).then_some(Flaw::FigureDiffers(sum.claimed, sum.found))
}
