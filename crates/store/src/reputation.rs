//! Reputation: the sum of a person's entries, in hundredths.

use assize_record::Result;
use sqlx::Row;

use crate::{Reader, Update};

/// One gain or loss of reputation.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StoredReputation {
    /// What it is for. A person has one entry for each.
    pub subject: String,
    /// Its kind, such as `set` or `vote`.
    pub reason: String,
    /// In hundredths.
    pub amount: i64,
    /// When, in milliseconds since 1970.
    pub at: i64,
}

impl Reader {
    /// A person's reputation, in hundredths. It may be negative.
    pub async fn reputation(&mut self, person: &str) -> Result<i64> {
        let sql = "SELECT CAST(SUM(amount) AS BIGINT) FROM reputation WHERE person = $1";
        self.number(sqlx::query(sql).bind(person)).await
    }

    /// A person's entries, newest first.
    pub async fn reputation_entries(&mut self, person: &str) -> Result<Vec<StoredReputation>> {
        let sql =
            "SELECT subject, reason, amount, at FROM reputation WHERE person = $1 ORDER BY at DESC, subject";
        self.all(sqlx::query(sql).bind(person), |row| {
            Ok(StoredReputation {
                subject: row.try_get(0)?,
                reason: row.try_get(1)?,
                amount: row.try_get(2)?,
                at: row.try_get(3)?,
            })
        })
        .await
    }
}

impl Update {
    /// Sets what a person has for one subject, so that a repeat adds nothing and a correction replaces.
    pub async fn put_reputation(&mut self, person: &str, entry: &StoredReputation) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO reputation (person, subject, reason, amount, at) VALUES ($1, $2, $3, $4, $5) \
             ON CONFLICT (person, subject) DO UPDATE SET amount = $4",
        );
        let query = query.bind(person).bind(&entry.subject).bind(&entry.reason);
        self.run(query.bind(entry.amount).bind(entry.at)).await.map(drop)
    }
}
