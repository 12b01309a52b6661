//! Searching the library for a person: one reranked hit for each document.

use assize_infer::Models;
use assize_record::{Document, Error, Language, Result, Warning};
use assize_text::{clip, detect_language, one_line};
use serde::Serialize;

use super::Library;
use crate::{Query, passages};

/// The reranker reads at least this many documents, however few are wanted.
const POOL: usize = 20;
/// How many passages stand for a document, and how much of them the reranker reads.
const PASSAGES: usize = 3;
const READ_CHARS: usize = 800;

/// A document that matches a search.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Hit {
    /// The document's id.
    pub id: String,
    /// Its title, which may be empty.
    pub title: String,
    /// Its passage that matches best.
    pub snippet: String,
    /// The reranker's logit: higher is better, and above 0 is usually on the subject.
    pub score: f32,
}

impl Library {
    /// The best `limit` documents for a text, best first. With no match by words, no model is loaded.
    pub async fn hits(&self, models: &Models, text: &str, limit: usize) -> Result<(Vec<Hit>, Vec<Warning>)> {
        if text.trim().is_empty() {
            return Err(Error::validation("the query is empty; give some words to search for"));
        }
        let query = Query::new(text, detect_language(text).unwrap_or_default());
        let (documents, warnings) = self.best(&query, limit.max(POOL)).await?;
        let Some(first) = documents.first().filter(|_| limit > 0) else { return Ok((Vec::new(), warnings)) };
        // A few keywords seldom show their language, but the documents that they match do.
        let language = if query.language == Language::EN { first.source.language } else { query.language };

        let (snippets, readings): (Vec<_>, Vec<_>) = documents.iter().map(|d| excerpts(d, &query)).unzip();
        let scores = models.rank(models.reranker(language), text, readings).await?;
        let hit = |((Document { source, .. }, snippet), score)| Hit {
            id: source.id,
            title: source.title,
            snippet,
            score,
        };
        let mut hits: Vec<_> = documents.into_iter().zip(snippets).zip(scores).map(hit).collect();
        hits.sort_by(|a, b| b.score.total_cmp(&a.score).then_with(|| a.id.cmp(&b.id)));
        hits.truncate(limit);
        Ok((hits, warnings))
    }
}

/// What a person is shown of a document, and what the reranker reads of it.
fn excerpts(document: &Document, query: &Query) -> (String, String) {
    let best = passages(std::slice::from_ref(document), query, PASSAGES);
    let quotes: Vec<_> = best.iter().map(|passage| passage.quote.as_str()).collect();
    let reading = format!("{} {}", clip(&document.source.title, READ_CHARS / 3), quotes.join(" "));
    (one_line(quotes.first().unwrap_or(&"")), clip(&one_line(&reading), READ_CHARS))
}
