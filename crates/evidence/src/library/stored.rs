//! From what was read to what is stored, and from that to what a reader gets.

use assize_documents::Text;
use assize_record::{Channel, Document, Language, Review, Source, SourceKind, Tier, sha256_hex};
use assize_store::{Entry, StoredDocument, StoredReview};
use assize_text::detect_language;
use jiff::{Timestamp, civil::Date};
use serde::Serialize;

use super::Library;
use crate::given::rated;

/// A document of the library, without its text.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Listed {
    /// The id that its owner gave it, or its address or path.
    pub id: String,
    /// Its title, which may be empty.
    pub title: String,
    /// Where a reader can open it.
    pub url: Option<String>,
    /// When it was published.
    pub date: Option<Date>,
    /// Who wrote it.
    pub author: Option<String>,
    /// Who published it.
    pub publisher: Option<String>,
    /// The language of its text.
    pub language: Language,
    /// How far it is trusted.
    pub tier: Tier,
    /// The file or the address that it was read from.
    pub path: Option<String>,
    /// The length of its text.
    pub characters: u64,
    /// What it rates, if it is a fact-check.
    pub review: Option<Review>,
    /// Its perceptual hash, if it is an image.
    pub image_hash: Option<String>,
    /// When it was added or last replaced.
    pub added_at: Option<Timestamp>,
}

impl From<Entry> for Listed {
    fn from(entry: Entry) -> Self {
        let date = |written: Option<String>| written.and_then(|date| date.parse().ok());
        Self {
            date: date(entry.published),
            language: entry.language.parse().unwrap_or_default(),
            tier: u8::try_from(entry.tier)
                .ok()
                .and_then(|tier| tier.try_into().ok())
                .unwrap_or(Tier::UNKNOWN),
            characters: entry.characters.unsigned_abs(),
            added_at: Timestamp::from_second(entry.added_at).ok(),
            review: entry.review.map(|StoredReview { claim, rating, claimant, claimed_on }| Review {
                claim,
                rating,
                claimant,
                claimed_on: date(claimed_on),
            }),
            id: entry.id,
            title: entry.title,
            url: entry.url,
            author: entry.author,
            publisher: entry.publisher,
            path: entry.path,
            image_hash: entry.picture,
        }
    }
}

/// The documents that a text makes: itself, or one for each claim that it rates, the first with its words.
///
/// `base` holds the id, and what comes from the adding and not from the text.
pub(super) fn documents(text: Text, base: Entry) -> Vec<StoredDocument> {
    let of_claim = text.reviews.first().and_then(|review| detect_language(&review.claim));
    let entry = Entry {
        title: text.title.unwrap_or_default(),
        url: text.url,
        published: text.date.map(|date| date.to_string()),
        author: text.author,
        publisher: text.publisher,
        language: detect_language(&text.text).or(of_claim).or(text.language).unwrap_or_default().into(),
        picture: text.picture.map(|picture| picture.hash),
        ..base
    };
    let document = |mut entry: Entry, mut text: String| {
        blank_nuls(&mut entry, &mut text);
        let (sha256, characters) = (sha256_hex(&text), text.chars().count() as i64);
        StoredDocument { entry: Entry { sha256, characters, ..entry }, text }
    };
    let body = if text.text.trim().is_empty() { String::new() } else { text.text };
    if text.reviews.is_empty() {
        return vec![document(entry, body)];
    }
    let each = rated(text.reviews, &entry.id, &body).map(|(id, text, review)| {
        let Review { claim, rating, claimant, claimed_on } = review;
        let claimed_on = claimed_on.map(|date| date.to_string());
        let review = Some(StoredReview { claim, rating, claimant, claimed_on });
        document(Entry { id, review, ..entry.clone() }, text)
    });
    each.collect()
}

/// PostgreSQL cannot hold a NUL, and a library must be able to move there. A space keeps every span as it was.
fn blank_nuls(entry: &mut Entry, text: &mut String) {
    let Entry { id, title, url, author, publisher, review, .. } = entry;
    let mut all = vec![text, id, title];
    all.extend([url, author, publisher].into_iter().flatten());
    if let Some(StoredReview { claim, rating, claimant, .. }) = review {
        all.extend([claim, rating].into_iter().chain(claimant));
    }
    for words in all.into_iter().filter(|words| words.contains('\0')) {
        *words = words.replace('\0', " ");
    }
}

impl Library {
    /// The tier is the one that the user gave. The address tells the rest: kind, slant and satire.
    pub(super) fn document(&self, StoredDocument { entry, text }: StoredDocument) -> Document {
        let sha256 = entry.sha256.clone();
        let Listed { id, title, url, date, publisher, language, tier, review, added_at, .. } = entry.into();
        let rating = self.ratings.rate(url.as_deref());
        let mut source = Source {
            id,
            title,
            url,
            date,
            publisher,
            language,
            tier,
            channel: Channel::Library,
            supplied: false,
            kind: SourceKind::Unknown,
            slant: None,
            cautions: Vec::new(),
            review: review.map(Box::new),
            sha256,
            retrieved_at: added_at,
        };
        rating.apply(&mut source);
        Document { source: Source { tier, ..source }, text: text.into() }
    }
}
