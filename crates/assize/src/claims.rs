//! From what was received to its claims.

pub use assize_engine::Purpose;
use assize_intake::Setting;
use assize_reception::Received;
use assize_record::{Result, Submission};

use crate::{app::App, args::InputArgs};

pub async fn find(app: &App, input: &InputArgs, received: &Received, purpose: Purpose) -> Result<Submission> {
    let text = received.only(&input.name())?;
    let speaker = input.speaker.as_deref().map(str::trim).filter(|name| !name.is_empty());
    let setting = Setting {
        speaker: speaker.or(received.speaker.as_deref()).map(str::to_owned),
        said_on: input.said_on.or(received.said_on),
        title: text.title.clone(),
        cues: text.cues.clone(),
    };
    let fallback = text.language.unwrap_or(app.fallback_language());
    let (submission, failure) =
        assize_engine::find_claims(&text.text, text.medium, &setting, fallback, purpose, Some(&app.models))
            .await?;
    if let Some(error) = failure {
        app.console.note(&format!("Claims are scored by their words alone: {error}"));
    }
    Ok(submission)
}
