//! A search's passages in the reranker's order.

use assize_court::PublicRecord;
use assize_evidence::{Query, in_context, passages};
use assize_record::{Claim, Depth, Document, Passage, Result};

use crate::{closeness::Closeness, precedent::is_statement, readers::Readers, reading::affirmed};

/// Passages, the closest to a claim first.
pub(crate) struct Ranking(pub Vec<(Passage, Closeness)>);

/// How many passages, the best by words, the reranker reads for each query, and then of the best source alone.
fn reach(depth: Depth) -> (usize, usize) {
    if depth == Depth::Quick { (12, 6) } else { (20, 48) }
}

fn extend(candidates: &mut Vec<Passage>, more: Vec<Passage>) {
    for passage in more.into_iter().filter(|passage| !is_statement(passage)) {
        if !candidates
            .iter()
            .any(|known| known.quote == passage.quote && known.document.source == passage.document.source)
        {
            candidates.push(passage);
        }
    }
}

impl Ranking {
    /// The sentence that decides a claim often shares few of its words, so the best source is read further.
    pub async fn of(
        readers: &Readers,
        record: &PublicRecord,
        found: &[(Query, Vec<Document>)],
    ) -> Result<Self> {
        let ((wide, deep), mut candidates) = (reach(record.depth), Vec::new());
        for (query, documents) in found {
            let factual: Vec<Document> =
                documents.iter().filter(|document| document.source.is_factual()).cloned().collect();
            extend(&mut candidates, passages(&factual, query, wide));
        }
        let first = Self::new(readers, &record.claim, candidates.clone()).await?;
        let Some((best, (query, _))) = first.best().zip(found.first()) else { return Ok(first) };
        extend(&mut candidates, passages(std::slice::from_ref(&best.document), query, deep));
        Self::new(readers, &record.claim, candidates).await
    }

    async fn new(readers: &Readers, claim: &Claim, passages: Vec<Passage>) -> Result<Self> {
        let texts =
            passages.iter().map(|passage| (in_context(passage), passage.document.source.language)).collect();
        let closeness = readers.closeness(&affirmed(claim), claim.language, texts).await?;
        let mut ranked: Vec<_> = passages.into_iter().zip(closeness).collect();
        ranked.sort_by(|(_, a), (_, b)| b.relevance().total_cmp(&a.relevance()));
        Ok(Self(ranked))
    }

    /// The closest passage, if it is worth reading.
    pub fn best(&self) -> Option<&Passage> {
        let (passage, closeness) = self.0.first()?;
        closeness.is_worth_reading().then_some(passage)
    }

    /// The relevance of the closest passage.
    pub fn closest(&self) -> f32 {
        self.0.first().map_or(0.0, |(_, closeness)| closeness.relevance())
    }
}
