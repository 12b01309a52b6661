//! The one place for SQL. It has its own stored types, so that a change elsewhere never changes the data.
//!
//! Queries go through sqlx's `Any` driver and keep to what SQLite and PostgreSQL both understand. Whatever
//! only SQLite knows is in `sqlite.rs` and `migrations/sqlite`.

mod change;
mod collection;
mod document;
mod embeddings;
mod migrate;
mod sqlite;

use std::{path::Path, sync::Arc};

use assize_record::{Error, Result};
use sqlx::AnyPool;

pub use change::{Change, Outcome};
pub use collection::{Changed, Collection, Revision};
pub use document::{Entry, StoredDocument, StoredReview};
pub use embeddings::{Backlog, Embedding, Embeddings};

/// An open database. Clones share its connections.
#[derive(Debug, Clone)]
pub struct Store {
    pool: AnyPool,
    path: Arc<Path>,
}

impl Store {
    /// Opens the SQLite database at `path`, creating it if need be, and brings its tables up to date.
    ///
    /// A database written by a newer version is refused and left as it is.
    pub async fn open(path: &Path) -> Result<Self> {
        let store = Self { pool: sqlite::connect(path).await?, path: path.into() };
        if let Err(error) = migrate::run(&store).await {
            store.close().await;
            return Err(error);
        }
        Ok(store)
    }

    /// The documents kept under this name. A collection that was never written to is empty.
    pub fn collection(&self, name: &str) -> Collection {
        Collection::new(self.clone(), name)
    }

    /// Closes the connections of every clone, which folds the write-ahead log into the database file.
    pub async fn close(&self) {
        self.pool.close().await;
    }

    fn explain(&self, error: sqlx::Error) -> Error {
        sqlite::explain(&self.path, &error)
    }
}
