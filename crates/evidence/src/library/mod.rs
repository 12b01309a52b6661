//! The user's own documents. The database holds them, and the index is a cache that follows it.

mod add;
mod archive;
mod chunks;
mod dense;
mod embed;
mod follow;
mod fuse;
mod hits;
mod index;
mod post;
mod read;
mod remove;
mod search;
mod stored;
mod vectors;

use std::{path::Path, sync::Arc};

use assize_documents::{Options, Text};
use assize_infer::Models;
use assize_record::{Error, ErrorCode, Result, Warning};
use assize_store::{Collection, Location, Store};
use serde::Serialize;

pub use self::{
    add::{Added, Progress},
    embed::{Embedded, TRIAL_BACKLOG},
    hits::Hit,
    remove::Removed,
    search::words_alone,
    stored::Listed,
};
use self::{dense::Dense, follow::Follower};
use crate::Ratings;

/// The library in one data folder. Clones are cheap, and several processes may use it at once.
#[derive(Clone)]
pub struct Library {
    store: Store,
    documents: Collection,
    index: Arc<Follower>,
    dense: Option<Arc<Dense>>,
    ratings: Arc<Ratings>,
    reading: Arc<Options>,
    is_suspect: Option<Suspicion>,
}

type Suspicion = Arc<dyn Fn(&Text) -> bool + Send + Sync>;

/// Which documents a search is among.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Scope {
    All,
    FactChecks,
}

/// What rebuilding the index did.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Rebuilt {
    /// How many documents the index now holds.
    pub documents: u64,
}

impl Library {
    /// The database's file in a data folder.
    pub const DATABASE: &str = "assize.db";

    /// Opens the library in a data folder, creating both if need be.
    pub async fn open(data_dir: impl AsRef<Path>) -> Result<Self> {
        let folder = data_dir.as_ref();
        Self::open_at(&Location::Sqlite(folder.join(Self::DATABASE)), folder).await
    }

    /// Opens the library of any database. Its index is in the data folder.
    pub async fn open_at(database: &Location, folder: &Path) -> Result<Self> {
        std::fs::create_dir_all(folder).map_err(|error| unusable(folder, &error))?;
        let store = database.open().await?;
        let documents = store.collection("library");
        let index = Arc::new(Follower::new(folder, documents.clone()));
        Ok(Self {
            store,
            documents,
            index,
            dense: None,
            ratings: Arc::default(),
            reading: Arc::default(),
            is_suspect: None,
        })
    }

    /// Opens the library if the folder holds one, and otherwise creates nothing.
    pub async fn open_existing(data_dir: impl AsRef<Path>) -> Result<Option<Self>> {
        let folder = data_dir.as_ref();
        match folder.join(Self::DATABASE).try_exists().map_err(|error| unusable(folder, &error))? {
            true => Self::open(folder).await.map(Some),
            false => Ok(None),
        }
    }

    /// Searches by meaning as well as by words, with these models' embedder.
    #[must_use]
    pub fn with_models(self, models: Models) -> Self {
        Self { dense: Some(Arc::new(Dense::new(models))), ..self }
    }

    /// Tells a document's kind and slant by the user's ratings, and not by the built-in ones alone.
    #[must_use]
    pub fn with_ratings(self, ratings: Ratings) -> Self {
        Self { ratings: Arc::new(ratings), ..self }
    }

    /// Reads the files that are added with these options, such as the user's OCR.
    #[must_use]
    pub fn with_reading(self, options: Options) -> Self {
        Self { reading: Arc::new(options), ..self }
    }

    /// Gives tier 4, with a warning, to the documents being added that `is_suspect` picks out.
    #[must_use]
    pub fn distrusting(self, is_suspect: impl Fn(&Text) -> bool + Send + Sync + 'static) -> Self {
        Self { is_suspect: Some(Arc::new(is_suspect)), ..self }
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
}

async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let done = tokio::task::spawn_blocking(work).await;
    done.map_err(|error| Error::internal(format!("the library's work failed: {error}")))
}

fn unusable(folder: &Path, error: &std::io::Error) -> Error {
    let message = format!(
        "cannot use {} as the data folder ({error}); choose another with --data-dir",
        folder.display()
    );
    Error::new(ErrorCode::Storage, message)
}
