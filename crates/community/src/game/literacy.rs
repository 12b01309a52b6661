//! How well a person tells true from false unaided: first guesses on curated cases, and nothing else.

use assize_record::{Guess, Prediction, Sureness};
use serde::Serialize;
use utoipa::ToSchema;

use super::points::{AttemptOrigin, Hits, Reckoned, day_of};

/// How many true claims, and how many false ones, a score takes.
const LEAST_OF_EACH: u32 = 2;

/// How often a person was right at one level of confidence.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, ToSchema)]
pub struct Calibration {
    /// The level.
    pub confidence: Sureness,
    /// The chance of being right that it stands for.
    pub expected: f64,
    /// What came of it.
    #[serde(flatten)]
    pub hits: Hits,
}

/// The media-literacy score and its parts.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct Literacy {
    /// Accuracy on true claims plus accuracy on false ones, less 100. From 0 (no skill) to 100.
    /// There is none before two claims of each kind.
    #[schema(required)]
    pub score: Option<u8>,
    /// The first guesses on true claims.
    pub on_true: Hits,
    /// The first guesses on false claims.
    pub on_false: Hits,
    /// One for each level of confidence.
    pub calibration: Vec<Calibration>,
    /// The accuracy that their confidence stood for, less the one that they had. From -1 to 1.
    #[schema(required)]
    pub overconfidence: Option<f64>,
}

/// The score of one month, in UTC.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct MonthlyLiteracy {
    /// Such as `2026-12`.
    pub month: String,
    /// That month's first guesses alone.
    #[serde(flatten)]
    pub literacy: Literacy,
}

fn chance(confidence: Sureness) -> f64 {
    match confidence {
        Sureness::Low => 0.55,
        Sureness::Medium => 0.7,
        Sureness::High => 0.9,
    }
}

/// A first guess that is measured, with the truth.
fn measured(it: &Reckoned) -> Option<(Prediction, Guess)> {
    let counts = it.attempt.origin == AttemptOrigin::Set && it.result().is_some();
    it.attempt.first_guess.zip(it.attempt.truth).filter(|_| counts)
}

/// The score over all of this history.
pub fn literacy(history: &[Reckoned]) -> Literacy {
    let guesses = || history.iter().filter_map(measured);
    let is_right = |(guess, truth): (Prediction, Guess)| guess.verdict == truth;
    let [on_true, on_false] = [Guess::Real, Guess::Fake]
        .map(|kind| guesses().filter(|(_, truth)| *truth == kind).map(is_right).collect::<Hits>());
    let at_level = |&confidence: &Sureness| Calibration {
        confidence,
        expected: chance(confidence),
        hits: guesses().filter(|(guess, _)| guess.confidence == confidence).map(is_right).collect(),
    };
    // Youden's J, which is 0 for any way of answering that ignores the claim, on any mix of claims.
    let discernment = (on_true.share() + on_false.share() - 1.0).max(0.0);
    let has_enough = on_true.cases.min(on_false.cases) >= LEAST_OF_EACH;
    let expected: f64 = guesses().map(|(guess, _)| chance(guess.confidence)).sum();
    let excess =
        (expected - f64::from(on_true.right + on_false.right)) / f64::from(on_true.cases + on_false.cases);
    Literacy {
        score: has_enough.then(|| (discernment * 100.0).round() as u8),
        overconfidence: has_enough.then(|| (excess * 100.0).round() / 100.0),
        calibration: Sureness::ALL.iter().map(at_level).collect(),
        on_true,
        on_false,
    }
}

/// Each month that has a measured first guess, the oldest first.
pub fn literacy_by_month(history: &[Reckoned]) -> Vec<MonthlyLiteracy> {
    let month_of = |it: &Reckoned| day_of(it.attempt.at).first_of_month();
    history
        .chunk_by(|a, b| month_of(a) == month_of(b))
        .filter(|month| month.iter().any(|it| measured(it).is_some()))
        .map(|month| MonthlyLiteracy {
            month: month_of(&month[0]).strftime("%Y-%m").to_string(),
            literacy: literacy(month),
        })
        .collect()
}
