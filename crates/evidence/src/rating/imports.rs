//! The imported lists, which are kept in one file of the data folder.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

use assize_record::{Error, ErrorCode, Result, SourceKind, Warning};
use serde::{Deserialize, Serialize, de::IgnoredAny};

use super::{entry::Entry, list};

pub(super) const FILE: &str = "ratings.json";
const FORMAT: u32 = 1;
const MAX_BYTES: u64 = 32 << 20;

/// The file's content.
#[derive(Serialize, Deserialize)]
struct Kept<Lists> {
    format: u32,
    lists: Lists,
}

/// The ratings of one imported file.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct List {
    path: String,
    pub entries: BTreeMap<String, Entry>,
}

impl List {
    pub fn name(&self) -> String {
        Path::new(&self.path).file_name().unwrap_or_default().to_string_lossy().into_owned()
    }
}

/// What an import did.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Imported {
    /// How many domains the file rates.
    pub imported: usize,
    /// How many rows could not be used.
    pub skipped: usize,
    /// Whether it took the place of an earlier import of the same file.
    pub replaced: bool,
    /// The columns that were read, and as what.
    pub columns: Vec<String>,
    /// Why rows were skipped.
    pub warnings: Vec<Warning>,
}

fn failed(path: &Path, error: &io::Error) -> Error {
    Error::io(format!("cannot use the imported ratings in {}: {error}", path.display()))
}

pub(super) fn load(data_dir: &Path) -> Result<Vec<List>> {
    let path = data_dir.join(FILE);
    if !path.is_file() {
        return Ok(Vec::new());
    }
    let bytes = fs::read(&path).map_err(|error| failed(&path, &error))?;
    let refusal = |fault: String| Error::new(ErrorCode::Storage, format!("{} {fault}", path.display()));
    if let Ok(Kept::<Option<IgnoredAny>> { format, .. }) = serde_json::from_slice(&bytes)
        && format > FORMAT
    {
        return Err(refusal(format!(
            "is of format {format}, and this Assize reads {FORMAT}; upgrade Assize"
        )));
    }
    serde_json::from_slice(&bytes).map(|kept: Kept<_>| kept.lists).map_err(|error| {
        refusal(format!("is damaged ({error}); run `assize ratings clear`, and import your lists again"))
    })
}

/// Keeps other processes from changing the lists until it is dropped.
fn lock(data_dir: &Path) -> Result<File> {
    let locked = || {
        fs::create_dir_all(data_dir)?;
        let file = File::create(data_dir.join("ratings.lock"))?;
        file.lock().map(|()| file)
    };
    locked().map_err(|error| failed(data_dir, &error))
}

pub(super) fn add(data_dir: &Path, file: &Path, kind: Option<SourceKind>) -> Result<Imported> {
    let bytes = assize_documents::read_file(file, MAX_BYTES)?;
    let (entries, mut outcome) = list::read(&bytes, &file.display().to_string(), kind)?;
    let path = file.canonicalize().as_deref().unwrap_or(file).display().to_string();

    let _lock = lock(data_dir)?;
    let mut lists = load(data_dir)?;
    outcome.replaced = lists.iter().any(|list| list.path == path);
    lists.retain(|list| list.path != path);
    lists.push(List { path, entries });
    let (draft, kept) = (data_dir.join("ratings.json.new"), data_dir.join(FILE));
    let write = || {
        let mut out = File::create(&draft)?;
        out.write_all(&serde_json::to_vec(&Kept { format: FORMAT, lists: &lists })?)?;
        out.sync_all()?;
        fs::rename(&draft, &kept)
    };
    write().map_err(|error| failed(&kept, &error))?;
    Ok(outcome)
}

pub(super) fn clear(data_dir: &Path) -> Result<bool> {
    let path = data_dir.join(FILE);
    if !path.exists() {
        return Ok(false);
    }
    let _lock = lock(data_dir)?;
    fs::remove_file(&path).map(|()| true).map_err(|error| failed(&path, &error))
}
