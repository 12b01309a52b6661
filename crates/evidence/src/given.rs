//! Documents named for one case: a row's evidence, the person's, or `--evidence`.

use assize_documents::Text;
use assize_record::{Channel, Document, Review, Source};
use assize_text::{detect_language, one_line};
use url::Url;

use crate::Settings;

/// Text that was handed in, rated as its address deserves and marked as confirmed by nobody.
///
/// Its id is its own, or else its address, or else `fallback_id`.
pub fn supplied(settings: &Settings, text: Text, fallback_id: &str) -> Document {
    let id = text.id.as_deref().or(text.url.as_deref()).unwrap_or(fallback_id);
    let mut document = Document::new(Channel::Given, id, text.title.unwrap_or_default(), &text.text);
    let rating = settings.tiers.rate(text.url.as_deref());
    let source = &mut document.source;
    source.language = detect_language(&text.text).or(text.language).unwrap_or_default();
    (source.url, source.date, source.publisher, source.supplied) =
        (text.url, text.date, text.publisher, true);
    rating.apply(source);
    document
}

/// As [`supplied`], but a fact-check makes one document for each claim that it rates.
pub fn given(settings: &Settings, mut text: Text, fallback_id: &str) -> Vec<Document> {
    let reviews = std::mem::take(&mut text.reviews);
    let Some(first) = reviews.first() else { return vec![supplied(settings, text, fallback_id)] };
    text.language = detect_language(&first.claim).or(text.language);
    let Document { source, text: body } = supplied(settings, text, fallback_id);
    let document = |(id, text, review): (String, String, Review)| {
        let Document { source: Source { id, sha256, .. }, text } =
            Document::new(Channel::Given, id, "", &text);
        Document { source: Source { id, sha256, review: Some(Box::new(review)), ..source.clone() }, text }
    };
    rated(reviews, &source.id, &body).map(document).collect()
}

/// An id and a text for each claim that a fact-check rates. The first has the fact-check's own id and words.
pub(crate) fn rated(
    reviews: Vec<Review>,
    id: &str,
    body: &str,
) -> impl Iterator<Item = (String, String, Review)> {
    reviews.into_iter().enumerate().map(move |(n, review)| {
        let review = Review { claim: one_line(&review.claim), rating: one_line(&review.rating), ..review };
        let (id, text) = match n {
            // Repeated under the statement, the rated claim would read as the fact-checker's own word.
            0 if body.trim().is_empty() || one_line(body) == review.claim => {
                (id.to_owned(), review.statement())
            }
            0 => (id.to_owned(), format!("{}\n\n{body}", review.statement())),
            _ => (format!("{id}#review-{}", n + 1), review.statement()),
        };
        (id, text, review)
    })
}

/// An address as it may stand in a report: without a user name or a password.
pub(crate) fn shown(mut url: Url) -> String {
    // These fail only for an address with no host, which holds neither.
    let _ = (url.set_username(""), url.set_password(None));
    url.into()
}
