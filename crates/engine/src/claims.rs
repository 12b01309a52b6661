//! From a text to its claims, scored by the embedder where that is worth loading.

use assize_infer::Models;
use assize_intake::{Setting, worth};
use assize_record::{Error, Language, Medium, Result, Submission};

/// What the claims are found for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// To be shown.
    Reading,
    /// To be shown, one for each line.
    Lines,
    /// To be tried.
    Case,
    /// To be tried, whatever triage thinks.
    AllClaims,
}

/// The claims of a text, and why the embedder could not score them, if it could not.
///
/// `fallback` is the language of a text too short to tell. With no `models`, the words alone decide.
pub async fn find_claims(
    text: &str,
    medium: Medium,
    setting: &Setting,
    fallback: Language,
    purpose: Purpose,
    models: Option<&Models>,
) -> Result<(Submission, Option<Error>)> {
    let read = match purpose {
        Purpose::Reading | Purpose::Case => assize_intake::read_in,
        Purpose::Lines => assize_intake::read_lines_in,
        Purpose::AllClaims => assize_intake::read_claims_in,
    };
    let (mut submission, mut failure) = (read(text, fallback, setting)?, None);

    let wanted = worth::wanted(&submission);
    // A lone claim is tried whatever its score.
    let fewest = if matches!(purpose, Purpose::Reading | Purpose::Lines) { 1 } else { 2 };
    if let Some(models) = models.filter(|_| wanted.len() >= fewest) {
        match models.embed(worth::EMBEDDER, wanted).await {
            Ok(vectors) => worth::weigh(&mut submission, Some(&vectors)),
            Err(error) => failure = Some(error),
        }
    }
    if matches!(purpose, Purpose::Reading | Purpose::Case) {
        worth::sift(&mut submission);
    }
    if matches!(purpose, Purpose::Case | Purpose::AllClaims) && medium == Medium::WebPage {
        assize_intake::add_headline(&mut submission, setting);
    }
    Ok((submission, failure))
}
