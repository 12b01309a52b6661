//! How a text bears on a claim: a model's entailment, corrected for who is speaking, figures and negation.

use std::collections::BTreeMap;

use assize_evidence::in_context;
use assize_infer::Entailment;
use assize_record::{Claim, Document, Exhibit, Language, Passage, Reading, Result, Sum};
use assize_sums::{Check, check};
use assize_text::{one_line, without_negation};

use crate::{
    closeness::Closeness,
    exposure::{debunks, exposes},
    readers::Readers,
    seeming::{asserted, denies_a_term, names_others, under_rulings},
};

/// The models hesitate over what is reworded. Where they see nothing on the other side, a probability is raised
/// to this power.
const HESITATION: f32 = 0.5;
/// What is left of a reading that code finds to be only seeming: support from a passage that has another figure or
/// denies one of the claim's terms, and a contradiction from one about somebody else.
const SEEMING: f32 = 0.3;
/// How strongly "that is false" refutes a claim on its subject, when no model can tell what "that" is.
const EXPOSED: f32 = 0.5;
/// From this probability a passage entails the claim as restated, so that its figure is about the same thing.
const SAME_THING: f32 = 0.6;

/// Words to be read against a claim.
#[derive(Debug, Clone)]
pub(crate) struct Premise {
    pub text: String,
    pub language: Language,
}

impl Premise {
    /// Passages as one text: source by source as they come, and each source's in its own order.
    pub fn of<'a>(passages: impl IntoIterator<Item = &'a Passage>) -> Self {
        let mut sources: Vec<BTreeMap<_, &Passage>> = Vec::new();
        for passage in passages {
            let same = |own: &&mut BTreeMap<_, &Passage>| {
                own.values().any(|it| it.document.source == passage.document.source)
            };
            match sources.iter_mut().find(same) {
                Some(own) => drop(own.insert(passage.span, passage)),
                None => sources.push([(passage.span, passage)].into()),
            }
        }
        let parts = sources.iter().flat_map(|own| {
            let title = own.values().take(1).map(|passage| &*passage.document.source.title);
            let context: Vec<&str> = title.chain(own.values().map(|passage| &*passage.quote)).collect();
            own.values().enumerate().map(move |(place, passage)| {
                under_rulings(
                    if place == 0 { in_context(passage) } else { one_line(&passage.quote) },
                    &context,
                )
            })
        });
        let mut languages =
            sources.iter().flat_map(BTreeMap::values).map(|passage| passage.document.source.language);
        // Every reader knows English, so any other language decides who can read it.
        let language = languages.find(|language| *language != Language::EN).unwrap_or(Language::EN);
        Self { text: parts.collect::<Vec<_>>().join(" "), language }
    }
}

/// What one model makes of a premise.
#[derive(Debug, Clone, Default)]
pub(crate) struct Read {
    /// The probabilities that the premise states the claim, and that it denies it.
    pub plain: Reading,
    /// The checker's sum, where the premise has a figure for the same thing.
    pub sum: Option<Sum>,
    /// Whether the claim was read as the mirror of its affirmed form.
    mirrored: bool,
    /// Whether the premise calls something untrue, and does not state the claim.
    exposes: bool,
}

impl Read {
    /// The mean of several models' readings of one premise.
    pub fn mean(reads: &[Self]) -> Self {
        let mean = |of: fn(&Self) -> f32| reads.iter().map(of).sum::<f32>() / reads.len().max(1) as f32;
        Self {
            plain: Reading {
                supports: mean(|read| read.plain.supports),
                refutes: mean(|read| read.plain.refutes),
            },
            ..reads.first().cloned().unwrap_or_default()
        }
    }

    /// The reading of a passage that is this close to the claim.
    pub fn weighed(&self, closeness: Closeness) -> Reading {
        let (Reading { supports, refutes }, gate) = (self.plain, closeness.weights());
        let bolder = |own: f32, other: f32| own.max(own.powf(HESITATION) * (1.0 - other));
        let (states, denies) = if self.mirrored { (refutes, supports) } else { (supports, refutes) };
        let exposed = if self.exposes { denies.max(EXPOSED) * closeness.on_its_own() } else { 0.0 };
        let (states, denies) = (bolder(states, denies) * gate.supports, exposed.max(denies * gate.refutes));
        if self.mirrored {
            Reading { supports: denies, refutes: states }
        } else {
            Reading { supports: states, refutes: denies }
        }
    }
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

impl Readers {
    async fn entail_one(&self, model: &str, premise: &str, hypothesis: &str) -> Result<Entailment> {
        let nothing = Entailment { entails: 0.0, neutral: 1.0, contradicts: 0.0 };
        let pair = (!premise.is_empty()).then(|| (premise.to_owned(), hypothesis.to_owned()));
        Ok(self.entail(model, pair.into_iter().collect()).await?.pop().unwrap_or(nothing))
    }

    /// How a premise bears on the claim, as one model reads it.
    ///
    /// A negated claim is read as the mirror of its affirmed form: whatever supports one refutes the
    /// other at least as strongly, so the two cannot both come out true.
    pub async fn read(&self, model: &str, claim: &Claim, premise: &Premise) -> Result<Read> {
        let affirmed = affirmed(claim);
        let (plain, sum) = self.read_affirmed(model, (&affirmed, claim.language), premise).await?;
        let exposes = exposes(&premise.text, &affirmed) && plain.supports < 0.1;
        if affirmed == claim.text {
            return Ok(Read { plain, sum, mirrored: false, exposes });
        }
        let as_worded = match sum {
            Some(_) => 1.0,
            None if plain.refutes < 0.05 => plain.refutes,
            None => self.entail_one(model, &premise.text, &claim.text).await?.entails,
        };
        Ok(Read {
            plain: Reading { supports: plain.refutes.min(as_worded), refutes: plain.supports },
            sum,
            mirrored: true,
            exposes,
        })
    }

    async fn read_affirmed(
        &self,
        model: &str,
        (claim, language): (&str, Language),
        premise: &Premise,
    ) -> Result<(Reading, Option<Sum>)> {
        // Only what a passage asserts can support a claim, though "it is a myth that" can refute one.
        let assertion = asserted(&premise.text, claim).unwrap_or_else(|| premise.text.clone());
        let whole = self.entail_one(model, &premise.text, claim).await?;
        let plain = self.entail_one(model, &assertion, claim).await?;
        // A passage that states the claim only where it calls something false is calling the claim false.
        let exposed = if debunks(&premise.text, claim) { whole.entails - plain.entails } else { 0.0 };
        let mut reading = Reading {
            supports: plain.entails,
            refutes: plain.contradicts.max(whole.contradicts).max(exposed),
        };
        if denies_a_term(&premise.text, claim, language) {
            reading.supports *= SEEMING;
        }

        if premise.language == language && names_others(&premise.text, claim) && exposed <= 0.0 {
            reading.refutes *= SEEMING;
        }

        let (sum, restated) = match check((claim, language), (&assertion, premise.language)) {
            Check::Done { sum, restated } => (sum, restated),
            Check::Open { restated: Some(restated) } if restated != claim => {
                reading.refutes *= 1.0 - self.entail_one(model, &assertion, &restated).await?.entails;
                return Ok((reading, None));
            }
            _ => return Ok((reading, None)),
        };
        let same_thing = match restated == claim {
            true => reading.supports,
            false => self.entail_one(model, &assertion, &restated).await?.entails,
        };
        if !sum.agrees {
            reading.supports *= SEEMING;
        }
        if same_thing < SAME_THING {
            return Ok((reading, None));
        }
        reading = match sum.agrees {
            true if restated == claim => reading,
            true => Reading { supports: same_thing, refutes: reading.refutes.min(1.0 - same_thing) },
            false => Reading {
                supports: reading.supports.min(1.0 - same_thing),
                refutes: reading.refutes.max(same_thing),
            },
        };
        Ok((reading, Some(sum)))
    }

    /// As [`read`](Self::read), by the first `models` readers of the premise's language together.
    pub async fn read_by(&self, models: usize, claim: &Claim, premise: &Premise) -> Result<Read> {
        let mut reads = vec![self.read(self.lead(claim.language, premise.language)?, claim, premise).await?];
        for model in self.of_both(claim.language, premise.language).take(models).skip(1) {
            reads.push(self.read(model, claim, premise).await?);
        }
        Ok(Read::mean(&reads))
    }
}
