//! A text as the patterns see it: words without case, accents or apostrophes, and each link as one word.

use std::ops::Range;

use assize_record::Language;
use assize_text::{fold, is_negation, is_stop_word, words};

/// The word that stands for a link.
pub const LINK: &str = "<link>";
/// The word that stands for the sign of a currency.
pub const CASH: &str = "<cash>";
/// The word that stands for a party or a politician.
pub const PARTY: &str = "<party>";

const INVISIBLE: [char; 6] = ['\u{ad}', '\u{200b}', '\u{200c}', '\u{200d}', '\u{2060}', '\u{feff}'];

#[derive(Debug, Clone, Default)]
pub struct Token {
    pub word: String,
    /// Its bytes in the text.
    pub range: Range<usize>,
    /// Whether it opens the sentence or follows punctuation.
    pub opens: bool,
    /// Whether it is a capitalised content word, which may be a name.
    pub capital: bool,
    /// Whether nothing but being a name explains its capital.
    pub proper: bool,
    pub negates: bool,
}

impl Token {
    pub fn is_number(&self) -> bool {
        self.word.starts_with(|c: char| c.is_ascii_digit())
    }
}

/// A word as tokens and patterns spell it.
pub fn plain(word: &str) -> String {
    fold(word).replace(['\'', '’'], "")
}

/// The tokens of one sentence. `links` are in the order of the text.
pub fn tokens(text: &str, sentence: Range<usize>, links: &[Range<usize>], language: Language) -> Vec<Token> {
    let mut found: Vec<Token> = Vec::new();
    let mut at = sentence.start;
    for word in words(&text[sentence.clone()]) {
        let range = sentence.start + word.range.start..sentence.start + word.range.end;
        if range.start < at {
            continue;
        }
        let gap = &text[at..range.start];
        signs(gap, at, &mut found);
        let opens = found.is_empty() || is_pause(gap);
        let link = links.get(links.partition_point(|link| link.end <= range.start));
        at = range.end;
        if let Some(link) = link.filter(|link| link.start <= range.start) {
            at = link.end.min(sentence.end);
            found.push(Token { word: LINK.into(), range: range.start..at, ..Token::default() });
        } else if let Some(last) = found.last_mut().filter(|_| continues_a_word(gap, word.text)) {
            last.word.push_str(&plain(word.text));
            last.range.end = range.end;
        } else {
            // The WHO is no pronoun.
            let capital =
                word.is_capitalised() && (!is_stop_word(&word.lower, language) || word.text == "WHO");
            let negates = is_negation(&word.lower, language);
            found.push(Token { word: plain(word.text), range, opens, capital, proper: false, negates });
        }
    }
    signs(&text[at..sentence.end], at, &mut found);
    mark_names(text, &mut found, language);
    found
}

/// Invisible characters inside a word, and an accent or a backtick typed for the apostrophe of "don't".
fn continues_a_word(gap: &str, word: &str) -> bool {
    (!gap.is_empty() && gap.chars().all(|c| INVISIBLE.contains(&c)))
        || (matches!(gap, "`" | "´" | "‘") && word.eq_ignore_ascii_case("t"))
}

fn is_pause(gap: &str) -> bool {
    let joins =
        |c: char| (c.is_whitespace() && c != '\n') || "%$€£₹'’*_".contains(c) || INVISIBLE.contains(&c);
    !matches!(gap, "-" | "‑" | "/") && !gap.chars().all(joins)
}

/// The signs between two words that count as words.
fn signs(gap: &str, start: usize, found: &mut Vec<Token>) {
    for (offset, sign) in gap.char_indices() {
        let word = match sign {
            '%' => "percent",
            '$' | '€' | '£' | '₹' => CASH,
            _ => continue,
        };
        let range = start + offset..start + offset + sign.len_utf8();
        found.push(Token { word: word.into(), range, ..Token::default() });
    }
}

/// In a headline that capitalises every word, a capital tells nothing.
fn mark_names(text: &str, tokens: &mut [Token], language: Language) {
    let is_small = |token: &Token| text[token.range.clone()].starts_with(char::is_lowercase);
    let is_prose = |token: &Token| token.word.len() > 4 || !is_stop_word(&token.word, language);
    if !tokens.iter().any(|token| is_small(token) && is_prose(token)) {
        return;
    }
    for at in (0..tokens.len()).rev() {
        let before_a_name = tokens.get(at + 1).is_some_and(|next| next.proper && !next.opens);
        let token = &mut tokens[at];
        let written = &text[token.range.clone()];
        let has_initial = written.starts_with(char::is_uppercase) && written.contains(char::is_lowercase);
        // A small word with a capital, as in "La Russa", belongs to a name too.
        token.proper = match token.opens {
            true => has_initial && token.capital && before_a_name,
            false => has_initial && !written.starts_with("I'") && !written.starts_with("I’"),
        };
    }
}
