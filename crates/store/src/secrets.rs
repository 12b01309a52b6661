//! Values that an install makes for itself and shows to nobody, each under a name.

use assize_record::Result;
use sqlx::Row;

use crate::{Location, Reader, Store, Update};

impl Store {
    /// The install's secret of this name. `fresh` becomes it if there is none, or if `renew` is set.
    pub async fn secret(&self, name: &str, fresh: &str, renew: bool) -> Result<String> {
        if let Some(kept) = self.read().await?.kept_secret(name).await?.filter(|_| !renew) {
            return Ok(kept);
        }
        let mut update = self.update().await?;
        // Another process may have been first.
        let secret = update.kept_secret(name).await?.filter(|_| !renew).unwrap_or_else(|| fresh.to_owned());
        update.keep_secret(name, &secret).await?;
        update.commit().await.map(|()| secret)
    }

    /// Deletes the secrets of these names.
    pub async fn forget_secrets(&self, names: &[String]) -> Result<()> {
        let mut update = self.update().await?;
        for name in names {
            update.run(sqlx::query("DELETE FROM secrets WHERE name = $1").bind(name.as_str())).await?;
        }
        update.commit().await
    }
}

impl Location {
    /// The secret of this name, if there is one. Nothing is migrated.
    pub async fn kept_secret(&self, name: &str) -> Result<Option<String>> {
        self.visit(async |store: &Store| store.read().await?.kept_secret(name).await).await
    }
}

impl Reader {
    /// The secret of this name, if there is one.
    pub async fn kept_secret(&mut self, name: &str) -> Result<Option<String>> {
        self.one(sqlx::query("SELECT value FROM secrets WHERE name = $1").bind(name), |row| row.try_get(0))
            .await
    }
}

impl Update {
    /// Sets or replaces the secret of this name.
    pub async fn keep_secret(&mut self, name: &str, value: &str) -> Result<()> {
        let sql =
            "INSERT INTO secrets (name, value) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2";
        self.run(sqlx::query(sql).bind(name).bind(value)).await.map(drop)
    }
}
