//! Files that a command writes.

use std::{io::Write, path::Path};

use assize_record::{Error, Result};

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Refuses a place that cannot take a file, or that is among the `inputs`, before any work is done.
pub fn check_place<'a>(path: &Path, inputs: impl IntoIterator<Item = &'a String>) -> Result<()> {
    let refuse = |cause: &str| Error::validation(format!("cannot save to {}: {cause}", path.display()));
    let same = |name: &String| {
        path.canonicalize().is_ok_and(|path| Path::new(name).canonicalize().is_ok_and(|read| read == path))
    };
    if inputs.into_iter().any(same) {
        return Err(refuse("the case is read from that file; name another"));
    }
    if path.is_dir() {
        return Err(refuse("it is a folder; name a file"));
    }
    // Writing replaces what is there, which a device or a pipe must be spared.
    if path.exists() && !path.is_file() {
        return Err(refuse("it is not an ordinary file; name one"));
    }
    tempfile::tempfile_in(folder_of(path))
        .map(drop)
        .map_err(|error| refuse(&format!("{}; name another folder", error.kind())))
}

/// Writes a file whole or not at all.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> std::io::Result<()> {
        let mut draft = tempfile::NamedTempFile::new_in(folder_of(path))?;
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(path).map(drop).map_err(|error| error.error)
    };
    write().map_err(|error| Error::io(format!("cannot save to {}: {error}", path.display())))
}
