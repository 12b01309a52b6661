//! What only PostgreSQL needs: its address, its locks and the meaning of its error codes.

use std::time::Duration;

use assize_record::{Error, ErrorCode, Result};
use sqlx::{Any, AnyPool, Executor, Transaction, any::AnyPoolOptions};

pub(crate) const HAS_TABLE: &str =
    "SELECT 1 FROM information_schema.tables WHERE table_schema = current_schema() AND table_name::text = $1";

/// A lock apart from that of [`begin_alone`], so that a long change to the library holds up no update.
pub(crate) const LOCK_UPDATES: &str = "SELECT 1 FROM pg_advisory_xact_lock(hashtext(current_schema()), 1)";

/// The address without its user, password or options.
pub(crate) fn name(address: &str) -> &str {
    let place = address.rsplit_once('@').or(address.split_once("://")).map_or("", |(_, place)| place);
    place.split('?').next().unwrap_or_default()
}

pub(crate) async fn connect(address: &str) -> Result<AnyPool> {
    if !["postgres://", "postgresql://"].iter().any(|scheme| address.starts_with(scheme)) {
        return Err(Error::new(ErrorCode::Config, "a database's address must start with postgres://"));
    }
    sqlx::any::install_default_drivers();
    let options = AnyPoolOptions::new().max_connections(8).acquire_timeout(Duration::from_secs(30));
    options.connect(address).await.map_err(|error| explain(name(address), &error))
}

/// A transaction that excludes every other of its kind, as SQLite's writers do. It waits only if `patient`.
pub(crate) async fn begin_alone(pool: &AnyPool, patient: bool) -> sqlx::Result<Transaction<'static, Any>> {
    let mut transaction = pool.begin().await?;
    if !patient {
        transaction.execute("SET LOCAL lock_timeout = '50ms'").await?;
    }
    transaction.execute("SELECT 1 FROM pg_advisory_xact_lock(hashtext(current_schema()))").await?;
    Ok(transaction)
}

pub(crate) fn explain(name: &str, error: &sqlx::Error) -> Error {
    let database = error.as_database_error();
    let cause = database.map_or_else(|| error.to_string(), |error| error.message().into());
    let way_out = match database.and_then(|error| error.code()).as_deref() {
        Some("53100") => "its disk is full; free some space and try again",
        Some("28000" | "28P01" | "42501") => "check the user, the password and their rights",
        Some("3D000") => "create the database first",
        _ => "check that it is running, and its address",
    };
    Error::new(ErrorCode::Storage, format!("cannot use the database {name} ({cause}); {way_out}"))
}
