//! Telling when two passages say the same thing in the same words.
//!
//! One word changed can reverse a sentence ("raises", "lowers"), so a copy may differ only in case,
//! punctuation and a few harmless words added, such as a wire service's name.

use assize_record::Language;
use assize_text::{WordList, figures, fold, is_negation, words};

/// Beside negations, the words whose addition changes what a sentence asserts.
static WEIGHTY: WordList = WordList::new(
    "without unlikely rarely seldom hardly barely scarcely few less least almost nearly only except unless if
     may might could allegedly supposedly false falsely wrong wrongly untrue myth hoax fake debunked denied denies
     deny fail fails failed lack lacks anti non un former over under more
     senza raramente quasi poco pochi meno solo tranne se forse potrebbe falso falsa bufala mito nega negato ex
     smentito smentita smentisce oltre piu ne",
);

/// A passage's words, for comparison.
pub(super) struct Wording {
    words: Vec<String>,
    figures: Vec<(f64, bool)>,
    language: Language,
}

impl Wording {
    pub fn of(text: &str, language: Language) -> Self {
        let signs = text.matches(['<', '>', '%', '$', '€', '£', '−', '?']).map(str::to_owned);
        let is_percentage = |unit: Option<String>| unit.is_some_and(|unit| unit == "%");
        Self {
            words: words(text).map(|word| fold(&word.lower)).chain(signs).collect(),
            figures: figures(text, language).into_iter().map(|f| (f.value, is_percentage(f.unit))).collect(),
            language,
        }
    }

    pub fn copies(&self, other: &Self) -> bool {
        let (short, long) = if self.words.len() <= other.words.len() { (self, other) } else { (other, self) };
        if (long.words.len() - short.words.len()) * 4 > short.words.len() || self.figures != other.figures {
            return false;
        }
        let mut wanted = short.words.iter().peekable();
        let mut added = long.words.iter().filter(|word| wanted.next_if_eq(word).is_none());
        added.all(|word| long.is_harmless(word)) && wanted.next().is_none()
    }

    fn is_harmless(&self, word: &str) -> bool {
        // Negations are known for these two languages alone.
        let known = [Language::EN, Language::IT];
        known.contains(&self.language)
            && word.chars().all(|c| c.is_alphabetic() || c == '\'')
            && !WEIGHTY.has(word)
            && !known.into_iter().any(|language| is_negation(word, language))
    }
}
