//! The one place for SQL. It has its own stored types, so that a change elsewhere never changes the data.
//!
//! Queries go through sqlx's `Any` driver and keep to what SQLite and PostgreSQL both understand. Whatever
//! only one of them knows is in `sqlite.rs`, `postgres.rs` and their folders of `migrations`.

pub mod accounts;
mod address;
pub mod appeals;
pub mod backup;
mod bulletin;
mod case_change;
mod cases;
mod change;
pub mod classes;
mod collection;
mod document;
mod embeddings;
pub mod game;
mod location;
mod migrate;
mod open_cases;
mod people;
pub mod personal;
mod postgres;
mod readings;
mod reports;
mod reputation;
mod scrub;
mod secrets;
pub mod sets;
pub mod solana;
mod sqlite;
pub mod stakes;
mod tenancy;
mod update;

use std::{
    path::Path,
    sync::{Arc, atomic::Ordering},
};

use assize_record::{Error, ErrorCode, Result};
use sqlx::{Any, AnyPool, Transaction};
use tokio::sync::{Mutex, OwnedMutexGuard};

pub use address::Address;
pub use bulletin::Bulletin;
pub use case_change::CaseChange;
pub use cases::StoredCase;
pub use change::{Change, Outcome};
pub use collection::{Changed, Collection, Revision};
pub use document::{Entry, StoredDocument, StoredReview};
pub use embeddings::{Backlog, Embedding, Embeddings};
pub use location::{Condition, Location};
pub use people::StoredPerson;
pub use readings::StoredReading;
pub use reports::StoredReport;
pub use reputation::StoredReputation;
pub use tenancy::{Tenancy, Tenure};
pub use update::{Reader, Update};

/// How every message of a full disk ends.
const WHEN_FULL: &str = "free some space and try again";

/// Whether this is the error of a full disk, so that the same write may succeed later.
pub fn is_disk_full(error: &Error) -> bool {
    error.code == ErrorCode::Storage && error.message.ends_with(WHEN_FULL)
}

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
    log: Arc<scrub::Log>,
}

/// A short transaction that writes.
struct Write {
    transaction: Transaction<'static, Any>,
    _turn: Option<OwnedMutexGuard<()>>,
}

impl Store {
    /// As [`Location::open`], for the SQLite database at `path`.
    pub async fn open(path: &Path) -> Result<Self> {
        Location::Sqlite(path.to_owned()).open().await
    }

    fn new(pool: AnyPool, dialect: Dialect, name: &str) -> Self {
        Self { pool, dialect, name: name.into(), turn: Arc::default(), log: Arc::default() }
    }

    /// The documents kept under this name. A collection that was never written to is empty.
    pub fn collection(&self, name: &str) -> Collection {
        Collection::new(self.clone(), name)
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
            Dialect::Postgres => Write {
                transaction: self.checked(self.pool.begin_with(postgres::BEGIN_SHORT).await)?,
                _turn: None,
            },
        })
    }

    async fn commit(&self, write: Write, erased: bool) -> Result<()> {
        self.log.is_unscrubbed.fetch_or(erased, Ordering::SeqCst);
        self.checked(write.transaction.commit().await)?;
        if erased {
            self.scrub().await;
        }
        Ok(())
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
