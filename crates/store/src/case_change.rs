//! Writing to a case: one transaction, beside which nobody else changes that case.

use assize_record::Result;
use sqlx::{Any, any::AnyArguments, query::Query};

use crate::{Dialect, Store, StoredCase, Write, cases::select_cases};

/// Changes that nobody sees until [`CaseChange::commit`]. Dropping it undoes them.
pub struct CaseChange {
    /// The case as it stands. Its `is_open`, `expires_at` and `state` are written back.
    pub case: StoredCase,
    store: Store,
    write: Write,
    /// Whether anybody's words were deleted.
    pub(crate) erased: bool,
}

impl Store {
    /// Begins a new case.
    pub async fn add_case(&self, case: StoredCase) -> Result<CaseChange> {
        let insert = sqlx::query(
            "INSERT INTO cases (id, secret, owner, is_open, created_at, reading, state) \
             VALUES ($1, $2, $3, 1, $4, $5, '')",
        );
        let insert = insert.bind(&case.id).bind(&case.secret).bind(case.owner.as_deref());
        let insert = insert.bind(case.created_at).bind(case.reading.as_deref());
        let mut write = self.write().await?;
        self.checked(insert.execute(&mut *write.transaction).await)?;
        Ok(CaseChange { case, store: self.clone(), write, erased: false })
    }

    /// Starts a change to a case, if there is one, waiting for any other.
    pub async fn change_case(&self, id: &str) -> Result<Option<CaseChange>> {
        let sql = match self.dialect {
            Dialect::Sqlite => select_cases!("WHERE id = $1"),
            Dialect::Postgres => select_cases!("WHERE id = $1 FOR UPDATE"),
        };
        let mut write = self.write().await?;
        let query = sqlx::query(sql).bind(id).try_map(StoredCase::from_row);
        let found = self.checked(query.fetch_optional(&mut *write.transaction).await)?;
        Ok(found.map(|case| CaseChange { case, store: self.clone(), write, erased: false }))
    }
}

fn lines(events: &[String]) -> String {
    debug_assert!(events.iter().all(|event| !event.contains(['\n', '\r'])), "an event is one line");
    events.iter().flat_map(|event| [event, "\n"]).collect()
}

impl CaseChange {
    pub(crate) async fn run(&mut self, query: Query<'_, Any, AnyArguments>) -> Result<u64> {
        Ok(self.store.checked(query.execute(&mut *self.write.transaction).await)?.rows_affected())
    }

    /// A statement whose first value is the case's id.
    pub(crate) fn about(&self, sql: &'static str) -> Query<'static, Any, AnyArguments> {
        sqlx::query(sql).bind(self.case.id.clone())
    }

    /// Adds events, each of one line: those that the owner is shown, and those from which the court resumes.
    /// Gives the number of the last one shown.
    pub async fn append(&mut self, shown: &[String], record: &[String]) -> Result<i64> {
        let sql =
            "SELECT position, last_shown FROM case_events WHERE case_id = $1 ORDER BY position DESC LIMIT 1";
        let query = sqlx::query_as::<_, (i64, i64)>(sql).bind(&self.case.id);
        let (position, last) =
            self.store.checked(query.fetch_optional(&mut *self.write.transaction).await)?.unwrap_or_default();
        let last = last + shown.len() as i64;
        let insert = self.about(
            "INSERT INTO case_events (case_id, position, last_shown, shown, record) VALUES ($1, $2, $3, $4, $5)",
        );
        self.run(insert.bind(position + 1).bind(last).bind(lines(shown)).bind(lines(record))).await?;
        Ok(last)
    }

    /// Keeps a part, such as a source's text or the report, unless there is one of that name.
    pub async fn keep(&mut self, name: &str, body: &str) -> Result<()> {
        let insert =
            "INSERT INTO case_parts (case_id, name, body) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        self.run(self.about(insert).bind(name).bind(body)).await.map(drop)
    }

    /// Ends the case, and purges its record and all its parts so far. The events that were shown stay.
    pub async fn seal(&mut self) -> Result<()> {
        let query = sqlx::query_scalar("SELECT shown FROM case_events WHERE case_id = $1 ORDER BY position");
        let writes: Vec<String> =
            self.store.checked(query.bind(&self.case.id).fetch_all(&mut *self.write.transaction).await)?;
        self.clear().await?;
        self.case.is_open = false;
        let shown: Vec<String> = writes.iter().flat_map(|lines| lines.lines()).map(str::to_owned).collect();
        self.append(&shown, &[]).await.map(drop)
    }

    async fn clear(&mut self) -> Result<()> {
        self.erased = true;
        self.run(self.about("DELETE FROM case_events WHERE case_id = $1")).await?;
        self.run(self.about("DELETE FROM case_parts WHERE case_id = $1")).await.map(drop)
    }

    /// Forgets the case and the reading that it began from, and commits. A published report stays.
    pub async fn delete(mut self) -> Result<()> {
        self.clear().await?;
        self.run(sqlx::query("DELETE FROM readings WHERE id = $1").bind(self.case.reading.clone())).await?;
        self.run(self.about("UPDATE reports SET case_id = NULL WHERE case_id = $1")).await?;
        self.run(self.about("DELETE FROM cases WHERE id = $1")).await?;
        self.store.commit(self.write, true).await
    }

    /// Makes the changes last.
    pub async fn commit(mut self) -> Result<()> {
        let update = self.about("UPDATE cases SET is_open = $2, expires_at = $3, state = $4 WHERE id = $1");
        let update = update.bind(i64::from(self.case.is_open)).bind(self.case.expires_at);
        self.run(update.bind(self.case.state.clone())).await?;
        self.store.commit(self.write, self.erased).await
    }
}
