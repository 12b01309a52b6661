//! Word lists, and the ones that several modules share.

use std::{collections::HashSet, sync::OnceLock};

use assize_record::Language;

/// A set of lower-case words, read when first used.
///
/// White space separates the entries, and a line that starts with `#` is a comment.
#[derive(Debug)]
pub struct WordList {
    source: &'static str,
    set: OnceLock<HashSet<&'static str>>,
}

impl WordList {
    /// A list of the words in `source`.
    pub const fn new(source: &'static str) -> Self {
        Self { source, set: OnceLock::new() }
    }

    /// Whether the list holds this lower-case word.
    pub fn has(&self, word: &str) -> bool {
        self.set.get_or_init(|| self.iter().collect()).contains(word)
    }

    /// The entries, as written.
    pub fn iter(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.source.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace)
    }
}

pub(crate) static STOP_EN: WordList = WordList::new(include_str!("../data/stop-en.txt"));
pub(crate) static STOP_IT: WordList = WordList::new(include_str!("../data/stop-it.txt"));

static NEGATIONS_EN: WordList = WordList::new(
    "not no never cannot none nobody nothing nowhere neither nor dont doesnt didnt isnt arent wasnt werent
     hasnt havent hadnt cant couldnt wont wouldnt shouldnt aint",
);
static NEGATIONS_IT: WordList =
    WordList::new("non mai né nessun nessun' nessuno nessuna niente nulla neanche nemmeno neppure mica");

/// Whether a lower-case word is too common to say what a text is about.
pub fn is_stop_word(word: &str, language: Language) -> bool {
    language.pick(&STOP_EN, &STOP_IT).has(word)
}

/// Whether a lower-case word negates.
pub fn is_negation(word: &str, language: Language) -> bool {
    word.ends_with("n't") || language.pick(&NEGATIONS_EN, &NEGATIONS_IT).has(word)
}
