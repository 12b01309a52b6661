//! One model's part of the Hugging Face cache, in the layout and with the locks of Python's client.
//!
//! A file appears under its final name only by a rename, after it was checked. `verified/` is Assize's
//! own: it notes the size and time of files that matched their digest, so that each is hashed once.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use super::digest::{Digest, is_commit};
use crate::{
    FILES,
    catalog::{self, Pinned},
};

#[derive(Clone)]
pub struct Repository {
    pub name: String,
    pub revision: String,
    pub root: PathBuf,
    locks: PathBuf,
    pinned: Option<&'static Pinned>,
}

/// The files of a model at one commit.
#[derive(Clone)]
pub struct Manifest {
    pub commit: String,
    pub files: Vec<Entry>,
}

#[derive(Clone)]
pub struct Entry {
    pub name: &'static str,
    pub size: u64,
    pub digest: Digest,
}

impl Repository {
    pub fn new(cache: PathBuf, name: &str, revision: Option<&str>) -> Self {
        let pinned = catalog::find(name).filter(|pin| revision.is_none_or(|revision| revision == pin.commit));
        let folder = format!("models--{}", name.replace('/', "--"));
        Self {
            name: name.to_owned(),
            revision: pinned.map(|pin| pin.commit).or(revision).unwrap_or("main").to_owned(),
            root: cache.join(&folder),
            locks: cache.join(".locks").join(folder),
            pinned,
        }
    }

    /// The manifest of a default model, which is known without asking the hub.
    pub fn pinned(&self) -> Option<Manifest> {
        let pin = self.pinned?;
        let entry = |(name, (size, digest))| Some(Entry { name, size, digest: Digest::parse(digest)? });
        let files = FILES.into_iter().zip(pin.files).map(entry).collect::<Option<_>>()?;
        Some(Manifest { commit: pin.commit.to_owned(), files })
    }

    /// The commit that the revision stood for when it was fetched.
    pub fn commit(&self) -> Option<String> {
        if is_commit(&self.revision) {
            return Some(self.revision.clone());
        }
        let noted = fs::read_to_string(self.reference()).ok()?;
        is_commit(noted.trim()).then(|| noted.trim().to_owned())
    }

    pub fn snapshot(&self, commit: &str) -> PathBuf {
        self.root.join("snapshots").join(commit)
    }

    pub fn blob(&self, digest: &Digest) -> PathBuf {
        self.root.join("blobs").join(digest.as_str())
    }

    pub fn partial(&self, digest: &Digest) -> PathBuf {
        self.blob(digest).with_extension("incomplete")
    }

    /// The snapshot, if all its files are there and none has a wrong size. Reads no file's content.
    pub fn present(&self) -> Option<PathBuf> {
        let snapshot = self.snapshot(&self.commit()?);
        let sized = |(n, file): (usize, &&str)| {
            let size = size_of_file(&snapshot.join(file));
            self.pinned.map_or(size > 0, |pin| size == pin.files[n].0)
        };
        FILES.iter().enumerate().all(sized).then_some(snapshot)
    }

    /// The snapshot, if it is present and each file whose digest is known matches it.
    pub fn intact(&self) -> Option<PathBuf> {
        let snapshot = self.present()?;
        let sound = |(n, file): (usize, &&str)| {
            let path = snapshot.join(file);
            let linked = || Digest::parse(fs::read_link(&path).ok()?.file_name()?.to_str()?);
            let digest = self.pinned.map_or_else(linked, |pin| Digest::parse(pin.files[n].1));
            digest.is_none_or(|digest| self.verify(&path, &digest))
        };
        FILES.iter().enumerate().all(sound).then_some(snapshot)
    }

    /// Whether the file at `path` has this digest.
    pub fn verify(&self, path: &Path, digest: &Digest) -> bool {
        let Ok(found) = fs::metadata(path) else { return false };
        let stamp = found.modified().ok().and_then(|time| time.duration_since(std::time::UNIX_EPOCH).ok());
        let stamp = stamp.map(|time| format!("{} {}", found.len(), time.as_nanos()));
        let note = self.notes().join(digest.as_str());
        if stamp.is_some() && fs::read_to_string(&note).ok() == stamp {
            return true;
        }
        let matches = digest.matches(path);
        if let Some(stamp) = stamp.filter(|_| matches) {
            // A read-only cache still works; its files are hashed at every start.
            let _ = fs::create_dir_all(self.notes()).and_then(|()| fs::write(note, stamp));
        }
        matches
    }

    /// Makes the next checks read the files again.
    pub fn distrust(&self) {
        let _ = fs::remove_dir_all(self.notes());
    }

    /// The file whose lock gives the right to write a blob and its links.
    pub fn lock_file(&self, digest: &Digest) -> io::Result<File> {
        fs::create_dir_all(&self.locks)?;
        fs::create_dir_all(self.root.join("blobs"))?;
        let path = self.locks.join(digest.as_str()).with_extension("lock");
        File::options().create(true).write(true).truncate(false).open(path)
    }

    /// Puts a checked blob into a snapshot. The caller holds its lock.
    pub fn link(&self, commit: &str, entry: &Entry) -> io::Result<()> {
        let snapshot = self.snapshot(commit);
        fs::create_dir_all(&snapshot)?;
        let draft = self.blob(&entry.digest).with_extension("link");
        let _ = fs::remove_file(&draft);
        let target = Path::new("../../blobs").join(entry.digest.as_str());
        // Without symbolic links the snapshot holds the file itself, as with Python's client.
        let source = if symlink(&target, &draft) { draft } else { self.blob(&entry.digest) };
        fs::rename(source, snapshot.join(entry.name))
    }

    /// Notes which commit a branch or a tag stands for.
    pub fn remember(&self, commit: &str) -> io::Result<()> {
        if self.commit().is_some_and(|noted| noted == commit) {
            return Ok(());
        }
        let reference = self.reference();
        reference.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(reference, commit)
    }

    fn reference(&self) -> PathBuf {
        self.root.join("refs").join(&self.revision)
    }

    fn notes(&self) -> PathBuf {
        self.root.join("verified")
    }
}

impl Manifest {
    pub fn bytes(&self) -> u64 {
        self.files.iter().fold(0, |sum, file| sum.saturating_add(file.size))
    }
}

/// Zero for a file that is not there.
pub fn size_of_file(path: &Path) -> u64 {
    fs::metadata(path).map_or(0, |found| found.len())
}

#[cfg(unix)]
fn symlink(target: &Path, link: &Path) -> bool {
    std::os::unix::fs::symlink(target, link).is_ok()
}

#[cfg(not(unix))]
fn symlink(_: &Path, _: &Path) -> bool {
    false
}
