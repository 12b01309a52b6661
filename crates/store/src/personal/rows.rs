//! Exporting, deleting and moving a person's rows. Every name in these statements is a constant of [`COLUMNS`].

use assize_record::Result;
use sqlx::{AssertSqlSafe, Column, Row, any::AnyRow};

use super::{
    COLUMNS, LINKED, PersonalColumn,
    column::{Merge, column},
};
use crate::{Reader, Update};

/// A stored value.
#[derive(Debug, Clone, PartialEq)]
pub enum Cell {
    /// None.
    Empty,
    /// A count, a flag or a time.
    Whole(i64),
    /// A measure.
    Real(f64),
    /// Words, an id or JSON.
    Text(String),
}

/// The rows in which one column holds a person.
#[derive(Debug, Clone)]
pub struct PersonalRows {
    /// The column.
    pub column: PersonalColumn,
    /// Each row's values, by their columns' names.
    pub rows: Vec<Vec<(String, Cell)>>,
}

/// Bytes are left out.
fn cells(row: &AnyRow) -> sqlx::Result<Vec<(String, Cell)>> {
    let cell = |at: usize| {
        let text = row.try_get::<Option<String>, _>(at).map(|text| text.map_or(Cell::Empty, Cell::Text));
        text.or_else(|_| row.try_get(at).map(Cell::Whole)).or_else(|_| row.try_get(at).map(Cell::Real)).ok()
    };
    Ok(row.columns().iter().filter_map(|it| Some((it.name().to_owned(), cell(it.ordinal())?))).collect())
}

impl Reader {
    /// All that the tables hold of a person, without secrets.
    pub async fn personal_rows(&mut self, person: &str) -> Result<Vec<PersonalRows>> {
        let mut all = Vec::new();
        for column in COLUMNS {
            let Some(secret) = column.secret else { continue };
            let sql = format!("SELECT * FROM {} WHERE {} = $1", column.table, column.name);
            let mut rows = self.all(sqlx::query(AssertSqlSafe(sql)).bind(person), cells).await?;
            for row in &mut rows {
                row.retain(|(name, _)| name != "padding" && !secret.contains(&name.as_str()));
            }
            all.push(PersonalRows { column: *column, rows });
        }
        for (name, sql) in LINKED {
            let rows = self.all(sqlx::query(*sql).bind(person), cells).await?;
            all.push(PersonalRows { column: column(name, "person"), rows });
        }
        Ok(all)
    }
}

impl Update {
    /// Deletes all that is a person's own. Their id stays, with no name, for the rows that others depend on.
    pub async fn erase_person(&mut self, person: &str, now: i64) -> Result<()> {
        self.erased = true;
        for PersonalColumn { table, name, blanked, .. } in COLUMNS {
            let sql = match blanked {
                None => format!("DELETE FROM {table} WHERE {name} = $1"),
                Some([]) => continue,
                Some(columns) => {
                    format!("UPDATE {table} SET {} = NULL WHERE {name} = $1", columns.join(" = NULL, "))
                }
            };
            self.run(sqlx::query(AssertSqlSafe(sql)).bind(person)).await?;
        }
        self.erase_owned(person, now).await?;
        self.mark_deleted(person, now).await
    }

    /// Moves a guest's rows to another person, and deletes the guest.
    pub async fn merge_person(&mut self, guest: &str, into: &str, now: i64) -> Result<()> {
        for PersonalColumn { table, name, merge, .. } in COLUMNS {
            let own = format!("DELETE FROM {table} WHERE {name} = $1");
            match merge {
                Merge::Move => {}
                Merge::Drop => {
                    self.run(sqlx::query(AssertSqlSafe(own)).bind(guest)).await?;
                }
                Merge::OncePer(columns) => {
                    let same: String =
                        columns.iter().map(|it| format!(" AND o.{it} = {table}.{it}")).collect();
                    let sql = format!("{own} AND EXISTS (SELECT 1 FROM {table} o WHERE o.{name} = $2{same})");
                    self.run(sqlx::query(AssertSqlSafe(sql)).bind(guest).bind(into)).await?;
                }
            }
            let sql = format!("UPDATE {table} SET {name} = $2 WHERE {name} = $1");
            self.run(sqlx::query(AssertSqlSafe(sql)).bind(guest).bind(into)).await?;
        }
        self.run(sqlx::query("UPDATE reports SET owner = $2 WHERE owner = $1").bind(guest).bind(into))
            .await?;
        self.mark_deleted(guest, now).await
    }

    async fn mark_deleted(&mut self, person: &str, now: i64) -> Result<()> {
        let query = sqlx::query(
            "UPDATE people SET kind = 'deleted', name = NULL, hidden_name = NULL, ban_reason = NULL, roles = '', \
             since = $2 WHERE id = $1",
        );
        self.run(query.bind(person).bind(now)).await.map(drop)
    }
}
