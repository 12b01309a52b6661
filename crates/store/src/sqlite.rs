//! What only SQLite needs: its address, its pragmas and the meaning of its error codes.

use std::{path::Path, time::Duration};

use assize_record::{Error, ErrorCode, Result};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use sqlx::{Any, AnyConnection, AnyPool, Executor, Transaction, any::AnyPoolOptions};

const ON_CONNECT: &str = "PRAGMA busy_timeout = 30000; PRAGMA secure_delete = ON";
pub(crate) const HAS_TABLE: &str = "SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = $1";

// Primary result codes, from <https://sqlite.org/rescode.html>.
const BUSY: u32 = 5;
const LOCKED: u32 = 6;
const READ_ONLY: u32 = 8;
const CORRUPT: u32 = 11;
const FULL: u32 = 13;
const CANNOT_OPEN: u32 = 14;
const NOT_A_DATABASE: u32 = 26;

pub(crate) async fn connect(path: &Path) -> Result<AnyPool> {
    sqlx::any::install_default_drivers();
    // An absolute path is never taken for `:memory:` or a `file:` address.
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let name = absolute.to_str().ok_or_else(|| {
        let message = format!("the path {} is not valid Unicode; choose another data folder", path.display());
        Error::new(ErrorCode::Config, message)
    })?;
    AnyPoolOptions::new()
        .max_connections(4)
        .acquire_timeout(Duration::from_secs(120))
        .after_connect(|connection, _| {
            Box::pin(async move { connection.execute(ON_CONNECT).await.map(drop) })
        })
        // The pool retries for its whole time-out when `after_connect` fails, so those pragmas must not
        // read the file, which may be damaged.
        .connect(&format!("sqlite:{}?mode=rwc", utf8_percent_encode(name, NON_ALPHANUMERIC)))
        .await
        .map_err(|error| explain(&path.display().to_string(), &error))
}

/// Lets readers go on during a write. The mode is kept in the file.
pub(crate) async fn use_write_ahead_log(pool: &AnyPool) -> sqlx::Result<()> {
    // This switch ignores the busy time-out, and two processes may create the database at once.
    for _ in 0..200 {
        match pool.execute("PRAGMA journal_mode = WAL").await {
            Err(error) if code(&error) == Some(BUSY) => tokio::time::sleep(Duration::from_millis(25)).await,
            outcome => return outcome.map(drop),
        }
    }
    pool.execute("PRAGMA journal_mode = WAL").await.map(drop)
}

/// Takes the write lock at once: a transaction that reads first cannot wait for it later.
pub(crate) async fn begin_writing(pool: &AnyPool) -> sqlx::Result<Transaction<'static, Any>> {
    pool.begin_with("BEGIN IMMEDIATE").await
}

/// A connection, no longer the pool's, that does not wait for another writer.
pub(crate) async fn impatient(pool: &AnyPool) -> sqlx::Result<AnyConnection> {
    let mut connection = pool.acquire().await?.detach();
    connection.execute("PRAGMA busy_timeout = 0").await?;
    Ok(connection)
}

/// Empties the write-ahead log, where deleted text would outlive `secure_delete`. A reader may prevent it.
pub(crate) async fn empty_log(pool: &AnyPool) -> sqlx::Result<bool> {
    let blocked: i64 = sqlx::query_scalar("PRAGMA wal_checkpoint(TRUNCATE)").fetch_one(pool).await?;
    Ok(blocked == 0)
}

fn code(error: &sqlx::Error) -> Option<u32> {
    let extended: u32 = error.as_database_error()?.code()?.parse().ok()?;
    Some(extended & 0xff)
}

pub(crate) fn explain(path: &str, error: &sqlx::Error) -> Error {
    let cause = error.as_database_error().map_or_else(|| error.to_string(), |error| error.message().into());
    let message = match code(error) {
        Some(CORRUPT | NOT_A_DATABASE) => format!(
            "the database {path} is corrupt ({cause}); restore it from a backup, or move it away and add \
             your documents again with `assize library add`"
        ),
        Some(BUSY | LOCKED) => {
            format!("another process is writing to the database {path}; try again when it has finished")
        }
        Some(FULL) => {
            format!("the disk that holds the database {path} is full; free some space and try again")
        }
        Some(READ_ONLY | CANNOT_OPEN) => format!(
            "cannot write to the database {path} ({cause}); check the permissions of the file and its \
             folder, or choose another folder with --data-dir"
        ),
        _ => format!(
            "cannot use the database {path} ({cause}); if this lasts, restore it from a backup, or choose \
             another folder with --data-dir"
        ),
    };
    Error::new(ErrorCode::Storage, message)
}
