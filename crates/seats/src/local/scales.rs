//! The exhibits that take a side, weighed by tier, origin and the advocates' objections.

use std::collections::BTreeMap;

use assize_court::PublicRecord;
use assize_record::{Exhibit, MoveKind, Stance};

/// What is left of an exhibit for each tier that it lies below the best one on either side.
const PER_TIER: f32 = 0.75;
/// What is left of an exhibit that an advocate showed to be out of date or about something else.
const OBJECTED: f32 = 0.7;

/// Each origin's weightiest exhibit for one stance, the weightiest first. Copies add nothing.
pub(super) fn side(record: &PublicRecord, stance: Stance) -> Vec<(&Exhibit, f32)> {
    let taking_sides = || record.exhibits.iter().filter(|exhibit| exhibit.stance != Stance::Neutral);
    let best_tier = taking_sides().map(|exhibit| u8::from(exhibit.source.tier)).min().unwrap_or(1);
    let mut by_origin: BTreeMap<_, (&Exhibit, f32)> = BTreeMap::new();
    for exhibit in taking_sides().filter(|exhibit| exhibit.stance == stance) {
        let below = i32::from(u8::from(exhibit.source.tier) - best_tier);
        let objected = if objection(record, exhibit).is_some() { OBJECTED } else { 1.0 };
        let weight = exhibit.strength() * PER_TIER.powi(below) * objected;
        let best = by_origin.entry(exhibit.origin).or_insert((exhibit, weight));
        if weight > best.1 {
            *best = (exhibit, weight);
        }
    }
    let mut side: Vec<_> = by_origin.into_values().collect();
    side.sort_by(|a, b| b.1.total_cmp(&a.1));
    side
}

pub(super) fn weightiest(record: &PublicRecord, stance: Stance) -> Option<&Exhibit> {
    side(record, stance).first().map(|(exhibit, _)| *exhibit)
}

/// An advocate's attack that the juror's own reading does not already allow for.
pub(super) fn objection(record: &PublicRecord, exhibit: &Exhibit) -> Option<MoveKind> {
    let moves = record.transcript.iter().flat_map(|argument| &argument.moves);
    let attacks = moves.filter(|step| step.cites.first() == Some(&exhibit.id));
    attacks.map(|step| step.kind).find(|kind| matches!(kind, MoveKind::OffTopic | MoveKind::AttackDate))
}
