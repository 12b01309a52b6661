//! Searching the library for a person: one reranked hit for each document.

use std::collections::HashMap;

use assize_infer::Models;
use assize_record::{Document, Error, Language, Result, Source, Warning};
use assize_text::{clip, one_line};
use serde::Serialize;

use super::{Library, Scope, chunks::chunks, post};
use crate::{Query, passages};

/// The reranker reads at least this many documents, however few are wanted.
const POOL: usize = 20;
/// How many passages stand for a document, and how much of them the reranker reads.
const PASSAGES: usize = 3;
const READ_CHARS: usize = 800;
/// What a match's strength counts for, in the reranker's logits.
const STRENGTH: f32 = 20.0;
const QUOTATION_MARKS: [char; 8] = ['"', '\'', '“', '”', '‘', '’', '«', '»'];

/// A document that matches a search.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Hit {
    /// The document's id.
    pub id: String,
    /// Its title, which may be empty.
    pub title: String,
    /// Its passage that matches best.
    pub snippet: String,
    /// Higher is better. It compares only within one search.
    pub score: f32,
}

/// What a person is shown of a document, and what the reranker reads of it.
struct Excerpt {
    snippet: String,
    reading: String,
}

impl Library {
    /// The best `limit` documents for a text, best first. With no match, no reranker is loaded.
    pub async fn hits(&self, models: &Models, text: &str, limit: usize) -> Result<(Vec<Hit>, Vec<Warning>)> {
        if text.trim().is_empty() {
            return Err(Error::validation("the query is empty; give some words to search for"));
        }
        let query = post::query(text);
        let (found, warnings) = self.best(&query, Scope::All, limit.max(POOL)).await?;
        let Some((first, _)) = found.first().filter(|_| limit > 0) else { return Ok((Vec::new(), warnings)) };
        // A few keywords seldom show their language, but the documents that they match do.
        let language = if query.language == Language::EN { first.source.language } else { query.language };

        let excerpts: Vec<_> =
            found.iter().map(|(document, at)| excerpts(document, at.chunk, &query)).collect();
        let readings = excerpts.iter().flatten().map(|excerpt| excerpt.reading.clone()).collect();
        let mut logits = models.rank(models.reranker(language), &query.text, readings).await?.into_iter();
        let (mut read, mut best_copy) = (Vec::new(), HashMap::new());
        for ((Document { source, .. }, matched), excerpts) in found.into_iter().zip(excerpts) {
            let best = excerpts.into_iter().zip(&mut logits).max_by(|a, b| a.1.total_cmp(&b.1));
            let Some((Excerpt { snippet, reading }, logit)) = best else { continue };
            // The style of quotation marks sways the models, and should not tell two copies apart.
            let (wording, score) =
                (reading.replace(QUOTATION_MARKS, ""), logit + STRENGTH * matched.strength);
            best_copy.entry(wording.clone()).and_modify(|best| *best = score.max(*best)).or_insert(score);
            read.push((source, snippet, wording));
        }
        let hit = |(Source { id, title, .. }, snippet, wording)| Hit {
            id,
            title,
            snippet,
            score: best_copy[&wording],
        };
        let mut hits: Vec<_> = read.into_iter().map(hit).collect();
        hits.sort_by(|a, b| b.score.total_cmp(&a.score).then_with(|| a.id.cmp(&b.id)));
        hits.truncate(limit);
        Ok((hits, warnings))
    }
}

/// The best excerpt by words, and one of the chunk that is nearest in meaning if that lies elsewhere.
fn excerpts(document: &Document, chunk: Option<usize>, query: &Query) -> Vec<Excerpt> {
    let by_words = excerpt(document, query);
    let (text, is_review) = (&document.text, document.source.review.is_some());
    let nearest = chunk.and_then(|chunk| Some(&text[chunks(text, is_review).get(chunk)?.clone()]));
    let elsewhere = nearest.filter(|nearest| !one_line(nearest).contains(&by_words.snippet));
    let part = elsewhere.map(|text| Document { source: document.source.clone(), text: text.into() });
    [by_words].into_iter().chain(part.map(|part| excerpt(&part, query))).collect()
}

fn excerpt(document: &Document, query: &Query) -> Excerpt {
    let best = passages(std::slice::from_ref(document), query, PASSAGES);
    let quotes: Vec<_> = best.iter().map(|passage| passage.quote.as_str()).collect();
    let reading = format!("{} {}", clip(&document.source.title, READ_CHARS / 3), quotes.join(" "));
    Excerpt {
        snippet: one_line(quotes.first().unwrap_or(&"")),
        reading: clip(&one_line(&reading), READ_CHARS),
    }
}
