//! Keeping the index level with the database, whatever has happened to either.
//!
//! A file lock lets one process at a time open or change the index. Searches run outside it, on a snapshot.

use std::{
    fs::{File, TryLockError},
    io,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use assize_record::{Error, ErrorCode, Result, Warning};
use assize_store::{Collection, Revision};
use tantivy::Index;
use tokio::sync::Mutex;

use super::{
    Scope,
    index::{self, Snapshot, Writer},
};
use crate::Query;

pub(super) struct Follower {
    folder: PathBuf,
    documents: Collection,
    latest: Mutex<Option<(Revision, Arc<Snapshot>)>>,
}

/// A fault of the index is cured by rebuilding it, and one of the database is not.
enum Fault {
    Database(Error),
    /// Completes "The library's index ...".
    Index(String),
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Database(error)
    }
}

type Lock = Arc<File>;

impl Follower {
    pub fn new(data_dir: &Path, documents: Collection) -> Self {
        Self { folder: data_dir.join("library-index"), documents, latest: Mutex::default() }
    }

    pub async fn refresh(&self) -> Result<Vec<Warning>> {
        Ok(self.snapshot(None).await?.1)
    }

    pub async fn rebuild(&self) -> Result<()> {
        self.snapshot(Some("was thrown away".into())).await.map(drop)
    }

    pub async fn search(
        &self,
        query: &Query,
        scope: Scope,
        limit: usize,
    ) -> Result<(Vec<(String, u32)>, Vec<Warning>)> {
        let mut known_fault = None;
        loop {
            let is_rebuilt = known_fault.is_some();
            let ((snapshot, warnings), query) = (self.snapshot(known_fault).await?, query.clone());
            known_fault = match blocking(move || snapshot.search(&query, scope, limit)).await {
                Ok(ids) => return Ok((ids, warnings)),
                Err(cause) if is_rebuilt => return Err(self.beyond_repair(&cause)),
                Err(cause) => Some(corrupt(&cause)),
            };
        }
    }

    async fn snapshot(&self, known_fault: Option<String>) -> Result<(Arc<Snapshot>, Vec<Warning>)> {
        let mut latest = self.latest.lock().await;
        if let Some((revision, snapshot)) = latest.as_ref().filter(|_| known_fault.is_none())
            && *revision == self.documents.head().await?
        {
            return Ok((snapshot.clone(), Vec::new()));
        }
        *latest = None;
        let lock = self.lock().await.map_err(|error| self.beyond_repair(&error.to_string()))?;
        let head = self.documents.head().await?;
        let resumed = match known_fault {
            Some(fault) => Err(Fault::Index(fault)),
            None => self.resume(&lock, &head).await,
        };
        let (snapshot, warnings) = match resumed {
            Ok(snapshot) => (snapshot, Vec::new()),
            Err(Fault::Database(error)) => return Err(error),
            Err(Fault::Index(fault)) => {
                let snapshot = self.start_over(&lock, &head).await?;
                let message = format!("The library's index {fault}, so it was rebuilt from the database.");
                let is_new = head == Revision::default();
                (snapshot, Vec::from_iter((!is_new).then(|| Warning::new("INDEX_REBUILT", message))))
            }
        };
        let snapshot = Arc::new(snapshot);
        *latest = Some((head, snapshot.clone()));
        Ok((snapshot, warnings))
    }

    /// Polls, because a thread that waits for the lock could not be interrupted.
    async fn lock(&self) -> io::Result<Lock> {
        let file =
            File::options().create(true).append(true).read(true).open(self.folder.with_extension("lock"))?;
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(Arc::new(file)),
                Err(TryLockError::WouldBlock) => tokio::time::sleep(Duration::from_millis(20)).await,
                Err(TryLockError::Error(error)) => return Err(error),
            }
        }
    }

    async fn resume(&self, lock: &Lock, head: &Revision) -> Result<Snapshot, Fault> {
        if !self.folder.exists() {
            return Err(Fault::Index("was missing".into()));
        }
        let folder = self.folder.clone();
        let damaged = |cause: String| Fault::Index(corrupt(&cause));
        let (index, since) = locked(lock, move || index::open(&folder)).await.map_err(damaged)?;
        let since = since.ok_or(Fault::Index("was written by another version of Assize".into()))?;
        if !self.documents.passed_through(&since).await? {
            return Err(Fault::Index("belonged to another database".into()));
        }
        self.catch_up(lock, index, &since, head).await?.map_err(damaged)
    }

    async fn start_over(&self, lock: &Lock, head: &Revision) -> Result<Snapshot> {
        let folder = self.folder.clone();
        let built = match locked(lock, move || index::create(&folder)).await {
            Ok(index) => self.catch_up(lock, index, &Revision::default(), head).await?,
            Err(cause) => Err(cause),
        };
        built.map_err(|cause| self.beyond_repair(&cause))
    }

    /// The outer error is the database's. A change later than `head` may come along, and is applied again.
    async fn catch_up(
        &self,
        lock: &Lock,
        index: Index,
        since: &Revision,
        head: &Revision,
    ) -> Result<Result<Snapshot, String>> {
        if since == head {
            return Ok(locked(lock, move || Snapshot::of(&index)).await);
        }
        let (removed, opened) = (self.documents.removed_since(since).await?, index.clone());
        let mut writing = locked(lock, move || {
            Writer::new(&opened).inspect(|writer| removed.iter().for_each(|id| writer.remove(id)))
        })
        .await;
        // Each removal is held in memory and tried on every segment, and an empty index needs none.
        let was_empty = *since == Revision::default();
        let mut changed = self.documents.changed_since(since);
        while let Some(page) = changed.next_page().await? {
            let Ok(writer) = writing else { break };
            writing = locked(lock, move || {
                for document in &page {
                    if !was_empty {
                        writer.remove(&document.entry.id);
                    }
                    writer.add(document)?;
                }
                Ok(writer)
            })
            .await;
        }
        let head = head.clone();
        Ok(match writing {
            Ok(writer) => {
                locked(lock, move || writer.commit(&head).and_then(|()| Snapshot::of(&index))).await
            }
            Err(cause) => Err(cause),
        })
    }

    fn beyond_repair(&self, cause: &str) -> Error {
        let message = format!(
            "the library's index cannot be built ({cause}); your documents are safe. Make sure that the data folder \
             is writable and its disk has room, delete {}, and run `assize library rebuild`",
            self.folder.display()
        );
        Error::new(ErrorCode::Storage, message)
    }
}

fn corrupt(cause: &str) -> String {
    format!("was corrupt ({})", assize_text::clip(&assize_text::one_line(cause), 100))
}

/// Work that keeps the lock until it ends, even if its caller has been dropped by then.
async fn locked<T: Send + 'static>(
    lock: &Lock,
    work: impl FnOnce() -> tantivy::Result<T> + Send + 'static,
) -> Result<T, String> {
    let lock = lock.clone();
    blocking(move || (work(), lock).0).await
}

async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> tantivy::Result<T> + Send + 'static,
) -> Result<T, String> {
    match tokio::task::spawn_blocking(work).await {
        Ok(done) => done.map_err(|error| error.to_string()),
        Err(error) => Err(error.to_string()),
    }
}
