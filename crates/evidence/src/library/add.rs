//! Adding files and folders, all in one transaction.

use std::{
    collections::HashSet,
    hash::{BuildHasher, RandomState},
    path::{Path, PathBuf},
};

use assize_documents::{Options, Text, Texts, files_under};
use assize_record::{Error, Medium, Result, Tier, Warning, sha256_hex};
use assize_store::{Change, Entry, Outcome, StoredDocument};
use assize_text::clip;
use jiff::Timestamp;
use serde::Serialize;

use super::{Library, Suspicion, blocking, read, stored};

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

        let mut adding = self.begin(tier).await?;
        for (files_done, file) in files.iter().enumerate() {
            let tell = |documents| on_progress(Progress { files_done, files: files.len(), documents });
            adding.file(file, &self.reading, named.contains(file), tell).await?;
        }
        on_progress(Progress { files_done: files.len(), files: files.len(), documents: adding.met.count() });
        adding.finish().await
    }

    /// Adds what was read from an address, as [`Library::add`] does with a file. Removing `origin` removes it.
    pub async fn add_texts(&self, texts: Vec<Text>, origin: &str, tier: Tier) -> Result<Added> {
        let mut adding = self.begin(tier).await?;
        let (earlier, are_records) = (adding.change.ids_from_file(origin).await?, texts.len() > 1);
        for text in texts {
            adding.put(text, origin, are_records).await?;
        }
        adding.drop_stale(origin, earlier, adding.report.added).await?;
        adding.finish().await
    }

    async fn begin(&self, tier: Tier) -> Result<Adding> {
        // An index that exists from the start is never mistaken for one that went missing.
        let report = Added { warnings: self.refresh().await?, ..Added::default() };
        let (change, now) = (self.documents.change().await?, Timestamp::now().as_second());
        let is_suspect = self.is_suspect.clone().filter(|_| tier != Tier::UNKNOWN);
        Ok(Adding { change, tier, is_suspect, now, met: Met::default(), report, unshown: 0 })
    }
}

/// The ids met so far, as hashes, since an archive may have very many.
#[derive(Default)]
struct Met(HashSet<u64>, RandomState);

impl Met {
    fn insert(&mut self, id: &str) -> bool {
        self.0.insert(self.1.hash_one(id))
    }

    fn contains(&self, id: &str) -> bool {
        self.0.contains(&self.1.hash_one(id))
    }

    fn count(&self) -> u64 {
        self.0.len() as u64
    }
}

struct Adding {
    change: Change,
    tier: Tier,
    is_suspect: Option<Suspicion>,
    now: i64,
    met: Met,
    report: Added,
    /// How many warnings came past the limit.
    unshown: usize,
}

impl Adding {
    /// A file that cannot be read is an error if the user named it, and a warning if it lay in a folder.
    async fn file(
        &mut self,
        file: &Path,
        options: &Options,
        is_named: bool,
        mut tell: impl FnMut(u64),
    ) -> Result<()> {
        let (path, owned, options) = (read::canonical(file), file.to_owned(), options.clone());
        let earlier = self.change.ids_from_file(&path).await?;
        let mut parts = blocking(move || read::parts(&owned, &options)).await?;
        let (added_before, mut is_usable) = (self.report.added, false);
        loop {
            let part;
            (part, parts) = blocking(move || (parts.next(), parts)).await?;
            let Texts { texts, warnings } = match part {
                None => break,
                Some(Ok(texts)) => texts,
                Some(Err(error)) if is_named => return Err(error),
                Some(Err(error)) => {
                    self.warn(Warning::new("FILE_SKIPPED", error.message));
                    return Ok(());
                }
            };
            warnings.into_iter().for_each(|warning| self.warn(warning));
            let are_records = texts.len() > 1 || read::holds_records(file);
            for text in texts {
                self.put(text, &path, are_records).await?;
                is_usable = true;
                tell(self.met.count());
            }
        }
        if is_usable {
            self.drop_stale(&path, earlier, self.report.added - added_before).await
        } else {
            Ok(())
        }
    }

    fn id_of(&self, text: &Text, path: &str, is_record: bool) -> String {
        match (&text.id, &text.url) {
            (Some(id), _) => id.clone(),
            _ if !is_record && text.medium != Medium::FactCheck => path.to_owned(),
            // Several excerpts of one page must not replace one another.
            (None, Some(url)) if !self.met.contains(url) => url.clone(),
            _ => {
                let mut content = format!("{}\n{}", text.title.as_deref().unwrap_or_default(), text.text);
                content.extend(text.reviews.iter().map(|review| review.statement()));
                format!("{path}#{}", &sha256_hex(&content)[..12])
            }
        }
    }

    async fn put(&mut self, text: Text, path: &str, is_record: bool) -> Result<()> {
        let (id, mut tier) = (self.id_of(&text, path, is_record), self.tier);
        if self.is_suspect.as_ref().is_some_and(|is_suspect| is_suspect(&text)) {
            tier = Tier::UNKNOWN;
            let message = format!(
                "{id} gets tier 4: it is a screenshot of a post, or from a look-alike site or one known for \
                 made-up stories. To choose its tier, add it with --tier."
            );
            self.warn(Warning::new("TIER_LOWERED", message));
        }
        let base = Entry {
            id,
            tier: u8::from(tier).into(),
            path: Some(path.to_owned()),
            added_at: self.now,
            ..Entry::default()
        };
        for document in stored::documents(text, base) {
            self.store(&document, path).await?;
        }
        Ok(())
    }

    async fn store(&mut self, document: &StoredDocument, path: &str) -> Result<()> {
        let is_repeat = !self.met.insert(&document.entry.id);
        match (self.change.put(document).await?, is_repeat) {
            (Outcome::Unchanged, true) => {}
            (_, true) => {
                let id = clip(&document.entry.id, 80);
                let message =
                    format!("The id {id:?} occurs again in {path}, and only the last such document is kept.");
                self.warn(Warning::new("DUPLICATE_ID", message));
            }
            (Outcome::Added, _) => self.report.added += 1,
            (Outcome::Replaced, _) => self.report.replaced += 1,
            (Outcome::Unchanged, _) => self.report.unchanged += 1,
        }
        Ok(())
    }

    /// A line with no id is known by its content, so editing it makes a new document and leaves the old behind.
    async fn drop_stale(&mut self, path: &str, earlier: Vec<String>, new: u64) -> Result<()> {
        let mut stale = 0;
        for id in earlier {
            if id.starts_with(path) && !self.met.contains(&id) {
                stale += u64::from(self.change.remove(&id).await?);
            }
        }
        let edited = stale.min(new);
        self.report.added -= edited;
        self.report.replaced += edited;
        self.report.removed += stale - edited;
        Ok(())
    }

    fn warn(&mut self, warning: Warning) {
        if self.report.warnings.len() < MAX_WARNINGS {
            self.report.warnings.push(warning);
        } else {
            self.unshown += 1;
        }
    }

    async fn finish(self) -> Result<Added> {
        let Self { change, met, mut report, unshown, .. } = self;
        if met.count() == 0 {
            let cause = report.warnings.last().map_or("Name a file or a folder.", |warning| &warning.message);
            return Err(Error::validation(format!(
                "No document could be read, so nothing was added. {cause}"
            )));
        }
        if unshown > 0 {
            report
                .warnings
                .push(Warning::new("MORE_WARNINGS", format!("{unshown} more warnings are not shown.")));
        }
        change.commit().await?;
        Ok(report)
    }
}
