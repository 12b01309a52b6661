//! Every verdict that a published claim has had, and the revisions of its report.

use assize_record::Result;
use sqlx::{Row, any::AnyRow};

use crate::{Reader, Update};

/// A verdict on a published claim.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StoredVerdict {
    /// The report's public id.
    pub report_id: String,
    /// The claim's number.
    pub claim: i64,
    /// The revision that set it.
    pub revision: i64,
    /// The id inside the report.
    pub trial_id: String,
    /// The verdict.
    pub verdict: String,
    /// The verdict that it corrected.
    pub earlier: Option<String>,
    /// In hundredths.
    pub confidence: Option<i64>,
    /// The claim's field.
    pub topic: String,
    /// Whether a wrong verdict could do great harm.
    pub is_high_harm: bool,
    /// Whether it rests on evidence that was handed in.
    pub is_supplied: bool,
    /// Whether a reviewer set it or confirmed it.
    pub is_reviewed: bool,
    /// What set it.
    pub cause: String,
    /// When, in milliseconds since 1970.
    pub decided_at: i64,
    /// The report's owner. This and what follows are only read.
    pub owner: Option<String>,
    /// Whether the report was withdrawn or hidden.
    pub is_withdrawn: bool,
    /// The claim's words and their language, unless it was.
    pub words: Option<(String, String)>,
}

/// One revision of a report.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StoredRevision {
    /// From 1.
    pub revision: i64,
    /// Its content, in the caller's own form.
    pub body: String,
    /// The events that replay it.
    pub replay: String,
}

macro_rules! select_verdicts {
    ($($rest:expr),+) => {
        sqlx::query(concat!(
            "SELECT v.*, r.owner, COALESCE(r.withdrawn_at, r.hidden_at) AS gone_at, c.text, c.language FROM verdicts v \
             LEFT JOIN reports r ON r.id = v.report_id \
             LEFT JOIN verdict_claims c ON c.report_id = v.report_id AND c.claim = v.claim WHERE ",
            $($rest),+
        ))
    };
}

/// The condition that a report is on show.
macro_rules! shown {
    () => {
        "r.withdrawn_at IS NULL AND r.hidden_at IS NULL "
    };
}

fn verdict(row: &AnyRow) -> sqlx::Result<StoredVerdict> {
    let is_withdrawn = row.try_get::<Option<i64>, _>("gone_at")?.is_some();
    let (text, language): (Option<String>, Option<String>) = (row.try_get("text")?, row.try_get("language")?);
    Ok(StoredVerdict {
        report_id: row.try_get("report_id")?,
        claim: row.try_get("claim")?,
        revision: row.try_get("revision")?,
        trial_id: row.try_get("trial_id")?,
        verdict: row.try_get("verdict")?,
        earlier: row.try_get("earlier")?,
        confidence: row.try_get("confidence")?,
        topic: row.try_get("topic")?,
        is_high_harm: row.try_get::<i64, _>("is_high_harm")? == 1,
        is_supplied: row.try_get::<i64, _>("is_supplied")? == 1,
        is_reviewed: row.try_get::<i64, _>("is_reviewed")? == 1,
        cause: row.try_get("cause")?,
        decided_at: row.try_get("decided_at")?,
        owner: row.try_get("owner")?,
        words: text.zip(language).filter(|_| !is_withdrawn),
        is_withdrawn,
    })
}

fn counted(row: &AnyRow) -> sqlx::Result<(String, i64)> {
    Ok((row.try_get(0)?, row.try_get(1)?))
}

impl Reader {
    /// The verdict that stands on a claim.
    pub async fn standing_verdict(&mut self, report: &str, claim: i64) -> Result<Option<StoredVerdict>> {
        let query = select_verdicts!("v.report_id = $1 AND v.claim = $2 AND v.is_standing = 1");
        self.one(query.bind(report).bind(claim), verdict).await
    }

    /// The verdicts that stand in a report, in the order of its claims.
    pub async fn standing_verdicts(&mut self, report: &str) -> Result<Vec<StoredVerdict>> {
        let query = select_verdicts!("v.report_id = $1 AND v.is_standing = 1 ORDER BY v.claim");
        self.all(query.bind(report), verdict).await
    }

    /// The corrections that stand in reports on show, newest first.
    pub async fn standing_corrections(&mut self) -> Result<Vec<StoredVerdict>> {
        let query = select_verdicts!(
            shown!(),
            "AND v.earlier IS NOT NULL AND v.is_standing = 1 ORDER BY v.decided_at DESC"
        );
        self.all(query, verdict).await
    }

    /// The corrections that stand on one trial, in whatever report it was published.
    pub async fn corrections_of_trial(&mut self, trial: &str) -> Result<Vec<StoredVerdict>> {
        let query = select_verdicts!(
            "v.trial_id = $1 AND v.earlier IS NOT NULL AND v.is_standing = 1 ORDER BY v.claim"
        );
        self.all(query.bind(trial), verdict).await
    }

    /// Whether an appeal or a challenge is open on one trial, in whatever report it was published.
    pub async fn is_trial_contested(&mut self, trial: &str) -> Result<bool> {
        let sql = "SELECT COUNT(*) FROM verdicts WHERE trial_id = $1 AND report_id IN \
                   (SELECT report_id FROM retrials WHERE ended_at IS NULL AND is_appeal = 1 UNION \
                   SELECT report_id FROM challenges c JOIN markets m ON m.id = market_id WHERE c.settled_at IS NULL)";
        Ok(self.number(sqlx::query(sql).bind(trial)).await? > 0)
    }

    /// A page of the verdicts that stand in reports on show, newest first.
    pub async fn latest_verdicts(&mut self, offset: i64, limit: i64) -> Result<Vec<StoredVerdict>> {
        let query = select_verdicts!(
            shown!(),
            "AND v.is_standing = 1 ORDER BY v.decided_at DESC, v.report_id, v.claim LIMIT $1 OFFSET $2"
        );
        self.all(query.bind(limit).bind(offset), verdict).await
    }

    /// A page of all corrections, newest first. Withdrawing a report does not take one off the record.
    pub async fn latest_corrections(&mut self, offset: i64, limit: i64) -> Result<Vec<StoredVerdict>> {
        let query = select_verdicts!(
            "v.earlier IS NOT NULL ORDER BY v.decided_at DESC, v.report_id, v.claim, v.revision DESC LIMIT $1 OFFSET $2"
        );
        self.all(query.bind(limit).bind(offset), verdict).await
    }

    /// The high-harm verdicts on show under this confidence that no reviewer has decided on, oldest first,
    /// in one report or in all. One that voters set has no confidence, and is among them.
    pub async fn unreviewed_verdicts(
        &mut self,
        below: i64,
        report: Option<&str>,
    ) -> Result<Vec<StoredVerdict>> {
        let query = select_verdicts!(
            shown!(),
            "AND v.is_standing = 1 AND v.is_high_harm = 1 AND v.is_reviewed = 0 AND COALESCE(v.confidence, 0) < $1 \
             AND $2 IN ('', v.report_id) ORDER BY v.decided_at, v.report_id, v.claim"
        );
        self.all(query.bind(below).bind(report.unwrap_or_default()), verdict).await
    }

    /// How many published claims have each verdict now, withdrawn ones included.
    pub async fn verdict_counts(&mut self) -> Result<Vec<(String, i64)>> {
        self.all(
            sqlx::query("SELECT verdict, COUNT(*) FROM verdicts WHERE is_standing = 1 GROUP BY verdict"),
            counted,
        )
        .await
    }

    /// How many corrections each cause has made.
    pub async fn correction_counts(&mut self) -> Result<Vec<(String, i64)>> {
        let sql = "SELECT cause, COUNT(*) FROM verdicts WHERE earlier IS NOT NULL GROUP BY cause";
        self.all(sqlx::query(sql), counted).await
    }

    /// How many appeals ended in each way. One without an outcome counts under its status.
    pub async fn appeal_counts(&mut self) -> Result<Vec<(String, i64)>> {
        let sql = "SELECT COALESCE(outcome, status), COUNT(*) FROM retrials WHERE is_appeal = 1 \
                   GROUP BY COALESCE(outcome, status)";
        self.all(sqlx::query(sql), counted).await
    }

    /// A report's last revision up to this one, even if the report is hidden.
    pub async fn revision_up_to(&mut self, report: &str, revision: i64) -> Result<Option<StoredRevision>> {
        let query = sqlx::query(
            "SELECT revision, body, replay FROM report_revisions WHERE report_id = $1 AND revision <= $2 \
             ORDER BY revision DESC LIMIT 1",
        );
        self.one(query.bind(report).bind(revision), |row| {
            Ok(StoredRevision { revision: row.try_get(0)?, body: row.try_get(1)?, replay: row.try_get(2)? })
        })
        .await
    }
}

impl Update {
    /// Makes this the verdict that stands on its claim. One of the same revision gets its confidence and its review.
    pub async fn put_verdict(&mut self, verdict: &StoredVerdict) -> Result<()> {
        let about = |sql: &'static str| sqlx::query(sql).bind(verdict.report_id.clone()).bind(verdict.claim);
        self.run(about("UPDATE verdicts SET is_standing = 0 WHERE report_id = $1 AND claim = $2")).await?;
        let insert = about(
            "INSERT INTO verdicts (report_id, claim, revision, trial_id, verdict, earlier, confidence, topic, \
             is_high_harm, is_supplied, cause, decided_at, is_reviewed, is_standing) \
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, 1) \
             ON CONFLICT (report_id, claim, revision) DO UPDATE SET is_standing = 1, confidence = $7, is_reviewed = $13",
        );
        let insert = insert.bind(verdict.revision).bind(&verdict.trial_id).bind(&verdict.verdict);
        let insert = insert.bind(verdict.earlier.as_deref()).bind(verdict.confidence).bind(&verdict.topic);
        let insert = insert.bind(i64::from(verdict.is_high_harm)).bind(i64::from(verdict.is_supplied));
        let insert = insert.bind(&verdict.cause).bind(verdict.decided_at);
        self.run(insert.bind(i64::from(verdict.is_reviewed))).await.map(drop)
    }

    /// Keeps a published claim's words until its report is withdrawn.
    pub async fn add_verdict_claim(
        &mut self,
        report: &str,
        claim: i64,
        text: &str,
        language: &str,
    ) -> Result<()> {
        let sql = "INSERT INTO verdict_claims (report_id, claim, text, language) VALUES ($1, $2, $3, $4)";
        self.run(sqlx::query(sql).bind(report).bind(claim).bind(text).bind(language)).await.map(drop)
    }

    /// Gives a report a revision.
    pub async fn add_revision(&mut self, report: &str, revision: &StoredRevision, now: i64) -> Result<()> {
        let insert = sqlx::query(
            "INSERT INTO report_revisions (report_id, revision, created_at, body, replay) VALUES ($1, $2, $3, $4, $5)",
        );
        let insert = insert.bind(report).bind(revision.revision).bind(now);
        self.run(insert.bind(&revision.body).bind(&revision.replay)).await.map(drop)
    }
}
