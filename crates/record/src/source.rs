//! Retrieved documents, and the passages cut from them.

use std::{fmt, sync::Arc};

use jiff::{Timestamp, civil::Date};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

use crate::{Language, Review, Span, named_enum};

/// How far a source can be trusted, from 1 (official records, peer review) to 4 (unknown sites).
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema)]
#[serde(into = "u8", try_from = "u8")]
pub struct Tier(u8);

impl Tier {
    /// Official records and peer review.
    pub const OFFICIAL: Self = Self(1);
    /// Wire services, reference works and established fact-checkers.
    pub const REFERENCE: Self = Self(2);
    /// Other established press.
    pub const PRESS: Self = Self(3);
    /// Blogs, social posts and unknown sites.
    pub const UNKNOWN: Self = Self(4);

    /// Whether this is tier 1 or 2.
    pub fn is_strong(self) -> bool {
        self <= Self::REFERENCE
    }
}

impl From<Tier> for u8 {
    fn from(tier: Tier) -> Self {
        tier.0
    }
}

impl TryFrom<u8> for Tier {
    type Error = String;

    fn try_from(number: u8) -> Result<Self, String> {
        (1..=4)
            .contains(&number)
            .then_some(Self(number))
            .ok_or_else(|| format!("a tier is 1 to 4, not {number}"))
    }
}

impl fmt::Display for Tier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

named_enum! {
    /// The way by which a source reached the court.
    Channel {
        /// The user's own indexed documents.
        Library = "library",
        /// Named for this case, as a file, an address or a row's evidence.
        Given = "given",
        /// Fetched from Wikipedia.
        Wikipedia = "wikipedia",
        /// Fetched from the user's kiwix-serve.
        Kiwix = "kiwix",
        /// Found by a search of published fact-checks.
        FactChecks = "fact_checks",
        /// Found by a news search.
        News = "news",
        /// Found by a web search.
        Web = "web",
        /// Found by a search of social posts.
        Social = "social",
        /// Found by a search of papers.
        Papers = "papers",
        /// A note built into the binary, written for this project by a model.
        StarterNotes = "starter_notes",
    }
}

named_enum! {
    /// What sort of publisher stands behind a source.
    #[derive(Default)]
    SourceKind {
        Official = "official",
        Journal = "journal",
        Wire = "wire",
        Reference = "reference",
        FactChecker = "fact_checker",
        Press = "press",
        Social = "social",
        /// Never evidence of fact.
        Satire = "satire",
        /// Known for making things up.
        Fabrication = "fabrication",
        #[default]
        Unknown = "unknown",
    }
}

named_enum! {
    /// Something that a reader should know before trusting a source.
    Caution {
        /// A paper that no peer has reviewed.
        Preprint = "preprint",
        /// A paper that was withdrawn. It is never evidence of fact.
        Retracted = "retracted",
        /// A paper about which its journal has expressed concern.
        Questioned = "questioned",
        /// Its domain imitates a well-known one.
        LookAlike = "look_alike",
        /// Only a search service's excerpt was read, and not the page.
        Excerpt = "excerpt",
        /// It was read from an archive's copy.
        Archived = "archived",
    }
}

/// What is known of a retrieved document, without its text.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Source {
    /// The id that its owner gave it, or its address or path.
    pub id: String,
    /// Its title, which may be empty.
    pub title: String,
    /// Where a reader can open it.
    pub url: Option<String>,
    /// When it was published.
    pub date: Option<Date>,
    /// Who published it.
    pub publisher: Option<String>,
    /// The language of its text.
    pub language: Language,
    /// How far it can be trusted.
    pub tier: Tier,
    /// How it reached the court.
    pub channel: Channel,
    /// Whether its text was handed in and not fetched, so that nobody confirmed it.
    pub supplied: bool,
    /// What sort of publisher it has.
    pub kind: SourceKind,
    /// The publisher's known slant, such as `state-controlled`.
    pub slant: Option<String>,
    /// What a reader should know before trusting it.
    pub cautions: Vec<Caution>,
    /// What it rates, if it is a fact-check. Its text then opens with [`Review::statement`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub review: Option<Box<Review>>,
    /// The hash of the text in which exhibits' spans count.
    pub sha256: String,
    /// When it was fetched, or added to the library.
    pub retrieved_at: Option<Timestamp>,
}

impl Source {
    /// Whether it may be evidence of fact at all.
    pub fn is_factual(&self) -> bool {
        self.kind != SourceKind::Satire && !self.cautions.contains(&Caution::Retracted)
    }
}

/// A source with its text. Cloning shares the text.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Document {
    /// What is known of it.
    pub source: Source,
    /// The text that `source.sha256` hashes.
    pub text: Arc<str>,
}

impl Document {
    /// An undated English document of tier 4 with no address. Set the rest on `source`.
    pub fn new(channel: Channel, id: impl Into<String>, title: impl Into<String>, text: &str) -> Self {
        let source = Source {
            id: id.into(),
            title: title.into(),
            url: None,
            date: None,
            publisher: None,
            language: Language::EN,
            tier: Tier::UNKNOWN,
            channel,
            supplied: false,
            kind: SourceKind::Unknown,
            slant: None,
            cautions: Vec::new(),
            review: None,
            sha256: sha256_hex(text),
            retrieved_at: None,
        };
        Self { source, text: text.into() }
    }
}

/// The SHA-256 of a text's UTF-8 bytes, in lower-case hexadecimal.
pub fn sha256_hex(text: &str) -> String {
    format!("{:x}", Sha256::digest(text))
}

/// A stretch of a document that may become an exhibit.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Passage {
    /// Where it comes from.
    pub document: Document,
    /// Where `quote` stands in the document's text.
    pub span: Span,
    /// The exact words: a sentence, or a few that belong together.
    pub quote: String,
    /// The exact words just before the quotation, where it cannot be understood without them.
    pub lead_in: Option<String>,
}

/// One question put to one source, and how it went.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Search {
    /// The source's name as a reader knows it, such as `Wikipedia (it)`.
    pub source: String,
    /// The words asked.
    pub query: String,
    /// How many documents came back.
    pub found: usize,
    /// Why the source could not be asked. That is never the same as finding nothing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failure: Option<String>,
}
