//! Words and their places in a text.

use std::ops::Range;

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// A run of letters and digits. It keeps an English contraction whole ("isn't"), an Italian elision apart
/// with its apostrophe ("dell'" and "acqua"), and the separators inside a number ("1,200.5").
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Word<'a> {
    /// Its bytes in the text.
    pub range: Range<usize>,
    /// The word as written.
    pub text: &'a str,
    /// The word in lower case with a straight apostrophe. Accents stay, since "è" is not "e".
    pub lower: String,
}

impl Word<'_> {
    /// Whether it starts with a capital.
    pub fn is_capitalised(&self) -> bool {
        self.text.starts_with(char::is_uppercase)
    }
}

/// The words of a text, in order.
pub fn words(text: &str) -> impl Iterator<Item = Word<'_>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + text[at..].find(char::is_alphanumeric)?;
        at = word_end(text, start);
        let word = &text[start..at];
        let lower =
            if word.is_ascii() { word.to_ascii_lowercase() } else { word.to_lowercase().replace('’', "'") };
        Some(Word { range: start..at, text: word, lower })
    })
}

fn word_end(text: &str, start: usize) -> usize {
    let mut previous = ' ';
    for (offset, c) in text[start..].char_indices() {
        let at = start + offset;
        if !c.is_alphanumeric() && (c.is_ascii() || !is_combining_mark(c)) {
            let after = at + c.len_utf8();
            let rest = &text[after..];
            match c {
                '.' | ',' if previous.is_ascii_digit() && rest.starts_with(|n: char| n.is_ascii_digit()) => {}
                '\'' | '’' if starts_with_contraction(rest) => {}
                '\'' | '’' if previous.is_alphabetic() && rest.starts_with(char::is_alphanumeric) => {
                    return after;
                }
                _ => return at,
            }
        }
        previous = c;
    }
    text.len()
}

fn starts_with_contraction(rest: &str) -> bool {
    let ending = &rest[..rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len())];
    ["s", "t", "d", "m", "re", "ve", "ll"].iter().any(|known| known.eq_ignore_ascii_case(ending))
}

/// The text in lower case and without accents.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    text.nfkd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase).collect()
}

/// The text with a capital first letter, unless its first word has a shape of its own ("mRNA", "p53").
pub fn capitalise(text: &str) -> String {
    let word = text.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    let mut chars = text.chars();
    match chars.next() {
        Some(first) if !word.contains(|c: char| c.is_uppercase() || c.is_numeric() || is_greek(c)) => {
            first.to_uppercase().chain(chars).collect()
        }
        _ => text.to_owned(),
    }
}

/// A Greek letter in a Latin text is a symbol, whose case matters.
fn is_greek(c: char) -> bool {
    ('α'..='ω').contains(&c) || c == 'µ'
}
