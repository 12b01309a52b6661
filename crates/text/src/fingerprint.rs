//! Telling a near-copy from an independent text.

use assize_record::Language;

use crate::{fold, is_negation, words};

/// Runs of this many words are compared. Longer runs would miss a copy with a word changed in every line.
const RUN: usize = 3;
/// Up to this many words, a text makes one statement, which one negation or figure turns into another.
const SHORT: usize = 40;

/// What is kept of a text to recognise its copies.
#[derive(Debug, Clone, PartialEq)]
pub struct Fingerprint {
    /// The hash of each run of words, sorted and distinct.
    runs: Vec<u64>,
    /// The hashes of its figures, sorted and distinct.
    figures: Vec<u64>,
    negations: usize,
    words: usize,
}

impl Fingerprint {
    /// The fingerprint of a text. Case, accents, punctuation and spacing do not count.
    pub fn of(text: &str) -> Self {
        let (mut hashes, mut figures, mut negations) = (Vec::new(), Vec::new(), 0);
        for word in words(text) {
            let hash = fold(&word.lower).bytes().fold(SEED, |hash, byte| mix(hash, u64::from(byte)));
            hashes.push(hash);
            if word.text.starts_with(char::is_numeric) {
                figures.push(hash);
            } else if is_negation(&word.lower, Language::EN) || is_negation(&word.lower, Language::IT) {
                negations += 1;
            }
        }
        let mut runs: Vec<u64> = hashes
            .windows(hashes.len().clamp(1, RUN))
            .map(|run| run.iter().fold(SEED, |hash, &word| mix(hash.rotate_left(23), word)))
            .collect();
        if hashes.len() <= SHORT {
            let spelt =
                [Language::EN, Language::IT].into_iter().flat_map(|language| crate::figures(text, language));
            figures.extend(
                spelt
                    .filter(|f| text[f.range.clone()].starts_with(char::is_alphabetic))
                    .map(|f| f.value.to_bits()),
            );
        }
        for set in [&mut runs, &mut figures] {
            set.sort_unstable();
            set.dedup();
        }
        Self { runs, figures, negations, words: hashes.len() }
    }

    /// Whether one text is the other lightly edited, with another header or footer, or cut short.
    pub fn resembles(&self, other: &Self) -> bool {
        let (fewer, more) = (self.runs.len().min(other.runs.len()), self.runs.len().max(other.runs.len()));
        if self.words.max(other.words) <= SHORT {
            // A header may add a date, but a changed figure leaves each text with one that the other lacks.
            let figures_agree =
                shared(&self.figures, &other.figures) == self.figures.len().min(other.figures.len());
            if self.negations != other.negations || !figures_agree {
                return false;
            }
        }
        let shared = shared(&self.runs, &other.runs);
        match fewer {
            0 => false,
            // A few words turn up in many texts that owe each other nothing.
            1..=5 => shared == more,
            6..=19 => shared * 10 >= fewer * 8 && shared * 4 >= more,
            _ => shared * 10 >= fewer * 6,
        }
    }
}

const SEED: u64 = 0xcbf2_9ce4_8422_2325;

/// One step of FNV-1a, which unlike the standard hasher is the same in every build.
fn mix(hash: u64, value: u64) -> u64 {
    (hash ^ value).wrapping_mul(0x0100_0000_01b3)
}

/// How many values two sorted sets have in common.
fn shared(a: &[u64], b: &[u64]) -> usize {
    let (mut i, mut j, mut count) = (0, 0, 0);
    while i < a.len() && j < b.len() {
        let (x, y) = (a[i], b[j]);
        count += usize::from(x == y);
        i += usize::from(x <= y);
        j += usize::from(y <= x);
    }
    count
}
