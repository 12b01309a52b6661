//! How far the treasury's history has been read, and what each transaction of it was.

use assize_record::Result;
use sqlx::{Row, any::AnyRow};

use crate::{Reader, Update};

/// The treasury that this database keeps the books of.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StoredBooks {
    /// Its cluster's genesis hash.
    pub genesis: String,
    /// Its address.
    pub treasury: String,
    /// What happened up to this slot is in the opening balance.
    pub opened_slot: i64,
    /// Its history has been read up to this slot.
    pub read_slot: i64,
    /// What it holds outside the ledger, for rent and fees.
    pub fee_reserve: i64,
    /// A payout on the chain that this database does not know.
    pub halted_by: Option<String>,
}

/// A final transaction of the treasury.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StoredTransfer {
    /// Its id.
    pub signature: String,
    /// Its sender, if it came in.
    pub wallet: Option<String>,
    /// What the treasury gained.
    pub lamports: i64,
    /// What came of it.
    pub outcome: String,
    /// Why it opened no challenge.
    pub reason: Option<String>,
    /// The stake that its memo names.
    pub stake: Option<String>,
    /// When it was booked.
    pub at: i64,
}

fn transfer(row: &AnyRow) -> sqlx::Result<StoredTransfer> {
    Ok(StoredTransfer {
        signature: row.try_get("signature")?,
        wallet: row.try_get("wallet")?,
        lamports: row.try_get("lamports")?,
        outcome: row.try_get("outcome")?,
        reason: row.try_get("reason")?,
        stake: row.try_get("stake")?,
        at: row.try_get("at")?,
    })
}

impl Reader {
    /// The books, once they are open.
    pub async fn sol_books(&mut self) -> Result<Option<StoredBooks>> {
        self.one(sqlx::query("SELECT * FROM sol_books"), |row| {
            Ok(StoredBooks {
                genesis: row.try_get("genesis")?,
                treasury: row.try_get("treasury")?,
                opened_slot: row.try_get("opened_slot")?,
                read_slot: row.try_get("read_slot")?,
                fee_reserve: row.try_get("fee_reserve")?,
                halted_by: row.try_get("halted_by")?,
            })
        })
        .await
    }

    /// Whether a transaction is in the books.
    pub async fn has_sol_transfer(&mut self, signature: &str) -> Result<bool> {
        let sql = "SELECT COUNT(*) FROM sol_transfers WHERE signature = $1";
        Ok(self.number(sqlx::query(sql).bind(signature)).await? > 0)
    }

    /// The latest transactions, of one sender or of all.
    pub async fn sol_transfers(&mut self, wallet: Option<&str>, limit: i64) -> Result<Vec<StoredTransfer>> {
        let query = match wallet {
            Some(wallet) => {
                let sql =
                    "SELECT * FROM sol_transfers WHERE wallet = $2 ORDER BY at DESC, signature LIMIT $1";
                sqlx::query(sql).bind(limit).bind(wallet)
            }
            None => {
                sqlx::query("SELECT * FROM sol_transfers ORDER BY at DESC, signature LIMIT $1").bind(limit)
            }
        };
        self.all(query, transfer).await
    }

    /// The latest transfers whose memo names a stake.
    pub async fn sol_transfers_for(&mut self, stake: &str, limit: i64) -> Result<Vec<StoredTransfer>> {
        let sql = "SELECT * FROM sol_transfers WHERE stake = $1 ORDER BY at DESC, signature LIMIT $2";
        self.all(sqlx::query(sql).bind(stake).bind(limit), transfer).await
    }
}

impl Update {
    /// Opens the books, or moves them on. Their treasury never changes.
    pub async fn put_sol_books(&mut self, books: &StoredBooks) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO sol_books (id, genesis, treasury, opened_slot, read_slot, fee_reserve, halted_by) \
             VALUES (1, $1, $2, $3, $4, $5, $6) \
             ON CONFLICT (id) DO UPDATE SET read_slot = $4, fee_reserve = $5, halted_by = $6",
        );
        let query = query.bind(&books.genesis).bind(&books.treasury).bind(books.opened_slot);
        let query = query.bind(books.read_slot).bind(books.fee_reserve).bind(books.halted_by.as_deref());
        self.run(query).await.map(drop)
    }

    /// Books a transaction. A second time is an error.
    pub async fn add_sol_transfer(&mut self, transfer: &StoredTransfer) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO sol_transfers (signature, wallet, lamports, outcome, reason, stake, at) \
             VALUES ($1, $2, $3, $4, $5, $6, $7)",
        );
        let query = query.bind(&transfer.signature).bind(transfer.wallet.as_deref()).bind(transfer.lamports);
        let query = query.bind(&transfer.outcome).bind(transfer.reason.as_deref());
        self.run(query.bind(transfer.stake.as_deref()).bind(transfer.at)).await.map(drop)
    }
}
