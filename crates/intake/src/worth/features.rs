//! What the model sees of a sentence. `scripts/fit_checkworthy.py` must see exactly the same.

use std::{collections::HashSet, sync::LazyLock};

use assize_record::{Claim, Language, Nature, Topic};
use assize_text::{is_stop_word, words};

use crate::sections::section;

/// The model reads no further into a sentence.
const MOST_WORDS: usize = 200;
const MARKS: [&str; 6] = ["$", "%", "?", ",", "\"", "-"];
const TOPICS: [Topic; 6] =
    [Topic::Health, Topic::Science, Topic::Finance, Topic::Politics, Topic::Law, Topic::Technology];

fn listed(name: &str) -> impl Iterator<Item = &'static str> {
    section(include_str!("../../data/worth.txt"), name).flat_map(str::split_whitespace)
}

static KEPT: LazyLock<HashSet<&str>> = LazyLock::new(|| listed("kept").collect());
static NUMBERS: LazyLock<HashSet<&str>> = LazyLock::new(|| listed("numbers").collect());
static PAST: LazyLock<HashSet<&str>> = LazyLock::new(|| listed("past").collect());
static COUNTED: LazyLock<Vec<&str>> = LazyLock::new(|| listed("counted").collect());

pub(super) struct Features {
    /// The distinct hashes of its runs of words, of shapes and of letters.
    pub grams: [Vec<u32>; 3],
    /// Counts of shapes, its length, and what the rules made of it.
    pub measures: Vec<f32>,
}

pub(super) fn features(text: &str, claim: &Claim) -> Features {
    let (mut lower, mut shapes) = (vec!["^".to_owned()], vec!["^".to_owned()]);
    let mut at = 0;
    for word in words(text).take(MOST_WORDS).map(Some).chain([None]) {
        let rest = &text[at..];
        let gap = &rest[..rest.find(char::is_alphanumeric).unwrap_or(rest.len())];
        for mark in gap.matches(|c| MARKS.iter().any(|mark| mark.starts_with(c))) {
            lower.push(mark.to_owned());
            shapes.push(mark.to_owned());
        }
        let Some(word) = word else { break };
        shapes.push(shape(&word.lower, at > 0 && word.is_capitalised()).to_owned());
        lower.push(word.lower);
        at = word.range.end;
    }
    let mut letters = Vec::new();
    for word in &lower[1..] {
        let word = format!("<{word}>");
        letters.extend(
            (3..=5).flat_map(|n| word.as_bytes().windows(n)).map(|run| hash(b'c', run.iter().copied())),
        );
    }
    lower.push(".".into());
    shapes.push(".".into());

    let count = |shape: &&str| (shapes.iter().filter(|other| other == shape).count() as f32).ln_1p();
    let mut measures: Vec<f32> = COUNTED.iter().map(count).collect();
    measures.extend([(shapes.len() as f32).ln(), shapes.len().min(9) as f32]);
    measures.extend([Nature::Opinion, Nature::Prediction].map(|nature| f32::from(claim.nature == nature)));
    measures.extend(TOPICS.map(|topic| f32::from(claim.topic == topic)));

    let mut grams = [runs(b'w', &lower, 2), runs(b's', &shapes, 3), letters];
    for group in &mut grams {
        group.sort_unstable();
        group.dedup();
    }
    Features { grams, measures }
}

/// A common word as it is, and any other as its class: a number, a year, a name, a past tense or an ending.
fn shape(word: &str, is_name: bool) -> &str {
    const ENDINGS: [(&str, &str); 5] =
        [("ing", "ING"), ("ly", "LY"), ("est", "EST"), ("er", "ER"), ("s", "S")];
    match word {
        _ if word.len() == 4 && (word.starts_with("19") || word.starts_with("20")) => "Y",
        _ if word.starts_with(|c: char| c.is_ascii_digit()) || NUMBERS.contains(word) => "N",
        _ if is_stop_word(word, Language::EN) || word.contains('\'') || KEPT.contains(word) => word,
        _ if is_name => "C",
        _ if word.ends_with("ed") || PAST.contains(word) => "D",
        _ => ENDINGS.iter().find(|(ending, _)| word.ends_with(ending)).map_or("W", |(_, shape)| shape),
    }
}

fn runs(group: u8, items: &[String], longest: usize) -> Vec<u32> {
    let spaced = |run: &[String]| hash(group, run.iter().flat_map(|item| item.bytes().chain([b' '])));
    (1..=longest).flat_map(|length| items.windows(length)).map(spaced).collect()
}

/// FNV-1a.
fn hash(group: u8, bytes: impl Iterator<Item = u8>) -> u32 {
    let step = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    bytes.fold(step(0x811c_9dc5, group), step)
}
