//! Reading every row of a database as it stood at one moment.

use assize_record::{Error, Result};
use futures::TryStreamExt;
use sqlx::{Any, AssertSqlSafe, Transaction};

use super::{format::Record, schema};
use crate::{Dialect, Store, migrate, postgres};

pub(super) struct Snapshot<'a> {
    store: &'a Store,
    transaction: Transaction<'static, Any>,
    pub version: i64,
}

impl<'a> Snapshot<'a> {
    /// It holds up no writer.
    pub async fn begin(store: &'a Store) -> Result<Self> {
        let mut transaction = store.checked(match store.dialect {
            Dialect::Sqlite => store.pool.begin().await,
            Dialect::Postgres => store.pool.begin_with(postgres::BEGIN_SNAPSHOT).await,
        })?;
        match migrate::version(store, &mut transaction).await? {
            0 => Err(Error::not_found(format!("the database {} holds no data", store.name))),
            version => Ok(Self { store, transaction, version }),
        }
    }

    /// Hands over each table and its rows, and gives the number of rows.
    pub async fn each(mut self, mut take: impl AsyncFnMut(Record) -> Result<()>) -> Result<u64> {
        let (store, mut count) = (self.store, 0);
        for table in schema::tables(self.version).await? {
            take(Record::Table { name: table.name.clone(), columns: table.columns.clone() }).await?;
            let sql = format!("SELECT {} FROM {}", table.list(), table.name);
            let mut rows = sqlx::query(AssertSqlSafe(sql)).fetch(&mut *self.transaction);
            while let Some(row) = store.checked(rows.try_next().await)? {
                let cells = table.kinds.iter().enumerate().map(|(at, kind)| kind.read(&row, at));
                take(Record::Row(store.checked(cells.collect())?)).await?;
                count += 1;
            }
        }
        store.checked(self.transaction.rollback().await).map(|()| count)
    }
}
