//! Reading a collection of documents, and following its changes from one revision to the next.

use std::sync::Arc;

use assize_record::Result;
use futures::TryStreamExt;
use sqlx::Row;

use crate::{Change, Embeddings, Entry, Store, StoredDocument, document::select};

/// About how much text one page of [`Changed`] holds.
const PAGE_BYTES: usize = 4 << 20;

/// A state of a collection. The default is the empty state before any change.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Revision {
    /// Goes up by one with each change.
    pub number: i64,
    /// Random, so that another database, or a restored backup that went its own way, is told apart.
    pub token: String,
}

/// A named set of documents.
#[derive(Debug, Clone)]
pub struct Collection {
    pub(crate) store: Store,
    pub(crate) name: Arc<str>,
}

impl Collection {
    pub(crate) fn new(store: Store, name: &str) -> Self {
        Self { store, name: name.into() }
    }

    /// Starts a change, waiting for any other writer.
    pub async fn change(&self) -> Result<Change> {
        Change::begin(self.clone()).await
    }

    /// How many documents it holds.
    pub async fn count(&self) -> Result<u64> {
        let query = sqlx::query_scalar("SELECT COUNT(*) FROM documents WHERE collection = $1");
        let count: i64 = self.checked(query.bind(&*self.name).fetch_one(&self.store.pool).await)?;
        Ok(count.unsigned_abs())
    }

    /// Whether it holds no document. This is quick at any size.
    pub async fn is_empty(&self) -> Result<bool> {
        Ok(!self.holds("SELECT 1 FROM documents WHERE collection = $1 LIMIT 1").await?)
    }

    /// Whether it holds a fact-check. This is quick at any size.
    pub async fn has_reviews(&self) -> Result<bool> {
        self.holds("SELECT 1 FROM documents WHERE collection = $1 AND review_claim IS NOT NULL LIMIT 1").await
    }

    async fn holds(&self, sql: &'static str) -> Result<bool> {
        Ok(self.checked(sqlx::query(sql).bind(&*self.name).fetch_optional(&self.store.pool).await)?.is_some())
    }

    /// Every entry, in the order of ids.
    pub async fn entries(&self) -> Result<Vec<Entry>> {
        self.listed(select!(" FROM documents WHERE collection = $1 ORDER BY id")).await
    }

    /// The entries of images, in the order of ids.
    pub async fn pictures(&self) -> Result<Vec<Entry>> {
        self.listed(select!(" FROM documents WHERE collection = $1 AND picture IS NOT NULL ORDER BY id"))
            .await
    }

    async fn listed(&self, sql: &'static str) -> Result<Vec<Entry>> {
        let query = sqlx::query(sql).bind(&*self.name).try_map(Entry::from_row);
        self.checked(query.fetch_all(&self.store.pool).await)
    }

    /// The vectors that carry this model's tag.
    pub fn embeddings(&self, model: &str) -> Embeddings {
        Embeddings { collection: self.clone(), model: model.to_owned() }
    }

    /// The document with this id.
    pub async fn get(&self, id: &str) -> Result<Option<StoredDocument>> {
        let query = sqlx::query(select!(", body FROM documents WHERE collection = $1 AND id = $2"));
        let query = query.bind(&*self.name).bind(id).try_map(StoredDocument::from_row);
        self.checked(query.fetch_optional(&self.store.pool).await)
    }

    /// The present revision.
    pub async fn head(&self) -> Result<Revision> {
        let sql =
            "SELECT revision, token FROM revisions WHERE collection = $1 ORDER BY revision DESC LIMIT 1";
        let row =
            self.checked(sqlx::query_as(sql).bind(&*self.name).fetch_optional(&self.store.pool).await)?;
        Ok(row.map(|(number, token)| Revision { number, token }).unwrap_or_default())
    }

    /// Whether the collection was once in this state, so that the changes since lead to the present one.
    pub async fn passed_through(&self, revision: &Revision) -> Result<bool> {
        let sql = "SELECT token FROM revisions WHERE collection = $1 AND revision = $2";
        let query = sqlx::query_scalar(sql).bind(&*self.name).bind(revision.number);
        let token: Option<String> = self.checked(query.fetch_optional(&self.store.pool).await)?;
        Ok(token.map_or(*revision == Revision::default(), |token| token == revision.token))
    }

    /// The ids removed after a revision. Some may have been added again, so apply these first.
    pub async fn removed_since(&self, revision: &Revision) -> Result<Vec<String>> {
        let sql = "SELECT id FROM removals WHERE collection = $1 AND revision > $2 ORDER BY id";
        let query = sqlx::query_scalar(sql).bind(&*self.name).bind(revision.number);
        self.checked(query.fetch_all(&self.store.pool).await)
    }

    /// The documents added or replaced after a revision.
    pub fn changed_since(&self, revision: &Revision) -> Changed {
        Changed { collection: self.clone(), after: (revision.number.saturating_add(1), String::new()) }
    }

    pub(crate) fn checked<T>(&self, outcome: sqlx::Result<T>) -> Result<T> {
        self.store.checked(outcome)
    }
}

/// Changed documents, a page at a time, the oldest change first. One that changes meanwhile comes again.
#[derive(Debug)]
pub struct Changed {
    collection: Collection,
    /// The revision and id of the last document given out.
    after: (i64, String),
}

impl Changed {
    /// The next few megabytes of documents, or `None` at the end.
    pub async fn next_page(&mut self) -> Result<Option<Vec<StoredDocument>>> {
        let collection = &self.collection;
        let sql = select!(
            ", revision, body FROM documents WHERE collection = $1 AND (revision, id) > ($2, $3) \
             ORDER BY revision, id LIMIT 500"
        );
        let query = sqlx::query(sql).bind(&*collection.name).bind(self.after.0).bind(self.after.1.clone());
        let mut rows = query.fetch(&collection.store.pool);
        let (mut page, mut bytes) = (Vec::new(), 0);
        while bytes < PAGE_BYTES
            && let Some(row) = collection.checked(rows.try_next().await)?
        {
            let revision = collection.checked(row.try_get("revision"))?;
            let document = collection.checked(StoredDocument::from_row(row))?;
            self.after = (revision, document.entry.id.clone());
            bytes += document.text.len();
            page.push(document);
        }
        Ok((!page.is_empty()).then_some(page))
    }
}
