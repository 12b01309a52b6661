//! The game: attempts, the standings that follow from them, and the install's counts.

mod attempts;
mod boards;

use assize_record::Result;
use sqlx::Row;

pub use self::{
    attempts::StoredAttempt,
    boards::{Board, StoredPlace, StoredStanding},
};
use crate::{Reader, Update};

impl Reader {
    /// The install's counts, by name. One that was never added to is missing.
    pub async fn impact(&mut self) -> Result<Vec<(String, i64)>> {
        self.all(sqlx::query("SELECT name, count FROM impact"), |row| Ok((row.try_get(0)?, row.try_get(1)?)))
            .await
    }

    /// When a person did each deed of this kind, the oldest first.
    pub async fn deeds(&mut self, person: &str, kind: &str) -> Result<Vec<i64>> {
        let query = sqlx::query("SELECT at FROM deeds WHERE person = $1 AND kind = $2 ORDER BY at");
        self.all(query.bind(person).bind(kind), |row| row.try_get(0)).await
    }
}

impl Update {
    /// Adds to one of the install's counts, or takes from it.
    pub async fn add_impact(&mut self, name: &str, amount: i64) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO impact (name, count) VALUES ($1, $2) \
             ON CONFLICT (name) DO UPDATE SET count = impact.count + $2",
        );
        self.run(query.bind(name).bind(amount)).await.map(drop)
    }

    /// Notes a deed, once for each subject.
    pub async fn add_deed(&mut self, person: &str, kind: &str, subject: &str, at: i64) -> Result<()> {
        let sql =
            "INSERT INTO deeds (person, kind, subject, at) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING";
        self.run(sqlx::query(sql).bind(person).bind(kind).bind(subject).bind(at)).await.map(drop)
    }
}
