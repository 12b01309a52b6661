//! The people, places and things that a text names, found by their capitals.

use std::collections::HashSet;

use assize_record::Language;
use assize_text::{is_negation, is_stop_word, sentences};

use crate::{
    cues,
    grammar::{is_copula, is_preposition},
    names::{self, Kind},
    token::{Token, phrase, tokens},
};

/// The distinct names in a text, in order.
pub fn entities(text: &str, language: Language) -> Vec<String> {
    let mut found: Vec<String> = sentences(text)
        .into_iter()
        .flat_map(|sentence| in_sentence(&tokens(text, sentence), language))
        .collect();
    let mut seen = HashSet::new();
    found.retain(|name| seen.insert(name.to_lowercase()));
    found
}

fn in_sentence(tokens: &[Token], language: Language) -> Vec<String> {
    let has_capital = |token: &Token| token.text.contains(char::is_uppercase);
    let is_small = |token: &Token| {
        let is_acronym = token.is_upper_case()
            && token.text.len() > 1
            && token.key.is_ascii()
            && !token.key.contains('\'');
        !is_acronym
            && (is_stop_word(&token.key, language)
                || is_negation(&token.key, language)
                || is_preposition(token, language))
    };
    let mut found = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let start = at;
        at += 1;
        if !has_capital(&tokens[start]) || is_small(&tokens[start]) {
            continue;
        }
        while let Some(next) = tokens.get(at) {
            let previous = &tokens[at - 1];
            let adjoins = matches!(previous.after.as_str(), " " | "" | "-" | "." | ". " | " & ")
                && next.before.is_empty()
                && !previous.key.ends_with("'s");
            let is_particle =
                cues::NAME_PARTICLES.has(&next.key) && tokens.get(at + 1).is_some_and(has_capital);
            if !adjoins || !(has_capital(next) || is_particle || previous.is_tied() && next.is_number()) {
                break;
            }
            at += 1;
        }
        let name = &tokens[start..at];
        let kind = names::known(name).map(|(_, kind)| kind);
        // Any word may open a sentence with a capital, so a lone one needs another sign.
        let is_sure = start > 0
            || name.len() > 1
            || kind.is_some()
            || name[0].text.chars().skip(1).any(char::is_uppercase)
            || tokens.iter().skip(1).take(2).any(|token| cues::PERSONAL.has(&token.key))
            || tokens.get(1).is_some_and(is_copula)
                && tokens.get(2).is_some_and(|next| next.is("the il la"))
                && !name[0].key.ends_with("ing");
        if is_sure && name[0].text.len() + name.len() > 2 && !(kind == Some(Kind::English) && name.len() == 1)
        {
            let mut name = name.to_vec();
            name[0].before.clear();
            name.last_mut().into_iter().for_each(|last| last.after.clear());
            let written = phrase(&name);
            found.push(written.trim_end_matches("'s").trim_end_matches("’s").to_owned());
        }
    }
    found
}
