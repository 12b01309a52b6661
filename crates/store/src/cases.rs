//! Cases: finding them, reading their events and parts, and forgetting them.

use std::sync::atomic::Ordering;

use assize_record::Result;
use sqlx::{Row, any::AnyRow};

use crate::Store;

/// A case, without its events and parts. Times are milliseconds since 1970.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StoredCase {
    /// The id that logs and other tables use.
    pub id: String,
    /// The id that its owner holds.
    pub secret: String,
    /// Whose it is. A guest's has none.
    pub owner: Option<String>,
    /// Whether it has yet to end.
    pub is_open: bool,
    /// When it began.
    pub created_at: i64,
    /// When it is to be forgotten. A saved case is not.
    pub expires_at: Option<i64>,
    /// The reading that it began from, which goes when it does.
    pub reading: Option<String>,
    /// What an open one is doing, by which they are counted.
    pub phase: String,
    /// When an open one has stood still for too long.
    pub wake_at: i64,
    /// Where it stands, in the caller's own form.
    pub state: String,
}

macro_rules! select_cases {
    ($rest:literal) => {
        concat!(
            "SELECT id, secret, owner, is_open, created_at, expires_at, reading, phase, wake_at, state FROM cases ",
            $rest
        )
    };
}
pub(crate) use select_cases;

impl StoredCase {
    pub(crate) fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        Ok(Self {
            id: row.try_get("id")?,
            secret: row.try_get("secret")?,
            owner: row.try_get("owner")?,
            is_open: row.try_get::<i64, _>("is_open")? != 0,
            created_at: row.try_get("created_at")?,
            expires_at: row.try_get("expires_at")?,
            reading: row.try_get("reading")?,
            phase: row.try_get("phase")?,
            wake_at: row.try_get("wake_at")?,
            state: row.try_get("state")?,
        })
    }
}

impl Store {
    /// The case with this id.
    pub async fn case(&self, id: &str) -> Result<Option<StoredCase>> {
        Ok(self.cases(select_cases!("WHERE id = $1"), id).await?.pop())
    }

    /// The case with this secret.
    pub async fn case_by_secret(&self, secret: &str) -> Result<Option<StoredCase>> {
        Ok(self.cases(select_cases!("WHERE secret = $1"), secret).await?.pop())
    }

    /// An owner's latest thousand cases, the newest first.
    pub async fn cases_of(&self, owner: &str) -> Result<Vec<StoredCase>> {
        self.cases(select_cases!("WHERE owner = $1 ORDER BY created_at DESC LIMIT 1000"), owner).await
    }

    async fn cases(&self, sql: &'static str, key: &str) -> Result<Vec<StoredCase>> {
        self.checked(
            sqlx::query(sql).bind(key).try_map(|row| StoredCase::from_row(&row)).fetch_all(&self.pool).await,
        )
    }

    /// A case's public events after the one numbered `after`, with their numbers. These run from 1 with no gap.
    pub async fn shown(&self, case: &str, after: i64) -> Result<Vec<(i64, String)>> {
        let sql = "SELECT last_shown, shown FROM case_events WHERE case_id = $1 AND last_shown > $2 ORDER BY position";
        let query = sqlx::query_as::<_, (i64, String)>(sql).bind(case).bind(after);
        let mut events = Vec::new();
        for (last, lines) in self.checked(query.fetch_all(&self.pool).await)? {
            let first = last + 1 - lines.lines().count() as i64;
            let wanted = (first..).zip(lines.lines()).filter(|(number, _)| *number > after);
            events.extend(wanted.map(|(number, line)| (number, line.to_owned())));
        }
        Ok(events)
    }

    /// All that the court recorded of a case, private events included. A sealed case has none.
    pub async fn record(&self, case: &str) -> Result<Vec<String>> {
        let query = sqlx::query_scalar("SELECT record FROM case_events WHERE case_id = $1 ORDER BY position");
        let writes: Vec<String> = self.checked(query.bind(case).fetch_all(&self.pool).await)?;
        Ok(writes.iter().flat_map(|lines| lines.lines()).map(str::to_owned).collect())
    }

    /// What a case keeps under this name.
    pub async fn part(&self, case: &str, name: &str) -> Result<Option<String>> {
        let query = sqlx::query_scalar("SELECT body FROM case_parts WHERE case_id = $1 AND name = $2");
        self.checked(query.bind(case).bind(name).fetch_optional(&self.pool).await)
    }

    /// Forgets the cases and readings whose time has come, and gives the cases' ids. Published reports stay.
    /// After a long downtime it leaves some cases for the next call, so that it holds nothing up.
    pub async fn sweep(&self, now: i64) -> Result<Vec<String>> {
        let query =
            sqlx::query_scalar("SELECT id FROM cases WHERE expires_at <= $1 ORDER BY expires_at LIMIT 2000");
        let due: Vec<String> = self.checked(query.bind(now).fetch_all(&self.pool).await)?;
        let mut forgotten = Vec::new();
        for id in due {
            // It may have been saved since.
            if let Some(change) = self.change_case(&id).await?
                && change.case.expires_at.is_some_and(|expiry| expiry <= now)
            {
                change.delete().await?;
                forgotten.push(id);
            }
        }
        let mut write = self.write().await?;
        let delete = sqlx::query("DELETE FROM readings WHERE expires_at <= $1").bind(now);
        let erased = self.checked(delete.execute(&mut *write.transaction).await)?.rows_affected() > 0;
        self.commit(write, erased || self.log.is_unscrubbed.load(Ordering::SeqCst)).await?;
        Ok(forgotten)
    }
}
