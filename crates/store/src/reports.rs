//! Published reports. They outlast their cases, and each has revisions numbered from 1.

use assize_record::Result;
use sqlx::{Row, any::AnyRow};

use crate::{CaseChange, Store, Update, appeals};

const DROP_REVISIONS: &str = "DELETE FROM report_revisions WHERE report_id = $1";
const MARK_WITHDRAWN: &str = "UPDATE reports SET withdrawn_at = $2, case_id = NULL, editor_note = NULL \
                              WHERE id = $1 AND withdrawn_at IS NULL";

/// A published report at one revision.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StoredReport {
    /// Its public id.
    pub id: String,
    /// The hash of the token that withdraws it.
    pub token_hash: String,
    /// When it was first published, in milliseconds since 1970.
    pub published_at: i64,
    /// Its publisher's own words.
    pub editor_note: Option<String>,
    /// From 1.
    pub revision: i64,
    /// The revision's content, in the caller's own form.
    pub body: String,
}

impl CaseChange {
    /// Publishes the case's report, with the events that replay it.
    pub async fn publish(&mut self, report: &StoredReport, replay: &str) -> Result<()> {
        let insert = self.about(
            "INSERT INTO reports (case_id, id, owner, token_hash, published_at, editor_note) \
             VALUES ($1, $2, $3, $4, $5, $6)",
        );
        let insert = insert.bind(&report.id).bind(self.case.owner.clone()).bind(&report.token_hash);
        self.update.run(insert.bind(report.published_at).bind(report.editor_note.as_deref())).await?;
        let insert = sqlx::query(
            "INSERT INTO report_revisions (report_id, revision, created_at, body, replay) \
             VALUES ($1, $2, $3, $4, $5)",
        );
        let insert = insert.bind(&report.id).bind(report.revision).bind(report.published_at);
        self.update.run(insert.bind(&report.body).bind(replay)).await.map(drop)
    }

    /// Replaces the note on the case's published report, if it has one.
    pub async fn annotate(&mut self, note: Option<&str>) -> Result<()> {
        self.erased = true;
        self.update
            .run(self.about("UPDATE reports SET editor_note = $2 WHERE case_id = $1").bind(note))
            .await
            .map(drop)
    }
}

impl Update {
    /// As [`Store::withdraw`], together with other changes.
    pub async fn withdraw(&mut self, report: &str, now: i64) -> Result<()> {
        self.erased = true;
        // A revision that was being written would otherwise outlast the withdrawal.
        self.exclude_others().await?;
        self.run(sqlx::query(MARK_WITHDRAWN).bind(report).bind(now)).await?;
        for erasure in [DROP_REVISIONS].into_iter().chain(appeals::ERASURES) {
            self.run(sqlx::query(erasure).bind(report)).await?;
        }
        Ok(())
    }
}

impl Store {
    /// The latest revision of a report that was not withdrawn.
    pub async fn report(&self, id: &str) -> Result<Option<StoredReport>> {
        let query = sqlx::query(
            "SELECT token_hash, published_at, editor_note, revision, body FROM reports \
             JOIN report_revisions ON report_id = id WHERE id = $1 AND hidden_at IS NULL \
             ORDER BY revision DESC LIMIT 1",
        );
        let query = query.bind(id).try_map(|row: AnyRow| {
            Ok(StoredReport {
                id: id.into(),
                token_hash: row.try_get(0)?,
                published_at: row.try_get(1)?,
                editor_note: row.try_get(2)?,
                revision: row.try_get(3)?,
                body: row.try_get(4)?,
            })
        });
        self.checked(query.fetch_optional(&self.pool).await)
    }

    /// Whether a report is published and was not withdrawn.
    pub async fn is_published(&self, id: &str) -> Result<bool> {
        let query =
            sqlx::query("SELECT 1 FROM reports WHERE id = $1 AND withdrawn_at IS NULL AND hidden_at IS NULL")
                .bind(id);
        Ok(self.checked(query.fetch_optional(&self.pool).await)?.is_some())
    }

    /// The events that replay the latest revision.
    pub async fn replay(&self, id: &str) -> Result<Option<String>> {
        let sql = "SELECT replay FROM reports JOIN report_revisions ON report_id = id \
                   WHERE id = $1 AND hidden_at IS NULL ORDER BY revision DESC LIMIT 1";
        self.checked(sqlx::query_scalar(sql).bind(id).fetch_optional(&self.pool).await)
    }

    /// Deletes a report's words. Its id stays taken.
    pub async fn withdraw(&self, id: &str, now: i64) -> Result<()> {
        let mut update = self.update_beside_others().await?;
        update.withdraw(id, now).await?;
        update.commit().await
    }
}
