//! What only SQLite needs: its address, its pragmas and the meaning of its error codes.

use std::{path::Path, time::Duration};

use assize_record::{Error, ErrorCode, Result};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use sqlx::{Any, AnyConnection, AnyPool, AssertSqlSafe, Executor, Transaction, any::AnyPoolOptions};

use crate::WHEN_FULL;

const ON_CONNECT: &str = "PRAGMA busy_timeout = 30000; PRAGMA secure_delete = ON";
const ON_CONNECT_ALONE: &str = "PRAGMA busy_timeout = 2000; PRAGMA locking_mode = EXCLUSIVE";
pub(crate) const ENGINE: &str = "SELECT 'SQLite ' || sqlite_version()";
pub(crate) const HAS_TABLE: &str = "SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = $1";

// Primary result codes, from <https://sqlite.org/rescode.html>.
const BUSY: u32 = 5;
const LOCKED: u32 = 6;
const READ_ONLY: u32 = 8;
const IO: u32 = 10;
const CORRUPT: u32 = 11;
const FULL: u32 = 13;
const CANNOT_OPEN: u32 = 14;
const NOT_A_DATABASE: u32 = 26;
/// The extended code for a log's index that cannot grow, which is how a full disk shows at the opening.
const INDEX_CANNOT_GROW: u32 = 4874;

pub(crate) async fn connect(path: &Path) -> Result<AnyPool> {
    pool(path, 4, ON_CONNECT).await
}

/// One connection, which shuts every other process out until it closes. None may have the file open.
pub(crate) async fn connect_alone(path: &Path) -> Result<AnyPool> {
    let pool = pool(path, 1, ON_CONNECT_ALONE).await?;
    let Err(error) = pool.execute("BEGIN EXCLUSIVE; COMMIT").await else { return Ok(pool) };
    pool.close().await;
    let name = path.display().to_string();
    Err(match code(&error) {
        Some(BUSY) => Error::config(format!(
            "another process has {name} open; stop `assize serve` and any other command first"
        )),
        _ => explain(&name, &error),
    })
}

async fn pool(path: &Path, connections: u32, pragmas: &'static str) -> Result<AnyPool> {
    sqlx::any::install_default_drivers();
    // An absolute path is never taken for `:memory:` or a `file:` address.
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let name = absolute.to_str().ok_or_else(|| {
        let message = format!("the path {} is not valid Unicode; choose another data folder", path.display());
        Error::config(message)
    })?;
    AnyPoolOptions::new()
        .max_connections(connections)
        .acquire_timeout(Duration::from_secs(120))
        .after_connect(move |connection, _| {
            Box::pin(async move { connection.execute(pragmas).await.map(drop) })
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

/// Folds the log into the file, which then holds everything.
pub(crate) async fn leave_write_ahead_log(pool: &AnyPool) -> sqlx::Result<()> {
    pool.execute("PRAGMA journal_mode = DELETE").await.map(drop)
}

pub(crate) fn hide(path: &Path) {
    #[cfg(unix)]
    for ending in ["", "-wal", "-shm"] {
        let mut file = path.as_os_str().to_owned();
        file.push(ending);
        // Some file systems have no modes.
        let _ = std::fs::set_permissions(file, std::os::unix::fs::PermissionsExt::from_mode(0o600));
    }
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

/// Empties the write-ahead log, and says whether it could. A reader may prevent it.
pub(crate) async fn empty_log(pool: &AnyPool, patience: Duration) -> bool {
    let pool = pool.clone();
    // A task of its own, so that the usual time-out is put back even if the caller is dropped.
    let emptying = tokio::spawn(async move {
        let mut connection = pool.acquire().await?;
        connection.execute(AssertSqlSafe(format!("PRAGMA busy_timeout = {}", patience.as_millis()))).await?;
        let blocked: sqlx::Result<i64> =
            sqlx::query_scalar("PRAGMA wal_checkpoint(TRUNCATE)").fetch_one(&mut *connection).await;
        connection.execute(ON_CONNECT).await.and(blocked)
    });
    matches!(emptying.await, Ok(Ok(0)))
}

/// The primary code.
fn code(error: &sqlx::Error) -> Option<u32> {
    let extended: u32 = error.as_database_error()?.code()?.parse().ok()?;
    Some(if extended == INDEX_CANNOT_GROW { FULL } else { extended & 0xff })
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
        Some(FULL) => format!("the disk that holds the database {path} is full; {WHEN_FULL}"),
        Some(IO) => format!(
            "cannot read or write the database {path} ({cause}); its disk may be full, over a quota or failing"
        ),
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
