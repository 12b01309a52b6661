//! The cases and reports that belong to a person.

use assize_record::Result;
use sqlx::{Row, any::AnyRow};

use crate::{Reader, Store, Update};

/// A report that was not withdrawn, hidden or not, at its latest revision.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct OwnedReport {
    /// Its public id.
    pub id: String,
    /// Who published it.
    pub owner: Option<String>,
    /// When.
    pub published_at: i64,
    /// When an admin hid it.
    pub hidden_at: Option<i64>,
    /// Its publisher's own words.
    pub editor_note: Option<String>,
    /// Its content, in the caller's own form.
    pub body: String,
}

macro_rules! select_reports {
    ($condition:literal) => {
        concat!(
            "SELECT r.id, r.owner, r.published_at, r.hidden_at, r.editor_note, v.body FROM reports r \
             JOIN report_revisions v ON v.report_id = r.id \
             AND v.revision = (SELECT MAX(revision) FROM report_revisions WHERE report_id = r.id) WHERE ",
            $condition
        )
    };
}

fn report(row: &AnyRow) -> sqlx::Result<OwnedReport> {
    Ok(OwnedReport {
        id: row.try_get(0)?,
        owner: row.try_get(1)?,
        published_at: row.try_get(2)?,
        hidden_at: row.try_get(3)?,
        editor_note: row.try_get(4)?,
        body: row.try_get(5)?,
    })
}

impl Reader {
    /// The person who published a report, if one did.
    pub async fn publisher(&mut self, report: &str) -> Result<Option<String>> {
        let sql = "SELECT p.id FROM reports r JOIN people p ON p.id = r.owner WHERE r.id = $1";
        self.one(sqlx::query(sql).bind(report), |row| row.try_get(0)).await
    }

    /// A report, even if it is hidden.
    pub async fn owned_report(&mut self, id: &str) -> Result<Option<OwnedReport>> {
        self.one(sqlx::query(select_reports!("r.id = $1")).bind(id), report).await
    }

    /// An owner's reports, the newest first.
    pub async fn reports_of(&mut self, owner: &str) -> Result<Vec<OwnedReport>> {
        let sql = select_reports!("r.owner = $1 ORDER BY r.published_at DESC");
        self.all(sqlx::query(sql).bind(owner), report).await
    }

    /// The secrets of all an owner's cases, the newest first.
    pub async fn case_keys_of(&mut self, owner: &str) -> Result<Vec<String>> {
        let query = sqlx::query("SELECT secret FROM cases WHERE owner = $1 ORDER BY created_at DESC");
        self.all(query.bind(owner), |row| row.try_get(0)).await
    }
}

const LOCK_OWNED: &str = "UPDATE cases SET is_open = is_open WHERE owner = $1";

/// A change to a case locks it and only then excludes other updates. These keep that order, and so meet no deadlock.
impl Store {
    /// As [`Store::update`], for one that changes a person's cases.
    pub async fn update_cases_of(&self, person: &str) -> Result<Update> {
        let mut update = self.update_beside_others().await?;
        update.run(sqlx::query(LOCK_OWNED).bind(person)).await?;
        update.exclude_others().await.map(|()| update)
    }

    /// As [`Store::update`], for one that changes the case with this secret.
    pub async fn update_case(&self, secret: &str) -> Result<Update> {
        let mut update = self.update_beside_others().await?;
        update.run(sqlx::query("UPDATE cases SET is_open = is_open WHERE secret = $1").bind(secret)).await?;
        update.exclude_others().await.map(|()| update)
    }
}

impl Update {
    /// Makes a person the publisher of a report.
    pub async fn set_publisher(&mut self, report: &str, person: &str) -> Result<()> {
        let query = sqlx::query("UPDATE reports SET owner = $2 WHERE id = $1");
        self.run(query.bind(report).bind(person)).await.map(drop)
    }

    /// Gives a person the case with this secret, and its report, where these have no owner.
    pub async fn claim_case(&mut self, secret: &str, person: &str) -> Result<()> {
        for sql in [
            "UPDATE cases SET owner = $2 WHERE secret = $1 AND owner IS NULL",
            "UPDATE reports SET owner = $2 WHERE owner IS NULL \
             AND case_id IN (SELECT id FROM cases WHERE secret = $1 AND owner = $2)",
        ] {
            self.run(sqlx::query(sql).bind(secret).bind(person)).await?;
        }
        Ok(())
    }

    /// Deletes a person's cases and readings, and withdraws their reports.
    pub(crate) async fn erase_owned(&mut self, person: &str, now: i64) -> Result<()> {
        for sql in [
            // Otherwise a write to one of them that is under way would be left behind.
            LOCK_OWNED,
            "DELETE FROM case_events WHERE case_id IN (SELECT id FROM cases WHERE owner = $1)",
            "DELETE FROM case_parts WHERE case_id IN (SELECT id FROM cases WHERE owner = $1)",
            "DELETE FROM readings WHERE owner = $1 OR id IN (SELECT reading FROM cases WHERE owner = $1)",
            "UPDATE reports SET case_id = NULL WHERE case_id IN (SELECT id FROM cases WHERE owner = $1)",
            "DELETE FROM cases WHERE owner = $1",
        ] {
            self.run(sqlx::query(sql).bind(person)).await?;
        }
        let owned = sqlx::query("SELECT id FROM reports WHERE owner = $1").bind(person);
        for report in self.all(owned, |row| row.try_get::<String, _>(0)).await? {
            self.withdraw(&report, now).await?;
        }
        self.run(sqlx::query("UPDATE reports SET owner = NULL WHERE owner = $1").bind(person)).await.map(drop)
    }
}
