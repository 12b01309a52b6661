//! Giving documents their vectors, a few at a time, so that stopping loses little.

use assize_infer::{Job, Models};
use assize_record::{Error, Language, Result};
use assize_store::{Backlog, Collection, Embeddings, Entry, StoredDocument};
use serde::Serialize;

use super::{Library, chunks::readings, vectors::pack};

/// Raise this with any change to the chunks, to what is read of them, or to how vectors are packed.
const FORMAT: u32 = 1;
/// How many documents are saved together, and how many chunks pass between two words of progress.
const BATCH: usize = 64;
/// The most text without vectors that a trial embeds for itself: about a second's work.
pub const TRIAL_BACKLOG: u64 = 20_000;

/// What embedding did.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Embedded {
    /// How many documents got their vectors.
    pub embedded: u64,
    /// The tag of the vectors: the model and its version.
    pub model: String,
}

/// The configured embedder, with the vectors that it gave.
pub(super) struct Embedder<'a> {
    models: &'a Models,
    documents: &'a Collection,
    tag: String,
    /// Empty if it reads any.
    languages: Vec<Language>,
    is_present: bool,
}

impl<'a> Embedder<'a> {
    pub fn new(models: &'a Models, documents: &'a Collection) -> Self {
        let name = models.embedder();
        let status = models.list().into_iter().find(|model| model.job == Job::Embedder);
        let (revision, bytes, mut languages, is_present) =
            status.map(|it| (it.revision, it.bytes, it.languages, it.present)).unwrap_or_default();
        if languages.is_empty() && !name.to_lowercase().contains("multilingual") {
            languages.push(Language::EN);
        }
        let version = revision.unwrap_or_else(|| bytes.unwrap_or_default().to_string());
        Self { models, documents, tag: format!("{name}@{version}/{FORMAT}"), languages, is_present }
    }

    /// With its files on this machine. Only then is the version of a model that is not pinned known.
    pub async fn fetched(self) -> Result<Self> {
        if self.is_present {
            return Ok(self);
        }
        self.models.fetch(self.models.embedder()).await?;
        Ok(Self::new(self.models, self.documents))
    }

    pub fn reads(&self, language: Language) -> bool {
        self.languages.is_empty() || self.languages.contains(&language)
    }

    pub fn stored(&self) -> Embeddings {
        self.documents.embeddings(&self.tag)
    }

    pub async fn backlog(&self, limit: u64) -> Result<Backlog> {
        let codes: Vec<&str> = self.languages.iter().map(|language| language.code()).collect();
        self.stored().backlog(&codes, limit).await
    }

    pub async fn packed(&self, texts: Vec<String>) -> Result<Vec<Vec<u8>>> {
        Ok(self
            .models
            .embed(self.models.embedder(), texts)
            .await?
            .iter()
            .map(|vector| pack(vector))
            .collect())
    }

    /// The vectors of those documents that are still there. `advance` is told of characters done.
    pub async fn embed(&self, ids: &[String], mut advance: impl FnMut(u64)) -> Result<Vec<(Entry, Vec<u8>)>> {
        let (mut embedded, mut chunks) = (Vec::new(), Vec::new());
        for id in ids {
            let Some(StoredDocument { entry, text }) = self.documents.get(id).await? else { continue };
            let texts = readings(&entry.title, &text, entry.review.as_ref().map(|review| &*review.claim));
            let characters = entry.characters.unsigned_abs() + entry.title.chars().count() as u64;
            let (owner, share) = (embedded.len(), characters / texts.len().max(1) as u64);
            chunks.extend(texts.into_iter().map(|text| (owner, share, text)));
            embedded.push((entry, Vec::new()));
        }
        for batch in chunks.chunks(BATCH) {
            let vectors = self.packed(batch.iter().map(|(.., text)| text.clone()).collect()).await?;
            for ((owner, ..), vector) in batch.iter().zip(vectors) {
                embedded[*owner].1.extend(vector);
            }
            advance(batch.iter().map(|(_, share, _)| share).sum());
        }
        Ok(embedded)
    }
}

impl Library {
    /// How many characters await their vectors. Counting stops once past `limit`.
    pub async fn backlog(&self, limit: u64) -> Result<u64> {
        Ok(self.embedder()?.backlog(limit).await?.characters)
    }

    /// Gives vectors to the documents that lack them, telling how many characters are done of how many.
    ///
    /// What was finished is kept if this fails or is dropped.
    pub async fn embed(&self, mut on_progress: impl FnMut(u64, u64)) -> Result<Embedded> {
        let mut embedder = self.embedder()?;
        if embedder.backlog(0).await?.characters > 0 {
            embedder = embedder.fetched().await?;
        }
        let (backlog, mut done, mut embedded) = (embedder.backlog(u64::MAX).await?, 0, 0);
        for ids in backlog.ids.chunks(BATCH) {
            let advance = |characters| {
                done += characters;
                on_progress(done, backlog.characters);
            };
            let batch = embedder.embed(ids, advance).await?;
            embedder.stored().save(&batch).await?;
            embedded += batch.len() as u64;
        }
        Ok(Embedded { embedded, model: embedder.tag })
    }

    fn embedder(&self) -> Result<Embedder<'_>> {
        let unset = || Error::internal("the library was opened without models");
        Ok(Embedder::new(&self.dense.as_ref().ok_or_else(unset)?.models, &self.documents))
    }
}
