//! Whether a published fact-check is of the claim itself, and which way it then decides it.

mod rating;

use std::collections::BTreeSet;

use assize_court::Find;
use assize_record::{Claim, Document, Language, Passage, Reading, Result, Review, Span, Stance, Verdict};
use assize_text::{figures, is_negation, one_line, stems, without_negation, words};

use self::rating::rated;
use crate::readers::Readers;

/// How many fact-checks, the closest by words, a model compares with the claim.
const COMPARED: usize = 4;
/// The least share of either statement's terms that the other must hold to be compared at all.
const RELATED: f32 = 0.4;
/// The same, where one statement implies the other but not the reverse.
const NEARLY_ALL: f32 = 0.7;
/// The probability from which one statement is taken to imply another.
const IMPLIES: f32 = 0.85;
/// How strongly a matching fact-check takes its side.
const STRENGTH: f32 = 0.95;

/// A statement without its negation, and whether it had one.
struct Affirmed {
    text: String,
    negated: bool,
    language: Language,
}

impl Affirmed {
    fn of(statement: &str, language: Language) -> Self {
        let twin = without_negation(statement, language);
        Self { negated: twin.is_some(), text: twin.unwrap_or_else(|| statement.to_owned()), language }
    }

    fn terms(&self) -> BTreeSet<String> {
        stems(&self.text, self.language).into_iter().collect()
    }

    /// The share of the longer statement's terms that both have.
    fn overlap(&self, other: &Self) -> f32 {
        let (own, theirs) = (self.terms(), other.terms());
        own.intersection(&theirs).count() as f32 / own.len().max(theirs.len()).max(1) as f32
    }

    /// What entailment models are apt to overlook: its figures, and any negation that is left.
    fn particulars(&self) -> (BTreeSet<u64>, usize) {
        let figures = figures(&self.text, self.language).into_iter().map(|figure| figure.value.to_bits());
        (figures.collect(), words(&self.text).filter(|word| is_negation(&word.lower, self.language)).count())
    }
}

/// The share of the longer statement's terms that both have. A statement has all those of its negation.
pub fn shared_terms(one: &str, other: &str, language: Language) -> f32 {
    Affirmed::of(one, language).overlap(&Affirmed::of(other, language))
}

/// The statement that was rated. A headline that is itself the verdict ("No, X is not so") is none.
fn reviewed(review: &Review) -> Option<String> {
    let text = one_line(&review.claim);
    let text = text.trim_matches(['"', '“', '”', '«', '»', ' ']);
    let (first, rest) = text.split_once(' ')?;
    let first = first.to_lowercase();
    let Some(asked) = rest.strip_suffix('?') else {
        return (!["no,", "yes,", "sì,", "false:", "falso:"].contains(&&*first)).then(|| text.to_owned());
    };
    // "Does X cause Y?" is rated as the statement that it asks about.
    ["is", "are", "was", "were", "do", "does", "did"].contains(&&*first).then(|| format!("{asked}."))
}

/// The fact-checks among `documents` that rule on the claim, each quoted by its statement.
pub(crate) async fn precedents(
    readers: &Readers,
    claim: &Claim,
    documents: Vec<&Document>,
) -> Result<Vec<Find>> {
    let ours = Affirmed::of(&claim.text, claim.language);
    let candidate = |document: &'_ Document| {
        let review = document.source.review.as_deref().filter(|_| document.source.is_factual())?;
        let theirs = Affirmed::of(&reviewed(review)?, document.source.language);
        let overlap = ours.overlap(&theirs);
        let comparable = ours.particulars() == theirs.particulars()
            && (overlap >= RELATED || theirs.language != ours.language);
        comparable.then_some((overlap, theirs, rated(&review.rating)?, review.statement(), document.clone()))
    };
    let mut candidates: Vec<_> = documents.into_iter().filter_map(candidate).collect();
    candidates.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.4.source.sha256.cmp(&b.4.source.sha256)));
    candidates.dedup_by(|a, b| a.4.source == b.4.source);

    let mut finds = Vec::new();
    for (overlap, theirs, rating, quote, document) in candidates.into_iter().take(COMPARED) {
        let pairs = vec![(ours.text.clone(), theirs.text.clone()), (theirs.text.clone(), ours.text.clone())];
        let read = readers.entail(readers.lead(ours.language, theirs.language)?, pairs).await?;
        let [ours_implies, theirs_implies] = [0, 1].map(|way| read[way].entails >= IMPLIES);
        let holds = (rating.verdict == Verdict::True) != theirs.negated;
        // What implies a falsehood is false, and what a truth implies is true. Nothing follows the other way.
        let follows = if holds { theirs_implies } else { ours_implies };
        let same = ours_implies && theirs_implies;
        let verdict = match rating.verdict {
            _ if !rating.outright && (!same || ours.negated != theirs.negated) => continue,
            Verdict::True | Verdict::False if !(same || (follows && overlap >= NEARLY_ALL)) => continue,
            Verdict::True | Verdict::False if holds != ours.negated => Verdict::True,
            Verdict::True | Verdict::False => Verdict::False,
            mixed => mixed,
        };
        let strength = |stance| if verdict.stance() == Some(stance) { STRENGTH } else { 0.0 };
        finds.push(Find {
            passage: Passage { span: Span::whole(&quote), quote, document, lead_in: None },
            relevance: 1.0,
            reading: Reading { supports: strength(Stance::Supports), refutes: strength(Stance::Refutes) },
            read_together: false,
            precedent: Some(verdict),
            sum: None,
        });
    }
    Ok(finds)
}

/// Whether a passage is part of a fact-check's statement, which repeats a claim without asserting it.
pub(crate) fn is_statement(passage: &Passage) -> bool {
    let review = passage.document.source.review.as_deref();
    review.is_some_and(|review| passage.span.overlaps(Span::whole(&review.statement())))
}
