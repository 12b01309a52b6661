//! A PostgreSQL database has one lone server or one cluster, since a lone server resumes every open case itself.

use std::time::Duration;

use assize_record::{Error, ErrorCode, Result};
use sqlx::{AnyConnection, Connection, Executor};

use crate::{Address, postgres};

const BETWEEN_LOOKS: Duration = Duration::from_secs(2);
/// The wait outlasts the session of a process that was just killed.
const SET_UP: &str = "SET lock_timeout = '3s'";
const LOCK: &str = "SELECT pg_backend_pid() FROM pg_advisory_lock(hashtext(current_schema()), 2)";
const LOCK_SHARED: &str =
    "SELECT pg_backend_pid() FROM pg_advisory_lock_shared(hashtext(current_schema()), 2)";
const LOCK_NOT_AVAILABLE: &str = "55P03";

/// With whom a database is shared.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tenure {
    /// With no other server.
    Sole,
    /// With the other nodes and workers of a cluster.
    Joint,
}

/// The right to serve from a database. It ends when this is dropped, or its process dies.
pub struct Tenancy {
    address: Address,
    tenure: Tenure,
    connection: AnyConnection,
    /// The id of the session that holds the lock.
    session: i32,
}

impl Tenancy {
    /// Takes it, unless another server has it.
    pub async fn take(address: &Address, tenure: Tenure) -> Result<Self> {
        Self::try_take(address, tenure).await?.ok_or_else(|| taken(address, tenure))
    }

    async fn try_take(address: &Address, tenure: Tenure) -> Result<Option<Self>> {
        let mut connection = postgres::connect_one(address).await?;
        let locked = async {
            connection.execute(SET_UP).await?;
            sqlx::query_scalar(if tenure == Tenure::Sole { LOCK } else { LOCK_SHARED })
                .fetch_one(&mut connection)
                .await
        };
        match locked.await {
            Ok(session) => Ok(Some(Self { address: address.clone(), tenure, connection, session })),
            Err(error) if postgres::code(&error).as_deref() == Some(LOCK_NOT_AVAILABLE) => Ok(None),
            Err(error) => Err(postgres::explain(&address.to_string(), &error)),
        }
    }

    /// Takes it again whenever the connection breaks, and completes only if another server was quicker.
    pub async fn lost(&mut self) -> Error {
        loop {
            tokio::time::sleep(BETWEEN_LOOKS).await;
            if let Ok(Ok(())) = tokio::time::timeout(postgres::PATIENCE, self.connection.ping()).await {
                continue;
            }
            match Self::try_take(&self.address, self.tenure).await {
                Ok(Some(again)) => *self = again,
                Ok(None) if self.has_ended().await => return taken(&self.address, self.tenure),
                Ok(None) | Err(_) => {}
            }
        }
    }

    /// After a fault of the network, the one that holds the lock may be this server's own earlier session.
    async fn has_ended(&self) -> bool {
        let Ok(mut connection) = postgres::connect_one(&self.address).await else { return false };
        let query =
            sqlx::query("SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND objid = 2 AND pid = $1");
        matches!(query.bind(self.session).fetch_optional(&mut connection).await, Ok(None))
    }
}

fn taken(address: &Address, tenure: Tenure) -> Error {
    let message = match tenure {
        Tenure::Sole => format!(
            "another `assize serve` or a worker is using the database {address}; stop it, choose another database, or \
             set temporal.url to share it"
        ),
        Tenure::Joint => {
            format!(
                "an `assize serve` with no temporal.url is using the database {address} alone; stop it first"
            )
        }
    };
    Error::new(ErrorCode::Config, message)
}
