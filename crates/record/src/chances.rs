//! How likely each finding is, and the one rule that picks a verdict from that.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Verdict;

/// What a reversed verdict costs, beyond being wrong, where a right one gains 1.
const REVERSAL: f32 = 0.6;
/// A claim is not called true, or false, while that is more likely wrong than right.
const LEAST_CHANCE: f32 = 0.5;

/// The chance of each finding. They add up to 1.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Chances {
    /// That the claim is true.
    #[serde(rename = "true")]
    pub holds: f32,
    /// That it is false.
    #[serde(rename = "false")]
    pub fails: f32,
    /// That it is partly true, or misleads without more context.
    pub mixed: f32,
    /// That the evidence does not settle it.
    pub unverifiable: f32,
}

impl Chances {
    /// From four weights in the order of the fields, scaled to add up to 1 and rounded to three places.
    pub fn from_weights(weights: [f32; 4]) -> Self {
        let total = weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        let [holds, fails, mixed, unverifiable] = weights.map(|weight| (weight / total * 1e3).round() / 1e3);
        Self { holds, fails, mixed, unverifiable }
    }

    /// In the order of the fields.
    pub fn weights(self) -> [f32; 4] {
        [self.holds, self.fails, self.mixed, self.unverifiable]
    }

    /// The chance that a verdict is right.
    pub fn of(self, verdict: Verdict) -> f32 {
        match verdict {
            Verdict::True => self.holds,
            Verdict::False => self.fails,
            Verdict::PartlyTrue | Verdict::MissingContext => self.mixed,
            Verdict::Unverifiable => self.unverifiable,
        }
    }

    /// The likeliest finding. True and false each need an even chance, and are marked down by that of the other.
    pub fn verdict(self) -> Verdict {
        let worth = [
            (Verdict::True, self.holds - REVERSAL * self.fails),
            (Verdict::False, self.fails - REVERSAL * self.holds),
            (Verdict::MissingContext, self.mixed),
            (Verdict::Unverifiable, self.unverifiable),
        ];
        worth
            .into_iter()
            .filter(|(verdict, _)| verdict.stance().is_none() || self.of(*verdict) >= LEAST_CHANCE)
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map_or(Verdict::Unverifiable, |(verdict, _)| verdict)
    }

    /// From 0 (false) to 100 (true).
    pub fn score(self) -> u8 {
        (50.0 + 50.0 * (self.holds - self.fails)).round() as u8
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_side_is_taken_only_when_it_is_more_likely_than_not() {
        let verdict = |weights| Chances::from_weights(weights).verdict();
        assert_eq!(verdict([0.55, 0.05, 0.1, 0.3]), Verdict::True);
        assert_eq!(verdict([0.45, 0.05, 0.2, 0.3]), Verdict::Unverifiable);
        assert_eq!(verdict([0.1, 0.48, 0.3, 0.12]), Verdict::MissingContext);
        assert_eq!(verdict([0.0, 0.5, 0.2, 0.3]), Verdict::False);
    }
}
