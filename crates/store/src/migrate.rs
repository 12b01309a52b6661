//! Numbered migrations. Each runs once, in order, and all that are due share one transaction.

use assize_record::{Error, ErrorCode, Result};
use sqlx::{AnyConnection, Executor};

use crate::{Dialect, Store, postgres, sqlite};

macro_rules! in_both_dialects {
    ($($name:literal),+) => {
        &[$((
            include_str!(concat!("../migrations/sqlite/", $name, ".sql")),
            include_str!(concat!("../migrations/postgres/", $name, ".sql")),
        )),+]
    };
}

/// A migration's number is its place here, from 1. A released one never changes.
const MIGRATIONS: &[(&str, &str)] = in_both_dialects!(
    "0001_documents",
    "0002_cases",
    "0003_people",
    "0004_game",
    "0005_sets",
    "0006_classes",
    "0007_appeals",
    "0008_stakes",
    "0009_wallets"
);
pub(crate) const LATEST: i64 = MIGRATIONS.len() as i64;

pub(crate) async fn run(store: &Store) -> Result<()> {
    // Nothing is written until the data is known not to be newer.
    let found = version(store, &mut *store.checked(store.pool.acquire().await)?).await?;
    if store.dialect == Dialect::Sqlite {
        store.checked(sqlite::use_write_ahead_log(&store.pool).await)?;
    }
    if found == LATEST {
        return Ok(());
    }
    let mut transaction = store.begin_alone().await?;
    up_to(store, &mut transaction, LATEST).await?;
    store.checked(transaction.commit().await)
}

/// Runs what is due, in a transaction of [`Store::begin_alone`].
pub(crate) async fn up_to(store: &Store, transaction: &mut AnyConnection, last: i64) -> Result<()> {
    let create = "CREATE TABLE IF NOT EXISTS migrations (version BIGINT PRIMARY KEY)";
    store.checked(transaction.execute(create).await)?;
    // Another process may have migrated while this one waited for the lock.
    let found = version(store, transaction).await?;
    for (number, script) in scripts(store.dialect, found, last) {
        store.checked(transaction.execute(script).await)?;
        let note = sqlx::query("INSERT INTO migrations (version) VALUES ($1)").bind(number);
        store.checked(transaction.execute(note).await)?;
    }
    Ok(())
}

/// The numbers and scripts that lead from one data version to a later one.
pub(crate) fn scripts(dialect: Dialect, from: i64, to: i64) -> Vec<(i64, &'static str)> {
    let scripts = MIGRATIONS.iter().map(|both| if dialect == Dialect::Sqlite { both.0 } else { both.1 });
    (1..=to).zip(scripts).filter(|(number, _)| *number > from).collect()
}

/// The number of the last migration that was run, or 0. One that this version does not know is an error.
pub(crate) async fn version(store: &Store, connection: &mut AnyConnection) -> Result<i64> {
    let (has_table, other) = match store.dialect {
        Dialect::Sqlite => (sqlite::HAS_TABLE, "folder with --data-dir"),
        Dialect::Postgres => (postgres::HAS_TABLE, "database"),
    };
    let has_table = sqlx::query(has_table).bind("migrations").fetch_optional(&mut *connection);
    if store.checked(has_table.await)?.is_none() {
        return Ok(0);
    }
    let query = sqlx::query_scalar("SELECT COALESCE(MAX(version), 0) FROM migrations");
    let found = store.checked(query.fetch_one(connection).await)?;
    if found > LATEST {
        let message = format!(
            "the database {} was written by a newer Assize (data version {found}; this one reads up to \
             {LATEST}) and was left untouched; upgrade Assize, or choose another {other}",
            store.name
        );
        return Err(Error::new(ErrorCode::Storage, message));
    }
    Ok(found)
}
