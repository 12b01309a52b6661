//! Models from the Hugging Face hub, kept in its usual cache. A model that is intact costs no request.

mod cache;
mod digest;
mod progress;
mod remote;
mod transfer;

use std::{path::PathBuf, sync::Arc};

use assize_record::{Error, ErrorCode, Result};

use self::{
    cache::{Entry, Manifest},
    progress::{Listener, Progress},
    remote::{Failure, Remote},
    transfer::Transfer,
};
pub use self::{
    cache::{Repository, size_of_file},
    progress::Download,
};
use crate::{FILES, Settings};

pub struct Hub {
    remote: Remote,
    listener: Arc<Listener>,
}

impl Hub {
    pub fn new(settings: &Settings, net: assize_net::Client, listener: Arc<Listener>) -> Self {
        Self { remote: Remote::new(settings, net), listener }
    }

    /// The folder of a model, after fetching whatever is missing or damaged.
    pub async fn fetch(&self, repository: &Repository) -> Result<PathBuf> {
        let cached = repository.clone();
        match blocking(move || cached.intact()).await {
            Some(snapshot) => Ok(snapshot),
            None => self.restore(repository).await,
        }
    }

    /// Compares every file with what the hub publishes, and replaces those that differ.
    pub async fn restore(&self, repository: &Repository) -> Result<PathBuf> {
        let manifest = match repository.pinned() {
            Some(manifest) => manifest,
            None => self.remote.manifest(repository).await.map_err(|why| explain(repository, None, &why))?,
        };
        self.download(repository, &manifest)
            .await
            .map_err(|why| explain(repository, Some(manifest.bytes()), &why))
    }

    async fn download(&self, repository: &Repository, manifest: &Manifest) -> Result<PathBuf, Failure> {
        let snapshot = repository.snapshot(&manifest.commit);
        let (mut on_disk, mut wanted) = (Vec::new(), Vec::new());
        for (number, entry) in manifest.files.iter().enumerate() {
            let (cached, path, Entry { size, digest, .. }) =
                (repository.clone(), snapshot.join(entry.name), entry.clone());
            if blocking(move || size_of_file(&path) == size && cached.verify(&path, &digest)).await {
                on_disk.push(entry.size);
            } else {
                on_disk.push(size_of_file(&repository.partial(&entry.digest)).min(entry.size));
                wanted.push((number, entry));
            }
        }

        let mut progress = Progress::new(&*self.listener, &repository.name, manifest.bytes(), on_disk);
        for (number, entry) in wanted {
            let (remote, commit) = (&self.remote, manifest.commit.as_str());
            Transfer { remote, repository, commit, entry, number, progress: &mut progress }.run().await?;
        }
        repository.remember(&manifest.commit)?;
        progress.finish();
        Ok(snapshot)
    }
}

fn explain(repository: &Repository, bytes: Option<u64>, why: &Failure) -> Error {
    let (name, cache) = (&repository.name, repository.root.parent().unwrap_or(&repository.root).display());
    let size = bytes.map(|bytes| format!(" ({} MB)", bytes.div_ceil(1_000_000))).unwrap_or_default();
    let complete = repository
        .commit()
        .is_some_and(|commit| FILES.iter().all(|file| repository.snapshot(&commit).join(file).exists()));
    let state = if complete { "is damaged in" } else { "is not in" };
    let when = if matches!(why, Failure::Net(_)) { "with a connection" } else { "to try again" };
    let message = format!(
        "The model {name}{size} {state} {cache} and could not be downloaded: {why}. Run `assize models fetch` \
         {when}, or set ASSIZE_MODELS_DIR to a folder that holds {name}."
    );
    Error::new(ErrorCode::Model, message)
}

/// Runs a check that reads whole files. One that is cut short has found nothing.
async fn blocking<T: Default + Send + 'static>(check: impl FnOnce() -> T + Send + 'static) -> T {
    tokio::task::spawn_blocking(check).await.unwrap_or_default()
}
