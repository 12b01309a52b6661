//! The words to search for, which the debrief and the kit both suggest.

use std::collections::BTreeSet;

use assize_record::{Flag, Language, Technique};
use assize_text::{Word, keywords, words};

use super::case::holds_address;

const MOST_TERMS: usize = 5;
const MOST_WORDS: usize = 8;

/// The most telling words of a text, in its own order, apart from addresses and the words of `without`.
pub fn search_words(text: &str, language: Language, flags: &[Flag], without: &str) -> String {
    let text = text.split_whitespace().filter(|word| !holds_address(word)).collect::<Vec<_>>().join(" ");
    // The words that only shout would find the rumour again, and not the facts.
    let shouts = flags.iter().filter(|flag| {
        use Technique::{Absolute, PleaToShare, UnnamedAuthority, Urgency};
        matches!(flag.technique, Absolute | PleaToShare | UnnamedAuthority | Urgency)
            && flag.text.split_whitespace().count() <= 3
    });
    let left_out = shouts.map(|flag| flag.text.as_str()).chain([without, "according"]);
    let left_out: Vec<String> = left_out.flat_map(words).map(|word| word.lower).collect();
    let all: Vec<Word> = words(&text).collect();
    let (mut chosen, mut terms) = (BTreeSet::new(), 0);
    for keyword in keywords(&text, language).iter().filter(|word| !left_out.contains(word)) {
        let Some(at) = all.iter().position(|word| word.lower == *keyword) else { continue };
        let joins = |other: usize| chosen.contains(&other) && all[other].is_capitalised();
        // A name is one term however many words it has, or it would crowd out what is said of it.
        let is_new = !(all[at].is_capitalised() && (joins(at + 1) || at > 0 && joins(at - 1)));
        if chosen.len() < MOST_WORDS && (terms < MOST_TERMS || !is_new) {
            chosen.insert(at);
            terms += usize::from(is_new);
        }
    }
    chosen.into_iter().map(|at| all[at].text).collect::<Vec<_>>().join(" ")
}
