//! People: guests, members and pupils.

use assize_record::Result;
use sqlx::{Row, any::AnyRow};

use crate::{Reader, Update};

/// Somebody who plays.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StoredPerson {
    /// Their id, which is no secret.
    pub id: String,
    /// What others see them as. A guest has none, and neither has somebody who was deleted.
    pub name: Option<String>,
    /// `guest`, `member`, `pupil` or `deleted`.
    pub kind: String,
    /// Their roles beyond that of a member, joined by commas.
    pub roles: String,
    /// When they became what they are, in milliseconds since 1970.
    pub since: i64,
    /// When they were banned.
    pub banned_at: Option<i64>,
}

impl StoredPerson {
    pub(crate) fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        Ok(Self {
            id: row.try_get("id")?,
            name: row.try_get("name")?,
            kind: row.try_get("kind")?,
            roles: row.try_get("roles")?,
            since: row.try_get("since")?,
            banned_at: row.try_get("banned_at")?,
        })
    }
}

impl Reader {
    /// The person of this id.
    pub async fn person(&mut self, id: &str) -> Result<Option<StoredPerson>> {
        self.one(sqlx::query("SELECT * FROM people WHERE id = $1").bind(id), StoredPerson::from_row).await
    }
}

impl Update {
    /// Adds a person, or replaces what is known of them.
    pub async fn put_person(&mut self, person: &StoredPerson) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO people (id, name, kind, roles, since, banned_at) VALUES ($1, $2, $3, $4, $5, $6) \
             ON CONFLICT (id) DO UPDATE SET name = $2, kind = $3, roles = $4, since = $5, banned_at = $6",
        );
        let query = query.bind(&person.id).bind(person.name.as_deref()).bind(&person.kind);
        self.run(query.bind(&person.roles).bind(person.since).bind(person.banned_at)).await.map(drop)
    }
}
