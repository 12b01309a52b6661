//! A library to measure, and a larger one with the same kind of words.

use std::{
    fs::File,
    io::{BufWriter, Write},
    path::Path,
};

use serde_json::{Value, json};

const VOCABULARY: usize = 400_000;
/// The commonest words of real text are stop words, which no index holds.
const STOP_WORDS: [&str; 12] =
    ["the", "of", "and", "in", "to", "a", "with", "for", "is", "that", "was", "by"];

/// Titles and texts.
pub struct Corpus(Vec<(String, String)>);

impl Corpus {
    /// Abstracts of 210 words, drawn by Zipf's law.
    pub fn synthetic(documents: usize) -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        let mut sentence = |length| {
            let ranks = (0..length).map(|_| (VOCABULARY as f64).powf(random.f64()) as usize);
            format!("The {} is that of the study.", ranks.map(word).collect::<Vec<_>>().join(" "))
        };
        let document = |_| (sentence(6), (0..7).map(|_| sentence(24)).collect::<Vec<_>>().join(" "));
        Self((0..documents).map(document).collect())
    }

    pub fn read(path: &Path) -> Self {
        let document = |line: &str| {
            let record: Value = serde_json::from_str(line).unwrap();
            (record["title"].as_str().unwrap_or_default().into(), record["text"].as_str().unwrap().into())
        };
        Self(std::fs::read_to_string(path).unwrap().lines().map(document).collect())
    }

    /// Writes it as JSON Lines, that many times over.
    ///
    /// Each further copy respells a share of the long words, since a larger library has more words too.
    pub fn write(&self, path: &Path, copies: usize) {
        let mut file = BufWriter::new(File::create(path).unwrap());
        for copy in 0..copies {
            for (n, (title, text)) in self.0.iter().enumerate() {
                let words = text.split(' ').enumerate().map(|(at, it)| {
                    match copy > 0 && it.len() > 7 && at % 8 == 0 {
                        true => format!("{}{it}", syllable(copy)),
                        false => it.to_owned(),
                    }
                });
                let text = words.collect::<Vec<_>>().join(" ");
                writeln!(file, "{}", json!({"id": format!("{copy}-{n}"), "title": title, "text": text}))
                    .unwrap();
            }
        }
        file.flush().unwrap();
    }

    /// The openings of documents from all over it.
    pub fn queries(&self, count: usize) -> Vec<String> {
        let spread = self.0.iter().step_by((self.0.len() / count).max(1)).take(count);
        spread.map(|(_, text)| text.split(' ').take(14).collect::<Vec<_>>().join(" ")).collect()
    }
}

fn word(rank: usize) -> String {
    let digits = std::iter::successors(Some(rank + 70), |rest| Some(rest / 70).filter(|rest| *rest > 0));
    STOP_WORDS.get(rank - 1).map_or_else(|| digits.map(syllable).collect(), |word| (*word).to_owned())
}

fn syllable(n: usize) -> String {
    let end = if n.is_multiple_of(3) { "n" } else { "" };
    format!("{}{}{end}", &"bcdfgklmnprstv"[n % 14..][..1], &"aeiou"[n / 14 % 5..][..1])
}
