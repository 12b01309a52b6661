//! Whose a wallet is, and the messages that wallets were asked to sign.

use assize_record::{Result, sha256_hex};
use sqlx::{Row, any::AnyRow};

use crate::{Reader, Update};

/// An account's wallet.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StoredWallet {
    /// Its address.
    pub address: String,
    /// The account.
    pub person: String,
    /// When it was connected.
    pub connected_at: i64,
    /// When its age counts from, once the cluster has been asked.
    pub since: Option<i64>,
}

/// A message that waits for its signature.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StoredNonce {
    /// What makes it unique.
    pub nonce: String,
    /// The wallet that must sign it.
    pub address: String,
    /// The site and the purpose that it is good for.
    pub scope: String,
    /// Its text.
    pub message: String,
    /// When it lapses.
    pub expires_at: i64,
}

fn wallet(row: &AnyRow) -> sqlx::Result<StoredWallet> {
    Ok(StoredWallet {
        address: row.try_get("address")?,
        person: row.try_get("person")?,
        connected_at: row.try_get("connected_at")?,
        since: row.try_get("since")?,
    })
}

impl Reader {
    /// The connected wallet of this address.
    pub async fn wallet(&mut self, address: &str) -> Result<Option<StoredWallet>> {
        self.one(sqlx::query("SELECT * FROM sol_wallets WHERE address = $1").bind(address), wallet).await
    }

    /// A person's wallet.
    pub async fn wallet_of(&mut self, person: &str) -> Result<Option<StoredWallet>> {
        self.one(sqlx::query("SELECT * FROM sol_wallets WHERE person = $1").bind(person), wallet).await
    }

    /// The wallets whose age is still to be looked up, oldest first.
    pub async fn undated_wallets(&mut self, limit: i64) -> Result<Vec<StoredWallet>> {
        let sql = "SELECT * FROM sol_wallets WHERE since IS NULL ORDER BY connected_at LIMIT $1";
        self.all(sqlx::query(sql).bind(limit), wallet).await
    }

    /// When a wallet last left an account.
    pub async fn wallet_released_at(&mut self, address: &str) -> Result<Option<i64>> {
        let sql = "SELECT released_at FROM sol_released_wallets WHERE address_hash = $1";
        self.one(sqlx::query(sql).bind(sha256_hex(address)), |row| row.try_get(0)).await
    }
}

impl Update {
    /// Connects a wallet, or notes its age.
    pub async fn put_wallet(&mut self, wallet: &StoredWallet) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO sol_wallets (address, person, connected_at, since) VALUES ($1, $2, $3, $4) \
             ON CONFLICT (address) DO UPDATE SET since = $4",
        );
        let query = query.bind(&wallet.address).bind(&wallet.person);
        self.run(query.bind(wallet.connected_at).bind(wallet.since)).await.map(drop)
    }

    /// Takes a person's wallet from them, if they have one. Only its hash is kept.
    pub async fn release_wallet(&mut self, person: &str, now: i64) -> Result<()> {
        let Some(wallet) = self.wallet_of(person).await? else { return Ok(()) };
        let note = sqlx::query(
            "INSERT INTO sol_released_wallets (address_hash, released_at) VALUES ($1, $2) \
             ON CONFLICT (address_hash) DO UPDATE SET released_at = $2",
        );
        self.run(note.bind(sha256_hex(&wallet.address)).bind(now)).await?;
        self.run(sqlx::query("DELETE FROM sol_wallets WHERE person = $1").bind(person)).await.map(drop)
    }

    /// Keeps a message until it is signed, and forgets those that have lapsed.
    pub async fn add_nonce(&mut self, nonce: &StoredNonce, now: i64) -> Result<()> {
        self.run(sqlx::query("DELETE FROM sol_nonces WHERE expires_at <= $1").bind(now)).await?;
        let sql =
            "INSERT INTO sol_nonces (nonce, address, scope, message, expires_at) VALUES ($1, $2, $3, $4, $5)";
        let query = sqlx::query(sql).bind(&nonce.nonce).bind(&nonce.address).bind(&nonce.scope);
        self.run(query.bind(&nonce.message).bind(nonce.expires_at)).await.map(drop)
    }

    /// Gives a message that has not lapsed, once.
    pub async fn take_nonce(&mut self, nonce: &str, now: i64) -> Result<Option<StoredNonce>> {
        let sql = "DELETE FROM sol_nonces WHERE nonce = $1 AND expires_at > $2 RETURNING *";
        self.one(sqlx::query(sql).bind(nonce).bind(now), |row| {
            Ok(StoredNonce {
                nonce: row.try_get("nonce")?,
                address: row.try_get("address")?,
                scope: row.try_get("scope")?,
                message: row.try_get("message")?,
                expires_at: row.try_get("expires_at")?,
            })
        })
        .await
    }
}
