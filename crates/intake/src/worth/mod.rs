//! How much an English claim deserves checking, by a fitted model. Other languages keep the rules' score.
//!
//! Every reading is already scored by its words. A caller that has [`EMBEDDER`] does better: it embeds
//! [`wanted`] and hands the vectors to [`weigh`]. After [`read_in`](crate::read_in) comes [`sift`], with or
//! without vectors; readings that keep every claim or line are not sifted.

mod features;
mod model;

use std::collections::HashSet;

use assize_record::{Claim, Language, Matter, Nature, Submission};
use assize_text::{one_line, words};

use crate::{reading::claim_id, score::rescore};

/// The only embedder whose vectors [`weigh`] understands.
pub const EMBEDDER: &str = "sentence-transformers/all-MiniLM-L6-v2";
/// From this score up, a claim is worth checking.
pub const WORTH_CHECKING: f32 = 0.5;

/// Below this score by its words, a claim hardly ever passes with its vector.
const HOPELESS: f32 = 0.15;
/// A text with no more statements was written to be checked, and keeps them all.
const SHORT_TEXT: usize = 10;
/// So does a list of short claims, up to this many bytes.
const SHORT_LIST: usize = 600;
/// People who take turns also greet and agree, so their text is long sooner.
const SHORT_CONVERSATION: usize = 3;

/// The texts to embed: one for each English claim, in order.
pub fn wanted(submission: &Submission) -> Vec<String> {
    let Matter::Claims(claims) = &submission.matter else { return Vec::new() };
    let characters: Vec<char> = submission.text.chars().collect();
    let text = |claim: &Claim| {
        // "Jane Doe hopes so" is no more worth checking than the "I hope so" that she said.
        let names_speaker = claim.utterance.speaker.as_ref().is_some_and(|name| claim.text.contains(name));
        let said = characters.get(claim.span.start..claim.span.end).filter(|_| names_speaker);
        let is_first_person = |said: &String| {
            words(said).any(|word| matches!(word.lower.split('\'').next(), Some("i" | "my" | "me")))
        };
        said.map(String::from_iter)
            .filter(is_first_person)
            .map_or_else(|| claim.text.clone(), |said| one_line(&said))
    };
    claims.iter().filter(|claim| claim.language == Language::EN).map(text).collect()
}

/// Scores the English claims, and sets their priority to match.
///
/// `vectors` are [`EMBEDDER`]'s for [`wanted`]. Without them, or if they do not fit, the words alone decide.
pub fn weigh(submission: &mut Submission, vectors: Option<&[Vec<f32>]>) {
    let texts = wanted(submission);
    let vectors = vectors.filter(|vectors| vectors.len() == texts.len());
    let Matter::Claims(claims) = &mut submission.matter else { return };
    let english = claims.iter_mut().filter(|claim| claim.language == Language::EN);
    for (at, (claim, text)) in english.zip(&texts).enumerate() {
        let vector = vectors.map(|vectors| vectors[at].as_slice());
        let score = model::MODEL.score(features::features(text, claim), vector);
        // The rules also call an opinion whatever asserts nothing: a greeting, a question or a link.
        rescore(
            claim,
            if claim.nature == Nature::Opinion { score.min(WORTH_CHECKING - 0.01) } else { score },
        );
    }
}

/// Keeps only the claims worth checking of an article or a transcript, or else its best one, and numbers them
/// again. A short text keeps all.
pub fn sift(submission: &mut Submission) {
    keep_from(submission, WORTH_CHECKING, 1);
}

/// Drops the claims of a long text that no vector would save, but leaves it long enough for [`sift`].
pub(crate) fn shortlist(submission: &mut Submission) {
    keep_from(submission, HOPELESS, SHORT_TEXT + 1);
}

fn keep_from(submission: &mut Submission, least_score: f32, fewest: usize) {
    let Matter::Claims(claims) = &mut submission.matter else { return };
    let speakers: HashSet<_> = claims.iter().filter_map(|claim| claim.utterance.speaker.as_ref()).collect();
    let is_conversation = speakers.len() > 1 || claims.iter().any(|claim| claim.utterance.time.is_some());
    let is_long = claims.len() > SHORT_TEXT && submission.text.len() > SHORT_LIST;
    if !(is_long || is_conversation && claims.len() > SHORT_CONVERSATION) {
        return;
    }
    claims.sort_by(|a, b| b.checkworthiness.total_cmp(&a.checkworthiness));
    claims.truncate(claims.partition_point(|claim| claim.checkworthiness >= least_score).max(fewest));
    claims.sort_by_key(|claim| claim.id);
    for (index, claim) in claims.iter_mut().enumerate() {
        claim.id = claim_id(index);
    }
}
