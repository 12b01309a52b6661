//! Filling an empty database, in one transaction.
//!
//! The tables are made as the rows' data version had them, and the later migrations run after the rows are in. Rows
//! are only inserted, so the ledger's guards are never lifted.

use assize_record::{Error, Result};
use serde_json::Value;
use sqlx::{Any, AssertSqlSafe, Executor, Transaction};

use super::{
    format::{Record, damaged},
    schema::{self, Table},
};
use crate::{Dialect, Store, migrate};

/// One statement inserts about this many values, or this much text.
const BATCH_VALUES: usize = 500;
const BATCH_BYTES: usize = 1 << 20;

pub(super) struct Loader<'a> {
    store: &'a Store,
    transaction: Transaction<'static, Any>,
    /// What messages call the rows' source.
    source: &'a str,
    version: i64,
    to_come: std::vec::IntoIter<Table>,
    table: Option<Table>,
    batch: Vec<Value>,
    batch_bytes: usize,
}

impl<'a> Loader<'a> {
    pub async fn begin(store: &'a Store, version: i64, source: &'a str) -> Result<Self> {
        let (transaction, to_come) = (store.begin_alone().await?, schema::tables(version).await?.into_iter());
        let mut loader = Self {
            store,
            transaction,
            source,
            version,
            to_come,
            table: None,
            batch: Vec::new(),
            batch_bytes: 0,
        };
        if store.dialect == Dialect::Postgres {
            loader.run("SET LOCAL statement_timeout = 0".into()).await?;
        }
        let found = migrate::version(store, &mut loader.transaction).await?;
        let tables = schema::tables(found).await?;
        for table in &tables {
            loader.refuse_rows(table).await?;
        }
        if found > version {
            for name in tables.iter().rev().map(|table| &*table.name).chain(["migrations"]) {
                loader.run(format!("DROP TABLE {name}")).await?;
            }
        }
        migrate::up_to(store, &mut loader.transaction, version).await.map(|()| loader)
    }

    async fn refuse_rows(&mut self, Table { name, .. }: &Table) -> Result<()> {
        // The look comes first too, so that a database in use is refused without waiting for its lock.
        self.refuse_any_row(name).await?;
        if self.store.dialect == Dialect::Postgres {
            self.run(format!("LOCK TABLE {name} IN EXCLUSIVE MODE")).await?;
            self.refuse_any_row(name).await?;
        }
        Ok(())
    }

    async fn refuse_any_row(&mut self, table: &str) -> Result<()> {
        let query = sqlx::query(AssertSqlSafe(format!("SELECT 1 FROM {table} LIMIT 1")));
        if self.store.checked(query.fetch_optional(&mut *self.transaction).await)?.is_none() {
            return Ok(());
        }
        let other = match self.store.dialect {
            Dialect::Sqlite => "name a new folder with --data-dir",
            Dialect::Postgres => "create a new database, and name it in database_url",
        };
        let message = format!(
            "the database {} is not empty (its table {table} has rows), so nothing was changed; {other}",
            self.store.name
        );
        Err(Error::config(message))
    }

    pub async fn put(&mut self, record: Record) -> Result<()> {
        match record {
            Record::Table { name, columns } => {
                self.flush().await?;
                self.table =
                    self.to_come.next().filter(|table| table.name == name && table.columns == columns);
                self.table.as_ref().map(drop).ok_or_else(|| self.unlike_its_version())
            }
            Record::Row(cells)
                if self.table.as_ref().is_some_and(|table| table.kinds.len() == cells.len()) =>
            {
                self.batch_bytes += cells.iter().filter_map(Value::as_str).map(str::len).sum::<usize>();
                self.batch.extend(cells);
                let is_due = self.batch.len() >= BATCH_VALUES || self.batch_bytes >= BATCH_BYTES;
                if is_due { self.flush().await } else { Ok(()) }
            }
            Record::Row(_) | Record::End { .. } => Err(self.unlike_its_version()),
        }
    }

    async fn flush(&mut self) -> Result<()> {
        let Some(table) = self.table.as_ref().filter(|_| !self.batch.is_empty()) else { return Ok(()) };
        let places: Vec<String> = (1..=self.batch.len()).map(|number| format!("${number}")).collect();
        let rows: Vec<String> = places.chunks(table.kinds.len()).map(|row| row.join(", ")).collect();
        let sql = format!("INSERT INTO {} ({}) VALUES ({})", table.name, table.list(), rows.join("), ("));
        let mut query = sqlx::query(AssertSqlSafe(sql));
        for (kind, value) in table.kinds.iter().cycle().zip(std::mem::take(&mut self.batch)) {
            query = kind.bind(query, value).ok_or_else(|| self.unlike_its_version())?;
        }
        self.batch_bytes = 0;
        let inserted = self.store.checked(query.execute(&mut *self.transaction).await);
        inserted.map(drop).map_err(|error| {
            Error::new(
                error.code,
                format!("nothing was changed, since the table {} failed: {error}", table.name),
            )
        })
    }

    pub async fn commit(mut self, before: impl FnOnce() -> Result<()>) -> Result<()> {
        self.flush().await?;
        if self.to_come.next().is_some() {
            return Err(self.unlike_its_version());
        }
        migrate::up_to(self.store, &mut self.transaction, migrate::LATEST).await?;
        before()?;
        self.store.checked(self.transaction.commit().await)
    }

    async fn run(&mut self, sql: String) -> Result<()> {
        self.store.checked(self.transaction.execute(AssertSqlSafe(sql)).await).map(drop)
    }

    fn unlike_its_version(&self) -> Error {
        damaged(self.source, &format!("its tables are not those of data version {}", self.version))
    }
}
