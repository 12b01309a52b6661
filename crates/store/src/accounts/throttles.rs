//! Counts of attempts, each within a window that begins with its first, and turns that are taken one at a time.

use assize_record::Result;
use sqlx::Row;

use crate::{Store, Update};

/// Each of these changes one row, and so waits for no other update.
impl Store {
    /// As [`Update::count_try`].
    pub async fn count_try(&self, id: &str, now: i64, until: i64) -> Result<(i64, i64)> {
        let mut update = self.update_beside_others().await?;
        let counted = update.count_try(id, now, until).await?;
        update.commit().await.map(|()| counted)
    }

    /// Books the next turn of this `length`, and gives its start. One that would start after `latest` is not booked.
    pub async fn book_turn(&self, id: &str, now: i64, length: i64, latest: i64) -> Result<Option<i64>> {
        let query = sqlx::query(
            "INSERT INTO throttles (id, tries, expires_at) VALUES ($1, 0, $2 + $3) ON CONFLICT (id) DO UPDATE SET \
             expires_at = $3 + CASE WHEN throttles.expires_at > $2 THEN throttles.expires_at ELSE $2 END \
             WHERE throttles.expires_at <= $4 RETURNING expires_at - $3",
        );
        let mut update = self.update_beside_others().await?;
        let start =
            update.one(query.bind(id).bind(now).bind(length).bind(latest), |row| row.try_get(0)).await?;
        update.commit().await.map(|()| start)
    }
}

impl Update {
    /// Counts a try. Gives the tries in its window, and when that ends: at `until` if this try begins it.
    pub async fn count_try(&mut self, id: &str, now: i64, until: i64) -> Result<(i64, i64)> {
        let query = sqlx::query(
            "INSERT INTO throttles (id, tries, expires_at) VALUES ($1, 1, $3) ON CONFLICT (id) DO UPDATE SET \
             tries = CASE WHEN throttles.expires_at <= $2 THEN 1 ELSE throttles.tries + 1 END, \
             expires_at = CASE WHEN throttles.expires_at <= $2 THEN $3 ELSE throttles.expires_at END \
             RETURNING tries, expires_at",
        );
        let query = query.bind(id).bind(now).bind(until);
        Ok(self.one(query, |row| Ok((row.try_get(0)?, row.try_get(1)?))).await?.unwrap_or((1, until)))
    }

    /// Takes one try back.
    pub async fn forgive_try(&mut self, id: &str) -> Result<()> {
        let query = sqlx::query("UPDATE throttles SET tries = tries - 1 WHERE id = $1 AND tries > 0");
        self.run(query.bind(id)).await.map(drop)
    }

    /// Forgets the windows that have ended.
    pub async fn forget_tries(&mut self, now: i64) -> Result<()> {
        self.run(sqlx::query("DELETE FROM throttles WHERE expires_at <= $1").bind(now)).await.map(drop)
    }
}
