//! Sets of recorded trials, and what people have called on their cases.

mod cases;
mod plays;

use assize_record::Result;
use sqlx::{Row, any::AnyRow};

pub use self::{
    cases::{StoredCommunityCase, StoredSetCase},
    plays::StoredPlay,
};
use crate::{Reader, Update, update::Query};

/// A curator's set, or a friend challenge. Times are in milliseconds since 1970.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StoredSet {
    /// Its id, which is all that it takes to play an unlisted set.
    pub id: String,
    /// Its kind.
    pub kind: String,
    /// Whether it can be played.
    pub status: String,
    /// Who made it, unless they were deleted.
    pub person: Option<String>,
    /// When it was made, or else published.
    pub created_at: i64,
    /// When it is deleted.
    pub expires_at: Option<i64>,
    /// The set whose cases it borrows.
    pub source_set: Option<String>,
    /// The only one of them that it borrows.
    pub source_case: Option<String>,
    /// The key to the case that it waits for.
    pub trial_key: Option<String>,
    /// Its name.
    pub title: String,
    /// Its curator's words, or why it failed.
    pub description: String,
}

/// The last time that a set became the set of the week.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StoredRun {
    /// The set.
    pub set_id: String,
    /// When, in milliseconds since 1970.
    pub started_at: i64,
    /// Whether it had run before.
    pub is_rerun: bool,
}

fn set_of(row: &AnyRow) -> sqlx::Result<StoredSet> {
    Ok(StoredSet {
        id: row.try_get("id")?,
        kind: row.try_get("kind")?,
        status: row.try_get("status")?,
        person: row.try_get("person")?,
        created_at: row.try_get("created_at")?,
        expires_at: row.try_get("expires_at")?,
        source_set: row.try_get("source_set")?,
        source_case: row.try_get("source_case")?,
        trial_key: row.try_get("trial_key")?,
        title: row.try_get("title")?,
        description: row.try_get("description")?,
    })
}

impl Reader {
    async fn sets(&mut self, query: Query<'_>) -> Result<Vec<StoredSet>> {
        self.all(query, set_of).await
    }

    /// The set of this id.
    pub async fn set(&mut self, id: &str) -> Result<Option<StoredSet>> {
        self.one(sqlx::query("SELECT * FROM sets WHERE id = $1").bind(id), set_of).await
    }

    /// The sets of one kind and status, the oldest first.
    pub async fn sets_that_are(&mut self, kind: &str, status: &str) -> Result<Vec<StoredSet>> {
        let sql = "SELECT * FROM sets WHERE kind = $1 AND status = $2 ORDER BY created_at, id";
        self.sets(sqlx::query(sql).bind(kind).bind(status)).await
    }

    /// The sets that somebody made, the newest first.
    pub async fn sets_made_by(&mut self, person: &str) -> Result<Vec<StoredSet>> {
        let sql = "SELECT * FROM sets WHERE person = $1 ORDER BY created_at DESC, id";
        self.sets(sqlx::query(sql).bind(person)).await
    }

    /// The challenges that somebody last joined, the newest first.
    pub async fn sets_joined_by(&mut self, person: &str, most: i64) -> Result<Vec<StoredSet>> {
        let sql = "SELECT sets.* FROM set_players JOIN sets ON id = set_id WHERE set_players.person = $1 \
                   ORDER BY joined_at DESC, id LIMIT $2";
        self.sets(sqlx::query(sql).bind(person).bind(most)).await
    }

    /// The sets whose time is up.
    pub async fn expired_sets(&mut self, now: i64) -> Result<Vec<StoredSet>> {
        self.sets(sqlx::query("SELECT * FROM sets WHERE expires_at <= $1").bind(now)).await
    }

    /// Every set that has been the set of a week, the newest first.
    pub async fn set_runs(&mut self) -> Result<Vec<StoredRun>> {
        let sql = "SELECT set_id, started_at, is_rerun FROM set_runs ORDER BY started_at DESC, set_id";
        self.all(sqlx::query(sql), |row| {
            let is_rerun = row.try_get::<i64, _>(2)? == 1;
            Ok(StoredRun { set_id: row.try_get(0)?, started_at: row.try_get(1)?, is_rerun })
        })
        .await
    }
}

impl Update {
    /// Adds a set, or changes its status, its time and its words.
    pub async fn put_set(&mut self, set: &StoredSet) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO sets (id, kind, status, person, created_at, expires_at, source_set, source_case, \
             trial_key, title, description) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) \
             ON CONFLICT (id) DO UPDATE SET status = $3, created_at = $5, trial_key = $9, title = $10, \
             description = $11",
        );
        let query = query.bind(&set.id).bind(&set.kind).bind(&set.status).bind(set.person.as_deref());
        let query = query.bind(set.created_at).bind(set.expires_at).bind(set.source_set.as_deref());
        let query = query.bind(set.source_case.as_deref()).bind(set.trial_key.as_deref());
        self.run(query.bind(&set.title).bind(&set.description)).await.map(drop)
    }

    /// Deletes a set and the challenges that borrow from it. Finished plays that earned reputation stay.
    pub async fn delete_set(&mut self, id: &str) -> Result<()> {
        self.erased = true;
        for sql in [
            "DELETE FROM set_plays WHERE case_id IN (SELECT id FROM set_cases WHERE set_id = $1) \
             AND (prediction IS NULL OR is_reputable = 0)",
            "DELETE FROM set_cases WHERE set_id = $1",
            "DELETE FROM set_runs WHERE set_id = $1",
            "DELETE FROM set_players WHERE set_id IN (SELECT id FROM sets WHERE id = $1 OR source_set = $1)",
            "DELETE FROM sets WHERE id = $1 OR source_set = $1",
        ] {
            self.run(sqlx::query(sql).bind(id)).await?;
        }
        Ok(())
    }

    /// Makes a set the set of the week.
    pub async fn run_set(&mut self, id: &str, now: i64) -> Result<()> {
        let sql = "INSERT INTO set_runs (set_id, started_at, is_rerun) VALUES ($1, $2, 0) \
                   ON CONFLICT (set_id) DO UPDATE SET started_at = $2, is_rerun = 1";
        self.run(sqlx::query(sql).bind(id).bind(now)).await.map(drop)
    }
}
