//! One ranking from the ranking by words and the ranking by meaning.

use std::collections::HashMap;

use super::dense::Near;

/// What the best match by words counts for, beside a cosine.
const WORDS: f32 = 0.4;
/// Every query has nearest documents. One that shares no word with it must be at least this near.
const RELATED: f32 = 0.4;

/// A document that a search found.
pub(super) struct Match {
    pub id: String,
    /// Higher is better. It compares only within one search.
    pub strength: f32,
    /// Its chunk that is nearest in meaning, if it has vectors.
    pub chunk: Option<usize>,
}

/// The best first, from two rankings that each come best first.
pub(super) fn fuse(by_words: Vec<(String, u32)>, by_meaning: Vec<Near>) -> Vec<Match> {
    let best = by_words.first().map_or(1, |(_, score)| *score).max(1) as f32;
    let cosines: Vec<f32> = by_meaning.iter().map(|near| near.cosine).collect();
    let mut near: HashMap<_, _> = by_meaning.into_iter().map(|it| (it.id, (it.cosine, it.chunk))).collect();
    let mut matches = Vec::new();
    for (rank, (id, score)) in by_words.into_iter().enumerate() {
        // A document that the embedder cannot read is taken to rank by meaning as it does by words.
        let assumed = cosines.get(rank).map_or(RELATED, |cosine| cosine.max(RELATED));
        let (cosine, chunk) =
            near.remove(&id).map_or((assumed, None), |(cosine, chunk)| (cosine, Some(chunk)));
        matches.push(Match { id, strength: cosine + WORDS * score as f32 / best, chunk });
    }
    let related = near.into_iter().filter(|(_, (cosine, _))| *cosine >= RELATED);
    matches.extend(related.map(|(id, (strength, chunk))| Match { id, strength, chunk: Some(chunk) }));
    matches.sort_by(|a, b| b.strength.total_cmp(&a.strength).then_with(|| a.id.cmp(&b.id)));
    matches
}
