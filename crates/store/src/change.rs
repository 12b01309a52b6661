//! Writing to a collection: one transaction, which becomes one revision or leaves no trace.

use assize_record::{Error, Result};
use sqlx::{Any, Transaction};

use crate::{Collection, Entry, StoredDocument, document::select};

/// What storing a document did.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// Its id was new.
    Added,
    /// It took the place of a different document with its id.
    Replaced,
    /// It was there already.
    Unchanged,
}

/// Changes that nobody sees until [`Change::commit`]. Dropping it undoes them.
pub struct Change {
    collection: Collection,
    transaction: Transaction<'static, Any>,
    revision: i64,
    added: bool,
    erased: bool,
}

impl Change {
    pub(crate) async fn begin(collection: Collection) -> Result<Self> {
        let mut transaction = collection.store.begin_alone().await?;
        let sql = "SELECT COALESCE(MAX(revision), 0) + 1 FROM revisions WHERE collection = $1";
        let query = sqlx::query_scalar(sql).bind(&*collection.name);
        let revision = collection.checked(query.fetch_one(&mut *transaction).await)?;
        Ok(Self { collection, transaction, revision, added: false, erased: false })
    }

    /// Stores a document in place of any other with its id. Texts are compared by their hashes.
    pub async fn put(&mut self, document: &StoredDocument) -> Result<Outcome> {
        let (name, entry) = (&*self.collection.name.clone(), &document.entry);
        if entry.id.is_empty() {
            return Err(Error::validation("a document's id cannot be empty"));
        }
        let query = sqlx::query(select!(" FROM documents WHERE collection = $1 AND id = $2"));
        let query = query.bind(name).bind(&entry.id).try_map(Entry::from_row);
        let outcome = match self.collection.checked(query.fetch_optional(&mut *self.transaction).await)? {
            None => Outcome::Added,
            Some(old) if Entry { added_at: entry.added_at, ..old.clone() } == *entry => {
                return Ok(Outcome::Unchanged);
            }
            Some(old) => {
                if old.embedded() != entry.embedded() {
                    self.drop_vectors(&entry.id).await?;
                }
                Outcome::Replaced
            }
        };
        let review = entry.review.as_ref();
        let query = sqlx::query(
            "INSERT INTO documents (collection, id, revision, title, url, published, language, tier, path, \
             sha256, characters, added_at, body, author, publisher, picture, review_claim, review_rating, \
             claimant, claimed_on) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, \
             $16, $17, $18, $19, $20) \
             ON CONFLICT (collection, id) DO UPDATE SET revision = $3, title = $4, url = $5, published = $6, \
             language = $7, tier = $8, path = $9, sha256 = $10, characters = $11, added_at = $12, body = $13, \
             author = $14, publisher = $15, picture = $16, review_claim = $17, review_rating = $18, \
             claimant = $19, claimed_on = $20",
        )
        .bind(name)
        .bind(&entry.id)
        .bind(self.revision)
        .bind(&entry.title)
        .bind(entry.url.as_deref())
        .bind(entry.published.as_deref())
        .bind(&entry.language)
        .bind(entry.tier)
        .bind(entry.path.as_deref())
        .bind(&entry.sha256)
        .bind(entry.characters)
        .bind(entry.added_at)
        .bind(&document.text)
        .bind(entry.author.as_deref())
        .bind(entry.publisher.as_deref())
        .bind(entry.picture.as_deref())
        .bind(review.map(|review| review.claim.as_str()))
        .bind(review.map(|review| review.rating.as_str()))
        .bind(review.and_then(|review| review.claimant.as_deref()))
        .bind(review.and_then(|review| review.claimed_on.as_deref()));
        self.collection.checked(query.execute(&mut *self.transaction).await)?;
        self.added = true;
        self.erased |= outcome == Outcome::Replaced;
        Ok(outcome)
    }

    /// Removes a document, and says whether it was there.
    pub async fn remove(&mut self, id: &str) -> Result<bool> {
        let name = &*self.collection.name;
        let delete =
            sqlx::query("DELETE FROM documents WHERE collection = $1 AND id = $2").bind(name).bind(id);
        if self.collection.checked(delete.execute(&mut *self.transaction).await)?.rows_affected() == 0 {
            return Ok(false);
        }
        let note = sqlx::query(
            "INSERT INTO removals (collection, id, revision) VALUES ($1, $2, $3) \
             ON CONFLICT (collection, id) DO UPDATE SET revision = $3",
        );
        let note = note.bind(name).bind(id).bind(self.revision);
        self.collection.checked(note.execute(&mut *self.transaction).await)?;
        self.drop_vectors(id).await?;
        self.erased = true;
        Ok(true)
    }

    async fn drop_vectors(&mut self, id: &str) -> Result<()> {
        let delete = sqlx::query("DELETE FROM embeddings WHERE collection = $1 AND id = $2");
        let delete = delete.bind(&*self.collection.name).bind(id);
        self.collection.checked(delete.execute(&mut *self.transaction).await).map(drop)
    }

    /// The ids of the documents read from this file.
    pub async fn ids_from_file(&mut self, path: &str) -> Result<Vec<String>> {
        let query = sqlx::query_scalar("SELECT id FROM documents WHERE collection = $1 AND path = $2");
        let query = query.bind(&*self.collection.name).bind(path);
        self.collection.checked(query.fetch_all(&mut *self.transaction).await)
    }

    /// The ids of the documents whose file's path starts with these very characters.
    pub async fn ids_under(&mut self, prefix: &str) -> Result<Vec<String>> {
        let sql = "SELECT id FROM documents WHERE collection = $1 AND substr(path, 1, length($2)) = $2";
        let query = sqlx::query_scalar(sql).bind(&*self.collection.name).bind(prefix);
        self.collection.checked(query.fetch_all(&mut *self.transaction).await)
    }

    /// Makes the changes the collection's next revision. With no change there is no new revision.
    pub async fn commit(mut self) -> Result<()> {
        let collection = &self.collection;
        if self.added || self.erased {
            let note = sqlx::query("INSERT INTO revisions (collection, revision, token) VALUES ($1, $2, $3)");
            let token = format!("{:032x}", fastrand::u128(..));
            let note = note.bind(&*collection.name).bind(self.revision).bind(token);
            collection.checked(note.execute(&mut *self.transaction).await)?;
        }
        collection.checked(self.transaction.commit().await)?;
        if self.erased {
            collection.store.scrub().await;
        }
        Ok(())
    }
}
