//! Finding documents for a trial: by words and meaning, among fact-checks, or by an image.

use assize_record::{Document, ErrorCode, Language, Picture, Result, Warning};

use super::{
    Library, Listed, Scope,
    fuse::{Match, fuse},
};
use crate::{Findings, Query};

/// How many documents answer a query.
const BEST: usize = 12;
/// How far down each ranking is read before the two are fused.
const DEPTH: usize = 100;

impl Library {
    /// The dozen best documents: by words, and by meaning too where the library has its vectors.
    pub async fn search(&self, query: &Query) -> Result<Findings> {
        self.findings(query, Scope::All, query.language.pick("Library", "Biblioteca")).await
    }

    /// The dozen best fact-checks. A library that holds none is not searched.
    pub async fn fact_checks(&self, query: &Query) -> Result<Findings> {
        if !self.documents.has_reviews().await? {
            return Ok(Findings::default());
        }
        let name = query.language.pick("Library (fact-checks)", "Biblioteca (verifiche)");
        self.findings(query, Scope::FactChecks, name).await
    }

    /// The images that are copies of this one, with their likeness from 0 to 1, the most alike first.
    pub async fn lookalikes(&self, picture: &Picture) -> Result<Vec<(Listed, f32)>> {
        let mut copies = Vec::new();
        for entry in self.documents.pictures().await? {
            if let Some(likeness) = entry.picture.as_deref().and_then(|hash| picture.likeness(hash)) {
                copies.push((Listed::from(entry), likeness));
            }
        }
        copies.sort_by(|a, b| b.1.total_cmp(&a.1));
        Ok(copies)
    }

    async fn findings(&self, query: &Query, scope: Scope, name: &str) -> Result<Findings> {
        let (found, warnings) = self.best(query, scope, BEST).await?;
        let documents = found.into_iter().map(|(document, _)| document).collect();
        Ok(Findings { warnings, ..Findings::found(name, &query.text, documents) })
    }

    pub(super) async fn best(
        &self,
        query: &Query,
        scope: Scope,
        limit: usize,
    ) -> Result<(Vec<(Document, Match)>, Vec<Warning>)> {
        let depth = limit.max(DEPTH);
        let (by_words, mut warnings) = self.index.search(query, scope, depth).await?;
        let mut by_meaning = Vec::new();
        if let Some(dense) = &self.dense {
            let also = by_words.iter().map(|(id, _)| id.clone()).collect();
            match dense.search(&self.documents, query, scope, depth, also).await {
                Ok(near) => by_meaning = near,
                Err(error) if error.code == ErrorCode::Storage => return Err(error),
                Err(error) => warnings.push(words_alone(&error.message, query.language)),
            }
        }
        let mut found = Vec::new();
        for matched in fuse(by_words, by_meaning).into_iter().take(limit) {
            // Another process may have removed it since the search.
            let stored = self.documents.get(&matched.id).await?;
            found.extend(stored.map(|stored| (self.document(stored), matched)));
        }
        Ok((found, warnings))
    }
}

/// Says that a search did without meaning, and why.
pub fn words_alone(cause: &str, language: Language) -> Warning {
    let opening = language.pick(
        "The library was searched by words alone.",
        "La ricerca nella biblioteca è avvenuta solo per parole.",
    );
    Warning::new("WORDS_ALONE", format!("{opening} {cause}"))
}
