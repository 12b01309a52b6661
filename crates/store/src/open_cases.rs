//! The cases that have yet to end: how many there are, what each is doing, and which have stood still.

use assize_record::Result;
use sqlx::Row;

use crate::{CaseChange, Dialect, Store, StoredCase, postgres};

impl Store {
    /// Their ids, the oldest first.
    pub async fn open_cases(&self) -> Result<Vec<String>> {
        let query = sqlx::query_scalar("SELECT id FROM cases WHERE is_open = 1 ORDER BY created_at, id");
        self.checked(query.fetch_all(&self.pool).await)
    }

    /// How many are in each phase.
    pub async fn phases(&self) -> Result<Vec<(String, i64)>> {
        let query = sqlx::query_as("SELECT phase, COUNT(*) FROM cases WHERE is_open = 1 GROUP BY phase");
        self.checked(query.fetch_all(&self.pool).await)
    }

    /// How many are in the same phase as this one, and began before it.
    pub async fn cases_before(&self, case: &StoredCase) -> Result<i64> {
        let sql = "SELECT COUNT(*) FROM cases WHERE is_open = 1 AND phase = $1 AND created_at < $2";
        self.checked(
            sqlx::query_scalar(sql).bind(&case.phase).bind(case.created_at).fetch_one(&self.pool).await,
        )
    }

    /// The ids of those whose `wake_at` has come. It is put off until `next`, so only one process is given each.
    pub async fn cases_to_wake(&self, now: i64, next: i64) -> Result<Vec<String>> {
        let sql = match self.dialect {
            Dialect::Sqlite => {
                "UPDATE cases SET wake_at = $2 WHERE is_open = 1 AND wake_at <= $1 RETURNING id"
            }
            Dialect::Postgres => {
                "UPDATE cases SET wake_at = $2 WHERE id IN \
                 (SELECT id FROM cases WHERE is_open = 1 AND wake_at <= $1 FOR UPDATE SKIP LOCKED) RETURNING id"
            }
        };
        let mut update = self.update_beside_others().await?;
        let due = update.all(sqlx::query(sql).bind(now).bind(next), |row| row.try_get(0)).await?;
        update.commit().await.map(|()| due)
    }
}

impl CaseChange {
    /// Counts a new case against an address until it ends. Gives how many other cases are open, and how many of
    /// them count against that address. No other case is counted until this change has ended.
    pub async fn count_against(&mut self, address: Option<&str>) -> Result<(i64, i64)> {
        self.update.run(self.about("UPDATE cases SET address = $2 WHERE id = $1").bind(address)).await?;
        if self.store.dialect == Dialect::Postgres {
            self.run(sqlx::query(postgres::LOCK_ADMISSIONS)).await?;
        }
        let count = self.about(
            "SELECT COUNT(*), COUNT(CASE WHEN address = $2 THEN 1 END) FROM cases WHERE is_open = 1 AND id <> $1",
        );
        let counts = self.one(count.bind(address), |row| Ok((row.try_get(0)?, row.try_get(1)?))).await?;
        Ok(counts.unwrap_or_default())
    }
}
