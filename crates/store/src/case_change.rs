//! Writing to a case: one transaction, beside which nobody else changes that case.

use std::ops::{Deref, DerefMut};

use assize_record::Result;
use sqlx::Row;

use crate::{Dialect, Store, StoredCase, Update, cases::select_cases, update::Query};

/// An [`Update`] of one case.
pub struct CaseChange {
    /// The case as it stands. Its `is_open`, `expires_at`, `phase`, `wake_at` and `state` are written back.
    pub case: StoredCase,
    pub(crate) update: Update,
}

impl Deref for CaseChange {
    type Target = Update;

    fn deref(&self) -> &Update {
        &self.update
    }
}

impl DerefMut for CaseChange {
    fn deref_mut(&mut self) -> &mut Update {
        &mut self.update
    }
}

impl Store {
    /// Begins a new case.
    pub async fn add_case(&self, case: StoredCase) -> Result<CaseChange> {
        let insert = sqlx::query(
            "INSERT INTO cases (id, secret, owner, is_open, created_at, reading, phase, wake_at, state) \
             VALUES ($1, $2, $3, 1, $4, $5, '', 0, '')",
        );
        let insert = insert.bind(&case.id).bind(&case.secret).bind(case.owner.as_deref());
        let insert = insert.bind(case.created_at).bind(case.reading.as_deref());
        let mut update = self.update_beside_others().await?;
        update.run(insert).await?;
        Ok(CaseChange { case, update })
    }

    /// Starts a change to a case, if there is one, waiting for any other.
    pub async fn change_case(&self, id: &str) -> Result<Option<CaseChange>> {
        let sql = match self.dialect {
            Dialect::Sqlite => select_cases!("WHERE id = $1"),
            Dialect::Postgres => select_cases!("WHERE id = $1 FOR UPDATE"),
        };
        let mut update = self.update_beside_others().await?;
        let found = update.one(sqlx::query(sql).bind(id), StoredCase::from_row).await?;
        Ok(found.map(|case| CaseChange { case, update }))
    }
}

fn lines(events: &[String]) -> String {
    debug_assert!(events.iter().all(|event| !event.contains(['\n', '\r'])), "an event is one line");
    events.iter().flat_map(|event| [event, "\n"]).collect()
}

impl CaseChange {
    /// A statement whose first value is the case's id.
    pub(crate) fn about(&self, sql: &'static str) -> Query<'static> {
        sqlx::query(sql).bind(self.case.id.clone())
    }

    /// Adds events, each of one line: those that the owner is shown, and those from which the court resumes.
    /// Gives the number of the last one shown.
    pub async fn append(&mut self, shown: &[String], record: &[String]) -> Result<i64> {
        let sql =
            "SELECT position, last_shown FROM case_events WHERE case_id = $1 ORDER BY position DESC LIMIT 1";
        let query = self.about(sql);
        let found = self.one(query, |row| Ok((row.try_get(0)?, row.try_get(1)?))).await?;
        let (position, last): (i64, i64) = found.unwrap_or_default();
        let last = last + shown.len() as i64;
        let insert = self.about(
            "INSERT INTO case_events (case_id, position, last_shown, shown, record) VALUES ($1, $2, $3, $4, $5)",
        );
        self.update.run(insert.bind(position + 1).bind(last).bind(lines(shown)).bind(lines(record))).await?;
        Ok(last)
    }

    /// Keeps a part, such as a source's text or the report, unless there is one of that name.
    pub async fn keep(&mut self, name: &str, body: &str) -> Result<()> {
        let insert =
            "INSERT INTO case_parts (case_id, name, body) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        self.update.run(self.about(insert).bind(name).bind(body)).await.map(drop)
    }

    /// Ends the case, and purges its record and all its parts so far. The events that were shown stay.
    pub async fn seal(&mut self) -> Result<()> {
        let query = self.about("SELECT shown FROM case_events WHERE case_id = $1 ORDER BY position");
        let writes: Vec<String> = self.all(query, |row| row.try_get(0)).await?;
        self.clear().await?;
        self.case.is_open = false;
        let shown: Vec<String> = writes.iter().flat_map(|lines| lines.lines()).map(str::to_owned).collect();
        self.append(&shown, &[]).await.map(drop)
    }

    async fn clear(&mut self) -> Result<()> {
        self.erased = true;
        self.update.run(self.about("DELETE FROM case_events WHERE case_id = $1")).await?;
        self.update.run(self.about("DELETE FROM case_parts WHERE case_id = $1")).await.map(drop)
    }

    /// Forgets the case and the reading that it began from, and commits. A published report stays.
    pub async fn delete(mut self) -> Result<()> {
        self.clear().await?;
        self.update
            .run(sqlx::query("DELETE FROM readings WHERE id = $1").bind(self.case.reading.clone()))
            .await?;
        self.update.run(self.about("UPDATE reports SET case_id = NULL WHERE case_id = $1")).await?;
        self.update.run(self.about("DELETE FROM cases WHERE id = $1")).await?;
        self.update.commit().await
    }

    /// Makes the changes last.
    pub async fn commit(mut self) -> Result<()> {
        let update = self.about(
            "UPDATE cases SET is_open = $2, expires_at = $3, phase = $4, wake_at = $5, state = $6, \
             address = CASE WHEN $2 = 1 THEN address END WHERE id = $1",
        );
        let update = update.bind(i64::from(self.case.is_open)).bind(self.case.expires_at);
        let update = update.bind(self.case.phase.clone()).bind(self.case.wake_at);
        self.update.run(update.bind(self.case.state.clone())).await?;
        self.update.commit().await
    }
}
