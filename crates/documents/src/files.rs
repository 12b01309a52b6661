//! Finds and reads files, with errors that name the path and the way out.

use std::{
    collections::HashSet,
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use assize_record::{Error, ErrorCode, Result};

use crate::text::{JSON, MARKDOWN, PLAIN, ending};

/// A file's bytes. A missing, unreadable or oversized file, or a folder, is an error.
pub fn read_file(path: &Path, max_bytes: u64) -> Result<Vec<u8>> {
    let name = path.display().to_string();
    let metadata = fs::metadata(path).map_err(|error| unreadable(&name, &error))?;
    if metadata.is_dir() {
        return Err(Error::validation(format!("{name} is a folder. Name a file in it.")));
    }
    if metadata.len() > max_bytes {
        return Err(oversized(&name, max_bytes));
    }
    read_all(File::open(path).map_err(|error| unreadable(&name, &error))?, &name, max_bytes)
}

/// All that a stream such as standard input holds, unless that is more than `max_bytes`.
pub fn read_all(reader: impl Read, name: &str, max_bytes: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut reader = reader.take(max_bytes.saturating_add(1));
    reader.read_to_end(&mut bytes).map_err(|error| unreadable(name, &error))?;
    if bytes.len() as u64 > max_bytes { Err(oversized(name, max_bytes)) } else { Ok(bytes) }
}

/// The file itself, or the text, Markdown and JSON files at any depth of a folder, sorted, without hidden ones.
pub fn files_under(path: &Path) -> Result<Vec<PathBuf>> {
    let name = path.display().to_string();
    if !fs::metadata(path).map_err(|error| unreadable(&name, &error))?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    walk(path, &mut HashSet::new(), &mut files)?;
    if files.is_empty() {
        return Err(Error::validation(format!(
            "The folder {name} holds no file that can be read. Files in a folder must end in .txt, .md, \
             .jsonl or .json; name any other text file directly."
        )));
    }
    files.sort();
    Ok(files)
}

fn walk(folder: &Path, seen: &mut HashSet<PathBuf>, files: &mut Vec<PathBuf>) -> Result<()> {
    let failed = |error| unreadable(&folder.display().to_string(), &error);
    // Links are followed, so a folder may turn up inside itself.
    if !seen.insert(folder.canonicalize().map_err(failed)?) {
        return Ok(());
    }
    let mut entries =
        fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>).map_err(failed)?;
    entries.sort_by_key(|entry| (entry.file_type().is_ok_and(|kind| kind.is_symlink()), entry.file_name()));
    for entry in entries {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        if name.starts_with('.') || name.starts_with("~$") || name == "__MACOSX" {
            continue;
        }
        let ending = ending(&name);
        if path.is_dir() {
            walk(&path, seen, files)?;
        } else if path.is_file() && [PLAIN, MARKDOWN, JSON].iter().any(|known| known.contains(&&*ending)) {
            files.push(path);
        }
    }
    Ok(())
}

fn unreadable(name: &str, error: &io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory | io::ErrorKind::InvalidFilename => {
            Error::new(ErrorCode::NotFound, format!("There is no file or folder {name}. Check the path."))
        }
        io::ErrorKind::PermissionDenied => {
            Error::validation(format!("You are not allowed to read {name}. Check its permissions."))
        }
        _ => Error::new(ErrorCode::Io, format!("Cannot read {name}: {error}.")),
    }
}

fn oversized(name: &str, max_bytes: u64) -> Error {
    let limit = match max_bytes {
        bytes if bytes >= 1 << 20 => format!("{} MB", bytes >> 20),
        bytes if bytes >= 1 << 10 => format!("{} kB", bytes >> 10),
        bytes => format!("{bytes} bytes"),
    };
    Error::new(
        ErrorCode::TooLarge,
        format!("{name} is larger than the limit of {limit}. Split it into parts."),
    )
}
