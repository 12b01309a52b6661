//! Signed-in browsers, API tokens and reset links. Only a hash of each secret is here.

use assize_record::Result;
use sqlx::{Row, any::AnyRow};

use crate::{Reader, Update};

/// One way into an account.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StoredSignIn {
    /// Its id, which is no secret.
    pub id: String,
    /// Whose it is.
    pub person: String,
    /// `browser`, `token` or `reset`.
    pub kind: String,
    /// What its owner knows it by.
    pub name: String,
    /// When it began.
    pub created_at: i64,
    /// About when it was last used.
    pub used_at: i64,
    /// When it ends by itself.
    pub expires_at: Option<i64>,
}

fn sign_in(row: &AnyRow) -> sqlx::Result<StoredSignIn> {
    Ok(StoredSignIn {
        id: row.try_get("id")?,
        person: row.try_get("person")?,
        kind: row.try_get("kind")?,
        name: row.try_get("name")?,
        created_at: row.try_get("created_at")?,
        used_at: row.try_get("used_at")?,
        expires_at: row.try_get("expires_at")?,
    })
}

impl Reader {
    /// The sign-in of this kind whose secret has this hash, unless it has expired.
    pub async fn sign_in(&mut self, kind: &str, token_hash: &str, now: i64) -> Result<Option<StoredSignIn>> {
        let query = sqlx::query(
            "SELECT * FROM sign_ins WHERE token_hash = $1 AND kind = $2 \
             AND (expires_at IS NULL OR expires_at > $3)",
        );
        self.one(query.bind(token_hash).bind(kind).bind(now), sign_in).await
    }

    /// A person's sign-ins of one kind, the last used first.
    pub async fn sign_ins(&mut self, person: &str, kind: &str) -> Result<Vec<StoredSignIn>> {
        let sql = "SELECT * FROM sign_ins WHERE person = $1 AND kind = $2 ORDER BY used_at DESC, id";
        self.all(sqlx::query(sql).bind(person).bind(kind), sign_in).await
    }

    /// Some of the sign-ins that have expired.
    pub async fn expired_sign_ins(&mut self, now: i64) -> Result<Vec<StoredSignIn>> {
        self.all(sqlx::query("SELECT * FROM sign_ins WHERE expires_at <= $1 LIMIT 50").bind(now), sign_in)
            .await
    }
}

impl Update {
    /// Adds a sign-in.
    pub async fn add_sign_in(&mut self, new: &StoredSignIn, token_hash: &str) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO sign_ins (id, token_hash, person, kind, name, created_at, used_at, expires_at) \
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8)",
        );
        let query = query.bind(&new.id).bind(token_hash).bind(&new.person).bind(&new.kind).bind(&new.name);
        self.run(query.bind(new.created_at).bind(new.used_at).bind(new.expires_at)).await.map(drop)
    }

    /// Notes a use. A sign-in that has ended meanwhile stays ended.
    pub async fn touch_sign_in(&mut self, id: &str, now: i64, expires_at: Option<i64>) -> Result<()> {
        let query = sqlx::query("UPDATE sign_ins SET used_at = $2, expires_at = $3 WHERE id = $1");
        self.run(query.bind(id).bind(now).bind(expires_at)).await.map(drop)
    }

    /// Ends one of a person's sign-ins, and says whether they had it.
    pub async fn end_sign_in(&mut self, person: &str, id: &str) -> Result<bool> {
        let query = sqlx::query("DELETE FROM sign_ins WHERE person = $1 AND id = $2");
        Ok(self.run(query.bind(person).bind(id)).await? > 0)
    }

    /// Ends a person's sign-ins of one kind, but for one.
    pub async fn end_sign_ins(&mut self, person: &str, kind: &str, except: Option<&str>) -> Result<()> {
        let query = sqlx::query("DELETE FROM sign_ins WHERE person = $1 AND kind = $2 AND id <> $3");
        self.run(query.bind(person).bind(kind).bind(except.unwrap_or_default())).await.map(drop)
    }
}
