//! Adding files and folders, all in one transaction.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use assize_documents::{Text, Texts, files_under};
use assize_record::{Error, ErrorCode, Result, Tier, Warning, sha256_hex};
use assize_store::{Change, Entry, Outcome, StoredDocument};
use assize_text::{clip, detect_language};
use jiff::Timestamp;
use serde::Serialize;

use super::{Library, read};

/// Past this many warnings the rest are only counted.
const MAX_WARNINGS: usize = 100;

/// What adding did, in documents.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Added {
    /// New to the library.
    pub added: u64,
    /// Put in the place of an earlier version.
    pub replaced: u64,
    /// Already there, just so.
    pub unchanged: u64,
    /// Lines with no id or address that their file no longer holds.
    pub removed: u64,
    /// Files and lines that were skipped, and the like.
    pub warnings: Vec<Warning>,
}

/// How far adding has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Progress {
    /// The files read to their end.
    pub files_done: usize,
    /// All the files to read.
    pub files: usize,
    /// The documents read.
    pub documents: u64,
}

impl Library {
    /// Adds the documents of files and folders, replacing those with the same id.
    ///
    /// Nothing changes unless this returns `Ok`. The commit is its last step, so indexing is left to
    /// [`Library::refresh`] or the next search.
    pub async fn add(
        &self,
        paths: &[impl AsRef<Path>],
        tier: Tier,
        mut on_progress: impl FnMut(Progress),
    ) -> Result<Added> {
        let named: Vec<PathBuf> = paths.iter().map(|path| path.as_ref().to_owned()).collect();
        let (mut files, mut distinct) = (Vec::new(), HashSet::new());
        for path in named.clone() {
            files.extend(blocking(move || files_under(&path)).await??);
        }
        files.retain(|file| distinct.insert(read::canonical(file)));

        // An index that exists from the start is never mistaken for one that went missing.
        let report = Added { warnings: self.refresh().await?, ..Added::default() };
        let change = self.documents.change().await?;
        let mut adding =
            Adding { change, tier, now: Timestamp::now().as_second(), ids: HashSet::new(), report };
        for (files_done, file) in files.iter().enumerate() {
            let tell = |documents| on_progress(Progress { files_done, files: files.len(), documents });
            adding.file(file, named.contains(file), tell).await?;
        }
        let Adding { change, ids, mut report, .. } = adding;
        if ids.is_empty() {
            let cause = report.warnings.last().map_or("Name a file or a folder.", |warning| &warning.message);
            return Err(Error::validation(format!(
                "No document could be read, so nothing was added. {cause}"
            )));
        }
        if let Some(more) = report.warnings.len().checked_sub(MAX_WARNINGS).filter(|more| *more > 0) {
            report.warnings.truncate(MAX_WARNINGS);
            report
                .warnings
                .push(Warning::new("MORE_WARNINGS", format!("{more} more warnings are not shown.")));
        }
        on_progress(Progress { files_done: files.len(), files: files.len(), documents: ids.len() as u64 });
        change.commit().await?;
        Ok(report)
    }
}

struct Adding {
    change: Change,
    tier: Tier,
    now: i64,
    /// Every id met so far.
    ids: HashSet<String>,
    report: Added,
}

impl Adding {
    /// A file that cannot be read is an error if the user named it, and a warning if it lay in a folder.
    async fn file(&mut self, file: &Path, is_named: bool, mut tell: impl FnMut(u64)) -> Result<()> {
        let (path, owned) = (read::canonical(file), file.to_owned());
        let mut parts = blocking(move || read::parts(&owned)).await?;
        let (added_before, mut is_usable) = (self.report.added, false);
        loop {
            let part;
            (part, parts) = blocking(move || (parts.next(), parts)).await?;
            let Texts { texts, warnings } = match part {
                None => break,
                Some(Ok(texts)) => texts,
                Some(Err(error)) if is_named => return Err(error),
                Some(Err(error)) => {
                    self.report.warnings.push(Warning::new("FILE_SKIPPED", error.message));
                    return Ok(());
                }
            };
            self.report.warnings.extend(warnings);
            let are_records = texts.len() > 1 || read::holds_records(file);
            for text in texts {
                let id = self.id_of(&text, &path, are_records);
                self.put(id, text, &path).await?;
                is_usable = true;
                tell(self.ids.len() as u64);
            }
        }
        if is_usable { self.drop_stale(&path, self.report.added - added_before).await } else { Ok(()) }
    }

    fn id_of(&self, text: &Text, path: &str, is_record: bool) -> String {
        match (&text.id, &text.url) {
            (Some(id), _) => id.clone(),
            _ if !is_record => path.to_owned(),
            // Several excerpts of one page must not replace one another.
            (None, Some(url)) if !self.ids.contains(url) => url.clone(),
            _ => {
                let content = format!("{}\n{}", text.title.as_deref().unwrap_or_default(), text.text);
                format!("{path}#{}", &sha256_hex(&content)[..12])
            }
        }
    }

    async fn put(&mut self, id: String, text: Text, path: &str) -> Result<()> {
        let is_repeat = !self.ids.insert(id.clone());
        let entry = Entry {
            id,
            title: text.title.unwrap_or_default(),
            url: text.url,
            published: text.date.map(|date| date.to_string()),
            language: detect_language(&text.text).unwrap_or_default().into(),
            tier: u8::from(self.tier).into(),
            path: Some(path.to_owned()),
            sha256: sha256_hex(&text.text),
            characters: text.text.chars().count() as i64,
            added_at: self.now,
        };
        let document = StoredDocument { entry, text: text.text };
        match (self.change.put(&document).await?, is_repeat) {
            (Outcome::Unchanged, true) => {}
            (_, true) => {
                let id = clip(&document.entry.id, 80);
                let message =
                    format!("The id {id:?} occurs again in {path}, and only the last such document is kept.");
                self.report.warnings.push(Warning::new("DUPLICATE_ID", message));
            }
            (Outcome::Added, _) => self.report.added += 1,
            (Outcome::Replaced, _) => self.report.replaced += 1,
            (Outcome::Unchanged, _) => self.report.unchanged += 1,
        }
        Ok(())
    }

    /// A line with no id is known by its content, so editing it makes a new document and leaves the old behind.
    async fn drop_stale(&mut self, path: &str, new: u64) -> Result<()> {
        let mut stale = 0;
        for id in self.change.ids_from_file(path).await? {
            if id.starts_with(path) && !self.ids.contains(&id) {
                stale += u64::from(self.change.remove(&id).await?);
            }
        }
        let edited = stale.min(new);
        self.report.added -= edited;
        self.report.replaced += edited;
        self.report.removed += stale - edited;
        Ok(())
    }
}

async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let done = tokio::task::spawn_blocking(work).await;
    done.map_err(|error| Error::new(ErrorCode::Internal, format!("reading a file failed: {error}")))
}
