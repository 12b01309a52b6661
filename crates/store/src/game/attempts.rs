//! Attempts, and the claims that a person has met.

use assize_record::Result;
use sqlx::Row;

use crate::{Reader, Update};

/// One person's prediction on one claim.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StoredAttempt {
    /// What was judged. A person has one attempt for each.
    pub subject: String,
    /// The claim's fingerprint.
    pub claim: String,
    /// Where the claim came from.
    pub origin: String,
    /// The guess before the trial, and its confidence.
    pub first_guess: Option<(String, String)>,
    /// The call that scores, and its confidence.
    pub prediction: (String, String),
    /// What the claim is now held to be.
    pub truth: Option<String>,
    /// The claim's field.
    pub topic: String,
    /// The techniques in its wording, joined by commas.
    pub techniques: String,
    /// Whether a ballot cited the person's intervention.
    pub is_cited: bool,
    /// Why it cannot be ranked.
    pub unranked: Option<String>,
    /// When, in milliseconds since 1970.
    pub at: i64,
}

impl Reader {
    /// All of a person's attempts, in no order.
    pub async fn attempts(&mut self, person: &str) -> Result<Vec<StoredAttempt>> {
        self.all(sqlx::query("SELECT * FROM attempts WHERE person = $1").bind(person), |row| {
            let first_guess: Option<String> = row.try_get("first_guess")?;
            Ok(StoredAttempt {
                subject: row.try_get("subject")?,
                claim: row.try_get("claim")?,
                origin: row.try_get("origin")?,
                first_guess: first_guess.zip(row.try_get::<Option<String>, _>("first_confidence")?),
                prediction: (row.try_get("prediction")?, row.try_get("confidence")?),
                truth: row.try_get("truth")?,
                topic: row.try_get("topic")?,
                techniques: row.try_get("techniques")?,
                is_cited: row.try_get::<i64, _>("is_cited")? != 0,
                unranked: row.try_get("unranked")?,
                at: row.try_get("at")?,
            })
        })
        .await
    }

    /// Whether a person has met this claim for good.
    pub async fn has_seen_claim(&mut self, person: &str, claim: &str) -> Result<bool> {
        let sql = "SELECT COUNT(*) FROM claims_met WHERE person = $1 AND claim = $2 AND subject = ''";
        Ok(self.number(sqlx::query(sql).bind(person).bind(claim)).await? > 0)
    }

    /// Whether a person has met this claim anywhere but in the trial of `subject`.
    pub async fn has_met_claim(&mut self, person: &str, claim: &str, subject: &str) -> Result<bool> {
        let sql = "SELECT COUNT(*) FROM claims_met WHERE person = $1 AND claim = $2 AND subject <> $3";
        Ok(self.number(sqlx::query(sql).bind(person).bind(claim).bind(subject)).await? > 0)
    }
}

impl Update {
    /// Adds an attempt, unless the person has one on its subject. Gives whether it did.
    pub async fn add_attempt(&mut self, person: &str, attempt: &StoredAttempt) -> Result<bool> {
        let query = sqlx::query(
            "INSERT INTO attempts (person, subject, claim, origin, first_guess, first_confidence, prediction, \
             confidence, truth, topic, techniques, is_cited, unranked, at) \
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14) ON CONFLICT DO NOTHING",
        );
        let (first_guess, first_confidence) = attempt.first_guess.clone().unzip();
        let query = query.bind(person).bind(&attempt.subject).bind(&attempt.claim).bind(&attempt.origin);
        let query = query.bind(first_guess).bind(first_confidence);
        let query =
            query.bind(&attempt.prediction.0).bind(&attempt.prediction.1).bind(attempt.truth.as_deref());
        let query = query.bind(&attempt.topic).bind(&attempt.techniques).bind(i64::from(attempt.is_cited));
        Ok(self.run(query.bind(attempt.unranked.as_deref()).bind(attempt.at)).await? > 0)
    }

    /// Sets the truth of every attempt on a subject, and gives the people whose attempt that changed.
    pub async fn correct_attempts(&mut self, subject: &str, truth: Option<&str>) -> Result<Vec<String>> {
        let query = sqlx::query(
            "UPDATE attempts SET truth = $2 WHERE subject = $1 AND COALESCE(truth, '') <> $3 RETURNING person",
        );
        self.all(query.bind(subject).bind(truth).bind(truth.unwrap_or_default()), |row| row.try_get(0)).await
    }

    /// Gives this reason to each of a person's attempts that could be ranked.
    pub async fn unrank_attempts(&mut self, person: &str, reason: &str) -> Result<()> {
        let sql = "UPDATE attempts SET unranked = $2 WHERE person = $1 AND unranked IS NULL";
        self.run(sqlx::query(sql).bind(person).bind(reason)).await.map(drop)
    }

    /// Notes that a person has met a claim, in the trial of `subject` or, with an empty one, for good.
    pub async fn meet_claim(&mut self, person: &str, claim: &str, subject: &str) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO claims_met (person, claim, subject) VALUES ($1, $2, $3) \
             ON CONFLICT (person, claim) DO UPDATE SET subject = '' WHERE claims_met.subject NOT IN ($3, '')",
        );
        self.run(query.bind(person).bind(claim).bind(subject)).await.map(drop)
    }
}
