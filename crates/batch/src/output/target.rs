//! The place of the output, checked before any work is done.

use std::{
    ffi::OsString,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use assize_documents::sheet::{MAX_COLUMNS, MAX_ROWS};
use assize_record::{Error, Result};

use super::Format;

/// A path that can be written, is not the input, and names a format.
pub struct Target {
    /// As the person gave it.
    pub name: String,
    /// With links resolved, so that replacing the file keeps them.
    pub path: PathBuf,
    pub format: Format,
}

impl Target {
    pub fn check(out: &Path, input: &Path) -> Result<Self> {
        let name = out.display().to_string();
        let refuse = |cause: &str| Err(Error::validation(format!("Cannot write to {name}: {cause}.")));
        if out.exists() && !out.is_file() {
            let what = if out.is_dir() { "a folder" } else { "not an ordinary file" };
            return refuse(&format!("it is {what}. Give --out a file's name, such as results.csv"));
        }
        if is_input(out, input) {
            return refuse("it is the input, which would be lost. Give --out another name");
        }
        let format = match &*out.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            "csv" => Format::Csv,
            "tsv" => Format::Tsv,
            "xlsx" => Format::Xlsx,
            "json" => Format::Json,
            "jsonl" | "ndjson" => Format::JsonLines,
            _ => return refuse("its ending names no format. End it in .csv, .tsv, .xlsx, .json or .jsonl"),
        };
        let target =
            Self { name: name.clone(), path: out.canonicalize().unwrap_or_else(|_| out.to_owned()), format };
        if !target.folder().is_dir() {
            return refuse(&format!("there is no folder {}. Create it first", target.folder().display()));
        }
        let existing =
            || if out.exists() { File::options().append(true).open(out).map(drop) } else { Ok(()) };
        match existing().and_then(|()| tempfile::tempfile_in(target.folder())) {
            Ok(_) => Ok(target),
            Err(error) => refuse(&format!("{error}. Close it if it is open, or choose another place")),
        }
    }

    /// Refuses a workbook that could not hold the results.
    pub fn check_size(&self, rows: usize, columns: usize) -> Result<()> {
        if self.format == Format::Xlsx && (rows >= MAX_ROWS || columns > MAX_COLUMNS) {
            let message = format!(
                "{rows} rows of {columns} columns do not fit in a workbook. End --out in .csv or .jsonl."
            );
            return Err(Error::too_large(message));
        }
        Ok(())
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    pub fn journal(&self) -> PathBuf {
        self.beside(".assize-resume")
    }

    /// Where a file is written before it takes another's place. The name is fixed, so the next run clears away
    /// what a killed one left.
    pub fn draft(&self) -> PathBuf {
        self.beside(".assize-draft")
    }

    /// The error for a failure to write the output or its journal.
    pub fn failure(&self, error: &io::Error) -> Error {
        let name = &self.name;
        if error.kind() == io::ErrorKind::WouldBlock {
            let message =
                format!("Another batch is writing to {name}. Wait for it, or give --out another name.");
            return Error::conflict(message);
        }
        let message =
            format!("Cannot write to {name}: {error}. Once that is mended, the same command carries on.");
        Error::io(message)
    }

    fn beside(&self, suffix: &str) -> PathBuf {
        let mut path = OsString::from(&self.path);
        path.push(suffix);
        path.into()
    }
}

#[cfg(unix)]
fn is_input(out: &Path, input: &Path) -> bool {
    use std::os::{fd::AsFd, unix::fs::MetadataExt};

    let input = if input == Path::new("-") {
        io::stdin().as_fd().try_clone_to_owned().and_then(|stdin| File::from(stdin).metadata())
    } else {
        fs::metadata(input)
    };
    matches!((input, fs::metadata(out)), (Ok(a), Ok(b)) if (a.dev(), a.ino()) == (b.dev(), b.ino()))
}

#[cfg(not(unix))]
fn is_input(out: &Path, input: &Path) -> bool {
    matches!((fs::canonicalize(input), fs::canonicalize(out)), (Ok(a), Ok(b)) if a == b)
}
