//! Documents as they are stored.

use sqlx::{Row, any::AnyRow};

/// What is stored about a document, without its text.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Entry {
    /// Unique within its collection.
    pub id: String,
    /// Its title, which may be empty.
    pub title: String,
    /// Where a reader can open it.
    pub url: Option<String>,
    /// The day of publication, as `YYYY-MM-DD`.
    pub published: Option<String>,
    /// Who wrote it.
    pub author: Option<String>,
    /// Who published it.
    pub publisher: Option<String>,
    /// A two-letter code.
    pub language: String,
    /// From 1 to 4.
    pub tier: i64,
    /// The file or the address that it was read from.
    pub path: Option<String>,
    /// The hash of its text.
    pub sha256: String,
    /// The length of its text.
    pub characters: i64,
    /// When it was added, in seconds since 1970.
    pub added_at: i64,
    /// The perceptual hash of the image that it is.
    pub picture: Option<String>,
    /// What it rates, if it is a fact-check.
    pub review: Option<StoredReview>,
}

/// What a fact-check rates, and how.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StoredReview {
    /// The statement that was rated.
    pub claim: String,
    /// The rating, in the publisher's words.
    pub rating: String,
    /// Who made the statement.
    pub claimant: Option<String>,
    /// When, as `YYYY-MM-DD`.
    pub claimed_on: Option<String>,
}

/// A document with its text.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StoredDocument {
    /// What is stored about it.
    pub entry: Entry,
    /// Its text.
    pub text: String,
}

/// A query for entries, with any further columns and the rest of the statement.
macro_rules! select {
    ($rest:literal) => {
        concat!(
            "SELECT id, title, url, published, author, publisher, language, tier, path, sha256, characters, \
             added_at, picture, review_claim, review_rating, claimant, claimed_on",
            $rest
        )
    };
}
pub(crate) use select;

impl Entry {
    pub(crate) fn from_row(row: AnyRow) -> sqlx::Result<Self> {
        let review = match row.try_get("review_claim")? {
            None => None,
            Some(claim) => Some(StoredReview {
                claim,
                rating: row.try_get("review_rating")?,
                claimant: row.try_get("claimant")?,
                claimed_on: row.try_get("claimed_on")?,
            }),
        };
        Ok(Self {
            id: row.try_get("id")?,
            title: row.try_get("title")?,
            url: row.try_get("url")?,
            published: row.try_get("published")?,
            author: row.try_get("author")?,
            publisher: row.try_get("publisher")?,
            language: row.try_get("language")?,
            tier: row.try_get("tier")?,
            path: row.try_get("path")?,
            sha256: row.try_get("sha256")?,
            characters: row.try_get("characters")?,
            added_at: row.try_get("added_at")?,
            picture: row.try_get("picture")?,
            review,
        })
    }

    /// All that a document's row of vectors depends on.
    pub(crate) fn embedded(&self) -> impl PartialEq {
        (&self.sha256, &self.title, &self.language, &self.published, &self.review)
    }
}

impl StoredDocument {
    pub(crate) fn from_row(row: AnyRow) -> sqlx::Result<Self> {
        Ok(Self { text: row.try_get("body")?, entry: Entry::from_row(row)? })
    }
}
