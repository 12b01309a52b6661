//! What the treasury owes to wallets, and the one transaction that may pay each debt.

use assize_record::Result;
use sqlx::{Row, any::AnyRow};

use crate::{Reader, Update};

/// A sum on its way to a wallet.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StoredPayout {
    /// The id in its memo.
    pub id: String,
    /// Where it goes.
    pub wallet: String,
    /// How much.
    pub lamports: i64,
    /// The transfer that it sends back, if it is a return.
    pub returned: Option<String>,
    /// When it came to be owed.
    pub created_at: i64,
    /// When it is next looked at.
    pub due_at: i64,
    /// How many transactions were signed for it.
    pub attempts: i64,
    /// The id of the one that can still run, or did.
    pub signature: Option<String>,
    /// That transaction, in base64.
    pub bytes: Option<String>,
    /// The height of the last block that can take it.
    pub last_height: Option<i64>,
    /// What last went wrong.
    pub problem: Option<String>,
    /// When it was seen to be final.
    pub paid_at: Option<i64>,
}

fn payout(row: &AnyRow) -> sqlx::Result<StoredPayout> {
    Ok(StoredPayout {
        id: row.try_get("id")?,
        wallet: row.try_get("wallet")?,
        lamports: row.try_get("lamports")?,
        returned: row.try_get("returned")?,
        created_at: row.try_get("created_at")?,
        due_at: row.try_get("due_at")?,
        attempts: row.try_get("attempts")?,
        signature: row.try_get("signature")?,
        bytes: row.try_get("bytes")?,
        last_height: row.try_get("last_height")?,
        problem: row.try_get("problem")?,
        paid_at: row.try_get("paid_at")?,
    })
}

impl Reader {
    /// The payout that a transaction was signed for.
    pub async fn payout_signed_as(&mut self, signature: &str) -> Result<Option<StoredPayout>> {
        self.one(sqlx::query("SELECT * FROM sol_payouts WHERE signature = $1").bind(signature), payout).await
    }

    /// The unpaid payouts that are due by this time, those that have waited longest first.
    pub async fn due_payouts(&mut self, time: i64, limit: i64) -> Result<Vec<StoredPayout>> {
        let sql =
            "SELECT * FROM sol_payouts WHERE paid_at IS NULL AND due_at <= $1 ORDER BY due_at, id LIMIT $2";
        self.all(sqlx::query(sql).bind(time).bind(limit), payout).await
    }

    /// The latest payouts to a wallet.
    pub async fn payouts_to(&mut self, wallet: &str, limit: i64) -> Result<Vec<StoredPayout>> {
        let sql = "SELECT * FROM sol_payouts WHERE wallet = $1 ORDER BY created_at DESC, id LIMIT $2";
        self.all(sqlx::query(sql).bind(wallet).bind(limit), payout).await
    }

    /// The sum of the payouts that are not final.
    pub async fn unpaid_lamports(&mut self) -> Result<i64> {
        self.number(sqlx::query(
            "SELECT CAST(SUM(lamports) AS BIGINT) FROM sol_payouts WHERE paid_at IS NULL",
        ))
        .await
    }
}

impl Update {
    /// Adds a payout for which nothing is signed yet.
    pub async fn add_payout(&mut self, payout: &StoredPayout) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO sol_payouts (id, wallet, lamports, returned, created_at, due_at, attempts) \
             VALUES ($1, $2, $3, $4, $5, $6, 0)",
        );
        let query = query.bind(&payout.id).bind(&payout.wallet).bind(payout.lamports);
        self.run(query.bind(payout.returned.as_deref()).bind(payout.created_at).bind(payout.due_at))
            .await
            .map(drop)
    }

    /// Moves an unpaid payout on, unless another process has signed or dropped a transaction since `seen` was read.
    pub async fn advance_payout(&mut self, seen: &StoredPayout, next: &StoredPayout) -> Result<bool> {
        let query = sqlx::query(
            "UPDATE sol_payouts SET due_at = $4, attempts = $5, signature = $6, bytes = $7, last_height = $8, \
             problem = $9, paid_at = $10 \
             WHERE id = $1 AND attempts = $2 AND COALESCE(signature, '') = $3 AND paid_at IS NULL",
        );
        let query =
            query.bind(&seen.id).bind(seen.attempts).bind(seen.signature.as_deref().unwrap_or_default());
        let query = query.bind(next.due_at).bind(next.attempts).bind(next.signature.as_deref());
        let query = query.bind(next.bytes.as_deref()).bind(next.last_height).bind(next.problem.as_deref());
        Ok(self.run(query.bind(next.paid_at)).await? == 1)
    }
}
