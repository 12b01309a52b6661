//! The claim in one neutral sentence.

use assize_record::{Claim, Language};
use assize_text::{capitalise, clip, is_stop_word, one_line, quotations, sentences};

use crate::{
    cues::{Cue, Scan},
    particulars::{link_mark, without_addresses},
    sense::Sensed,
};

const LONGEST: usize = 280;
const MOST_STATEMENTS: usize = 2;

pub fn summary(sensed: &Sensed, claims: &[Claim]) -> String {
    // What matters in a scam is what it asks for, and that is no statement.
    if sensed.is_scam() {
        let asking = without_addresses(&sensed.request.claim_text, link_mark(sensed.language));
        return attributed(sensed, &calm(&asking, sensed.language), false);
    }
    let mut chosen: Vec<&Claim> = claims.iter().collect();
    chosen.sort_by(|a, b| b.priority.total_cmp(&a.priority));
    chosen.truncate(MOST_STATEMENTS);
    chosen.sort_by_key(|claim| claim.id);
    let stated: Vec<String> = chosen.iter().map(|claim| calm(&claim.text, sensed.language)).collect();
    let stated = stated.join("; ");
    let asks = chosen.iter().all(|claim| claim.text.ends_with('?'));
    attributed(sensed, &stated, asks)
}

/// The words as somebody else's, in one sentence.
pub fn attributed(sensed: &Sensed, stated: &str, asks: bool) -> String {
    let parts =
        sentences(stated).into_iter().map(|range| stated[range].trim_end_matches(['.', '!', '?', '…']));
    let stated = clip(&capitalise(&parts.collect::<Vec<_>>().join("; ")), LONGEST);
    match (asks, stated.ends_with('…')) {
        (true, _) => say!(sensed, "The post asks: {stated}?", "Il post chiede: {stated}?"),
        (false, true) => say!(sensed, "The post claims: {stated}", "Il post sostiene: {stated}"),
        (false, false) => say!(sensed, "The post claims: {stated}.", "Il post sostiene: {stated}."),
    }
}

/// A statement without exclamation marks, or adjectives that only judge. A quotation stays as it is.
fn calm(statement: &str, language: Language) -> String {
    let (scan, quoted) = (Scan::new(statement, language), quotations(statement));
    let mut text = statement.to_owned();
    for at in (0..scan.words.len()).rev() {
        let word = &scan.words[at];
        let is_content = |at: Option<usize>| {
            at.and_then(|at| scan.words.get(at)).is_some_and(|other| {
                let between = word.range.end.min(other.range.end)..word.range.start.max(other.range.start);
                !is_stop_word(&other.lower, language) && &statement[between] == " "
            })
        };
        // English sets such a word before its noun, and Italian after it. Elsewhere it is the claim itself.
        let qualifies = is_content(language.pick(Some(at + 1), at.checked_sub(1)));
        let after_article = at > 0 && matches!(&*scan.words[at - 1].lower, "a" | "an");
        let is_quoted = quoted.iter().any(|range| range.contains(&word.range.start));
        if qualifies && !after_article && !is_quoted && scan.is_at(Cue::Loaded, at) {
            text.replace_range(word.range.clone(), "");
        }
    }
    let text = one_line(&text).replace(" ,", ",").replace(" .", ".");
    text.trim_end_matches(['.', '!', '?'])
        .split('!')
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(".")
}
