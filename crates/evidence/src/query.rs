//! What is asked of the sources, and what they answer.

use assize_observe::{Kind, Step};
use assize_record::{Document, Language, Result, Search, Topic, Warning};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

/// What a searcher hopes to find.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Aim {
    /// Whatever bears on the claim.
    #[default]
    Neutral,
    /// Corroboration, and the original source.
    Corroborate,
    /// Refutation, and missing context.
    Refute,
}

/// What to look for.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Query {
    /// The claim or the question.
    pub text: String,
    /// Words to search by, the most telling first. They need not come from `text`.
    pub keywords: Vec<String>,
    /// The people, places and things that it names.
    pub entities: Vec<String>,
    /// The language of `text`.
    pub language: Language,
    /// Documents published after this day are left out.
    pub as_of: Option<Date>,
    /// The claim's field, if it is known. Sources that do not fit it are skipped.
    pub topic: Option<Topic>,
    /// What the searcher hopes to find.
    pub aim: Aim,
}

impl Query {
    /// A query for a text by its own keywords.
    pub fn new(text: &str, language: Language) -> Self {
        let keywords = assize_text::keywords(text, language);
        Self { text: text.to_owned(), keywords, language, ..Self::default() }
    }

    /// Whether a document is undated or old enough.
    pub(crate) fn admits(&self, document: &Document) -> bool {
        self.as_of.zip(document.source.date).is_none_or(|(as_of, date)| date <= as_of)
    }
}

/// What a search brought.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Findings {
    /// The best first.
    pub documents: Vec<Document>,
    /// What was asked of which source, and how it went.
    pub searches: Vec<Search>,
    /// What the reader should know.
    pub warnings: Vec<Warning>,
}

impl Findings {
    /// The answer of one source that could be asked.
    pub(crate) fn found(source: &str, query: &str, documents: Vec<Document>) -> Self {
        let search =
            Search { source: source.into(), query: query.into(), found: documents.len(), failure: None };
        Self { documents, searches: vec![search], warnings: Vec::new() }
    }

    /// Whether any source could be asked.
    pub(crate) fn is_answered(&self) -> bool {
        self.searches.iter().any(|search| search.failure.is_none())
    }

    /// Asks one source, as a step that an operator can watch.
    pub(crate) async fn watched(
        source: &str,
        query: &Query,
        asking: impl Future<Output = Result<Self>>,
    ) -> Result<Self> {
        let mut step = Step::begin(Kind::Search, source);
        step.input(|| query.text.clone());
        let result = step.around(Box::pin(asking)).await;
        match &result {
            Ok(findings) if !findings.searches.is_empty() && !findings.is_answered() => {
                step.fail("it could not be asked");
            }
            Ok(findings) => {
                step.items(findings.documents.len());
                step.output(|| findings.documents.iter().map(|it| format!("{}\n", it.source.id)).collect());
                step.succeed();
            }
            Err(_) => step.settle(&result),
        }
        result
    }

    /// Several answers as one. Scores of different sources do not compare, so their documents take turns.
    pub(crate) fn merged(parts: impl IntoIterator<Item = Self>) -> Self {
        let (mut all, mut ranked) = (Self::default(), Vec::new());
        for part in parts {
            ranked.extend(part.documents.into_iter().enumerate());
            all.searches.extend(part.searches);
            all.warnings.extend(part.warnings);
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        all.documents = ranked.into_iter().map(|(_, document)| document).collect();
        all
    }
}
