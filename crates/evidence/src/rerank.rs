//! Ordering passages with a model that reads them beside the query.

use assize_infer::Models;
use assize_record::{Language, Passage, Result};

use crate::in_context;

/// The passages with the reranker's raw logits, best first. Equal ones keep their order.
pub async fn rerank(
    models: &Models,
    text: &str,
    language: Language,
    passages: Vec<Passage>,
) -> Result<Vec<(Passage, f32)>> {
    if passages.is_empty() {
        return Ok(Vec::new());
    }
    let logits =
        models.rank(models.reranker(language), text, passages.iter().map(in_context).collect()).await?;
    let mut ranked: Vec<_> = passages.into_iter().zip(logits).collect();
    ranked.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    Ok(ranked)
}
