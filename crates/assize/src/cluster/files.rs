//! The signing key and the imported ratings, which every process of a cluster must have alike.
//!
//! PostgreSQL holds a copy of each, from which a process with an empty data folder fills it.

use std::{fs, io::ErrorKind, path::Path};

use assize_evidence::Ratings;
use assize_export::Key;
use assize_record::{Error, Result};
use assize_store::Store;

use crate::output;

/// Takes the database's copies. Where it has none, it is given the folder's.
pub async fn adopt(store: &Store, folder: &Path) -> Result<()> {
    settle_key(store, folder, false).await?;
    let (path, name) = (folder.join(Ratings::FILE), secret_name(Ratings::FILE));
    let own = read(&path)?;
    let kept = match &own {
        Some(own) => Some(store.secret(&name, own, false).await?),
        None => store.read().await?.kept_secret(&name).await?,
    };
    match kept.filter(|kept| Some(kept) != own.as_ref()) {
        Some(kept) if kept.is_empty() => Ratings::clear_imports(folder).map(drop),
        Some(kept) => output::write(&path, kept.as_bytes()),
        None => Ok(()),
    }
}

/// Makes the folder's files the install's. A key that the folder lacks is still taken from the database.
pub async fn publish(store: &Store, folder: &Path) -> Result<()> {
    settle_key(store, folder, true).await?;
    let own = read(&folder.join(Ratings::FILE))?.unwrap_or_default();
    store.secret(&secret_name(Ratings::FILE), &own, true).await.map(drop)
}

async fn settle_key(store: &Store, folder: &Path, prevails: bool) -> Result<()> {
    let (path, had) = (folder.join(Key::FILE), Key::existing(folder)?.is_some());
    if !had && let Some(kept) = store.read().await?.kept_secret(&secret_name(Key::FILE)).await? {
        return output::write(&path, kept.as_bytes());
    }
    Key::open(folder)?;
    let own = read(&path)?.unwrap_or_default();
    let kept = store.secret(&secret_name(Key::FILE), &own, prevails && had).await?;
    match (kept.trim().eq_ignore_ascii_case(own.trim()), had) {
        (true, _) => Ok(()),
        // Another process was first to make one.
        (false, false) => output::write(&path, kept.as_bytes()),
        (false, true) => Err(Error::config(format!(
            "{} is not the key with which this database's install signs; move it away, or name another folder with \
             --data-dir",
            path.display()
        ))),
    }
}

fn secret_name(file: &str) -> String {
    format!("file:{file}")
}

fn read(path: &Path) -> Result<Option<String>> {
    match fs::read_to_string(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some).map_err(|error| Error::io(format!("cannot read {}: {error}", path.display()))),
    }
}
