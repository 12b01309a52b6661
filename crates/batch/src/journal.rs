//! Where results wait: on disk beside the output, so that memory stays small and a killed run loses nothing.
//!
//! After a first line that stands for the settings, each line is a key and a row's findings. The key is a hash of
//! the row's claim and evidence, so a result follows its row when that moves, and the input's text is not kept.

use std::{
    collections::{HashMap, HashSet},
    fs::{self, File, TryLockError},
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write},
    path::Path,
};

use sha2::{Digest, Sha256};
use tempfile::SpooledTempFile;

use crate::{Finding, Row};

/// Results for standard output stay in memory up to this size, then in a file that has no name.
const SPOOL_BYTES: usize = 32 << 20;

/// What a result was reached from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key(u128);

impl Key {
    pub fn of(row: &Row) -> Self {
        let documents = row.evidence.as_ref().map(|documents| {
            let parts = documents
                .iter()
                .map(|d| (&d.id, &d.title, &d.text, &d.url, d.date.map(|date| date.to_string())));
            parts.collect::<Vec<_>>()
        });
        Self::hash(&serde_json::json!([row.claim, documents, row.link]).to_string())
    }

    fn hash(text: &str) -> Self {
        Self(Sha256::digest(text).iter().take(16).fold(0, |key, &byte| key << 8 | u128::from(byte)))
    }
}

/// Where a row's findings are.
#[derive(Debug, Clone, Copy)]
pub struct Entry {
    offset: u64,
    len: usize,
}

trait Store: Read + Write + Seek + Send {}
impl<T: Read + Write + Seek + Send> Store for T {}

pub struct Journal {
    store: Box<dyn Store>,
    end: u64,
}

/// What an earlier run left.
#[derive(Default)]
pub struct Earlier {
    pub entries: HashMap<Key, Entry>,
    /// Whether it had results, but under other settings.
    pub other_settings: bool,
}

impl Journal {
    /// A journal that ends with the run.
    pub fn passing() -> Self {
        Self { store: Box::new(SpooledTempFile::new(SPOOL_BYTES)), end: 0 }
    }

    /// Opens the journal at `path`, and keeps only whole results for `wanted` rows under these settings.
    /// While it is open, another run gets [`io::ErrorKind::WouldBlock`]. `draft` is a free path beside it.
    pub fn open(
        path: &Path,
        draft: &Path,
        settings: &str,
        wanted: &HashSet<Key>,
    ) -> io::Result<(Self, Earlier)> {
        let old = locked(path)?;
        let new = locked(draft)?;
        new.set_len(0)?;
        let mut journal = Self { store: Box::new(new), end: 0 };
        let heading = format!("assize batch 1 {:032x}", Key::hash(settings).0);
        journal.append(&heading, "")?;

        let mut earlier = Earlier::default();
        let mut lines = BufReader::new(&old).split(b'\n');
        if lines.next().transpose()?.is_some_and(|first| first == heading.as_bytes()) {
            for line in lines {
                let line = line?;
                if let Some((key, findings)) = whole(&line)
                    && wanted.contains(&key)
                    && !earlier.entries.contains_key(&key)
                {
                    earlier.entries.insert(key, journal.append(&label(Some(key)), findings)?);
                }
            }
        } else {
            earlier.other_settings = lines.next().is_some();
        }
        fs::rename(draft, path)?;
        Ok((journal, earlier))
    }

    /// Stores a row's findings. Without a key, no later run reuses them.
    pub fn add(&mut self, key: Option<Key>, findings: &[Finding]) -> io::Result<Entry> {
        self.append(&label(key), &serde_json::to_string(findings)?)
    }

    pub fn get(&mut self, entry: Entry) -> io::Result<Vec<Finding>> {
        let mut bytes = vec![0; entry.len];
        self.store.seek(SeekFrom::Start(entry.offset))?;
        self.store.read_exact(&mut bytes)?;
        Ok(serde_json::from_slice(&bytes)?)
    }

    fn append(&mut self, label: &str, findings: &str) -> io::Result<Entry> {
        let line = format!("{label}{findings}\n");
        self.store.seek(SeekFrom::Start(self.end))?;
        self.store.write_all(line.as_bytes())?;
        let entry = Entry { offset: self.end + label.len() as u64, len: findings.len() };
        self.end += line.len() as u64;
        Ok(entry)
    }
}

fn label(key: Option<Key>) -> String {
    key.map_or_else(|| "failed ".to_owned(), |key| format!("{:032x} ", key.0))
}

/// A line's key and findings, unless the row failed or the line was torn.
fn whole(line: &[u8]) -> Option<(Key, &str)> {
    let (key, findings) = str::from_utf8(line).ok()?.split_once(' ')?;
    let key = Key(u128::from_str_radix(key, 16).ok()?);
    serde_json::from_str::<Vec<Finding>>(findings).is_ok_and(|all| !all.is_empty()).then_some((key, findings))
}

fn locked(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    // The output may be private, so its journal always is.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let file = options.read(true).write(true).create(true).truncate(false).open(path)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(io::ErrorKind::WouldBlock.into()),
        // Some network file systems have no locks, which is no reason to refuse the job.
        _ => Ok(file),
    }
}
