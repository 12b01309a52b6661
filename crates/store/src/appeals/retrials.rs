//! Second trials.

use assize_record::Result;
use sqlx::{Row, any::AnyRow};

use crate::{Reader, Update};

/// The second trial of an appeal or of a challenge.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StoredRetrial {
    /// Its id, which is the challenge's where it has one.
    pub id: String,
    /// Whether it is an appeal's.
    pub is_appeal: bool,
    /// The report's public id.
    pub report_id: String,
    /// The claim's number.
    pub claim: i64,
    /// The revision that set the verdict in question.
    pub revision: i64,
    /// Who appealed.
    pub person: Option<String>,
    /// The hash of the evidence that was brought.
    pub evidence_hash: String,
    /// `waiting`, `hearing`, `heard` or `failed`.
    pub status: String,
    /// How an appeal ended.
    pub outcome: Option<String>,
    /// What the jury found, without words.
    pub finding: Option<String>,
    /// How often it was resumed.
    pub attempts: i64,
    /// When it was asked for, in milliseconds since 1970.
    pub filed_at: i64,
    /// When it ended.
    pub ended_at: Option<i64>,
    /// All that its hearing needs, until it ends.
    pub papers: Option<String>,
    /// Its record, until the report is withdrawn.
    pub result: Option<String>,
}

macro_rules! select_retrials {
    ($words:literal, $rest:literal) => {
        sqlx::query(concat!(
            "SELECT id, is_appeal, report_id, claim, revision, person, evidence_hash, status, outcome, finding, \
             attempts, filed_at, ended_at, ",
            $words,
            " FROM retrials t WHERE ",
            $rest
        ))
    };
    ($rest:literal) => {
        select_retrials!("CAST(NULL AS TEXT) AS papers, CAST(NULL AS TEXT) AS result", $rest)
    };
}

fn retrial(row: &AnyRow) -> sqlx::Result<StoredRetrial> {
    Ok(StoredRetrial {
        id: row.try_get("id")?,
        is_appeal: row.try_get::<i64, _>("is_appeal")? == 1,
        report_id: row.try_get("report_id")?,
        claim: row.try_get("claim")?,
        revision: row.try_get("revision")?,
        person: row.try_get("person")?,
        evidence_hash: row.try_get("evidence_hash")?,
        status: row.try_get("status")?,
        outcome: row.try_get("outcome")?,
        finding: row.try_get("finding")?,
        attempts: row.try_get("attempts")?,
        filed_at: row.try_get("filed_at")?,
        ended_at: row.try_get("ended_at")?,
        papers: row.try_get("papers")?,
        result: row.try_get("result")?,
    })
}

/// Lists leave out `papers` and `result`.
impl Reader {
    /// The retrial of this id.
    pub async fn retrial(&mut self, id: &str) -> Result<Option<StoredRetrial>> {
        self.one(select_retrials!("papers, result", "id = $1").bind(id), retrial).await
    }

    /// The ids of the retrials that have not ended, oldest first.
    pub async fn open_retrials(&mut self) -> Result<Vec<String>> {
        let query = sqlx::query("SELECT id FROM retrials WHERE ended_at IS NULL ORDER BY filed_at");
        self.all(query, |row| row.try_get(0)).await
    }

    /// The appeals against a report, newest first.
    pub async fn appeals_against(&mut self, report: &str) -> Result<Vec<StoredRetrial>> {
        let query = select_retrials!("is_appeal = 1 AND report_id = $1 ORDER BY filed_at DESC, id");
        self.all(query.bind(report), retrial).await
    }

    /// A page of all appeals, newest first.
    pub async fn latest_appeals(&mut self, offset: i64, limit: i64) -> Result<Vec<StoredRetrial>> {
        let query = select_retrials!("is_appeal = 1 ORDER BY filed_at DESC, id LIMIT $1 OFFSET $2");
        self.all(query.bind(limit).bind(offset), retrial).await
    }

    /// The referred appeals that no reviewer has decided, oldest first. A decision names one as `appeal.ID`.
    pub async fn referred_appeals(&mut self) -> Result<Vec<StoredRetrial>> {
        let query = select_retrials!(
            "outcome = 'referred' AND NOT EXISTS (SELECT 1 FROM review_decisions d WHERE d.review = 'appeal.' || t.id) \
             ORDER BY filed_at"
        );
        self.all(query, retrial).await
    }

    /// When a person made each of their appeals after this time, oldest first.
    pub async fn appeal_times(&mut self, person: &str, since: i64) -> Result<Vec<i64>> {
        let sql = "SELECT filed_at FROM retrials WHERE person = $1 AND filed_at > $2 ORDER BY filed_at";
        self.all(sqlx::query(sql).bind(person).bind(since), |row| row.try_get(0)).await
    }

    /// How many appeals have not ended.
    pub async fn open_appeals(&mut self) -> Result<i64> {
        self.number(sqlx::query("SELECT COUNT(*) FROM retrials WHERE ended_at IS NULL AND is_appeal = 1"))
            .await
    }
}

impl Update {
    /// Puts a retrial in line, unless there is one of its id.
    pub async fn add_retrial(&mut self, new: &StoredRetrial) -> Result<()> {
        let insert = sqlx::query(
            "INSERT INTO retrials (id, is_appeal, report_id, claim, revision, person, evidence_hash, filed_at, papers, \
             status, attempts, wake_at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, 'waiting', 0, 0) \
             ON CONFLICT DO NOTHING",
        );
        let insert = insert.bind(&new.id).bind(i64::from(new.is_appeal)).bind(&new.report_id).bind(new.claim);
        let insert = insert.bind(new.revision).bind(new.person.as_deref()).bind(&new.evidence_hash);
        self.run(insert.bind(new.filed_at).bind(new.papers.as_deref())).await.map(drop)
    }

    /// Marks a retrial as being heard, unless it has ended. If `is_resumed`, that counts among its `attempts`.
    pub async fn begin_retrial(&mut self, id: &str, is_resumed: bool) -> Result<()> {
        let sql = "UPDATE retrials SET status = 'hearing', attempts = attempts + $2 WHERE id = $1 AND ended_at IS NULL";
        self.run(sqlx::query(sql).bind(id).bind(i64::from(is_resumed))).await.map(drop)
    }

    /// The ids of the open retrials that are new, or were put off until now. They are put off until `next`.
    pub async fn retrials_to_wake(&mut self, now: i64, next: i64) -> Result<Vec<String>> {
        let sql = "UPDATE retrials SET wake_at = $2 WHERE ended_at IS NULL AND wake_at <= $1 RETURNING id";
        self.all(sqlx::query(sql).bind(now).bind(next), |row| row.try_get(0)).await
    }

    /// Writes how a retrial ended, and deletes its papers.
    pub async fn end_retrial(&mut self, ended: &StoredRetrial) -> Result<()> {
        self.erased = true;
        let update = sqlx::query(
            "UPDATE retrials SET status = $2, outcome = $3, finding = $4, ended_at = $5, result = $6, papers = NULL \
             WHERE id = $1",
        );
        let update = update.bind(&ended.id).bind(&ended.status).bind(ended.outcome.as_deref());
        let update = update.bind(ended.finding.as_deref()).bind(ended.ended_at).bind(ended.result.as_deref());
        self.run(update).await.map(drop)
    }
}
