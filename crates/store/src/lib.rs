//! The one place for SQL. It has its own stored types, so that a change elsewhere never changes the data.
//!
//! Queries go through sqlx's `Any` driver and keep to what SQLite and PostgreSQL both understand. Whatever
//! only one of them knows is in `sqlite.rs`, `postgres.rs` and their folders of `migrations`.

pub mod accounts;
pub mod appeals;
mod case_change;
mod cases;
mod change;
pub mod classes;
mod collection;
mod document;
mod embeddings;
pub mod game;
mod migrate;
mod people;
pub mod personal;
mod postgres;
mod readings;
mod reports;
mod reputation;
pub mod sets;
pub mod solana;
mod sqlite;
pub mod stakes;
mod update;

use std::{
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use assize_record::{Error, Result};
use sqlx::{Any, AnyPool, Transaction};
use tokio::sync::{Mutex, OwnedMutexGuard};

pub use case_change::CaseChange;
pub use cases::StoredCase;
pub use change::{Change, Outcome};
pub use collection::{Changed, Collection, Revision};
pub use document::{Entry, StoredDocument, StoredReview};
pub use embeddings::{Backlog, Embedding, Embeddings};
pub use people::StoredPerson;
pub use readings::StoredReading;
pub use reports::StoredReport;
pub use reputation::StoredReputation;
pub use update::{Reader, Update};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Dialect {
    Sqlite,
    Postgres,
}

/// An open database. Clones share its connections.
#[derive(Debug, Clone)]
pub struct Store {
    pool: AnyPool,
    dialect: Dialect,
    /// What a message calls it.
    name: Arc<str>,
    /// This process's short writes to SQLite queue here, since its own lock is waited for by sleeping.
    turn: Arc<Mutex<()>>,
    /// Whether the write-ahead log may still hold deleted text.
    unscrubbed: Arc<AtomicBool>,
}

/// A short transaction that writes.
struct Write {
    transaction: Transaction<'static, Any>,
    _turn: Option<OwnedMutexGuard<()>>,
}

impl Store {
    /// Opens the SQLite database at `path`, creating it if need be, and brings its tables up to date.
    ///
    /// A database written by a newer version is refused and left as it is.
    pub async fn open(path: &Path) -> Result<Self> {
        Self::migrated(sqlite::connect(path).await?, Dialect::Sqlite, &path.display().to_string()).await
    }

    /// As [`Store::open`], for the PostgreSQL database at a `postgres://` address.
    pub async fn connect(address: &str) -> Result<Self> {
        Self::migrated(postgres::connect(address).await?, Dialect::Postgres, postgres::name(address)).await
    }

    async fn migrated(pool: AnyPool, dialect: Dialect, name: &str) -> Result<Self> {
        // An earlier process may have died between a deletion and its scrubbing.
        let unscrubbed = Arc::new(AtomicBool::new(true));
        let store = Self { pool, dialect, name: name.into(), turn: Arc::default(), unscrubbed };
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

    /// The install's secret of this name. `fresh` becomes it if there is none, or if `renew` is set.
    pub async fn secret(&self, name: &str, fresh: &str, renew: bool) -> Result<String> {
        let query = sqlx::query_scalar(
            "INSERT INTO secrets (name, value) VALUES ($1, $2) ON CONFLICT (name) \
             DO UPDATE SET value = CASE WHEN $3 = 1 THEN $2 ELSE secrets.value END RETURNING value",
        );
        let mut write = self.write().await?;
        let query = query.bind(name).bind(fresh).bind(i64::from(renew));
        let secret = self.checked(query.fetch_one(&mut *write.transaction).await)?;
        self.commit(write, false).await.map(|()| secret)
    }

    /// Closes the connections of every clone, which folds the write-ahead log into the database file.
    pub async fn close(&self) {
        self.pool.close().await;
    }

    /// A transaction beside which no other of its kind runs, in any process.
    async fn begin_alone(&self) -> Result<Transaction<'static, Any>> {
        self.checked(match self.dialect {
            Dialect::Sqlite => sqlite::begin_writing(&self.pool).await,
            Dialect::Postgres => postgres::begin_alone(&self.pool, true).await,
        })
    }

    /// On PostgreSQL others run beside it, so it must lock the rows that it depends on.
    async fn write(&self) -> Result<Write> {
        Ok(match self.dialect {
            Dialect::Sqlite => {
                let turn = self.turn.clone().lock_owned().await;
                Write { transaction: self.begin_alone().await?, _turn: Some(turn) }
            }
            Dialect::Postgres => Write { transaction: self.checked(self.pool.begin().await)?, _turn: None },
        })
    }

    async fn commit(&self, write: Write, erased: bool) -> Result<()> {
        self.unscrubbed.fetch_or(erased, Ordering::SeqCst);
        self.checked(write.transaction.commit().await)?;
        if erased {
            self.scrub().await;
        }
        Ok(())
    }

    /// Empties SQLite's write-ahead log of what was deleted. A failure is left to the next sweep.
    async fn scrub(&self) {
        let emptied =
            self.dialect == Dialect::Postgres || sqlite::empty_log(&self.pool).await.unwrap_or(false);
        self.unscrubbed.store(!emptied, Ordering::SeqCst);
    }

    fn checked<T>(&self, outcome: sqlx::Result<T>) -> Result<T> {
        outcome.map_err(|error| self.explain(&error))
    }

    fn explain(&self, error: &sqlx::Error) -> Error {
        match self.dialect {
            Dialect::Sqlite => sqlite::explain(&self.name, error),
            Dialect::Postgres => postgres::explain(&self.name, error),
        }
    }
}
