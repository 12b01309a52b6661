//! Numbered migrations. Each runs once, in order, and all that are due share one transaction.

use assize_record::{Error, ErrorCode, Result};
use sqlx::{AnyExecutor, Executor};

use crate::{Store, sqlite};

/// A migration's number is its place here, from 1. A released one never changes.
const MIGRATIONS: &[&str] = &[include_str!("../migrations/sqlite/0001_documents.sql")];
const LATEST: i64 = MIGRATIONS.len() as i64;

pub(crate) async fn run(store: &Store) -> Result<()> {
    let (pool, explain) = (&store.pool, |error| store.explain(error));
    // Nothing is written until the data is known not to be newer.
    let found = match sqlite::has_table(pool, "migrations").await.map_err(explain)? {
        true => version(store, pool).await?,
        false => 0,
    };
    sqlite::use_write_ahead_log(pool).await.map_err(explain)?;
    if found == LATEST {
        return Ok(());
    }

    let mut transaction = sqlite::begin_writing(pool).await.map_err(explain)?;
    let create = "CREATE TABLE IF NOT EXISTS migrations (version BIGINT PRIMARY KEY)";
    transaction.execute(create).await.map_err(explain)?;
    // Another process may have migrated while this one waited for the lock.
    let found = version(store, &mut *transaction).await?;
    for (number, migration) in (1..).zip(MIGRATIONS).filter(|(number, _)| *number > found) {
        transaction.execute(*migration).await.map_err(explain)?;
        let note = sqlx::query("INSERT INTO migrations (version) VALUES ($1)").bind(number);
        transaction.execute(note).await.map_err(explain)?;
    }
    transaction.commit().await.map_err(explain)
}

async fn version(store: &Store, executor: impl AnyExecutor<'_>) -> Result<i64> {
    let query = sqlx::query_scalar("SELECT COALESCE(MAX(version), 0) FROM migrations");
    let found = query.fetch_one(executor).await.map_err(|error| store.explain(error))?;
    if found > LATEST {
        let message = format!(
            "the database {} was written by a newer Assize (data version {found}; this one reads up to \
             {LATEST}) and was left untouched; upgrade Assize, or choose another folder with --data-dir",
            store.path.display()
        );
        return Err(Error::new(ErrorCode::Storage, message));
    }
    Ok(found)
}
