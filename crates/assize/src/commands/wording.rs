//! What the examiner says outside a report: before a trial, and where a case ends in an error.

use assize_engine::Filing;
use assize_literacy::examine_submission;
use assize_record::{Alert, Language, Result};
use jiff::Timestamp;

use crate::{app::App, args::InputArgs};

/// Shows the alerts, where the submission comes from, and its flags. Gives the alerts.
pub fn open_trial(app: &App, filing: &Filing) -> Result<Vec<Alert>> {
    let (submission, spoken, console) = (&filing.submission, filing.settings.language, &app.console);
    let submitted = filing.submitted.as_ref();
    let found =
        examine_submission(&submission.text, submission.language, spoken, submitted, Timestamp::now());
    let mut page = if console.json { console.aside(spoken) } else { console.page(spoken) };
    page.alerts(&found.alerts);
    if let Some(submitted) = submitted {
        page.provenance(submitted);
    }
    page.flags(&submission.text, &found.flags);
    match console.json {
        true => console.tell(page),
        false => console.print(page)?,
    }
    Ok(found.alerts)
}

/// Warns of a text that got no report. A scam is a scam even where a model is missing.
pub fn warn_of(app: &App, text: &str) {
    let (alerts, spoken) = alerts_of(app, text);
    app.console.tell(app.console.aside(spoken).alerts(&alerts));
}

/// The alerts that a text calls for, and the language that they are in.
pub fn alerts_of(app: &App, text: &str) -> (Vec<Alert>, Language) {
    let language = assize_text::detect_language(text).unwrap_or(app.fallback_language());
    let spoken = app.config.language.unwrap_or(language.pick(Language::EN, Language::IT));
    (examine_submission(text, language, spoken, None, Timestamp::now()).alerts, spoken)
}

/// As [`warn_of`], for an input that could not be read, such as a message that was taken for its dead link.
pub fn warn_of_input(app: &App, input: &InputArgs) {
    let typed = input.input.join(" ");
    if !input.file && typed.chars().count() <= assize_intake::MAX_CHARS {
        warn_of(app, &typed);
    }
}
