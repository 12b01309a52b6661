//! The debrief: what a finished case can teach.
//!
//! It is written after the last verdict, from the report alone, so nothing in it can bear on a verdict. Wording is
//! never held against a claim that proved true: that would teach people to doubt everything.

mod call;
mod case;
mod decided;
mod next_time;
mod noticed;
mod origin;
mod reliability;
mod reply;
mod search;
mod source;
mod techniques;
#[cfg(test)]
mod tests;

use assize_record::{CaseFile, Debrief, Examination, Language, Provenance};
use assize_text::detect_language;
use jiff::{Timestamp, tz::TimeZone};

use self::case::Case;
pub use self::{
    case::{first_few, holds_address},
    origin::published,
    search::search_words,
};
use crate::{Context, examine};

/// Examines a submission in the light of where it comes from. `language` is the text's, and `wording` the output's.
pub fn examine_submission(
    text: &str,
    language: Language,
    wording: Language,
    submitted: Option<&Provenance>,
    now: Timestamp,
) -> Examination {
    let mut context = Context::new(language, wording, now.to_zoned(TimeZone::UTC).date());
    context.origin = submitted.and_then(|known| known.url.clone());
    context.published = submitted.and_then(published);
    context.site = submitted.and_then(|known| known.site.clone());
    examine(text, &context)
}

/// Fills in the flags, the alerts and the debrief of a finished case, and changes nothing else.
pub fn teach(file: &mut CaseFile) {
    let CaseFile { submission, report, .. } = &*file;
    let first = report.claims.first().map(|claim| claim.language);
    let agreed = first.filter(|first| report.claims.iter().all(|claim| claim.language == *first));
    let language = agreed.or_else(|| detect_language(submission)).or(first).unwrap_or(report.language);
    let examination = examine_submission(
        submission,
        language,
        report.language,
        report.submitted.as_ref(),
        report.checked_at,
    );
    teach_from(file, examination);
}

/// As [`teach`], for a submission that has been examined already.
fn teach_from(file: &mut CaseFile, examination: Examination) {
    let case = Case::new(&file.submission, &file.report, &examination);
    let (noticed, next_time) = (noticed::clues(&case), next_time::steps(&case));
    let shown = |line: &&str| {
        noticed.iter().any(|clue| clue.text == *line) || next_time.iter().any(|step| step == line)
    };
    let written_by = case.report.claims.iter().find_map(|claim| {
        let lines = [case.model_noticed(claim), case.model_next_time(claim)].concat();
        Some(claim.judgement.as_ref().filter(|_| lines.iter().any(shown))?.speaker.model.clone())
    });
    let debrief = Debrief {
        techniques: techniques::used(&case),
        reliability: reliability::signs(&case),
        decided_by: decided::deciders(&case),
        predictions: call::reckonings(&case),
        reply: reply::reply(&case),
        noticed,
        next_time,
        written_by,
    };
    file.report.debrief = Some(debrief);
    file.report.flags = examination.flags;
    file.report.alerts = examination.alerts;
}
