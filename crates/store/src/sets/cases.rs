//! The cases of sets: those that were copied in, and those that published reports offer.

use assize_record::Result;
use sqlx::Row;

use crate::{Reader, Update};

/// A case of a set, without its recording.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StoredSetCase {
    /// Its id, which tells nothing.
    pub id: String,
    /// What the game scores.
    pub subject: String,
    /// `real` or `fake`. A friend's claim may be neither.
    pub answer: Option<String>,
    /// The claim's language.
    pub language: String,
    /// The claim's field.
    pub topic: String,
    /// The claim.
    pub claim: String,
    /// Why the answer is what it is. It may be empty.
    pub explanation: String,
}

/// A published claim that stands as true or as false.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StoredCommunityCase {
    /// The report's public id.
    pub report_id: String,
    /// The claim's number in it.
    pub claim: i64,
    /// The id inside the report.
    pub trial_id: String,
    /// The hash of the report's token, which nobody is shown.
    pub token_hash: String,
    /// `true` or `false`.
    pub verdict: String,
    /// The claim's field.
    pub topic: String,
    /// The claim's language.
    pub language: String,
    /// The claim.
    pub text: String,
}

impl Reader {
    /// A set's cases, in the order of their ids.
    pub async fn set_cases(&mut self, set: &str) -> Result<Vec<StoredSetCase>> {
        let sql = "SELECT id, subject, answer, language, topic, claim, explanation FROM set_cases \
                   WHERE set_id = $1 ORDER BY id";
        self.all(sqlx::query(sql).bind(set), |row| {
            Ok(StoredSetCase {
                id: row.try_get(0)?,
                subject: row.try_get(1)?,
                answer: row.try_get(2)?,
                language: row.try_get(3)?,
                topic: row.try_get(4)?,
                claim: row.try_get(5)?,
                explanation: row.try_get(6)?,
            })
        })
        .await
    }

    /// A case's recorded trial, in the caller's own form.
    pub async fn set_recording(&mut self, case: &str) -> Result<Option<String>> {
        self.one(sqlx::query("SELECT recording FROM set_cases WHERE id = $1").bind(case), |row| {
            row.try_get(0)
        })
        .await
    }

    /// The claims that were last published, the newest first.
    pub async fn community_cases(&mut self, most: i64) -> Result<Vec<StoredCommunityCase>> {
        let sql = "SELECT r.id, v.claim, v.trial_id, r.token_hash, v.verdict, v.topic, c.language, c.text \
                   FROM verdicts v JOIN reports r ON r.id = v.report_id \
                   JOIN verdict_claims c ON c.report_id = v.report_id AND c.claim = v.claim \
                   WHERE v.is_standing = 1 AND v.verdict IN ('true', 'false') AND v.is_supplied = 0 \
                   AND r.withdrawn_at IS NULL AND r.hidden_at IS NULL \
                   ORDER BY v.decided_at DESC, r.id, v.claim LIMIT $1";
        self.all(sqlx::query(sql).bind(most), |row| {
            Ok(StoredCommunityCase {
                report_id: row.try_get(0)?,
                claim: row.try_get(1)?,
                trial_id: row.try_get(2)?,
                token_hash: row.try_get(3)?,
                verdict: row.try_get(4)?,
                topic: row.try_get(5)?,
                language: row.try_get(6)?,
                text: row.try_get(7)?,
            })
        })
        .await
    }

    /// The content and the events of a report as it was first published.
    pub async fn first_revision(&mut self, report: &str) -> Result<Option<(String, String)>> {
        let sql = "SELECT body, replay FROM report_revisions WHERE report_id = $1 AND revision = 1";
        self.one(sqlx::query(sql).bind(report), |row| Ok((row.try_get(0)?, row.try_get(1)?))).await
    }
}

impl Update {
    /// Adds a case to a set.
    pub async fn add_set_case(&mut self, set: &str, case: &StoredSetCase, recording: &str) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO set_cases (id, set_id, subject, answer, language, topic, claim, explanation, recording) \
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
        );
        let query = query.bind(&case.id).bind(set).bind(&case.subject).bind(case.answer.as_deref());
        let query = query.bind(&case.language).bind(&case.topic).bind(&case.claim);
        self.run(query.bind(&case.explanation).bind(recording)).await.map(drop)
    }

    /// Replaces a case's answer and explanation, and the answer in its finished plays. Gives their players.
    pub async fn answer_set_case(&mut self, case: &StoredSetCase) -> Result<Vec<String>> {
        let about = |sql: &'static str| sqlx::query(sql).bind(case.id.clone()).bind(case.answer.clone());
        let change = about("UPDATE set_cases SET answer = $2, explanation = $3 WHERE id = $1");
        self.run(change.bind(&case.explanation)).await?;
        let sql = "UPDATE set_plays SET answer = $2 WHERE case_id = $1 AND answer <> $2 RETURNING person";
        self.all(about(sql), |row| row.try_get(0)).await
    }

    /// Takes a case out of a set that nobody has played.
    pub async fn delete_set_case(&mut self, case: &str) -> Result<()> {
        self.erased = true;
        self.run(sqlx::query("DELETE FROM set_cases WHERE id = $1").bind(case)).await.map(drop)
    }
}
