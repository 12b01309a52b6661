//! The user's own documents. The database holds them, and the index is a cache that follows it.

mod add;
mod follow;
mod hits;
mod index;
mod read;
mod remove;

use std::{path::Path, sync::Arc};

use assize_record::{Channel, Document, Error, ErrorCode, Language, Result, Source, Tier, Warning};
use assize_store::{Collection, Entry, Store, StoredDocument};
use jiff::{Timestamp, civil::Date};
use serde::Serialize;

use self::follow::Follower;
pub use self::{
    add::{Added, Progress},
    hits::Hit,
    remove::Removed,
};
use crate::{Findings, Query, Ratings};

const DATABASE: &str = "assize.db";
/// How many documents answer a query.
const BEST: usize = 12;

/// The library in one data folder. Clones are cheap, and several processes may use it at once.
#[derive(Clone)]
pub struct Library {
    store: Store,
    documents: Collection,
    index: Arc<Follower>,
}

/// A document of the library, without its text.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Listed {
    /// The id that its owner gave it, or its address or path.
    pub id: String,
    /// Its title, which may be empty.
    pub title: String,
    /// Where a reader can open it.
    pub url: Option<String>,
    /// When it was published.
    pub date: Option<Date>,
    /// The language of its text.
    pub language: Language,
    /// How far it is trusted.
    pub tier: Tier,
    /// The file that it was read from.
    pub path: Option<String>,
    /// The length of its text.
    pub characters: u64,
    /// When it was added or last replaced.
    pub added_at: Option<Timestamp>,
}

/// What rebuilding the index did.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Rebuilt {
    /// How many documents the index now holds.
    pub documents: u64,
}

impl Library {
    /// Opens the library in a data folder, creating both if need be.
    pub async fn open(data_dir: impl AsRef<Path>) -> Result<Self> {
        let folder = data_dir.as_ref();
        std::fs::create_dir_all(folder).map_err(|error| unusable(folder, &error))?;
        let store = Store::open(&folder.join(DATABASE)).await?;
        let documents = store.collection("library");
        Ok(Self { index: Arc::new(Follower::new(folder, documents.clone())), store, documents })
    }

    /// Opens the library if the folder holds one, and otherwise creates nothing.
    pub async fn open_existing(data_dir: impl AsRef<Path>) -> Result<Option<Self>> {
        let folder = data_dir.as_ref();
        match folder.join(DATABASE).try_exists().map_err(|error| unusable(folder, &error))? {
            true => Self::open(folder).await.map(Some),
            false => Ok(None),
        }
    }

    /// Closes the database for every clone, so that one file holds all of it. Leaving this out loses nothing.
    pub async fn close(&self) {
        self.store.close().await;
    }

    /// How many documents it holds.
    pub async fn count(&self) -> Result<u64> {
        self.documents.count().await
    }

    /// Whether it holds no document.
    pub async fn is_empty(&self) -> Result<bool> {
        self.documents.is_empty().await
    }

    /// Every document, in the order of ids.
    pub async fn list(&self) -> Result<Vec<Listed>> {
        Ok(self.documents.entries().await?.into_iter().map(Listed::from).collect())
    }

    /// Brings the index up to date now, which the next search would otherwise do.
    pub async fn refresh(&self) -> Result<Vec<Warning>> {
        self.index.refresh().await
    }

    /// Throws the index away and builds it from the database.
    pub async fn rebuild(&self) -> Result<Rebuilt> {
        self.index.rebuild().await?;
        Ok(Rebuilt { documents: self.count().await? })
    }

    /// The dozen best documents by words.
    pub async fn search(&self, query: &Query) -> Result<Findings> {
        let (documents, warnings) = self.best(query, BEST).await?;
        let name = query.language.pick("Library", "Biblioteca");
        Ok(Findings { warnings, ..Findings::found(name, &query.text, documents) })
    }

    async fn best(&self, query: &Query, limit: usize) -> Result<(Vec<Document>, Vec<Warning>)> {
        let (ids, warnings) = self.index.search(query, limit).await?;
        let mut documents = Vec::new();
        for id in ids {
            // Another process may have removed it since the search.
            documents.extend(self.documents.get(&id).await?.map(document));
        }
        Ok((documents, warnings))
    }
}

impl From<Entry> for Listed {
    fn from(entry: Entry) -> Self {
        Self {
            date: entry.published.and_then(|date| date.parse().ok()),
            language: entry.language.parse().unwrap_or_default(),
            tier: u8::try_from(entry.tier)
                .ok()
                .and_then(|tier| tier.try_into().ok())
                .unwrap_or(Tier::UNKNOWN),
            characters: entry.characters.unsigned_abs(),
            added_at: Timestamp::from_second(entry.added_at).ok(),
            id: entry.id,
            title: entry.title,
            url: entry.url,
            path: entry.path,
        }
    }
}

fn document(StoredDocument { entry, text }: StoredDocument) -> Document {
    let sha256 = entry.sha256.clone();
    let Listed { id, title, url, date, language, tier, added_at, .. } = entry.into();
    let rating = Ratings::default().rate(url.as_deref());
    let source = Source {
        id,
        title,
        url,
        date,
        publisher: rating.site,
        language,
        tier,
        channel: Channel::Library,
        supplied: false,
        kind: rating.kind,
        slant: None,
        cautions: Vec::new(),
        review: None,
        sha256,
        retrieved_at: added_at,
    };
    Document { source, text: text.into() }
}

fn unusable(folder: &Path, error: &std::io::Error) -> Error {
    let message = format!(
        "cannot use {} as the data folder ({error}); choose another with --data-dir",
        folder.display()
    );
    Error::new(ErrorCode::Storage, message)
}
