//! The Italian subjunctive, which a frame leaves behind.

use assize_record::Language;
use assize_text::{indicative, is_finite_verb};

use crate::{
    grammar::{self, is_determiner, is_preposition},
    token::Token,
};

/// "Pare che" takes the subjunctive, which cannot stand alone: "sia" becomes "è".
pub(crate) fn to_indicative(tokens: &mut [Token]) {
    const ENDINGS: [(&str, &str); 6] =
        [("hino", "ano"), ("ino", "ano"), ("ano", "ono"), ("hi", "a"), ("i", "a"), ("a", "e")];
    let italian = Language::IT;
    let mut in_clause = true;
    for at in 0..tokens.len() {
        let key = tokens[at].key.as_str();
        let is_noun =
            at > 0 && (is_determiner(&tokens[at - 1], italian) || is_preposition(&tokens[at - 1], italian));
        if !in_clause || is_noun || tokens[at].is_capitalised() {
            in_clause |= tokens[at].is("e ma");
            continue;
        }
        // A regular subjunctive looks like a noun, so it counts only where no other verb is near.
        let regular = || {
            let forms =
                ENDINGS.iter().filter_map(|(from, to)| Some(format!("{}{to}", key.strip_suffix(from)?)));
            let mut verbs = forms.filter(|form| form.len() > 3 && is_finite_verb(form, italian));
            verbs.next().filter(|_| {
                at > 0 && !(at + 1..tokens.len().min(at + 6)).any(|i| grammar::is_verb_at(tokens, i, italian))
            })
        };
        if let Some(form) = indicative(key).or_else(regular) {
            tokens[at].respell(&form);
        }
        in_clause = !grammar::is_verb_at(tokens, at, italian);
    }
}
