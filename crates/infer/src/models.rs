//! The set of configured models, each fetched and loaded when first needed.

use std::{
    collections::HashMap,
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

use assize_observe::{Kind, Step};
use assize_record::{Error, ErrorCode, Language, Result, named_enum};
use parking_lot::Mutex;
use serde::Serialize;
use tokio::sync::OnceCell;

use crate::{
    Download, Entailment, FILES, Flaw, Settings, catalog,
    hub::{Hub, size_of_file},
    model::Model,
    queue::Queue,
    source::{Source, check_folder},
};

/// A long call goes back to the end of the queue after this many texts for each thread, so that it
/// holds nobody up for long, and stops soon when it is dropped.
const TEXTS_A_TURN: usize = 8;

named_enum! {
    /// What a model is used for.
    Job {
        /// Orders passages by how well they answer a query.
        Reranker = "reranker",
        /// Turns texts into vectors.
        Embedder = "embedder",
        /// Judges whether a passage supports or contradicts a claim.
        Reader = "reader",
    }
}

/// A configured model, and whether it is on this machine.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct ModelStatus {
    /// Its name in the settings.
    pub name: String,
    /// What it is used for.
    pub job: Job,
    /// The languages that it reads; empty if they are not known.
    pub languages: Vec<Language>,
    /// Its commit, or else its branch or tag. A folder has none.
    pub revision: Option<String>,
    /// The size of its files, if it is present or one of the defaults.
    pub bytes: Option<u64>,
    /// Whether its files are there. Their content is checked when it is fetched or used.
    pub present: bool,
    /// Its folder, if it is present or the user named one.
    pub path: Option<PathBuf>,
}

/// The local models. Clones are cheap, and share the loaded models and one queue.
#[derive(Clone)]
pub struct Models(Arc<Shared>);

struct Shared {
    settings: Settings,
    hub: Hub,
    queue: Queue,
    loaded: Mutex<HashMap<String, Arc<OnceCell<Arc<Model>>>>>,
}

impl Models {
    /// Reads, loads and contacts nothing yet.
    pub fn new(
        settings: Settings,
        net: assize_net::Client,
        on_download: Arc<dyn Fn(Download) + Send + Sync>,
    ) -> Self {
        let (hub, queue) = (Hub::new(&settings, net, on_download), Queue::new(settings.threads));
        Self(Arc::new(Shared { settings, hub, queue, loaded: Mutex::default() }))
    }

    /// The model that ranks passages in this language.
    pub fn reranker(&self, language: Language) -> &str {
        let settings = &self.0.settings;
        if language == Language::EN { &settings.reranker } else { &settings.multilingual_reranker }
    }

    /// The model that embeds texts.
    pub fn embedder(&self) -> &str {
        &self.0.settings.embedder
    }

    /// The entailment models that read this language, best first. There may be none.
    pub fn readers(&self, language: Language) -> Vec<&str> {
        let readers = self.0.settings.readers.iter().filter(|reader| reader.languages.contains(&language));
        readers.map(|reader| reader.model.as_str()).collect()
    }

    /// Every configured model: the rerankers, the embedder, then the readers. Contacts nothing.
    pub fn list(&self) -> Vec<ModelStatus> {
        let Settings { reranker, multilingual_reranker, embedder, readers, .. } = &self.0.settings;
        let known = |name| catalog::languages(name).unwrap_or_default();
        let mut list = vec![
            self.status(reranker, Job::Reranker, known(reranker)),
            self.status(multilingual_reranker, Job::Reranker, known(multilingual_reranker)),
            self.status(embedder, Job::Embedder, known(embedder)),
        ];
        list.dedup();
        list.extend(readers.iter().map(|it| self.status(&it.model, Job::Reader, it.languages.clone())));
        list
    }

    /// Downloads a model if it is missing or damaged, without loading it.
    pub async fn fetch(&self, model: &str) -> Result<()> {
        self.locate(&Source::of(model, &self.0.settings)?).await.map(drop)
    }

    /// How well each passage answers the query, as raw logits. A pair is cut to 256 tokens.
    pub async fn rank(&self, model: &str, query: &str, passages: Vec<String>) -> Result<Vec<f32>> {
        let query: Arc<str> = query.into();
        self.ask(Kind::Rank, model, passages, move |model, passages| model.rank(&query, passages)).await
    }

    /// How each premise bears on its hypothesis. A pair is cut to 512 tokens, the premise first.
    pub async fn entail(&self, model: &str, pairs: Vec<(String, String)>) -> Result<Vec<Entailment>> {
        self.ask(Kind::Entail, model, pairs, Model::entail).await
    }

    /// A vector of unit length for each text, from its first 256 tokens.
    pub async fn embed(&self, model: &str, texts: Vec<String>) -> Result<Vec<Vec<f32>>> {
        self.ask(Kind::Embed, model, texts, Model::embed).await
    }

    async fn ask<In: Send + 'static, Out: Send + 'static>(
        &self,
        kind: Kind,
        name: &str,
        inputs: Vec<In>,
        verb: impl Fn(&Model, &[In]) -> Result<Vec<Out>, Flaw> + Clone + Send + 'static,
    ) -> Result<Vec<Out>> {
        if inputs.is_empty() {
            return Ok(Vec::new());
        }
        let mut step = Step::begin(kind, name);
        step.items(inputs.len());
        let outputs = self.take_turns(name, inputs, verb).await;
        step.settle(&outputs);
        outputs
    }

    async fn take_turns<In: Send + 'static, Out: Send + 'static>(
        &self,
        name: &str,
        inputs: Vec<In>,
        verb: impl Fn(&Model, &[In]) -> Result<Vec<Out>, Flaw> + Clone + Send + 'static,
    ) -> Result<Vec<Out>> {
        let mut outputs = Vec::with_capacity(inputs.len());
        let mut inputs = inputs.into_iter();
        while inputs.len() > 0 {
            let turn: Vec<In> = inputs.by_ref().take(TEXTS_A_TURN * self.0.queue.threads()).collect();
            let (model, verb) = (self.model(name).await?, verb.clone());
            let answers = self.0.queue.run(move || verb(&model, &turn)).await?;
            outputs.extend(answers.map_err(|flaw| unusable(name, &flaw))?);
        }
        Ok(outputs)
    }

    /// Callers who ask at once share one load. A failure is not remembered.
    async fn model(&self, name: &str) -> Result<Arc<Model>> {
        let cell = {
            let mut loaded = self.0.loaded.lock();
            loaded.entry(name.to_owned()).or_default().clone()
        };
        cell.get_or_try_init(|| self.load(name)).await.cloned()
    }

    async fn load(&self, name: &str) -> Result<Arc<Model>> {
        let source = Source::of(name, &self.0.settings)?;
        let precision = self.0.settings.precision;
        let read = |folder: PathBuf| self.0.queue.run(move || Model::load(&folder, precision));
        let mut model = read(self.locate(&source).await?).await?;
        if let (Err(flaw), Source::Hub(repository)) = (&model, &source) {
            // Damage can slip past the quick check: it may leave a file's size and time as they were.
            repository.distrust();
            let restored = self.0.hub.restore(repository).await.map_err(|error| {
                Error::new(error.code, format!("The model {name} cannot be used: {flaw}. {error}"))
            })?;
            model = read(restored).await?;
        }
        model.map(Arc::new).map_err(|flaw| unusable(name, &flaw))
    }

    async fn locate(&self, source: &Source) -> Result<PathBuf> {
        match source {
            Source::Folder(folder) => check_folder(folder).map(|()| folder.clone()),
            Source::Hub(repository) => self.0.hub.fetch(repository).await,
        }
    }

    fn status(&self, name: &str, job: Job, languages: Vec<Language>) -> ModelStatus {
        let (revision, published, path) = match Source::of(name, &self.0.settings) {
            Ok(Source::Folder(folder)) => (None, None, Some(folder)),
            Ok(Source::Hub(repository)) => (
                repository.commit().or_else(|| Some(repository.revision.clone())),
                repository.pinned().map(|manifest| manifest.bytes()),
                repository.present(),
            ),
            Err(_) => (None, None, None),
        };
        let size = |folder: &Path| FILES.iter().map(|file| size_of_file(&folder.join(file))).sum();
        let found = path.as_deref().filter(|folder| check_folder(folder).is_ok()).map(size);
        let (bytes, present) = (found.or(published), found.is_some());
        ModelStatus { name: name.to_owned(), job, languages, revision, bytes, present, path }
    }
}

impl fmt::Debug for Models {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Models").field(&self.0.settings).finish()
    }
}

fn unusable(name: &str, flaw: &str) -> Error {
    let message =
        format!("The model {name} cannot be used: {flaw}. Replace its files, or choose another model.");
    Error::new(ErrorCode::Model, message)
}
