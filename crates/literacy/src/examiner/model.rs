//! The small fitted models, and the features that they read. `scripts/fit_examiner.py` writes their weights.
//!
//! No party or politician has a weight, and no feature counts words, so who is named cannot move a score.

use std::{
    collections::{BTreeSet, HashMap},
    ops::Range,
    sync::LazyLock,
};

use assize_record::Language;
use assize_text::WordList;

use super::{
    findings::Findings,
    links,
    reading::{Hit, Reading, overlap},
    token::{PARTY, Token},
};
use crate::Context;

macro_rules! weights {
    ($name:literal) => {
        LazyLock::new(|| Weights::parse(include_str!(concat!("../../data/models/", $name, ".txt"))))
    };
}

static CLICKBAIT: [LazyLock<Weights>; 2] = [weights!("clickbait-en"), weights!("clickbait-it")];
static ABSOLUTES: [LazyLock<Weights>; 2] = [weights!("absolutes-en"), weights!("absolutes-it")];
// One model serves both languages, so that what is learnt of the themes in either holds in the other.
static SCAMS: LazyLock<Weights> = weights!("scams");
static ADVICE: LazyLock<Weights> = weights!("advice");
static LOADED: WordList = WordList::new(include_str!("../../data/models/loaded-en.txt"));

/// How many letters of a word stand for all its forms.
const STEM_LETTERS: usize = 5;
/// The models of scams and advice have seen no longer text.
const MESSAGE_WORDS: usize = 70;
/// From this probability, their word is enough for an alert.
const ALERT: f32 = 0.7;

/// A logistic regression.
struct Weights(HashMap<&'static str, f32>);

impl Weights {
    fn parse(source: &'static str) -> Self {
        let entry = |line: &'static str| {
            let (weight, feature) = line.split_once(' ')?;
            Some((feature, weight.parse().ok()?))
        };
        Self(
            source
                .lines()
                .filter(|line| !line.starts_with('#'))
                .map(|line| entry(line).expect("a weight"))
                .collect(),
        )
    }

    fn probability(&self, features: &[String]) -> f32 {
        let logit: f32 =
            features.iter().map(String::as_str).chain(["<bias>"]).filter_map(|one| self.0.get(one)).sum();
        1.0 / (1.0 + (-logit).exp())
    }
}

fn word(token: &Token) -> Option<&str> {
    (!token.proper).then(|| if token.is_number() && token.word.len() < 3 { "<number>" } else { &token.word })
}

/// Each word and each pair of neighbours, the start among them.
fn of_headline<'a>(tokens: impl Iterator<Item = &'a Token>) -> Vec<String> {
    let words: Vec<Option<&str>> = std::iter::once(Some("^")).chain(tokens.map(word)).collect();
    let pairs = words.windows(2).filter_map(|pair| Some(format!("{} {}", pair[0]?, pair[1]?)));
    let mut features: Vec<String> =
        words[1..].iter().flatten().map(|word| (*word).to_owned()).chain(pairs).collect();
    features.sort_unstable();
    features.dedup();
    features
}

/// The words of a phrase, and the two on either side of it by their place.
fn of_phrase(tokens: &[Token], hit: &Hit) -> Vec<String> {
    let name = |token: &Token| token.capital && token.opens;
    let before = tokens[..hit.start].iter().rev().map(|token| word(token).filter(|_| !name(token)));
    let after = tokens[hit.end..].iter().map(word);
    let mut features: Vec<String> =
        tokens[hit.clone()].iter().map(|token| format!("is {}", token.word)).collect();
    let last = &tokens[hit.end - 1].word;
    features.extend((hit.start == 0).then(|| format!("opens {last}")));
    features.extend((hit.end == tokens.len()).then(|| format!("closes {last}")));
    for (side, words) in [("before", before.take(2).collect::<Vec<_>>()), ("after", after.take(2).collect())]
    {
        features.extend(words.iter().flatten().map(|word| format!("{side} {word}")));
        if let Some(Some(next)) = words.first() {
            features.push(format!("{last} {side} {next}"));
            features.extend(next.ends_with("ed").then(|| format!("{side} -ed")));
        }
    }
    features
}

/// Whether a text is short enough for the models of scams and advice.
pub fn is_message(reading: &Reading) -> bool {
    reading.sentences.iter().flat_map(|one| &one.tokens).filter(|token| !token.proper).count()
        <= MESSAGE_WORDS
}

/// The stem of each word, the marks that rules saw, and the themes: alone, in pairs, and in the order of neighbours.
/// Capitals do not count, since scams play with them.
pub fn of_message(reading: &Reading, themes: &[&str], marks: Vec<String>) -> Vec<String> {
    let stem = |token: &Token| match token.is_number() {
        true => "<number>".to_owned(),
        false => token.word.chars().take(STEM_LETTERS).collect(),
    };
    let (mut features, mut seen) = (marks, BTreeSet::new());
    for sentence in &reading.sentences {
        features.extend(sentence.tokens.iter().filter(|token| token.word != PARTY).map(stem));
        let mut found: Vec<(usize, String)> = Vec::new();
        for theme in themes {
            let voiced = |hit: Hit| {
                (hit.start, format!("<{}{theme}>", if sentence.asserts(&hit) { "" } else { "not " }))
            };
            found.extend(sentence.find(theme).into_iter().map(voiced));
        }
        found.sort();
        features.extend(found.windows(2).map(|pair| format!("{} then {}", pair[0].1, pair[1].1)));
        seen.extend(found.into_iter().map(|(_, theme)| theme));
    }
    for (at, theme) in seen.iter().enumerate() {
        features.extend(seen.iter().take(at).map(|other| format!("{other} with {theme}")));
    }
    features.extend(seen);
    features.sort_unstable();
    features.dedup();
    features
}

/// Whether a message with these features is likely to be a scam.
pub fn is_scam(features: &[String]) -> bool {
    SCAMS.probability(features) >= ALERT
}

/// Whether a text on health with these features is likely to do harm if it is believed.
pub fn is_dangerous(features: &[String]) -> bool {
    ADVICE.probability(features) >= ALERT
}

/// How likely a headline is to be clickbait.
pub fn clickbait<'a>(tokens: impl Iterator<Item = &'a Token>, language: Language) -> f32 {
    CLICKBAIT[language.pick(0, 1)].probability(&of_headline(tokens))
}

/// How likely a word such as "never" makes a sweeping claim here, unlike in "the body was never found".
pub fn sweeping(tokens: &[Token], hit: &Hit, language: Language) -> f32 {
    ABSOLUTES[language.pick(0, 1)].probability(&of_phrase(tokens, hit))
}

/// Whether an English word judges more than it describes.
pub fn is_loaded(token: &Token, language: Language) -> bool {
    language != Language::IT && !token.proper && LOADED.has(&token.word)
}

/// For fitting: the features of a text as a headline, as a message and as advice, and those of the phrase at these
/// bytes. There are none for a model that would not be asked.
pub fn features(text: &str, context: &Context, phrase: Range<usize>) -> [Vec<String>; 4] {
    let reading = Reading::new(text, context.language);
    let links = links::examine(&reading, context, &mut Findings::new(text, context.wording));
    let message = super::scam::features(&reading, &links).unwrap_or_default();
    let advice = super::health::features(&reading).unwrap_or_default();
    let tokens: Vec<Token> = reading.sentences.into_iter().flat_map(|one| one.tokens).collect();
    let inside = |token: &Token| overlap(&token.range, &phrase);
    let hit = tokens.iter().position(inside).zip(tokens.iter().rposition(inside));
    let phrase = hit.map(|(first, last)| of_phrase(&tokens, &(first..last + 1))).unwrap_or_default();
    [of_headline(tokens.iter()), message, advice, phrase]
}
