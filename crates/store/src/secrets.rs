//! Values that an install makes for itself and shows to nobody, each under a name.

use assize_record::Result;
use sqlx::Row;

use crate::{Reader, Store, Update};

impl Store {
    /// The install's secret of this name. `fresh` becomes it if there is none, or if `renew` is set.
    pub async fn secret(&self, name: &str, fresh: &str, renew: bool) -> Result<String> {
        let query = sqlx::query_scalar(
            "INSERT INTO secrets (name, value) VALUES ($1, $2) ON CONFLICT (name) \
             DO UPDATE SET value = CASE WHEN $3 = 1 THEN $2 ELSE secrets.value END RETURNING value",
        );
        let mut write = self.write().await?;
        let query = query.bind(name).bind(fresh).bind(i64::from(renew));
        let secret = self.checked(query.fetch_one(&mut *write.transaction).await)?;
        self.commit(write, false).await.map(|()| secret)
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
