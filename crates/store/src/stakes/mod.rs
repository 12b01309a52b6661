//! The ledger, and what is staked on it. Amounts are in minor units, and times in milliseconds since 1970.

/// Declares a struct whose fields are a query's columns. With a table and its key, it can be written too.
macro_rules! row {
    ($(#[$doc:meta])* $name:ident { $($field:ident: $kind:ty),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Default, PartialEq, Eq)]
        pub struct $name {
            $(#[doc = concat!("The column `", stringify!($field), "`.")] pub $field: $kind,)+
        }

        impl $name {
            fn from_row(row: &sqlx::any::AnyRow) -> sqlx::Result<Self> {
                Ok(Self { $($field: sqlx::Row::try_get(row, stringify!($field))?,)+ })
            }
        }
    };
    ($(#[$doc:meta])* $name:ident in $table:literal by $key:literal { $($field:ident: $kind:ty),+ $(,)? }) => {
        row! { $(#[$doc])* $name { $($field: $kind),+ } }

        impl $name {
            fn put(&self) -> crate::update::Query<'_> {
                crate::stakes::upsert($table, $key, &[$(stringify!($field)),+])$(.bind(&self.$field))+
            }
        }
    };
}

mod challenges;
mod ledger;
mod markets;
mod people;

use assize_record::Result;
use sqlx::{AssertSqlSafe, Row, any::AnyRow};

pub use self::{
    challenges::{ChallengeFilter, StoredArgument, StoredChallenge, StoredTreasury, StoredVote},
    ledger::{Posted, StoredEntry, StoredTransfer},
    markets::{StoredBet, StoredMarket, StoredPool, StoredSubject},
    people::{StoredExpert, StoredRank, StoredRequest, StoredStanding},
};
use crate::{Reader, update::Query};

/// A part of a list.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Window {
    /// How many rows come before it.
    pub offset: i64,
    /// The most rows in it.
    pub limit: i64,
}

/// SQL that is put together from this module's own pieces, and never from a value.
fn composed<'a>(sql: String) -> Query<'a> {
    sqlx::query(AssertSqlSafe(sql))
}

fn upsert<'a>(table: &str, key: &str, columns: &[&str]) -> Query<'a> {
    let values: Vec<String> = (1..=columns.len()).map(|place| format!("${place}")).collect();
    let changes: Vec<String> = columns.iter().map(|column| format!("{column} = excluded.{column}")).collect();
    let (columns, values, changes) = (columns.join(", "), values.join(", "), changes.join(", "));
    composed(format!(
        "INSERT INTO {table} ({columns}) VALUES ({values}) ON CONFLICT ({key}) DO UPDATE SET {changes}"
    ))
}

fn first_text(row: &AnyRow) -> sqlx::Result<String> {
    row.try_get(0)
}

impl Reader {
    /// A window of a query's rows in this order, and the number of all its rows.
    async fn window_of<'a, T>(
        &mut self,
        (sql, order): (&str, &str),
        bind: impl Fn(Query<'a>) -> Query<'a>,
        Window { offset, limit }: Window,
        read: fn(&AnyRow) -> sqlx::Result<T>,
    ) -> Result<(Vec<T>, i64)> {
        let total = self.number(bind(composed(format!("SELECT COUNT(*) FROM ({sql}) AS listed")))).await?;
        let query = bind(composed(format!("{sql} ORDER BY {order} LIMIT {limit} OFFSET {offset}")));
        Ok((self.all(query, read).await?, total))
    }
}
