//! Copying a whole database: to a backup, from one, or from SQLite to PostgreSQL.
//!
//! Rows are read in one transaction and written in one, a few at a time. So a copy is of one moment, and a target
//! gets all of it or nothing.

mod format;
mod load;
mod schema;
mod snapshot;

use std::{
    collections::BTreeMap,
    io::{BufRead, Write},
    path::Path,
};

use assize_record::{Error, Result};
use jiff::Timestamp;

use self::{
    format::{Header, Reader, Writer},
    load::Loader,
    snapshot::Snapshot,
};
use crate::{Dialect, Location, Store, sqlite};

/// The files that go with a database, by their names.
pub type Files = BTreeMap<String, Vec<u8>>;

/// What a backup holds.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Contents {
    /// When it was made.
    pub made_at: Timestamp,
    /// The rows of all tables.
    pub rows: u64,
    /// The files beside them.
    pub files: Files,
}

/// Writes a backup, while others go on using the database. The database is not migrated. `name` is what messages
/// call the backup.
pub async fn write(from: &Location, files: Files, output: impl Write, name: &str) -> Result<Contents> {
    let write = async |store: &Store| {
        let snapshot = Snapshot::begin(store).await?;
        let made_at = Timestamp::now();
        let mut writer = Writer::begin(output, name, &Header::new(snapshot.version, made_at, &files))?;
        let rows = snapshot.each(async |record| writer.put(&record)).await?;
        writer.finish(rows).map(|()| Contents { made_at, rows, files })
    };
    from.visit(write).await
}

/// Reads a backup to its end, and refuses one that is cut short, damaged or from a newer version.
pub fn verify(input: impl BufRead, name: &str) -> Result<Contents> {
    let (mut reader, header) = Reader::begin(input, name)?;
    while reader.next()?.is_some() {}
    Ok(Contents { made_at: header.made_at, rows: reader.rows, files: header.files(name)? })
}

/// Fills an empty database from a backup, and brings it up to date. `before_commit` can still refuse all of it.
pub async fn restore(
    input: impl BufRead,
    name: &str,
    into: &Location,
    before_commit: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let (mut reader, header) = Reader::begin(input, name)?;
    let restore = async |store: &Store| {
        let mut loader = Loader::begin(store, header.data_version, name).await?;
        into.hide();
        while let Some(record) = reader.next()? {
            loader.put(record).await?;
        }
        loader.commit(before_commit).await
    };
    into.visit(restore).await
}

/// Fills an empty database from a SQLite file, renames that file to `retired`, and gives the number of rows.
///
/// No other process may have the file open, since what it wrote from then on would be left behind.
pub async fn relocate(from: &Path, retired: &Path, into: &Location) -> Result<u64> {
    let name = from.display().to_string();
    let source = Store::new(sqlite::connect_alone(from).await?, Dialect::Sqlite, &name);
    let copy = async |target: &Store| {
        let snapshot = Snapshot::begin(&source).await?;
        let mut loader = Loader::begin(target, snapshot.version, &name).await?;
        let rows = snapshot.each(async |record| loader.put(record).await).await?;
        source.checked(sqlite::leave_write_ahead_log(&source.pool).await)?;
        loader.commit(|| Ok(())).await.map(|()| rows)
    };
    let copied = into.visit(copy).await;
    // Under the lock, so that a process that waits for it cannot write. Windows renames only a closed file.
    let is_renamed = copied.is_ok() && std::fs::rename(from, retired).is_ok();
    source.close().await;
    let rows = copied?;
    if !is_renamed {
        std::fs::rename(from, retired).map_err(|error| {
            let message =
                format!("the data is now in {into}, but {name} cannot be renamed ({error}); move it away");
            Error::io(message)
        })?;
    }
    Ok(rows)
}
