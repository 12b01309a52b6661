//! The examiner: what the wording of a text shows.
//!
//! It is pure, needs no large model and never says whether a text is true. A text is cut into tokens (`reading`),
//! in which patterns (`rules`) and small fitted models (`model`) find the techniques. `scam` and `health` decide
//! on the alerts.

mod dates;
mod findings;
mod health;
mod links;
mod model;
mod pattern;
mod reading;
mod reasons;
mod rules;
mod scam;
mod sources;
mod token;
mod wording;

use assize_record::{Examination, Language};

pub use self::model::features;
use self::{findings::Findings, reading::Reading};
use crate::Context;

/// The techniques, alerts and signs of reliability in a text.
pub fn examine(text: &str, context: &Context) -> Examination {
    let reading = Reading::new(text, context.language);
    let mut findings = Findings::new(text, context.wording);
    let links = links::examine(&reading, context, &mut findings);
    for reading in std::iter::once(&reading).chain(&second_reading(&reading)) {
        scam::examine(reading, &links, &mut findings);
        health::examine(reading, &mut findings);
    }
    wording::examine(&reading, &mut findings);
    dates::examine(&reading, context, &mut findings);
    sources::examine(&reading, context, &links, &mut findings);
    findings.finish()
}

/// Whether a text is about health, illness, medicine or diet.
pub fn is_about_health(text: &str, language: Language) -> bool {
    Reading::new(text, language).has("health") || is_medically_dangerous(text, language)
}

/// Whether believing a text could lead to a dangerous medical decision. Such a text is about health, and
/// [`examine`] gives it a health alert.
pub fn is_medically_dangerous(text: &str, language: Language) -> bool {
    let reading = Reading::new(text, language);
    std::iter::once(&reading)
        .chain(&second_reading(&reading))
        .any(|reading| health::danger(reading).is_some())
}

/// The text in the other language, unless it is plainly in its own: no alert may hang on a guess of the language.
fn second_reading<'a>(first: &Reading<'a>) -> Option<Reading<'a>> {
    let (own, other) = first.language.pick((Language::EN, Language::IT), (Language::IT, Language::EN));
    (assize_text::detect_language(first.text) != Some(own)).then(|| Reading::new(first.text, other))
}
