//! Finds and reads files, with errors that name the path and the way out.

use std::{
    collections::HashSet,
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use assize_record::{Error, Result};

use crate::{
    binary::{self, Format},
    decode, feed, html,
    parse::{HTML, JSON, MARKDOWN, PLAIN, SUBTITLES, ending},
    review,
};

/// The endings of the other kinds of file that have a reader.
const OTHERS: &[&str] = &[
    "pdf", "docx", "zim", "zimaa", "jsonld", "rss", "atom", "jpg", "jpeg", "png", "webp", "gif", "tif",
    "tiff", "heic", "heif",
];
/// Endings that do not say whether a file holds documents.
const UNCLEAR: &[&str] = &["", "csv", "tsv", "xml"];
/// Enough of a file to tell its kind.
const OPENING_BYTES: u64 = 16 << 10;

/// A file's bytes. A missing, unreadable or oversized file, or a folder, is an error.
pub fn read_file(path: &Path, max_bytes: u64) -> Result<Vec<u8>> {
    let name = path.display().to_string();
    let metadata = fs::metadata(path).map_err(|error| unreadable(&name, &error))?;
    if metadata.is_dir() {
        return Err(Error::validation(format!("{name} is a folder. Name a file in it.")));
    }
    if metadata.len() > max_bytes {
        return Err(too_large(&opening(path), &name, max_bytes));
    }
    read_all(File::open(path).map_err(|error| unreadable(&name, &error))?, &name, max_bytes)
}

/// All that a stream such as standard input holds, unless that is more than `max_bytes`.
pub fn read_all(reader: impl Read, name: &str, max_bytes: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut reader = reader.take(max_bytes.saturating_add(1));
    reader.read_to_end(&mut bytes).map_err(|error| unreadable(name, &error))?;
    if bytes.len() as u64 > max_bytes { Err(too_large(&bytes, name, max_bytes)) } else { Ok(bytes) }
}

/// The file itself, or the files at any depth of a folder that have a reader, sorted, without hidden ones.
/// ZIM archives are among them, which [`crate::zim::Archive`] reads and [`crate::parse`] refuses.
pub fn files_under(path: &Path) -> Result<Vec<PathBuf>> {
    let name = path.display().to_string();
    if !fs::metadata(path).map_err(|error| unreadable(&name, &error))?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    walk(path, &mut HashSet::new(), &mut files)?;
    if files.is_empty() {
        return Err(Error::validation(format!(
            "The folder {name} holds no file that can be read. In a folder, Assize reads text (.txt), \
             Markdown, JSON, web pages, PDF, DOCX, subtitles, images, feeds, fact-checks and ZIM archives; name \
             any other text file directly."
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
        if path.is_dir() && !serves_a_page(folder, &name) {
            walk(&path, seen, files)?;
        } else if path.is_file() && has_reader(&path, &name) {
            files.push(path);
        }
    }
    Ok(())
}

/// A browser saves the icons and frames of `story.html` in the folder `story_files`.
fn serves_a_page(parent: &Path, folder: &str) -> bool {
    let page = folder.strip_suffix("_files").or_else(|| folder.strip_suffix("_file"));
    page.is_some_and(|page| HTML.iter().any(|ending| parent.join(format!("{page}.{ending}")).is_file()))
}

fn has_reader(path: &Path, name: &str) -> bool {
    let ending = ending(name);
    if !UNCLEAR.contains(&&*ending) {
        return [PLAIN, MARKDOWN, JSON, HTML, SUBTITLES, OTHERS]
            .iter()
            .any(|known| known.contains(&&*ending));
    }
    let bytes = opening(path);
    match binary::identify(&bytes) {
        Some(format) => !matches!(format, Format::Unread(..)),
        None => {
            feed::is_feed(&bytes)
                || html::is_page(&bytes)
                || decode(&bytes, name).is_ok_and(|source| review::collection(&source, name).is_some())
        }
    }
}

/// A file's first bytes, or none if it cannot be read.
pub(crate) fn opening(path: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(OPENING_BYTES).read_to_end(&mut bytes));
    bytes
}

pub(crate) fn unreadable(name: &str, error: &io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory | io::ErrorKind::InvalidFilename => {
            Error::not_found(format!("There is no file or folder {name}. Check the path."))
        }
        io::ErrorKind::PermissionDenied => {
            Error::validation(format!("You are not allowed to read {name}. Check its permissions."))
        }
        _ => Error::io(format!("Cannot read {name}: {error}.")),
    }
}

/// Splitting a video or an archive would not help, so these are named for what they are.
pub(crate) fn too_large(opening: &[u8], name: &str, max_bytes: u64) -> Error {
    // The parts of a ZIP file, which tell a DOCX or a workbook, are listed at its end.
    if let Some(format @ (Format::Zim | Format::Unread(..))) = binary::identify(opening)
        && !opening.starts_with(b"PK")
    {
        return format.refusal(name);
    }
    let limit = match max_bytes {
        bytes if bytes >= 1 << 20 => format!("{} MB", bytes >> 20),
        bytes if bytes >= 1 << 10 => format!("{} kB", bytes >> 10),
        bytes => format!("{bytes} bytes"),
    };
    Error::too_large(format!("{name} is larger than the limit of {limit}. Split it into parts."))
}
