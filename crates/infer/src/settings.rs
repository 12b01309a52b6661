//! Which models are used, and where they come from.

use std::{fmt, path::PathBuf};

use assize_record::{Language, named_enum};
use serde::Deserialize;

use crate::catalog;

/// A model is named as `OWNER/NAME`, as `OWNER/NAME@REVISION`, or by the path of its folder.
#[derive(Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The Hugging Face cache; `~/.cache/huggingface/hub` unless set.
    pub cache_dir: Option<PathBuf>,
    /// The hub or a mirror of it; `https://huggingface.co` unless set.
    pub hub_url: Option<String>,
    /// An access token, which is sent to that hub alone.
    pub hub_token: Option<String>,
    /// A folder with models in `OWNER/NAME` or `NAME` subfolders, which is used before the hub.
    pub folder: Option<PathBuf>,
    /// Ranks English passages.
    pub reranker: String,
    /// Ranks passages in every other language.
    pub multilingual_reranker: String,
    /// Turns texts into vectors, by the mean of their tokens.
    pub embedder: String,
    /// Entailment models. The first of a language reads every passage, and the jury is seated in this order.
    pub readers: Vec<Reader>,
    /// The most threads that inference may use; all cores unless set.
    pub threads: Option<usize>,
    /// The arithmetic of the models' large matrices.
    pub precision: Precision,
}

named_enum! {
    /// How exactly the models compute.
    Precision {
        /// About twice as fast, in a third of the memory, with slightly different probabilities.
        Int8 = "int8",
        /// Gives PyTorch's answers.
        F32 = "f32",
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            cache_dir: None,
            hub_url: None,
            hub_token: None,
            folder: None,
            reranker: catalog::RERANKER.name.to_owned(),
            multilingual_reranker: catalog::MULTILINGUAL_RERANKER.name.to_owned(),
            embedder: catalog::EMBEDDER.name.to_owned(),
            readers: catalog::READERS.iter().map(|pin| pin.name.into()).collect(),
            threads: None,
            precision: Precision::Int8,
        }
    }
}

impl fmt::Debug for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The token is a secret, and a mirror's address can hold a password.
        f.debug_struct("Settings")
            .field("cache_dir", &self.cache_dir)
            .field("folder", &self.folder)
            .field("reranker", &self.reranker)
            .field("multilingual_reranker", &self.multilingual_reranker)
            .field("embedder", &self.embedder)
            .field("readers", &self.readers)
            .field("threads", &self.threads)
            .field("precision", &self.precision)
            .finish_non_exhaustive()
    }
}

/// An entailment model. It is written as a name alone, or as `{ model = "...", languages = ["it"] }`.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(from = "Written")]
pub struct Reader {
    /// Its name or folder.
    pub model: String,
    /// The languages that it reads.
    pub languages: Vec<Language>,
}

impl From<&str> for Reader {
    /// A default model reads its usual languages, and any other reads English.
    fn from(model: &str) -> Self {
        Self { model: model.to_owned(), languages: catalog::languages(model).unwrap_or(vec![Language::EN]) }
    }
}

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields)]
#[serde(expecting = "a reader is a model's name, or a table of `model` and two-letter `languages`")]
enum Written {
    Name(String),
    Table { model: String, languages: Option<Vec<Language>> },
}

impl From<Written> for Reader {
    fn from(written: Written) -> Self {
        match written {
            Written::Name(model) | Written::Table { model, languages: None } => model.as_str().into(),
            Written::Table { model, languages: Some(languages) } => Self { model, languages },
        }
    }
}
