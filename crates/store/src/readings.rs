//! What was read for somebody and has yet to be tried.

use assize_record::Result;

use crate::Store;

/// A text, a link or an upload, as it was read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StoredReading {
    /// A secret.
    pub id: String,
    /// Whose it is. A guest's has none.
    pub owner: Option<String>,
    /// When it is to be forgotten, in milliseconds since 1970.
    pub expires_at: i64,
    /// Its content, in the caller's own form.
    pub body: String,
}

impl Store {
    /// Keeps a reading.
    pub async fn add_reading(&self, reading: &StoredReading) -> Result<()> {
        let insert =
            sqlx::query("INSERT INTO readings (id, owner, expires_at, body) VALUES ($1, $2, $3, $4)");
        let insert = insert.bind(&reading.id).bind(reading.owner.as_deref()).bind(reading.expires_at);
        let mut write = self.write().await?;
        self.checked(insert.bind(&reading.body).execute(&mut *write.transaction).await)?;
        self.commit(write, false).await
    }

    /// The reading with this id.
    pub async fn reading(&self, id: &str) -> Result<Option<StoredReading>> {
        let query = sqlx::query_as("SELECT owner, expires_at, body FROM readings WHERE id = $1").bind(id);
        let found = self.checked(query.fetch_optional(&self.pool).await)?;
        Ok(found.map(|(owner, expires_at, body)| StoredReading { id: id.into(), owner, expires_at, body }))
    }

    /// Forgets a reading.
    pub async fn delete_reading(&self, id: &str) -> Result<()> {
        let (delete, mut write) =
            (sqlx::query("DELETE FROM readings WHERE id = $1").bind(id), self.write().await?);
        self.checked(delete.execute(&mut *write.transaction).await)?;
        self.commit(write, true).await
    }
}
