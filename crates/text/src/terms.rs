//! The words that say what a text is about.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashSet},
};

use assize_record::Language;
use rust_stemmers::{Algorithm, Stemmer};

use crate::{Word, WordList, fold, is_finite_verb, is_negation, is_stop_word, words};

/// Content words that turn up in claims of every kind, and so narrow a search least.
static EVERYDAY: WordList = WordList::new(
    "people person thing things year years time times day days way new old first last many much more most less
     only all one two good bad high higher low lower large small number part world called known named different
     associated related significantly significant approximately important level levels rate risk effect effects
     after before over under always often usually than
     persone persona anno anni volta volte giorno giorni modo nuovo nuova primo prima ultimo molti molte meno solo
     tutto tutti tutte due grande piccolo numero parte mondo circa oltre dopo sempre spesso rispetto durante",
);

fn content_words(text: &str, language: Language) -> impl Iterator<Item = Word<'_>> {
    words(text).filter_map(move |mut word| {
        // "WHO" and "US" are names, though their lower-case twins are not.
        let is_acronym = matches!(word.text, "WHO" | "US");
        if !is_acronym && (is_stop_word(&word.lower, language) || is_negation(&word.lower, language)) {
            // The letter in "vitamin A" tells one thing from another.
            let follows_word =
                text[..word.range.start].strip_suffix(' ').is_some_and(|s| s.ends_with(char::is_lowercase));
            if !(follows_word && matches!(word.text, "A" | "E")) {
                return None;
            }
        }
        if let Some(length) = word.lower.find('\'') {
            word.lower.truncate(length);
            word.text = word.text.split(['\'', '’']).next().unwrap_or(word.text);
        }
        Some(word)
    })
}

/// The stems of the content words, in order, in lower case and without accents. Negations are left out.
pub fn stems(text: &str, language: Language) -> Vec<String> {
    let stemmer = Stemmer::create(match language.code() {
        "it" => Algorithm::Italian,
        "es" => Algorithm::Spanish,
        "fr" => Algorithm::French,
        "de" => Algorithm::German,
        "pt" => Algorithm::Portuguese,
        "nl" => Algorithm::Dutch,
        _ => Algorithm::English,
    });
    content_words(text, language)
        .map(|word| if word.lower.is_ascii() { word.lower } else { fold(&word.lower) })
        .filter(|word| !word.is_empty())
        .map(|word| if (4..=40).contains(&word.len()) { stemmer.stem(&word).into_owned() } else { word })
        .collect()
}

/// The distinct content words in lower case, unstemmed, the most telling first: names, then long words.
pub fn keywords(text: &str, language: Language) -> Vec<String> {
    let capitals_tell = text.contains(char::is_lowercase);
    let first_word = text.find(char::is_alphanumeric);
    let all: Vec<Word> = content_words(text, language).collect();
    let weight = |i: usize| {
        let word = &all[i];
        let length = word.lower.chars().count().min(12);
        let opens_name = all
            .get(i + 1)
            .is_some_and(|next| next.is_capitalised() && next.range.start == word.range.end + 1);
        let has_capital = if Some(word.range.start) == first_word && !opens_name {
            word.text.chars().skip(1).any(char::is_uppercase)
        } else {
            word.text.contains(char::is_uppercase)
        };
        if !word.text.contains(char::is_alphabetic) {
            4
        } else if (has_capital && capitals_tell) || word.text.contains(char::is_numeric) {
            20 + length
        } else if EVERYDAY.has(&word.lower) {
            1
        } else if is_finite_verb(&word.lower, language) {
            2 + length / 3
        } else if Some(word.range.start) == first_word {
            8 + length
        } else {
            4 + length
        }
    };
    let mut order: Vec<usize> = (0..all.len()).collect();
    order.sort_by_cached_key(|&i| Reverse(weight(i)));
    let mut seen = HashSet::new();
    order.into_iter().map(|i| &all[i].lower).filter(|word| seen.insert(*word)).cloned().collect()
}

/// The cosine of two texts' stem counts, from 0 to 1. It is 0 when either has no content word.
pub fn cosine(a: &str, b: &str, language: Language) -> f32 {
    let mut counts: BTreeMap<String, [f64; 2]> = BTreeMap::new();
    for (side, text) in [a, b].into_iter().enumerate() {
        for stem in stems(text, language) {
            counts.entry(stem).or_default()[side] += 1.0;
        }
    }
    let dot = |x: usize, y: usize| counts.values().map(|count| count[x] * count[y]).sum::<f64>();
    let lengths = (dot(0, 0) * dot(1, 1)).sqrt();
    if lengths == 0.0 { 0.0 } else { (dot(0, 1) / lengths).min(1.0) as f32 }
}
