//! The months that a text names.

use assize_record::Language;

use crate::{Word, WordList, capitalise, words};

const ENGLISH: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const ITALIAN: [&str; 12] = [
    "gennaio",
    "febbraio",
    "marzo",
    "aprile",
    "maggio",
    "giugno",
    "luglio",
    "agosto",
    "settembre",
    "ottobre",
    "novembre",
    "dicembre",
];
static BEFORE_A_MONTH: WordList = WordList::new("in since until last next early late mid during");

/// The months named in English or Italian, in order, from 1 to 12.
///
/// "May", "March" and short forms such as "Jan" count only as part of a date.
pub fn months(text: &str) -> Vec<u8> {
    let all: Vec<Word> = words(text).collect();
    let is_number = |word: &Word| word.text.starts_with(|c: char| c.is_ascii_digit());
    let month = |at: usize| {
        let word = all[at].lower.as_str();
        let before = |back: usize| at.checked_sub(back).map(|i| &all[i]);
        let dated = || {
            all.get(at + 1).is_some_and(is_number)
                || (all[at].is_capitalised()
                    && before(1).is_some_and(|previous| {
                        is_number(previous)
                            || BEFORE_A_MONTH.has(&previous.lower)
                            || (previous.lower == "of" && before(2).is_some_and(is_number))
                    }))
        };
        (1..).zip(ENGLISH.iter().zip(ITALIAN)).find_map(|(number, (&english, italian))| {
            let in_full = word == english || word == italian;
            let doubtful =
                matches!(word, "may" | "march") || word == &english[..3] || (word == "sept" && number == 9);
            (if doubtful { english.starts_with(word) && dated() } else { in_full }).then_some(number)
        })
    };
    (0..all.len()).filter_map(month).collect()
}

/// The name of a month from 1 to 12, as a sentence writes it.
pub fn month_name(month: u8, language: Language) -> Option<String> {
    let at = usize::from(month).checked_sub(1)?;
    Some(if language == Language::IT { (*ITALIAN.get(at)?).to_owned() } else { capitalise(ENGLISH.get(at)?) })
}
