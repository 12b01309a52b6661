//! The words put to Wikipedia's search, which wants every one of them on a page.

use assize_text::{keywords, words};

use crate::Query;

/// Well under the API's limit of 300.
const MAX_CHARS: usize = 200;

/// At most three searches, each looser than the last: five keywords, fewer, then a name.
pub(super) fn loosening(query: &Query) -> Vec<String> {
    let keywords = keywords_of(query);
    let fewer = if keywords.len() >= 5 { 3 } else { 2 };
    let name = if query.entities.is_empty() { &keywords } else { &query.entities };
    attempts([joined(query, &keywords, 5), joined(query, &keywords, fewer), joined(query, name, 1)])
}

/// For an edition in another language, where only names and a few keywords are spelt the same.
pub(super) fn by_names(query: &Query) -> Vec<String> {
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
