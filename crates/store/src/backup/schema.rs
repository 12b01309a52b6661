//! The tables of a data version, found by running its migrations in memory.
//!
//! So a new table is copied without being named anywhere, and another program's table in the same database is not.

use assize_record::{Error, Result};
use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::Value;
use sqlx::{AnyConnection, Connection, Executor, Row, any::AnyRow};

use crate::{Dialect, migrate, update::Query};

/// In the order in which they were made. `padding` is SQLite's alone, and has a default.
const COLUMNS: &str = "SELECT t.name, c.name, c.type FROM sqlite_master t, pragma_table_info(t.name) c \
                       WHERE t.type = 'table' AND c.name <> 'padding' ORDER BY t.rowid, c.cid";

pub(super) struct Table {
    pub name: String,
    pub columns: Vec<String>,
    pub kinds: Vec<Kind>,
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Whole,
    Text,
    Bytes,
}

impl Table {
    /// Its columns, for a statement.
    pub fn list(&self) -> String {
        self.columns.iter().map(|column| format!("\"{column}\"")).collect::<Vec<_>>().join(", ")
    }
}

impl Kind {
    pub fn read(self, row: &AnyRow, at: usize) -> sqlx::Result<Value> {
        Ok(match self {
            Self::Whole => row.try_get::<Option<i64>, _>(at)?.into(),
            Self::Text => row.try_get::<Option<String>, _>(at)?.into(),
            Self::Bytes => row.try_get::<Option<Vec<u8>>, _>(at)?.map(|it| BASE64_STANDARD.encode(it)).into(),
        })
    }

    /// Gives `None` for a value of another kind.
    pub fn bind(self, query: Query<'_>, value: Value) -> Option<Query<'_>> {
        Some(match (self, value) {
            (Self::Whole, Value::Null) => query.bind(None::<i64>),
            (Self::Text, Value::Null) => query.bind(None::<String>),
            (Self::Bytes, Value::Null) => query.bind(None::<Vec<u8>>),
            (Self::Whole, Value::Number(number)) => query.bind(number.as_i64()?),
            (Self::Text, Value::String(text)) => query.bind(text),
            (Self::Bytes, Value::String(text)) => query.bind(BASE64_STANDARD.decode(text).ok()?),
            _ => return None,
        })
    }
}

pub(super) async fn tables(version: i64) -> Result<Vec<Table>> {
    let fault = |cause: String| Error::internal(format!("cannot list the tables: {cause}"));
    let mut tables: Vec<Table> = Vec::new();
    for (name, column, declared) in columns(version).await.map_err(|error| fault(error.to_string()))? {
        let kind = match &*declared {
            "BIGINT" => Kind::Whole,
            "TEXT" => Kind::Text,
            "BLOB" => Kind::Bytes,
            _ => return Err(fault(format!("{name}.{column} is not BIGINT, TEXT or BLOB"))),
        };
        match tables.last_mut().filter(|table| table.name == name) {
            Some(table) => {
                table.columns.push(column);
                table.kinds.push(kind);
            }
            None => tables.push(Table { name, columns: vec![column], kinds: vec![kind] }),
        }
    }
    Ok(tables)
}

async fn columns(version: i64) -> sqlx::Result<Vec<(String, String, String)>> {
    let mut model = AnyConnection::connect("sqlite::memory:").await?;
    for (_, script) in migrate::scripts(Dialect::Sqlite, 0, version) {
        model.execute(script).await?;
    }
    let columns = sqlx::query_as(COLUMNS).fetch_all(&mut model).await?;
    model.close().await.map(|()| columns)
}
