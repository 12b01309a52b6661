//! The names, passwords and outside identities by which members are known.

use assize_record::Result;
use sqlx::{Row, any::AnyRow};

use crate::{Reader, Update};

/// What a member signs in with.
#[derive(Clone, PartialEq, Eq)]
pub struct StoredAccount {
    /// Whose it is.
    pub person: String,
    /// The name that they chose.
    pub name: String,
    /// What it shares with every name that looks like it.
    pub name_key: String,
    /// In PHC form.
    pub password_hash: Option<String>,
}

fn account(row: &AnyRow) -> sqlx::Result<StoredAccount> {
    Ok(StoredAccount {
        person: row.try_get("person")?,
        name: row.try_get("name")?,
        name_key: row.try_get("name_key")?,
        password_hash: row.try_get("password_hash")?,
    })
}

impl Reader {
    /// A person's account.
    pub async fn account(&mut self, person: &str) -> Result<Option<StoredAccount>> {
        self.one(sqlx::query("SELECT * FROM accounts WHERE person = $1").bind(person), account).await
    }

    /// The account of this very name, or else of one like it. Keys may change with Unicode's tables.
    pub async fn account_named(&mut self, name: &str, key: &str) -> Result<Option<StoredAccount>> {
        let sql = "SELECT * FROM accounts WHERE name = $1 OR name_key = $2 ORDER BY name = $1 DESC LIMIT 1";
        self.one(sqlx::query(sql).bind(name).bind(key), account).await
    }

    /// Whom an issuer knows by the subject with this hash.
    pub async fn identified(&mut self, issuer: &str, subject_hash: &str) -> Result<Option<String>> {
        let query = sqlx::query("SELECT person FROM identities WHERE issuer = $1 AND subject_hash = $2");
        self.one(query.bind(issuer).bind(subject_hash), |row| row.try_get(0)).await
    }

    /// A person's issuers, each with the hash of their subject there.
    pub async fn identities(&mut self, person: &str) -> Result<Vec<(String, String)>> {
        let query = sqlx::query("SELECT issuer, subject_hash FROM identities WHERE person = $1");
        self.all(query.bind(person), |row| Ok((row.try_get(0)?, row.try_get(1)?))).await
    }
}

impl Update {
    /// Adds an account, or replaces it.
    pub async fn put_account(&mut self, account: &StoredAccount) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO accounts (person, name, name_key, password_hash) VALUES ($1, $2, $3, $4) \
             ON CONFLICT (person) DO UPDATE SET name = $2, name_key = $3, password_hash = $4",
        );
        let query = query.bind(&account.person).bind(&account.name).bind(&account.name_key);
        self.run(query.bind(account.password_hash.as_deref())).await.map(drop)
    }

    /// Ties an issuer's subject to a person.
    pub async fn add_identity(&mut self, issuer: &str, subject_hash: &str, person: &str) -> Result<()> {
        let query = sqlx::query("INSERT INTO identities (issuer, subject_hash, person) VALUES ($1, $2, $3)");
        self.run(query.bind(issuer).bind(subject_hash).bind(person)).await.map(drop)
    }
}
