//! Numbered migrations. Each runs once, in order, and all that are due share one transaction.

use assize_record::{Error, ErrorCode, Result};
use sqlx::{AnyExecutor, Executor};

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
const LATEST: i64 = MIGRATIONS.len() as i64;

pub(crate) async fn run(store: &Store) -> Result<()> {
    let (pool, explain) = (&store.pool, |error| store.explain(&error));
    let is_sqlite = store.dialect == Dialect::Sqlite;
    // Nothing is written until the data is known not to be newer.
    let has_table = sqlx::query(if is_sqlite { sqlite::HAS_TABLE } else { postgres::HAS_TABLE });
    let found = match has_table.bind("migrations").fetch_optional(pool).await.map_err(explain)? {
        Some(_) => version(store, pool).await?,
        None => 0,
    };
    if is_sqlite {
        sqlite::use_write_ahead_log(pool).await.map_err(explain)?;
    }
    if found == LATEST {
        return Ok(());
    }

    let mut transaction = store.begin_alone().await?;
    let create = "CREATE TABLE IF NOT EXISTS migrations (version BIGINT PRIMARY KEY)";
    transaction.execute(create).await.map_err(explain)?;
    // Another process may have migrated while this one waited for the lock.
    let found = version(store, &mut *transaction).await?;
    for (number, (for_sqlite, for_postgres)) in (1..).zip(MIGRATIONS).filter(|(number, _)| *number > found) {
        transaction.execute(if is_sqlite { *for_sqlite } else { *for_postgres }).await.map_err(explain)?;
        let note = sqlx::query("INSERT INTO migrations (version) VALUES ($1)").bind(number);
        transaction.execute(note).await.map_err(explain)?;
    }
    transaction.commit().await.map_err(explain)
}

async fn version(store: &Store, executor: impl AnyExecutor<'_>) -> Result<i64> {
    let query = sqlx::query_scalar("SELECT COALESCE(MAX(version), 0) FROM migrations");
    let found = store.checked(query.fetch_one(executor).await)?;
    if found > LATEST {
        let message = format!(
            "the database {} was written by a newer Assize (data version {found}; this one reads up to \
             {LATEST}) and was left untouched; upgrade Assize, or choose another folder with --data-dir",
            store.name
        );
        return Err(Error::new(ErrorCode::Storage, message));
    }
    Ok(found)
}
