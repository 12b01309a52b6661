//! The signing key and the imported ratings, which every process of a cluster must have alike.
//!
//! PostgreSQL holds a copy of each, from which a process with an empty data folder fills it.

use std::{fmt::Display, fs, io::ErrorKind, path::Path};

use assize_evidence::Ratings;
use assize_export::Key;
use assize_record::{Error, Result};
use assize_store::{Location, Store, backup::Files};

use crate::output;

/// The rest of a data folder is the database, locks, and an index that is rebuilt.
pub const FILES: [&str; 2] = [Key::FILE, Ratings::FILE];

/// Takes the database's copies. Where it has none, it is given the folder's.
pub async fn adopt(store: &Store, folder: &Path) -> Result<()> {
    let (path, had) = (folder.join(Key::FILE), Key::existing(folder)?.is_some());
    fill(store, folder).await?;
    Key::open(folder)?;
    let own = text(&path)?.unwrap_or_default();
    let kept = store.secret(&secret_name(Key::FILE), &own, false).await?;
    match (kept.trim().eq_ignore_ascii_case(own.trim()), had) {
        (true, _) => {}
        // Another process was first to make one.
        (false, false) => output::write(&path, kept.as_bytes())?,
        (false, true) => {
            return Err(Error::config(format!(
                "{} is not the key with which this database's install signs; move it away, or name another folder \
                 with --data-dir",
                path.display()
            )));
        }
    }
    let path = folder.join(Ratings::FILE);
    let Some(own) = text(&path)? else { return Ok(()) };
    match store.secret(&secret_name(Ratings::FILE), &own, false).await? {
        kept if kept.is_empty() => Ratings::clear_imports(folder).map(drop),
        kept if kept != own => output::write(&path, kept.as_bytes()),
        _ => Ok(()),
    }
}

/// For a command that needs no store of its own. With SQLite, the folder's files are the install's, so any copies that
/// came with a backup are deleted: they would go stale, and prevail after a later move.
pub async fn settle(database: &Location, folder: &Path) -> Result<()> {
    let store = database.open().await?;
    let settled = match database {
        Location::Postgres(_) => adopt(&store, folder).await,
        Location::Sqlite(_) => store.forget_secrets(&FILES.map(secret_name)).await,
    };
    store.close().await;
    settled
}

/// The install's files, whatever this machine's folder holds.
pub async fn gather(database: &Location, folder: &Path) -> Result<Files> {
    let mut files = Files::new();
    for file in FILES {
        let kept = match database {
            Location::Postgres(_) => database.kept_secret(&secret_name(file)).await?,
            Location::Sqlite(_) => None,
        };
        let bytes = match kept {
            Some(kept) => Some(kept.into_bytes()).filter(|it| !it.is_empty()),
            None => read(&folder.join(file))?,
        };
        files.extend(bytes.map(|bytes| (file.to_owned(), bytes)));
    }
    Ok(files)
}

/// Writes those that the database has and the folder lacks.
async fn fill(store: &Store, folder: &Path) -> Result<()> {
    for file in FILES.into_iter().filter(|file| !folder.join(file).exists()) {
        if let Some(kept) =
            store.read().await?.kept_secret(&secret_name(file)).await?.filter(|it| !it.is_empty())
        {
            output::write(&folder.join(file), kept.as_bytes())?;
        }
    }
    Ok(())
}

/// Makes the folder's files the install's. An empty copy stands for ratings that were cleared.
pub async fn publish(store: &Store, folder: &Path) -> Result<()> {
    Key::open(folder)?;
    for file in FILES {
        store.secret(&secret_name(file), &text(&folder.join(file))?.unwrap_or_default(), true).await?;
    }
    Ok(())
}

fn secret_name(file: &str) -> String {
    format!("file:{file}")
}

pub fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some).map_err(|error| unread(path, error)),
    }
}

fn text(path: &Path) -> Result<Option<String>> {
    read(path)?.map(|bytes| String::from_utf8(bytes).map_err(|error| unread(path, error))).transpose()
}

pub fn unread(path: &Path, cause: impl Display) -> Error {
    Error::io(format!("cannot read {}: {cause}", path.display()))
}
