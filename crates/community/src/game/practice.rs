//! What fools a person. Leans give the answer away, so this goes by the first guess wherever there is one.

use assize_record::{ClaimReport, Guess, Sureness, Technique, Topic, named_enum};
use serde::Serialize;
use utoipa::ToSchema;

use super::points::{Attempt, Hits, Reckoned, truth_of};

/// A weak spot is judged on this many of its latest cases, so that practice mends it.
const LATEST: usize = 20;
const LEAST_CASES: u32 = 3;
const WEAK_SHARE: f64 = 0.6;
/// High confidence is a weak spot when it does no better than medium stands for.
const SURE_SHARE: f64 = 0.7;

/// A person's results on one topic.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
pub struct TopicResult {
    /// The topic.
    pub topic: Topic,
    /// The results.
    #[serde(flatten)]
    pub hits: Hits,
}

/// A person's results on claims that use one technique.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
pub struct TechniqueResult {
    /// The technique.
    pub technique: Technique,
    /// The results.
    #[serde(flatten)]
    pub hits: Hits,
}

named_enum! {
    /// Where a person goes wrong.
    WeakSpotKind {
        /// They doubt what is true.
        TrueClaims = "true_claims",
        /// They believe what is false.
        FalseClaims = "false_claims",
        /// They are often wrong when they are sure.
        HighConfidence = "high_confidence",
        Technique = "technique",
        Topic = "topic",
    }
}

/// Something to practise.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
pub struct WeakSpot {
    /// Its kind.
    pub kind: WeakSpotKind,
    /// The topic, for that kind.
    #[schema(required)]
    pub topic: Option<Topic>,
    /// The technique, for that kind.
    #[schema(required)]
    pub technique: Option<Technique>,
    /// The latest results there.
    #[serde(flatten)]
    pub hits: Hits,
}

impl WeakSpot {
    /// Whether this claim, in a submission that uses these techniques, is of the sort that fools the person.
    pub fn bears_on(&self, claim: &ClaimReport, techniques: &[Technique]) -> bool {
        let truth = claim.verdict.and_then(truth_of);
        match self.kind {
            WeakSpotKind::TrueClaims => truth == Some(Guess::Real),
            WeakSpotKind::FalseClaims => truth == Some(Guess::Fake),
            WeakSpotKind::HighConfidence => {
                claim.prediction.is_some_and(|call| call.confidence == Sureness::High)
            }
            WeakSpotKind::Technique => self.technique.is_some_and(|it| techniques.contains(&it)),
            WeakSpotKind::Topic => self.topic == Some(claim.topic),
        }
    }
}

/// Whether each wanted attempt was right unaided, the latest first.
fn unaided(history: &[Reckoned], is_wanted: impl Fn(&Attempt) -> bool) -> impl Iterator<Item = bool> {
    let wanted = history.iter().rev().filter(move |it| it.result().is_some() && is_wanted(&it.attempt));
    wanted.map(|Reckoned { attempt, .. }| {
        Some(attempt.first_guess.unwrap_or(attempt.prediction).verdict) == attempt.truth
    })
}

/// The topics that the person has judged.
pub fn by_topic(history: &[Reckoned]) -> Vec<TopicResult> {
    let result =
        |&topic: &Topic| TopicResult { topic, hits: unaided(history, |it| it.topic == topic).collect() };
    Topic::ALL.iter().map(result).filter(|result| result.hits.cases > 0).collect()
}

/// The techniques that the person has met.
pub fn by_technique(history: &[Reckoned]) -> Vec<TechniqueResult> {
    let result = |&technique: &Technique| TechniqueResult {
        technique,
        hits: unaided(history, |it| it.techniques.contains(&technique)).collect(),
    };
    Technique::ALL.iter().map(result).filter(|result| result.hits.cases > 0).collect()
}

/// All the person's weak spots, the surest first.
pub fn weak_spots(history: &[Reckoned]) -> Vec<WeakSpot> {
    let spot = |kind, topic, technique, is_wanted: &dyn Fn(&Attempt) -> bool| WeakSpot {
        kind,
        topic,
        technique,
        hits: unaided(history, is_wanted).take(LATEST).collect(),
    };
    let was_sure = |it: &Attempt| it.first_guess.unwrap_or(it.prediction).confidence == Sureness::High;
    let mut spots = vec![
        spot(WeakSpotKind::TrueClaims, None, None, &|it| it.truth == Some(Guess::Real)),
        spot(WeakSpotKind::FalseClaims, None, None, &|it| it.truth == Some(Guess::Fake)),
        spot(WeakSpotKind::HighConfidence, None, None, &was_sure),
    ];
    // Nearly every short claim names no source, so that tells nothing of what fools a person.
    for technique in Technique::ALL.iter().filter(|technique| **technique != Technique::MissingSource) {
        spots.push(spot(WeakSpotKind::Technique, None, Some(*technique), &|it| {
            it.techniques.contains(technique)
        }));
    }
    for topic in Topic::ALL.iter().filter(|topic| **topic != Topic::General) {
        spots.push(spot(WeakSpotKind::Topic, Some(*topic), None, &|it| it.topic == *topic));
    }
    spots.retain(|WeakSpot { kind, hits, .. }| {
        let enough = if *kind == WeakSpotKind::HighConfidence { SURE_SHARE } else { WEAK_SHARE };
        hits.cases >= LEAST_CASES && hits.share() < enough
    });
    // Laplace's rule, so that 1 right of 10 comes before 0 of 3.
    let estimate = |spot: &WeakSpot| f64::from(spot.hits.right + 1) / f64::from(spot.hits.cases + 2);
    spots.sort_by(|a, b| estimate(a).total_cmp(&estimate(b)));
    spots
}
