//! The ledger. The database itself refuses to change an entry, or to overdraw any account but `outside`.

use assize_record::Result;
use sqlx::Row;

use super::Window;
use crate::{Reader, Update};

/// One debit and its credit.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StoredTransfer {
    /// A key is posted once.
    pub key: String,
    /// The currency of both accounts.
    pub currency: String,
    /// The account that pays.
    pub from: String,
    /// The account that is paid.
    pub to: String,
    /// Above 0.
    pub amount: i64,
    /// Why.
    pub reason: String,
    /// What it is about.
    pub subject: String,
    /// When.
    pub at: i64,
}

/// What came of posting.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Posted {
    /// The money moved.
    Now,
    /// Its key was posted before, so nothing moved.
    Before,
    /// The payer has only this much, so nothing moved.
    Short(i64),
}

row! {
    /// One side of a transfer, and the balance that it left.
    StoredEntry { number: i64, at: i64, reason: String, subject: String, amount: i64, balance: i64 }
}

impl Reader {
    /// What an account holds.
    pub async fn ledger_balance(&mut self, currency: &str, account: &str) -> Result<i64> {
        let sql = "SELECT balance FROM ledger_entries WHERE currency = $1 AND account = $2 ORDER BY transfer DESC LIMIT 1";
        self.number(sqlx::query(sql).bind(currency).bind(account)).await
    }

    /// Whether a transfer of this key was posted.
    pub async fn is_posted(&mut self, key: &str) -> Result<bool> {
        let sql = "SELECT COUNT(*) FROM ledger_transfers WHERE key = $1";
        Ok(self.number(sqlx::query(sql).bind(key)).await? > 0)
    }

    /// All that the treasury was given to begin with.
    pub async fn ledger_seed(&mut self) -> Result<i64> {
        self.number(sqlx::query(
            "SELECT CAST(SUM(amount) AS BIGINT) FROM ledger_transfers WHERE reason = 'seed'",
        ))
        .await
    }

    /// An account's entries, newest first, and their number.
    pub async fn ledger_entries(
        &mut self,
        currency: &str,
        account: &str,
        window: Window,
    ) -> Result<(Vec<StoredEntry>, i64)> {
        let sql = "SELECT number, at, reason, subject, e.amount, balance FROM ledger_entries e \
                   JOIN ledger_transfers ON number = transfer WHERE e.currency = $1 AND account = $2";
        self.window_of(
            (sql, "transfer DESC"),
            |it| it.bind(currency).bind(account),
            window,
            StoredEntry::from_row,
        )
        .await
    }

    /// Every account whose entries do not add up to 0, with their sum.
    pub async fn ledger_accounts(&mut self, currency: &str) -> Result<Vec<(String, i64)>> {
        let sql = "SELECT account, CAST(SUM(amount) AS BIGINT) FROM ledger_entries WHERE currency = $1 \
                   GROUP BY account HAVING SUM(amount) <> 0 ORDER BY account";
        self.all(sqlx::query(sql).bind(currency), |row| Ok((row.try_get(0)?, row.try_get(1)?))).await
    }

    /// The people who hold any of a currency, and how much.
    pub async fn ledger_credits(&mut self, currency: &str) -> Result<Vec<(String, i64)>> {
        let accounts = self.ledger_accounts(currency).await?.into_iter();
        Ok(accounts.filter_map(|(name, sum)| Some((name.strip_prefix("person:")?.to_owned(), sum))).collect())
    }
}

impl Update {
    /// Appends a transfer and its two entries.
    pub async fn post_transfer(&mut self, transfer: &StoredTransfer) -> Result<Posted> {
        let StoredTransfer { key, currency, from, to, amount, reason, subject, at } = transfer;
        if self.is_posted(key).await? {
            return Ok(Posted::Before);
        }
        let (payer, payee) =
            (self.ledger_balance(currency, from).await?, self.ledger_balance(currency, to).await?);
        if payer < *amount && from != "outside" {
            return Ok(Posted::Short(payer));
        }
        let number = self.number(sqlx::query("SELECT MAX(number) FROM ledger_transfers")).await? + 1;
        let head = sqlx::query(
            "INSERT INTO ledger_transfers (number, key, currency, amount, reason, subject, at) \
             VALUES ($1, $2, $3, $4, $5, $6, $7)",
        );
        self.run(head.bind(number).bind(key).bind(currency).bind(amount).bind(reason).bind(subject).bind(at))
            .await?;
        let entries = sqlx::query(
            "INSERT INTO ledger_entries (currency, transfer, account, amount, balance) \
             VALUES ($1, $2, $3, $4, $5), ($1, $2, $6, $7, $8)",
        );
        let entries = entries.bind(currency).bind(number).bind(from).bind(-amount).bind(payer - amount);
        self.run(entries.bind(to).bind(amount).bind(payee + amount)).await.map(|_| Posted::Now)
    }
}
