//! The rules that a kit's sentences keep, whoever writes them.

use assize_record::Language;
use assize_text::{quotations, sentences};

use crate::cues::{Cue, Scan};

/// A line without what it quotes.
pub fn own_words(line: &str) -> String {
    let mut own = line.to_owned();
    for range in quotations(line).into_iter().rev() {
        own.replace_range(range, "_");
    }
    own
}

/// Whether it neither rules on the claim nor judges anybody.
pub fn is_neutral(line: &str, language: Language) -> bool {
    let own = own_words(line);
    let scan = Scan::new(&own, language);
    !scan.has(Cue::Verdict) && !scan.has(Cue::Judging) && !own.contains('!')
}

/// Whether it is one question that neither takes a yes or a no nor hints at its answer.
pub fn is_open_question(line: &str, language: Language) -> bool {
    let own = own_words(line);
    let scan = Scan::new(&own, language);
    own.ends_with('?')
        && sentences(&own).len() == 1
        && scan.is_at(Cue::OpenQuestion, 0)
        && !scan.has(Cue::Leading)
}

/// Whether each of its sentences opens with one of these cues.
pub fn opens_with(cue: Cue, line: &str, language: Language) -> bool {
    let own = own_words(line);
    sentences(&own).into_iter().all(|range| Scan::new(&own[range], language).is_at(cue, 0))
}
