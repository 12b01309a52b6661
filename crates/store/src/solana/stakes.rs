//! Challenges that wait for their transfer.

use assize_record::Result;
use sqlx::{Row, any::AnyRow};

use crate::{Reader, Update};

/// A challenge that is to be staked in SOL.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StoredSolStake {
    /// The id in its memo.
    pub id: String,
    /// The challenger.
    pub person: String,
    /// The wallet that must send it.
    pub wallet: String,
    /// The stake.
    pub lamports: i64,
    /// The challenge as JSON, until its transfer comes or its challenger is deleted.
    pub request: Option<String>,
    /// When it was asked for.
    pub created_at: i64,
    /// When its transfer was booked.
    pub answered_at: Option<i64>,
    /// The challenge that it opened.
    pub challenge: Option<String>,
    /// Why it opened none.
    pub refusal: Option<String>,
}

fn stake(row: &AnyRow) -> sqlx::Result<StoredSolStake> {
    Ok(StoredSolStake {
        id: row.try_get("id")?,
        person: row.try_get("person")?,
        wallet: row.try_get("wallet")?,
        lamports: row.try_get("lamports")?,
        request: row.try_get("request")?,
        created_at: row.try_get("created_at")?,
        answered_at: row.try_get("answered_at")?,
        challenge: row.try_get("challenge")?,
        refusal: row.try_get("refusal")?,
    })
}

impl Reader {
    /// The stake of this id.
    pub async fn sol_stake(&mut self, id: &str) -> Result<Option<StoredSolStake>> {
        self.one(sqlx::query("SELECT * FROM sol_stakes WHERE id = $1").bind(id), stake).await
    }

    /// A person's stakes that opened a challenge, newest first.
    pub async fn opened_sol_stakes(&mut self, person: &str) -> Result<Vec<StoredSolStake>> {
        let sql =
            "SELECT * FROM sol_stakes WHERE person = $1 AND challenge IS NOT NULL ORDER BY answered_at DESC";
        self.all(sqlx::query(sql).bind(person), stake).await
    }
}

impl Update {
    /// Adds a stake, or notes what came of it.
    pub async fn put_sol_stake(&mut self, stake: &StoredSolStake) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO sol_stakes (id, person, wallet, lamports, request, created_at, answered_at, challenge, refusal) \
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) \
             ON CONFLICT (id) DO UPDATE SET request = $5, answered_at = $7, challenge = $8, refusal = $9",
        );
        let query = query.bind(&stake.id).bind(&stake.person).bind(&stake.wallet).bind(stake.lamports);
        let query = query.bind(stake.request.as_deref()).bind(stake.created_at).bind(stake.answered_at);
        self.run(query.bind(stake.challenge.as_deref()).bind(stake.refusal.as_deref())).await.map(drop)
    }

    /// Forgets the stakes from before this time for which nothing came.
    pub async fn forget_sol_stakes(&mut self, before: i64) -> Result<()> {
        let sql = "DELETE FROM sol_stakes WHERE answered_at IS NULL AND created_at < $1";
        self.erased |= self.run(sqlx::query(sql).bind(before)).await? > 0;
        Ok(())
    }
}
