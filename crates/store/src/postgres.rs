//! What only PostgreSQL needs: its address, its locks and the meaning of its error codes.

use std::{io::ErrorKind, time::Duration};

use assize_record::{Error, ErrorCode, Result};
use sqlx::{Any, AnyConnection, AnyPool, Connection, Executor, Transaction, any::AnyPoolOptions};

use crate::{Address, WHEN_FULL};

/// How long a server may take to answer at all.
pub(crate) const PATIENCE: Duration = Duration::from_secs(10);
/// Whoever has waited for a lock must see what its holder wrote, whatever the server's own default is.
/// The probes end, within a minute, the session of a machine that lost power, and so free its locks.
const ON_CONNECT: &str = "SET default_transaction_isolation = 'read committed'; SET tcp_keepalives_idle = 30; \
                          SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3";
/// A process that freezes or is cut off in a short write would hold up every other.
pub(crate) const BEGIN_SHORT: &str = "BEGIN; SET LOCAL idle_in_transaction_session_timeout = '15s'";
pub(crate) const BEGIN_SNAPSHOT: &str =
    "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL statement_timeout = 0";
pub(crate) const ENGINE: &str =
    "SELECT 'PostgreSQL ' || split_part(current_setting('server_version'), ' ', 1)";
const TLS: &str = "check the server's TLS, and sslmode and sslrootcert in the address";
pub(crate) const HAS_TABLE: &str =
    "SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename::text = $1";

/// A lock apart from that of [`begin_alone`], so that a long change to the library holds up no update.
pub(crate) const LOCK_UPDATES: &str = "SELECT 1 FROM pg_advisory_xact_lock(hashtext(current_schema()), 1)";
pub(crate) const LOCK_ADMISSIONS: &str = "SELECT 1 FROM pg_advisory_xact_lock(hashtext(current_schema()), 3)";

pub(crate) async fn connect(address: &Address) -> Result<AnyPool> {
    // A pool would try a refused connection again until its time-out, and then name no cause.
    let closed = connect_one(address).await?.close().await;
    let options =
        AnyPoolOptions::new().max_connections(8).acquire_timeout(Duration::from_secs(30)).after_connect(
            |connection, _| Box::pin(async move { connection.execute(ON_CONNECT).await.map(drop) }),
        );
    let pool = closed.and_then(|()| options.connect_lazy(address.with_password()));
    pool.map_err(|error| explain(&address.to_string(), &error))
}

/// A connection outside any pool, to a database that can hold Assize's data.
pub(crate) async fn connect_one(address: &Address) -> Result<AnyConnection> {
    sqlx::any::install_default_drivers();
    let name = address.to_string();
    let connecting = async {
        let mut connection = AnyConnection::connect(address.with_password()).await?;
        connection.execute(ON_CONNECT).await?;
        let query = sqlx::query_as("SELECT current_setting('server_encoding'), current_schema()::text");
        let (encoding, schema): (String, Option<String>) = query.fetch_one(&mut connection).await?;
        Ok((connection, encoding, schema))
    };
    let connected =
        tokio::time::timeout(PATIENCE, connecting).await.unwrap_or(Err(sqlx::Error::PoolTimedOut));
    match connected.map_err(|error| explain(&name, &error))? {
        (_, encoding, _) if encoding != "UTF8" => {
            Err(unusable(&name, &format!("its encoding is {encoding}"), "create it with the encoding UTF8"))
        }
        (_, _, None) => Err(unusable(&name, "its search_path names no schema", "create the schema first")),
        (connection, ..) => Ok(connection),
    }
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

pub(crate) fn code(error: &sqlx::Error) -> Option<String> {
    error.as_database_error()?.code().map(String::from)
}

pub(crate) fn explain(name: &str, error: &sqlx::Error) -> Error {
    let cause = match error {
        sqlx::Error::Database(error) => error.message().to_owned(),
        sqlx::Error::Io(error) => error.to_string(),
        sqlx::Error::Tls(error) => error.to_string(),
        sqlx::Error::PoolTimedOut => "it did not answer in time".to_owned(),
        _ => error.to_string(),
    };
    let way_out = match (code(error).as_deref(), error) {
        (Some("22021"), _) => return Error::validation("a text cannot hold the character NUL (U+0000)"),
        (Some("53100"), _) => &format!("its disk is full; {WHEN_FULL}"),
        (Some("53300"), _) => "close other connections to it, or raise its max_connections",
        (Some("28P01"), _) => "check the user and the password",
        (Some("28000"), _) => "check the user, and the server's pg_hba.conf",
        (Some("42501"), _) => "make the user the owner of the database",
        (Some("3D000"), _) => "create the database first",
        (Some("42P07" | "42703"), _) => "if another program uses it, give Assize a database of its own",
        (Some(_), _) => "its own log may say more",
        (None, sqlx::Error::Tls(_)) => TLS,
        (None, sqlx::Error::Io(error)) if error.kind() == ErrorKind::InvalidData => TLS,
        (None, sqlx::Error::Io(error))
            if [ErrorKind::NotFound, ErrorKind::PermissionDenied].contains(&error.kind()) =>
        {
            "check the certificates or the socket that its address names"
        }
        (None, _) => "check that it is running, and its address",
    };
    unusable(name, &cause, way_out)
}

fn unusable(name: &str, cause: &str, way_out: &str) -> Error {
    Error::new(ErrorCode::Storage, format!("cannot use the database {name} ({cause}); {way_out}"))
}
