//! The gate for relevance. An entailment model calls a passage about something else a contradiction.

use assize_record::{Language, Reading, Result};

use crate::{exposure::only_repeats, readers::Readers, seeming::denies_a_term};

/// The reranker's logit at which a passage's support counts half.
const HALF_SUPPORT: f32 = -4.0;
/// The same for a contradiction, which the models see too readily.
const HALF_REFUTATION: f32 = -1.0;
/// How far behind the best passage's logit a passage's support counts half.
const SUPPORT_BEHIND: f32 = 6.0;
/// The same for a contradiction.
const REFUTATION_BEHIND: f32 = 4.0;
/// The logit that is given as a relevance of 0.73.
const RELEVANCE_SCALE: f32 = 3.0;

fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}

/// How closely a passage is about a claim, alone and beside the best passage found.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Closeness {
    logit: f32,
    best: f32,
}

impl Closeness {
    /// From two relevances, as exhibits keep them.
    pub fn of(relevance: f32, best: f32) -> Self {
        let logit = |share: f32| RELEVANCE_SCALE * (share / (1.0 - share)).clamp(1e-3, 1e3).ln();
        Self { logit: logit(relevance), best: logit(best) }
    }

    /// As if nothing closer had been found.
    pub fn leading(self) -> Self {
        Self { best: self.logit, ..self }
    }

    /// From 0 to 1, to the three places that exhibits keep. From a half, the passage is on the claim's subject.
    pub fn relevance(self) -> f32 {
        (sigmoid(self.logit / RELEVANCE_SCALE) * 1e3).round() / 1e3
    }

    /// The most that the passage could weigh, for the claim and against it.
    pub fn weights(self) -> Reading {
        let gate = |half: f32, behind: f32| {
            sigmoid((self.logit - half) / 1.5) * sigmoid(behind - (self.best - self.logit))
        };
        Reading {
            supports: gate(HALF_SUPPORT, SUPPORT_BEHIND),
            refutes: gate(HALF_REFUTATION, REFUTATION_BEHIND),
        }
    }

    /// How much the passage could weigh, whatever else was found. A rebuttal seldom repeats the rumour's words.
    pub fn on_its_own(self) -> f32 {
        sigmoid((self.logit - HALF_SUPPORT) / 1.5)
    }

    /// Whether any reading of the passage could take a side.
    pub fn is_worth_reading(self) -> bool {
        self.weights().supports >= Reading::TAKES_A_SIDE
    }
}

impl Readers {
    /// How closely each text is about the query.
    pub async fn closeness(
        &self,
        query: &str,
        language: Language,
        texts: Vec<(String, Language)>,
    ) -> Result<Vec<Closeness>> {
        // One model must rank them all, since the logits of two do not compare.
        let foreign: Vec<Language> =
            texts.iter().map(|(_, written_in)| *written_in).filter(|other| *other != Language::EN).collect();
        let mostly_foreign = language == Language::EN && foreign.len() * 3 > texts.len();
        let model = self.reranker(if mostly_foreign { foreign[0] } else { language });
        let texts: Vec<String> = texts.into_iter().map(|(text, _)| text).collect();
        let logits = self.rank(model, query, texts.clone()).await?;

        // A passage that only seems to state the claim would leave its rebuttal far behind.
        let floor = logits.iter().copied().fold(f32::MIN, f32::max) - REFUTATION_BEHIND;
        let plain = logits.iter().zip(&texts).filter(|(logit, text)| {
            **logit > floor && !only_repeats(text, query) && !denies_a_term(text, query, language)
        });
        let best = plain.map(|(logit, _)| *logit).fold(floor, f32::max);
        Ok(logits.iter().map(|&logit| Closeness { logit, best }).collect())
    }
}
