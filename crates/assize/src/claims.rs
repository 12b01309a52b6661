//! From what was received to its claims, scored by the embedder where that is worth loading.

use assize_intake::{Setting, worth};
use assize_reception::Received;
use assize_record::{Medium, Result, Submission};

use crate::{app::App, args::InputArgs};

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

pub async fn find(app: &App, input: &InputArgs, received: &Received, purpose: Purpose) -> Result<Submission> {
    let text = received.only(&input.name())?;
    let speaker = input.speaker.as_deref().map(str::trim).filter(|name| !name.is_empty());
    let setting = Setting {
        speaker: speaker.or(received.speaker.as_deref()).map(str::to_owned),
        said_on: input.said_on.or(received.said_on),
        title: text.title.clone(),
        cues: text.cues.clone(),
    };
    let read = match purpose {
        Purpose::Reading | Purpose::Case => assize_intake::read_in,
        Purpose::Lines => assize_intake::read_lines_in,
        Purpose::AllClaims => assize_intake::read_claims_in,
    };
    let fallback = text.language.unwrap_or(app.fallback_language());
    let mut submission = read(&text.text, fallback, &setting)?;

    let wanted = worth::wanted(&submission);
    // A lone claim is tried whatever its score.
    let fewest = if matches!(purpose, Purpose::Reading | Purpose::Lines) { 1 } else { 2 };
    if wanted.len() >= fewest {
        match app.models.embed(worth::EMBEDDER, wanted).await {
            Ok(vectors) => worth::weigh(&mut submission, Some(&vectors)),
            Err(error) => app.console.note(&format!("Claims are scored by their words alone: {error}")),
        }
    }
    if matches!(purpose, Purpose::Reading | Purpose::Case) {
        worth::sift(&mut submission);
    }
    if matches!(purpose, Purpose::Case | Purpose::AllClaims) && text.medium == Medium::WebPage {
        assize_intake::add_headline(&mut submission, &setting);
    }
    Ok(submission)
}
