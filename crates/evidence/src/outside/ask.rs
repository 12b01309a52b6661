//! One question to one service, and its hits as documents.

use assize_documents::parse_date;
use assize_record::{Caution, Channel, Document, Review, Search, SourceKind};
use assize_text::{detect_language, one_line};
use jiff::{Timestamp, civil::Date};
use serde_json::Value;
use url::Url;

use super::{Answer, Service, endpoint::web_address};
use crate::{Findings, Query, Settings, address, given::shown};

/// The sites to which a web search is limited.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Scope {
    Anywhere,
    FactCheckers,
    Official,
    Reddit,
}

#[derive(Clone, Copy)]
pub(crate) struct Ask<'a> {
    pub query: &'a Query,
    pub settings: &'a Settings,
    pub scope: Scope,
    /// Whether this is the claim's first search, which may use its own sentence.
    pub is_first: bool,
}

/// What a service says of a page, as plain text.
#[derive(Default)]
pub(crate) struct Hit {
    pub url: String,
    pub title: String,
    pub text: String,
    pub date: Option<Date>,
    pub publisher: Option<String>,
    pub review: Option<Review>,
}

pub(crate) fn date(member: &Value) -> Option<Date> {
    parse_date(member.as_str()?)
}

pub(crate) fn label(member: &Value) -> Option<String> {
    Some(one_line(member.as_str()?)).filter(|label| !label.is_empty())
}

/// Whether an address is on a domain or below it.
pub(crate) fn is_on(url: &Url, domain: &str) -> bool {
    url.host_str().is_some_and(|host| address::is_within(host, domain))
}

impl<'a> Ask<'a> {
    /// A first search of any site.
    pub fn new(query: &'a Query, settings: &'a Settings) -> Self {
        Self { query, settings, scope: Scope::Anywhere, is_first: true }
    }

    /// The domains of its scope, the best known first.
    pub fn domains(&self) -> Vec<&str> {
        let of = |kind| self.settings.tiers.domains(kind, self.query.language);
        match self.scope {
            Scope::Anywhere => Vec::new(),
            Scope::FactCheckers => of(SourceKind::FactChecker),
            Scope::Official => of(SourceKind::Official),
            Scope::Reddit => vec!["reddit.com"],
        }
    }

    /// A whole text, rated by its address. `None` where that is no web address.
    pub fn document(&self, channel: Channel, hit: Hit) -> Option<Document> {
        let url = shown(web_address(address::unwrapped(&web_address(&hit.url).ok()?).as_str()).ok()?);
        let text = match &hit.review {
            Some(review) => format!("{}\n\n{}", review.statement(), hit.text),
            None => hit.text.clone(),
        };
        let mut document = Document::new(channel, &url, one_line(&hit.title), text.trim());
        let source = &mut document.source;
        let words = hit.review.as_ref().map_or(&hit.title, |review| &review.claim);
        source.language = detect_language(&format!("{words}\n{}", hit.text)).unwrap_or(self.query.language);
        (source.date, source.publisher, source.review) = (hit.date, hit.publisher, hit.review.map(Box::new));
        self.settings.tiers.rate(Some(&url)).apply(source);
        (source.url, source.retrieved_at) = (Some(url), Some(Timestamp::now()));
        Some(document)
    }

    /// A service's snippet, which stands in until the page is read.
    pub fn excerpt(&self, channel: Channel, hit: Hit) -> Option<Document> {
        let mut document = self.document(channel, hit)?;
        document.source.cautions.push(Caution::Excerpt);
        Some(document)
    }

    /// The record of a search and what it brought.
    pub fn answered(&self, service: Service, words: &str, answer: Answer<Vec<Document>>) -> Findings {
        let (name, language) = (service.name(), self.query.language);
        let source = match self.scope {
            Scope::Anywhere => name.to_owned(),
            Scope::FactCheckers => {
                format!("{name} ({})", language.pick("fact-checkers", "siti di fact-checking"))
            }
            Scope::Official => format!("{name} ({})", language.pick("official sites", "siti ufficiali")),
            Scope::Reddit => format!("{name} (Reddit)"),
        };
        match answer {
            Ok(documents) => Findings::found(&source, words, documents),
            Err(failure) => {
                let failure = Some(failure.words(service, language));
                let searches = vec![Search { source, query: words.to_owned(), found: 0, failure }];
                Findings { searches, ..Findings::default() }
            }
        }
    }
}
