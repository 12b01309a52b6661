//! The local readers of one case: how relevant a passage is, and how it bears on a claim.
//!
//! An entailment model calls a passage about something else a contradiction, so every reading is
//! weighed by the reranker's relevance. Each pair is read once by each model and then remembered.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use assize_evidence::in_context;
use assize_infer::{Entailment, Models};
use assize_record::{Claim, Document, Error, ErrorCode, Exhibit, Language, Passage, Reading, Result};
use assize_text::{one_line, without_negation};
use tokio::sync::Mutex;

use crate::{
    local::differing_figures,
    seeming::{asserted, denies_a_term},
    sitting::lock,
};

/// The reranker's logit at which a passage's support counts half.
const HALF_SUPPORT: f32 = -4.0;
/// The same for a contradiction, which the models see too readily.
const HALF_REFUTATION: f32 = 0.5;
/// How far behind the best passage's logit a passage's support counts half.
const SUPPORT_BEHIND: f32 = 6.0;
/// The same for a contradiction.
const REFUTATION_BEHIND: f32 = 4.0;
/// The models hesitate over support that is reworded. Where they see no contradiction, its probability is
/// raised to this power.
const HESITATION: f32 = 0.5;
/// The logit that is given as a relevance of 0.73.
const RELEVANCE_SCALE: f32 = 3.0;
/// What is left of a passage's support when its figure is not the claim's, or it denies one of the claim's terms.
const SEEMING_SUPPORT: f32 = 0.3;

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

    /// From 0 to 1. From a half, the passage is on the claim's subject.
    pub fn relevance(self) -> f32 {
        sigmoid(self.logit / RELEVANCE_SCALE)
    }

    /// The most that the passage could weigh, for the claim and against it.
    fn weights(self) -> Reading {
        let gate = |half: f32, behind: f32| {
            sigmoid((self.logit - half) / 1.5) * sigmoid(behind - (self.best - self.logit))
        };
        Reading {
            supports: gate(HALF_SUPPORT, SUPPORT_BEHIND),
            refutes: gate(HALF_REFUTATION, REFUTATION_BEHIND),
        }
    }

    /// Whether any reading of the passage could take a side.
    pub fn is_worth_reading(self) -> bool {
        self.weights().supports >= Reading::TAKES_A_SIDE
    }
}

/// Words to be read against a claim.
#[derive(Debug, Clone)]
pub(crate) struct Premise {
    pub text: String,
    pub language: Language,
    pub closeness: Closeness,
}

/// A claim without its negation. Both are searched and ranked by these words, and so get the same evidence.
pub(crate) fn affirmed(claim: &Claim) -> String {
    without_negation(&claim.text, claim.language).unwrap_or_else(|| claim.text.clone())
}

/// An exhibit as the passage that it was. The rest of its source is not needed to read it.
pub(crate) fn passage_of(exhibit: &Exhibit) -> Passage {
    let document = Document { source: exhibit.source.clone(), text: "".into() };
    Passage { document, span: exhibit.span, quote: exhibit.quote.clone(), lead_in: exhibit.lead_in.clone() }
}

/// An exhibit as a model reads it.
pub(crate) fn context(exhibit: &Exhibit) -> String {
    in_context(&passage_of(exhibit))
}

/// Passages of one source as one text, in the source's order.
pub(crate) fn together<'a>(passages: impl IntoIterator<Item = &'a Passage>) -> String {
    let ordered: BTreeMap<_, _> = passages.into_iter().map(|passage| (passage.span, passage)).collect();
    let parts = ordered
        .into_values()
        .enumerate()
        .map(|(place, passage)| if place == 0 { in_context(passage) } else { one_line(&passage.quote) });
    parts.collect::<Vec<_>>().join(" ")
}

/// By model and the two texts. The lock is held while a model runs, so that seats which ask at once share the work.
type Memory<T> = Mutex<HashMap<(String, (String, String)), T>>;

async fn remembered<T: Copy, F>(
    memory: &Memory<T>,
    model: &str,
    pairs: Vec<(String, String)>,
    run: impl FnOnce(Vec<(String, String)>) -> F,
) -> Result<Vec<T>>
where
    F: Future<Output = Result<Vec<T>>>,
{
    let key = |pair: &(String, String)| (model.to_owned(), pair.clone());
    let mut memory = memory.lock().await;
    let new: BTreeSet<_> = pairs.iter().filter(|pair| !memory.contains_key(&key(pair))).cloned().collect();
    if !new.is_empty() {
        let results = run(new.iter().cloned().collect()).await?;
        memory.extend(new.iter().map(key).zip(results));
    }
    Ok(pairs.iter().map(|pair| memory[&key(pair)]).collect())
}

pub(crate) struct Readers {
    models: Models,
    logits: Memory<f32>,
    entailments: Memory<Entailment>,
    used: std::sync::Mutex<BTreeSet<String>>,
}

impl Readers {
    pub fn new(models: Models) -> Self {
        Self {
            models,
            logits: Mutex::default(),
            entailments: Mutex::default(),
            used: std::sync::Mutex::default(),
        }
    }

    pub fn used(&self) -> Vec<String> {
        lock(&self.used).iter().cloned().collect()
    }

    pub fn reranker(&self, language: Language) -> &str {
        self.models.reranker(language)
    }

    pub fn reads(&self, model: &str, language: Language) -> bool {
        self.models.readers(language).contains(&model)
    }

    /// The best reader of both languages, or else of the first.
    pub fn lead(&self, language: Language, other: Language) -> Result<&str> {
        let readers = self.models.readers(language);
        let lead = readers.iter().find(|reader| self.reads(reader, other)).or(readers.first());
        lead.copied().ok_or_else(|| {
            Error::new(
                ErrorCode::Language,
                format!("no local model reads the language `{language}`; use --lang en"),
            )
        })
    }

    pub async fn entail(&self, model: &str, pairs: Vec<(String, String)>) -> Result<Vec<Entailment>> {
        remembered(&self.entailments, model, pairs, |new| {
            lock(&self.used).insert(model.to_owned());
            self.models.entail(model, new)
        })
        .await
    }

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
        let model = self.reranker(if language == Language::EN && foreign.len() * 3 > texts.len() {
            foreign[0]
        } else {
            language
        });
        let repeats: Vec<bool> = texts
            .iter()
            .map(|(text, _)| asserted(text, query).is_some() || denies_a_term(text, query, language))
            .collect();
        let pairs = texts.into_iter().map(|(text, _)| (query.to_owned(), text)).collect();
        let logits = remembered(&self.logits, model, pairs, |new| {
            lock(&self.used).insert(model.to_owned());
            self.models.rank(model, query, new.into_iter().map(|(_, text)| text).collect())
        })
        .await?;
        // A passage that only seems to state the claim would leave its rebuttal far behind.
        let plain = logits.iter().zip(repeats).filter(|(_, repeats)| !repeats);
        let highest = logits.iter().copied().fold(f32::MIN, f32::max);
        let best = plain.map(|(logit, _)| *logit).fold(highest - REFUTATION_BEHIND, f32::max);
        Ok(logits.into_iter().map(|logit| Closeness { logit, best }).collect())
    }

    /// The cosine of a text's embedding with each of the others'.
    pub async fn cosines(&self, text: &str, mut others: Vec<String>) -> Result<Vec<f32>> {
        lock(&self.used).insert(self.models.embedder().to_owned());
        others.push(text.to_owned());
        let mut vectors = self.models.embed(self.models.embedder(), others).await?;
        let own = vectors.pop().unwrap_or_default();
        Ok(vectors.iter().map(|other| own.iter().zip(other).map(|(a, b)| a * b).sum()).collect())
    }

    /// How each premise bears on the claim, as one model reads it.
    ///
    /// A negated claim is read as the mirror of its affirmed form: whatever supports one refutes the
    /// other at least as strongly, so the two cannot both come out true.
    pub async fn read(&self, model: &str, claim: &Claim, premises: &[Premise]) -> Result<Vec<Reading>> {
        let affirmed = affirmed(claim);
        let assertions: Vec<String> = premises
            .iter()
            .map(|p| asserted(&p.text, &claim.text).unwrap_or_else(|| p.text.clone()))
            .collect();
        let against =
            |hypothesis: &str| premises.iter().map(|p| (p.text.clone(), hypothesis.to_owned())).collect();
        let whole = self.entail(model, against(&affirmed)).await?;
        let as_worded = self.entail(model, against(&claim.text)).await?;

        let mut readings = Vec::new();
        for (((premise, assertion), whole), as_worded) in
            premises.iter().zip(assertions).zip(whole).zip(as_worded)
        {
            // Only what a passage asserts can support a claim, though "it is a myth that" can refute one.
            let pair = (!assertion.is_empty()).then(|| (assertion, affirmed.clone()));
            let plain = self.entail(model, pair.into_iter().collect()).await?.pop();
            let entails = plain.map_or(0.0, |read| {
                read.entails.max(read.entails.powf(HESITATION) * (1.0 - read.contradicts))
            });
            let contradicts = plain.map_or(0.0, |read| read.contradicts).max(whole.contradicts);

            let weights = premise.closeness.weights();
            let differs =
                differing_figures(&affirmed, claim.language, &premise.text, premise.language).is_some();
            let supports = entails
                * weights.supports
                * if differs || denies_a_term(&premise.text, &affirmed, claim.language) {
                    SEEMING_SUPPORT
                } else {
                    1.0
                };
            readings.push(match affirmed == claim.text {
                true => Reading { supports, refutes: contradicts * weights.refutes },
                false => Reading {
                    supports: contradicts.min(as_worded.entails) * weights.refutes,
                    refutes: supports,
                },
            });
        }
        Ok(readings)
    }

    /// As [`read`](Self::read), each premise by the best reader of its language.
    pub async fn read_by_lead(&self, claim: &Claim, premises: &[Premise]) -> Result<Vec<Reading>> {
        let mut readings = vec![Reading::default(); premises.len()];
        for language in premises.iter().map(|premise| premise.language).collect::<BTreeSet<_>>() {
            let (places, alike): (Vec<usize>, Vec<Premise>) =
                premises.iter().cloned().enumerate().filter(|(_, p)| p.language == language).unzip();
            for (place, reading) in
                places.into_iter().zip(self.read(self.lead(claim.language, language)?, claim, &alike).await?)
            {
                readings[place] = reading;
            }
        }
        Ok(readings)
    }
}
