//! What a case was asked to check, which is never evidence for itself.

use std::{
    collections::HashSet,
    hash::{DefaultHasher, Hash, Hasher},
    sync::Arc,
};

use assize_record::{Document, Language, Source, Warning};
use assize_text::{fold, words};

use crate::{address, notices};

/// The words in a run. Texts that share many runs did not come by them separately.
const RUN: usize = 4;
/// Anything shorter is a claim, and a source that holds it is evidence.
const ARTICLE_RUNS: usize = 50;
/// A shorter text may be a stock phrase.
const TELLING_RUNS: usize = 10;

/// The page or text that a case is about.
#[derive(Debug, Clone, Default)]
pub struct Submitted {
    /// Its address, if it has one.
    pub url: Option<String>,
    /// Its other addresses, and the ids of its copies in the library.
    pub aliases: Vec<String>,
    /// Its words.
    pub text: Option<Arc<str>>,
}

impl Submitted {
    /// Takes the very page or file out of the documents given for its case, and says so. A copy stays, since
    /// people do check a text against the one that it was drawn from.
    pub fn leave_out(&self, given: &mut Vec<Document>, language: Language) -> Option<Warning> {
        let (original, count) = (Original::of(Self { text: None, ..self.clone() }), given.len());
        let is_own_file = |id: &str| {
            std::fs::canonicalize(id).is_ok_and(|path| self.aliases.contains(&path.display().to_string()))
        };
        given.retain(|document| !original.is(document) && !is_own_file(&document.source.id));
        (given.len() < count).then(|| notices::own_copy(language))
    }
}

/// Recognises a submission among the documents found.
#[derive(Default)]
pub(crate) struct Original {
    names: Vec<String>,
    /// Empty for a text too short to be an article.
    runs: HashSet<u64>,
}

impl Original {
    pub fn of(submitted: Submitted) -> Self {
        let runs = submitted.text.map(|text| runs(&text)).filter(|runs| runs.len() >= ARTICLE_RUNS);
        Self {
            names: submitted.url.into_iter().chain(submitted.aliases).collect(),
            runs: runs.unwrap_or_default(),
        }
    }

    /// Whether a document is the submitted page, or a copy of all or part of its text.
    pub fn is(&self, document: &Document) -> bool {
        let Source { id, url, .. } = &document.source;
        let is_named =
            |own: &String| own == id || url.as_deref().is_some_and(|url| address::same_page(own, url));
        self.names.iter().any(is_named) || self.is_copied_in(document)
    }

    fn is_copied_in(&self, document: &Document) -> bool {
        // A fact-check may quote in full what it rates.
        if self.runs.is_empty() || document.source.review.is_some() {
            return false;
        }
        let other = runs(&document.text);
        let shared = other.intersection(&self.runs).count();
        let makes_up = |tenths: usize, whole: usize| shared * 10 >= whole * tenths;
        // The second kind is a whole copy with comments or teasers around it.
        shared >= TELLING_RUNS
            && (makes_up(6, other.len()) || (makes_up(8, self.runs.len()) && makes_up(3, other.len())))
    }
}

fn runs(text: &str) -> HashSet<u64> {
    let folded: Vec<String> = words(text).map(|word| fold(&word.lower)).collect();
    let hash = |run: &[String]| {
        let mut hasher = DefaultHasher::new();
        run.hash(&mut hasher);
        hasher.finish()
    };
    folded.windows(RUN).map(hash).collect()
}
