//! Search by meaning: an exact scan of every vector, held in memory until the library changes.
//!
//! It covers all the documents that the embedder reads or is not used at all, so a result never depends on
//! how far an interrupted run had come.

use std::{
    collections::HashSet,
    sync::Arc,
    time::{Duration, Instant},
};

use assize_infer::Models;
use assize_record::{Error, ErrorCode, Result};
use assize_store::{Collection, Embedding, Revision};
use tokio::sync::Mutex;

use super::{
    Scope, blocking,
    embed::{Embedder, TRIAL_BACKLOG},
    vectors::nearest,
};
use crate::Query;

/// How long a model that could not be had is left alone, so that a batch does not try for every row.
const PAUSE: Duration = Duration::from_secs(300);

pub(super) struct Dense {
    pub models: Models,
    latest: Mutex<Option<(Revision, Arc<[Embedding]>)>>,
    failure: Mutex<Option<(Instant, Error)>>,
}

/// How near a document comes to a query.
pub(super) struct Near {
    pub id: String,
    pub cosine: f32,
    /// Which of its chunks is the nearest.
    pub chunk: usize,
}

impl Dense {
    pub fn new(models: Models) -> Self {
        Self { models, latest: Mutex::default(), failure: Mutex::default() }
    }

    /// The nearest `limit` documents, and any of `also` that have vectors, the nearest first.
    ///
    /// There are none if the embedder does not read the query, or too much text awaits its vectors.
    pub async fn search(
        &self,
        documents: &Collection,
        query: &Query,
        scope: Scope,
        limit: usize,
        also: HashSet<String>,
    ) -> Result<Vec<Near>> {
        let Some((vector, all)) =
            self.vectors(Embedder::new(&self.models, documents), documents, query).await?
        else {
            return Ok(Vec::new());
        };
        let latest = query.as_of.map(|day| day.to_string());
        blocking(move || {
            let admitted = all.iter().filter(|it| {
                (scope == Scope::All || it.is_review) && (latest.is_none() || it.published <= latest)
            });
            let mut scored: Vec<_> =
                admitted.filter_map(|it| Some((&it.id, nearest(&vector, &it.vectors)?))).collect();
            scored.sort_unstable_by(|(a, (_, x)), (b, (_, y))| y.total_cmp(x).then_with(|| a.cmp(b)));
            let wanted =
                scored.into_iter().enumerate().filter(|(n, (id, _))| *n < limit || also.contains(*id));
            wanted.map(|(_, (id, (chunk, cosine)))| Near { id: id.clone(), cosine, chunk }).collect()
        })
        .await
    }

    /// The query's vector and the documents'.
    async fn vectors(
        &self,
        embedder: Embedder<'_>,
        documents: &Collection,
        query: &Query,
    ) -> Result<Option<(Vec<u8>, Arc<[Embedding]>)>> {
        if !embedder.reads(query.language) || !query.text.contains(char::is_alphanumeric) {
            return Ok(None);
        }
        if let Some((_, error)) = self.failure.lock().await.as_ref().filter(|(at, _)| at.elapsed() < PAUSE) {
            return Err(error.clone());
        }
        let found = async {
            let Some(all) = self.level(&embedder, documents).await?.filter(|all| !all.is_empty()) else {
                return Ok(None);
            };
            Ok(Some((embedder.packed(vec![query.text.clone()]).await?.concat(), all)))
        };
        let found: Result<_> = found.await;
        let lasting = found.as_ref().err().filter(|error| error.code != ErrorCode::Storage);
        *self.failure.lock().await = lasting.map(|error| (Instant::now(), error.clone()));
        found
    }

    /// Every document's vectors, unless more than a little text lacks them.
    async fn level(
        &self,
        embedder: &Embedder<'_>,
        documents: &Collection,
    ) -> Result<Option<Arc<[Embedding]>>> {
        let mut latest = self.latest.lock().await;
        let head = documents.head().await?;
        if let Some((_, all)) = latest.as_ref().filter(|(revision, _)| *revision == head) {
            return Ok(Some(all.clone()));
        }
        *latest = None;
        let backlog = embedder.backlog(TRIAL_BACKLOG).await?;
        if backlog.characters > TRIAL_BACKLOG {
            return Ok(None);
        }
        let mut all = embedder.stored().all().await?;
        if !backlog.ids.is_empty() {
            let fresh = embedder.embed(&backlog.ids, |_| {}).await?;
            // Saving only spares the next process this work, so a busy or read-only database does no harm.
            let _ = embedder.stored().save_now(&fresh).await;
            let ids: HashSet<_> = backlog.ids.iter().collect();
            all.retain(|it| !ids.contains(&it.id));
            all.extend(fresh.into_iter().map(|(entry, vectors)| Embedding {
                id: entry.id,
                published: entry.published,
                is_review: entry.review.is_some(),
                vectors,
            }));
        }
        Ok(Some(latest.insert((head, all.into())).1.clone()))
    }
}
