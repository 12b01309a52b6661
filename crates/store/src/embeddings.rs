//! One model's vectors for a collection's documents. They go when their document goes or changes.

use assize_record::Result;
use futures::TryStreamExt;
use sqlx::{Any, Connection, Row, Transaction, any::AnyRow};

use crate::{Collection, Dialect, Entry, postgres, sqlite};

/// A document's vectors, with what a search filters by.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Embedding {
    /// The document's id.
    pub id: String,
    /// Its day of publication, as `YYYY-MM-DD`.
    pub published: Option<String>,
    /// Whether it is a fact-check.
    pub is_review: bool,
    /// Packed as the caller likes.
    pub vectors: Vec<u8>,
}

/// The documents that have text and no vectors.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Backlog {
    /// The latest to be added come first.
    pub ids: Vec<String>,
    /// The length of their titles and texts.
    pub characters: u64,
}

/// The vectors that one model gave.
#[derive(Debug, Clone)]
pub struct Embeddings {
    pub(crate) collection: Collection,
    pub(crate) model: String,
}

impl Embeddings {
    /// What awaits vectors in these languages, or in any if none is named. Listing stops once past `limit`
    /// characters, so a small limit is quick however much is waiting.
    pub async fn backlog(&self, languages: &[&str], limit: u64) -> Result<Backlog> {
        let collection = &self.collection;
        let query = sqlx::query_as::<_, (String, i64)>(
            "SELECT id, characters + length(title) FROM documents d WHERE collection = $1 AND NOT EXISTS \
             (SELECT 1 FROM embeddings e WHERE e.collection = $1 AND e.id = d.id AND e.model = $2) \
             AND characters > 0 AND ($3 = '' OR $3 LIKE '%' || language || '%') \
             ORDER BY revision DESC, id DESC",
        );
        let query = query.bind(&*collection.name).bind(&self.model).bind(languages.join(" "));
        let (mut rows, mut backlog) = (query.fetch(&collection.store.pool), Backlog::default());
        while backlog.characters <= limit
            && let Some((id, characters)) = collection.checked(rows.try_next().await)?
        {
            backlog.ids.push(id);
            backlog.characters += characters.unsigned_abs();
        }
        Ok(backlog)
    }

    /// Every document's vectors, in no order.
    pub async fn all(&self) -> Result<Vec<Embedding>> {
        let sql =
            "SELECT id, published, is_review, vectors FROM embeddings WHERE collection = $1 AND model = $2";
        let query = sqlx::query(sql).bind(&*self.collection.name).bind(&self.model).try_map(|row: AnyRow| {
            Ok(Embedding {
                id: row.try_get(0)?,
                published: row.try_get(1)?,
                is_review: row.try_get::<i64, _>(2)? != 0,
                vectors: row.try_get(3)?,
            })
        });
        self.collection.checked(query.fetch_all(&self.collection.store.pool).await)
    }

    /// Keeps the vectors of those documents that have not changed since they were read.
    pub async fn save(&self, embedded: &[(Entry, Vec<u8>)]) -> Result<()> {
        let transaction = self.collection.store.begin_alone().await?;
        self.collection.checked(self.insert(transaction, embedded).await)
    }

    /// Like [`Embeddings::save`], but fails at once where that would wait for another writer.
    pub async fn save_now(&self, embedded: &[(Entry, Vec<u8>)]) -> Result<()> {
        let saving = async {
            if self.collection.store.dialect == Dialect::Postgres {
                return self
                    .insert(postgres::begin_alone(&self.collection.store.pool, false).await?, embedded)
                    .await;
            }
            let mut connection = sqlite::impatient(&self.collection.store.pool).await?;
            let saved = async { self.insert(connection.begin().await?, embedded).await }.await;
            connection.close().await.and(saved)
        };
        self.collection.checked(saving.await)
    }

    async fn insert(
        &self,
        mut transaction: Transaction<'_, Any>,
        embedded: &[(Entry, Vec<u8>)],
    ) -> sqlx::Result<()> {
        for (entry, vectors) in embedded {
            let query = sqlx::query(
                "INSERT INTO embeddings (collection, id, model, published, is_review, vectors) \
                 SELECT collection, id, $3, published, CASE WHEN review_claim IS NULL THEN 0 ELSE 1 END, $4 \
                 FROM documents WHERE collection = $1 AND id = $2 AND sha256 = $5 AND title = $6 \
                 ON CONFLICT DO NOTHING",
            );
            let query = query.bind(&*self.collection.name).bind(&entry.id).bind(&self.model).bind(vectors);
            query.bind(&entry.sha256).bind(&entry.title).execute(&mut *transaction).await?;
        }
        transaction.commit().await
    }
}
