//! Reading and writing what people have and do. A query is written once, for use in a transaction or outside one.

use std::ops::{Deref, DerefMut};

use assize_record::Result;
use sqlx::{
    Any, AnyConnection, Row,
    any::{AnyArguments, AnyRow},
    pool::PoolConnection,
};

use crate::{Dialect, Store, Write, postgres};

pub(crate) type Query<'a> = sqlx::query::Query<'a, Any, AnyArguments>;

/// A connection that reads. The pool is small: drop it before asking the store for anything else.
pub struct Reader {
    pub(crate) store: Store,
    link: Link,
}

enum Link {
    Reading(PoolConnection<Any>),
    Writing(Write),
}

/// Changes that nobody sees until [`Update::commit`]. Dropping it undoes them. It reads as a [`Reader`] does.
pub struct Update {
    reader: Reader,
    /// Whether anybody's words were deleted.
    pub(crate) erased: bool,
}

impl Store {
    /// Begins to read.
    pub async fn read(&self) -> Result<Reader> {
        Ok(Reader { store: self.clone(), link: Link::Reading(self.checked(self.pool.acquire().await)?) })
    }

    /// Begins a short transaction beside which no other update runs, in any process. So what it has read stays true.
    pub async fn update(&self) -> Result<Update> {
        let mut update = self.update_beside_others().await?;
        update.exclude_others().await.map(|()| update)
    }

    pub(crate) async fn update_beside_others(&self) -> Result<Update> {
        let link = Link::Writing(self.write().await?);
        Ok(Update { reader: Reader { store: self.clone(), link }, erased: false })
    }
}

impl Reader {
    fn connection(&mut self) -> &mut AnyConnection {
        match &mut self.link {
            Link::Reading(connection) => connection,
            Link::Writing(write) => &mut write.transaction,
        }
    }

    async fn rows(&mut self, query: Query<'_>) -> Result<Vec<AnyRow>> {
        let rows = query.fetch_all(self.connection()).await;
        self.store.checked(rows)
    }

    pub(crate) async fn all<T>(
        &mut self,
        query: Query<'_>,
        read: fn(&AnyRow) -> sqlx::Result<T>,
    ) -> Result<Vec<T>> {
        let rows = self.rows(query).await?;
        self.store.checked(rows.iter().map(read).collect())
    }

    /// The only row, if there is one.
    pub(crate) async fn one<T>(
        &mut self,
        query: Query<'_>,
        read: fn(&AnyRow) -> sqlx::Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.all(query, read).await?.pop())
    }

    /// A count or a sum, which is 0 where there is none. PostgreSQL needs a sum cast to BIGINT.
    pub(crate) async fn number(&mut self, query: Query<'_>) -> Result<i64> {
        Ok(self.one(query, |row| row.try_get::<Option<i64>, _>(0)).await?.flatten().unwrap_or(0))
    }
}

impl Update {
    /// Makes a change to a case as exclusive as [`Store::update`] is from its start.
    pub async fn exclude_others(&mut self) -> Result<()> {
        if self.store.dialect == Dialect::Postgres {
            self.run(sqlx::query(postgres::LOCK_UPDATES)).await?;
        }
        Ok(())
    }

    /// Gives the number of rows that it changed.
    pub(crate) async fn run(&mut self, query: Query<'_>) -> Result<u64> {
        let done = query.execute(self.connection()).await;
        Ok(self.store.checked(done)?.rows_affected())
    }

    /// Makes the changes last.
    pub async fn commit(self) -> Result<()> {
        match self.reader.link {
            Link::Writing(write) => self.reader.store.commit(write, self.erased).await,
            Link::Reading(_) => unreachable!("an update begins with a transaction"),
        }
    }
}

impl Deref for Update {
    type Target = Reader;

    fn deref(&self) -> &Reader {
        &self.reader
    }
}

impl DerefMut for Update {
    fn deref_mut(&mut self) -> &mut Reader {
        &mut self.reader
    }
}
