//! Short messages between the processes that share a PostgreSQL database. None is stored, and any may be missed.

use assize_record::Result;
use sqlx::postgres::PgListener;

use crate::Store;

/// Each schema has a channel of its own, since each is an install.
macro_rules! channel {
    () => {
        "'assize_' || md5(current_schema())"
    };
}

/// Hears what is posted, in the order in which each process posted it.
pub struct Bulletin {
    store: Store,
    listener: PgListener,
}

impl Store {
    /// Tells every [`Bulletin`].
    pub async fn post(&self, message: &str) -> Result<()> {
        let query = sqlx::query(concat!("SELECT 1 FROM pg_notify(", channel!(), ", $1)")).bind(message);
        self.checked(query.execute(&self.pool).await).map(drop)
    }

    /// Begins to listen, on a connection of its own.
    pub async fn bulletin(&self) -> Result<Bulletin> {
        let listen = async {
            let mut listener = PgListener::connect(self.pool.connect_options().database_url.as_str()).await?;
            let query = sqlx::query_scalar(concat!("SELECT ", channel!()));
            let channel: String = query.fetch_one(&mut listener).await?;
            listener.listen(&channel).await.map(|()| listener)
        };
        Ok(Bulletin { store: self.clone(), listener: self.checked(listen.await)? })
    }
}

impl Bulletin {
    /// The longest message, a little below PostgreSQL's limit.
    pub const MAX_BYTES: usize = 7900;

    /// The next message. A connection that broke is made again.
    pub async fn next(&mut self) -> Result<String> {
        Ok(self.store.checked(self.listener.recv().await)?.payload().to_owned())
    }
}
