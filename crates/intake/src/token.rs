//! Words that remember their punctuation and their place, so that a run of them can be written out again.

use std::ops::Range;

use assize_text::{capitalise, words};
use unicode_normalization::UnicodeNormalization;

use crate::noise::{self, BREAK};

#[derive(Debug, Clone, Default)]
pub(crate) struct Token {
    /// Marks that touch its front, such as `(` or `$`.
    pub before: String,
    pub text: String,
    /// Marks and space up to the next token.
    pub after: String,
    /// The form that word lists hold: lower case and composed.
    pub key: String,
    /// Its bytes in the submission.
    pub range: Range<usize>,
    /// An emoji or a link followed it, which may stand for a full stop.
    pub breaks: bool,
    /// It is the last word of its line.
    pub ends_line: bool,
    /// It is part of the name that was put in place of "I".
    pub names_speaker: bool,
}

impl Token {
    /// A word that the submission does not hold, placed at the byte `at`.
    pub fn inserted(text: &str, at: usize) -> Self {
        let after = if text.ends_with('\'') { "" } else { " " };
        Self {
            text: text.into(),
            key: text.to_lowercase(),
            after: after.into(),
            range: at..at,
            ..Self::default()
        }
    }

    pub fn respell(&mut self, text: &str) {
        self.key = text.to_lowercase();
        self.text = text.to_owned();
    }

    /// Whether it is one of `keys`, which spaces separate.
    pub fn is(&self, keys: &str) -> bool {
        keys.as_bytes().split(|&byte| byte == b' ').any(|key| key == self.key.as_bytes())
    }

    pub fn is_capitalised(&self) -> bool {
        self.text.starts_with(char::is_uppercase)
    }

    pub fn is_upper_case(&self) -> bool {
        self.text.contains(char::is_uppercase) && !self.text.contains(char::is_lowercase)
    }

    pub fn is_number(&self) -> bool {
        self.text.starts_with(|c: char| c.is_ascii_digit())
    }

    /// Whether a reader would pause after it.
    pub fn pauses(&self) -> bool {
        self.breaks
            || self.after.contains([',', ':', ';', '!', '?', '…', '—', '|', ']'])
            || [" - ", " – ", ".."].iter().any(|mark| self.after.contains(mark))
    }

    /// Whether it is tied to the next token, as in "well-known" or "example.com".
    pub fn is_tied(&self) -> bool {
        matches!(self.after.as_str(), "-" | "‐" | "–" | "/" | "." | "_" | "&" | "+" | "@" | "=")
    }
}

/// The words of `text[range]`, without links, emoji and other noise.
pub(crate) fn tokens(text: &str, range: Range<usize>) -> Vec<Token> {
    let masked = noise::mask(&text[range.clone()]);
    let mut all: Vec<Token> = Vec::new();
    let mut at = 0;
    for word in words(&masked) {
        let gap = &masked[at..word.range.start];
        let unspaced = if all.is_empty() { 0 } else { gap.len() };
        let front = gap.rfind([' ', '\n', BREAK]).map_or(unspaced, |space| space + 1);
        if let Some(previous) = all.last_mut() {
            close(previous, &gap[..front]);
        }
        let key = if word.lower.is_ascii() { word.lower } else { word.lower.nfc().collect() };
        let place = range.start + word.range.start..range.start + word.range.end;
        all.push(Token {
            before: noise::marks(&gap[front..]),
            text: word.text.into(),
            key,
            range: place,
            ..Token::default()
        });
        at = word.range.end;
    }
    if let Some(last) = all.last_mut() {
        close(last, &format!("{} ", &masked[at..]));
    }
    all
}

fn close(token: &mut Token, gap: &str) {
    token.breaks = gap.contains(BREAK);
    token.ends_line = gap.contains('\n');
    token.after = noise::marks(gap);
}

/// The tokens as written, without the punctuation that followed the last.
pub(crate) fn phrase(tokens: &[Token]) -> String {
    let mut text: String =
        tokens.iter().flat_map(|token| [&*token.before, &token.text, &token.after]).collect();
    let ending = tokens.last().map_or(0, |last| last.after.len());
    let (words, marks) = text.split_at(text.len() - ending);
    let kept = words.len() + marks.trim_end_matches(|c| " ,;:.!?…—–-|/>=~(".contains(c)).len();
    text.truncate(kept);
    balanced(text)
}

/// Drops a bracket or quotation mark at either end whose partner was cut away.
fn balanced(mut text: String) -> String {
    for (open, close) in [('(', ')'), ('[', ']'), ('“', '”'), ('«', '»'), ('"', '"')] {
        let (opened, closed) = (text.matches(open).count(), text.matches(close).count());
        let odd = open == close && opened % 2 == 1;
        if (odd || opened > closed) && text.starts_with(open) {
            text.remove(0);
        } else if (odd || closed > opened)
            && text.strip_suffix(close).is_some_and(|t| !t.ends_with(char::is_numeric) || !odd)
        {
            text.pop();
            text.truncate(text.trim_end_matches([' ', ',', '.', '!', '?']).len());
        }
    }
    text
}

/// The tokens as a sentence, with a capital and `stop` at its end.
pub(crate) fn sentence(tokens: &[Token], stop: char) -> String {
    let mut text = capitalise(&phrase(tokens));
    let inside_quotation = text.trim_end_matches(['"', '”', '»', '\'', '’']);
    if !inside_quotation.ends_with(['.', '!', '?', '。', '？', '！']) {
        text.push(stop);
    }
    text
}

/// The bytes of `text` that the tokens came from, with the marks that touch them.
pub(crate) fn extent(tokens: &[Token], text: &str) -> Range<usize> {
    let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else { return 0..0 };
    let start = text[..first.range.start].strip_suffix(&first.before).map_or(first.range.start, str::len);
    let marks = last.after.trim_end_matches([' ', ',', ';', ':', '-']);
    let end = last.range.end + if text[last.range.end..].starts_with(marks) { marks.len() } else { 0 };
    start..end.max(start)
}
