//! Lists of phrases, and where a text holds one.

use std::{collections::HashMap, ops::Range, sync::LazyLock};

use assize_record::Language;
use assize_text::{Word, words};
use serde::Deserialize;

/// Something that is written once for each language.
#[derive(Debug, Deserialize)]
pub struct Both<T> {
    en: T,
    it: T,
}

impl<T> Both<T> {
    pub fn of(&self, language: Language) -> &T {
        language.pick(&self.en, &self.it)
    }
}

#[derive(Debug)]
struct Phrase {
    words: Vec<String>,
    /// Whether its last word may have any ending.
    open: bool,
}

impl Phrase {
    fn opens(&self, text: &[Word]) -> bool {
        let fits = |(at, (wanted, word)): (usize, (&String, &Word))| {
            word.lower.strip_prefix(wanted.as_str()).is_some_and(|ending| {
                matches!(ending, "" | "'s") || (self.open && at + 1 == self.words.len())
            })
        };
        text.len() >= self.words.len() && self.words.iter().zip(text).enumerate().all(fits)
    }
}

/// Phrases that commas part. A final `*` stands for any ending.
#[derive(Debug, Deserialize)]
#[serde(from = "String")]
pub struct Phrases(Vec<Phrase>);

impl From<String> for Phrases {
    fn from(list: String) -> Self {
        let phrase = |written: &str| Phrase {
            words: words(written).map(|word| word.lower).collect(),
            open: written.ends_with('*'),
        };
        Self(list.split(',').map(phrase).filter(|phrase| !phrase.words.is_empty()).collect())
    }
}

/// The lists of `data/cues.toml`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cue {
    Statistic,
    Causal,
    BeforeAfter,
    Anecdote,
    Saying,
    Future,
    RelativeTime,
    Nobody,
    Pronoun,
    Vague,
    Unobservable,
    Picture,
    BeforePlace,
    LoanName,
    Filler,
    Loaded,
    Grave,
    PoliticalName,
    Verdict,
    Judging,
    Professional,
    Checking,
    OpenQuestion,
    Leading,
    Instruction,
    Absence,
}

static CUES: LazyLock<HashMap<Cue, Both<Phrases>>> =
    LazyLock::new(|| toml::from_str(include_str!("../data/cues.toml")).expect("the cues are well formed"));

/// A text, cut into words for looking phrases up.
pub struct Scan<'a> {
    pub text: &'a str,
    pub words: Vec<Word<'a>>,
    language: Language,
}

impl<'a> Scan<'a> {
    pub fn new(text: &'a str, language: Language) -> Self {
        Self { text, words: words(text).collect(), language }
    }

    fn list(&self, cue: Cue) -> &'static Phrases {
        CUES[&cue].of(self.language)
    }

    /// The bytes of the longest phrase that starts at this word.
    fn longest(&self, phrases: &Phrases, at: usize) -> Option<Range<usize>> {
        let rest = self.words.get(at..)?;
        let length = phrases.0.iter().filter(|phrase| phrase.opens(rest)).map(|p| p.words.len()).max()?;
        Some(rest[0].range.start..rest[length - 1].range.end)
    }

    /// The bytes of each phrase found, in order.
    pub fn matches(&self, phrases: &Phrases) -> Vec<Range<usize>> {
        let mut found: Vec<_> = (0..self.words.len()).filter_map(|at| self.longest(phrases, at)).collect();
        found.dedup_by(|later, earlier| later.start < earlier.end);
        found
    }

    pub fn all(&self, cue: Cue) -> Vec<Range<usize>> {
        self.matches(self.list(cue))
    }

    /// The first phrase found, as the text writes it.
    pub fn first(&self, cue: Cue) -> Option<&'a str> {
        let phrases = self.list(cue);
        (0..self.words.len()).find_map(|at| self.longest(phrases, at)).map(|range| &self.text[range])
    }

    pub fn has(&self, cue: Cue) -> bool {
        self.first(cue).is_some()
    }

    /// Whether a phrase starts at this word.
    pub fn is_at(&self, cue: Cue, at: usize) -> bool {
        self.longest(self.list(cue), at).is_some()
    }
}
