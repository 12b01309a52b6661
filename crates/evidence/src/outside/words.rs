//! The words put to a search. Most searches want every one of them on a page.

use assize_text::{keywords, words};

use crate::{Aim, Query};

/// Well under Wikipedia's limit of 300, which is the lowest.
const MAX_CHARS: usize = 200;
/// A longer claim makes a poor search.
const SENTENCE_WORDS: usize = 24;

/// By language, the words of pages that trace a claim to its source, and of pages that dispute it.
const STEERING: [(&str, [&str; 2], [&str; 3]); 6] = [
    ("en", ["original", "source"], ["false", "misleading", "context"]),
    ("it", ["fonte", "originale"], ["falso", "smentita", "contesto"]),
    ("es", ["fuente", "original"], ["falso", "desmentido", "contexto"]),
    ("fr", ["source", "originale"], ["faux", "trompeur", "contexte"]),
    ("de", ["originale", "quelle"], ["falsch", "irreführend", "kontext"]),
    ("pt", ["fonte", "original"], ["falso", "enganoso", "contexto"]),
];

/// The words that steer a search towards its aim, in the claim's language.
pub(crate) fn steering(query: &Query) -> &'static [&'static str] {
    match (query.aim, STEERING.iter().find(|(code, ..)| *code == query.language.code())) {
        (Aim::Corroborate, Some((_, words, _))) => words,
        (Aim::Refute, Some((.., words))) => words,
        _ => &[],
    }
}

/// The most telling keywords.
pub(crate) fn telling(query: &Query, count: usize) -> String {
    joined(query, &keywords_of(query), count)
}

/// The claim as bare words, unless it is too long.
pub(crate) fn sentence(query: &Query) -> Option<String> {
    let bare: Vec<String> = words(&query.text).map(|word| word.lower).collect();
    Some(bare.join(" ")).filter(|text| (1..=SENTENCE_WORDS).contains(&bare.len()) && text.len() <= MAX_CHARS)
}

/// At most three searches, each looser than the last: five keywords, fewer, then a name.
pub(crate) fn loosening(query: &Query) -> Vec<String> {
    let keywords = keywords_of(query);
    let fewer = if keywords.len() >= 5 { 3 } else { 2 };
    let name = if query.entities.is_empty() { &keywords } else { &query.entities };
    attempts([joined(query, &keywords, 5), joined(query, &keywords, fewer), joined(query, name, 1)])
}

/// For a source in another language, where only names and a few keywords are spelt the same.
pub(crate) fn by_names(query: &Query) -> Vec<String> {
    let names = if query.entities.is_empty() { keywords_of(query) } else { query.entities.clone() };
    attempts([joined(query, &names, 2), joined(query, &names, 1)])
}

fn keywords_of(query: &Query) -> Vec<String> {
    if query.keywords.is_empty() { keywords(&query.text, query.language) } else { query.keywords.clone() }
}

/// The first few terms as bare words, since quotes, colons, signs and `OR` are syntax to the search.
fn joined(query: &Query, terms: &[String], count: usize) -> String {
    let mut terms: Vec<_> = terms.iter().take(count).map(|term| term.to_lowercase()).collect();
    // The search favours pages that hold the words as a phrase, so they keep the claim's order.
    let text = query.text.to_lowercase();
    terms.sort_by_cached_key(|term| text.find(term).unwrap_or(usize::MAX));
    let bare: Vec<_> = terms.iter().flat_map(|term| words(term)).map(|word| word.lower).collect();
    bare.join(" ").chars().take(MAX_CHARS).collect()
}

fn attempts(all: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut distinct = Vec::new();
    for words in all {
        if !words.is_empty() && !distinct.contains(&words) {
            distinct.push(words);
        }
    }
    distinct
}
