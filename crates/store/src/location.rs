//! Where a database is, and what can be told of it without changing it.

use std::{fmt, path::PathBuf};

use assize_record::Result;

use crate::{Address, Dialect, Store, migrate, postgres, sqlite};

/// Where an install's database is.
#[derive(Debug, Clone)]
pub enum Location {
    /// In this file.
    Sqlite(PathBuf),
    /// On a server.
    Postgres(Address),
}

/// A database as it was found.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Condition {
    /// The name and version of the program that keeps it.
    pub engine: String,
    /// The number of its last migration.
    pub data_version: i64,
    /// Whether no migration is due.
    pub is_current: bool,
}

impl Location {
    /// Opens the database, creating its tables or bringing them up to date.
    ///
    /// A database written by a newer version is refused and left as it is.
    pub async fn open(&self) -> Result<Store> {
        let store = self.reach().await?;
        if let Err(error) = migrate::run(&store).await {
            store.close().await;
            return Err(error);
        }
        Ok(store)
    }

    /// Its condition, unless it has no tables yet. Nothing is created or migrated.
    pub async fn examine(&self) -> Result<Option<Condition>> {
        let sql = match self {
            Self::Sqlite(path) if matches!(path.try_exists(), Ok(false)) => return Ok(None),
            Self::Sqlite(_) => sqlite::ENGINE,
            Self::Postgres(_) => postgres::ENGINE,
        };
        let examine = async |store: &Store| {
            let mut connection = store.checked(store.pool.acquire().await)?;
            let data_version = migrate::version(store, &mut connection).await?;
            let engine = store.checked(sqlx::query_scalar(sql).fetch_one(&mut *connection).await)?;
            let is_current = data_version == migrate::LATEST;
            Ok((data_version > 0).then_some(Condition { engine, data_version, is_current }))
        };
        self.visit(examine).await
    }

    /// Lets only their owner read SQLite's files, for when they hold keys and people's cases.
    pub fn hide(&self) {
        if let Self::Sqlite(path) = self {
            sqlite::hide(path);
        }
    }

    /// Lends the database as it is, with no migration, and then closes it.
    pub(crate) async fn visit<T>(&self, work: impl AsyncFnOnce(&Store) -> Result<T>) -> Result<T> {
        let store = self.reach().await?;
        let outcome = work(&store).await;
        store.close().await;
        outcome
    }

    async fn reach(&self) -> Result<Store> {
        let (pool, dialect) = match self {
            Self::Sqlite(path) => (sqlite::connect(path).await?, Dialect::Sqlite),
            Self::Postgres(address) => (postgres::connect(address).await?, Dialect::Postgres),
        };
        Ok(Store::new(pool, dialect, &self.to_string()))
    }
}

impl fmt::Display for Location {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Sqlite(path) => path.display().fmt(out),
            Self::Postgres(address) => address.fmt(out),
        }
    }
}
