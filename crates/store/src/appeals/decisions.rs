//! Reviewers' topics, and the log of their decisions.

use assize_record::Result;
use sqlx::Row;

use crate::{Reader, StoredPerson, Update};

/// A reviewer's decision.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StoredDecision {
    /// Its place in the log, from 1.
    pub number: i64,
    /// The id of the matter that it decided.
    pub review: String,
    /// The report's public id.
    pub report_id: String,
    /// The claim's number.
    pub claim: i64,
    /// The reviewer's id.
    pub person: String,
    /// The signed document.
    pub document: String,
    /// The reviewer's words, until the report is withdrawn.
    pub reasons: Option<String>,
}

impl Reader {
    /// The decisions before this number, newest first.
    pub async fn review_decisions(&mut self, before: i64, limit: i64) -> Result<Vec<StoredDecision>> {
        let query = sqlx::query(
            "SELECT number, review, report_id, claim, person, document, reasons FROM review_decisions \
             WHERE number < $1 ORDER BY number DESC LIMIT $2",
        );
        self.all(query.bind(before).bind(limit), |row| {
            Ok(StoredDecision {
                number: row.try_get(0)?,
                review: row.try_get(1)?,
                report_id: row.try_get(2)?,
                claim: row.try_get(3)?,
                person: row.try_get(4)?,
                document: row.try_get(5)?,
                reasons: row.try_get(6)?,
            })
        })
        .await
    }

    /// The topics that a person reviews.
    pub async fn reviewer_topics(&mut self, person: &str) -> Result<Vec<String>> {
        let sql = "SELECT topic FROM reviewer_topics WHERE person = $1 ORDER BY topic";
        self.all(sqlx::query(sql).bind(person), |row| row.try_get(0)).await
    }

    /// The members who were given the role of reviewer, by name.
    pub async fn reviewers(&mut self) -> Result<Vec<StoredPerson>> {
        let sql = "SELECT * FROM people WHERE kind = 'member' AND roles LIKE '%reviewer%' ORDER BY name";
        self.all(sqlx::query(sql), StoredPerson::from_row).await
    }
}

impl Update {
    /// Adds to the log.
    pub async fn add_review_decision(&mut self, decision: &StoredDecision) -> Result<()> {
        let insert = sqlx::query(
            "INSERT INTO review_decisions (number, review, report_id, claim, person, document, reasons) \
             VALUES ($1, $2, $3, $4, $5, $6, $7)",
        );
        let insert = insert.bind(decision.number).bind(&decision.review).bind(&decision.report_id);
        let insert = insert.bind(decision.claim).bind(&decision.person).bind(&decision.document);
        self.run(insert.bind(decision.reasons.as_deref())).await.map(drop)
    }

    /// Replaces the topics that a person reviews.
    pub async fn set_reviewer_topics(&mut self, person: &str, topics: &[&str]) -> Result<()> {
        self.run(sqlx::query("DELETE FROM reviewer_topics WHERE person = $1").bind(person)).await?;
        for topic in topics {
            let sql = "INSERT INTO reviewer_topics (person, topic) VALUES ($1, $2) ON CONFLICT DO NOTHING";
            self.run(sqlx::query(sql).bind(person).bind(*topic)).await?;
        }
        Ok(())
    }
}
