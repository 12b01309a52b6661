//! Tells a hyphen that breaks a word at the end of a line from one that belongs to it.

use std::collections::HashSet;

use assize_record::Language;
use assize_text::is_stop_word;

/// Before a hyphen, these are nearly always the first part of a compound.
const OPENERS: &[&str] = &["self", "well", "non", "half", "high", "low", "cross", "third", "full"];
/// After a hyphen, these are nearly always the last part of one.
const CLOSERS: &[&str] =
    &["based", "related", "known", "term", "called", "year", "old", "free", "scale", "level"];
/// `pre- and post-war`
const LINKS: &[&str] = &["and", "or", "e", "o"];

/// The words that a document spells out within its lines, which is the best guide to those that it breaks.
pub(super) struct Vocabulary(HashSet<String>);

impl Vocabulary {
    pub(super) fn new<'a>(lines: impl Iterator<Item = &'a str>) -> Self {
        let (mut words, mut broken) = (HashSet::new(), false);
        for line in lines {
            let whole =
                line.split(|c| !is_wordy(c)).filter(|word| !word.is_empty()).skip(usize::from(broken));
            broken = line.ends_with(HYPHENS);
            words.extend(whole.map(str::to_lowercase));
        }
        Self(words)
    }

    /// Adds the next line to a paragraph.
    pub(super) fn append(&self, text: &mut String, line: &str) {
        let stem = text.strip_suffix(HYPHENS).unwrap_or_default();
        if stem.ends_with(char::is_alphanumeric) {
            let head = stem.rsplit(|c| !is_wordy(c)).next().unwrap_or_default();
            let tail = line.split(|c| !is_wordy(c)).next().unwrap_or_default();
            let joint = if text.ends_with('\u{ad}') { "" } else { self.joint(head, tail) };
            text.truncate(stem.len());
            text.push_str(joint);
        } else if !text.is_empty()
            && text.strip_suffix(['–', '—', '/']).is_none_or(|rest| rest.ends_with(' '))
        {
            text.push(' ');
        }
        text.push_str(line);
    }

    fn joint(&self, head: &str, tail: &str) -> &'static str {
        let same_case = tail.starts_with(char::is_lowercase) && head.ends_with(char::is_lowercase)
            || (head.len() > 1 && format!("{head}{tail}").chars().all(char::is_uppercase));
        let (head, tail) = (head.to_lowercase(), tail.to_lowercase());
        let knows = |word: &str| self.0.contains(word);
        let is_word = |word: &str| word.chars().count() > 3 && knows(word);
        let (last, first) =
            (head.rsplit('-').next().unwrap_or_default(), tail.split('-').next().unwrap_or_default());
        if knows(&format!("{head}-{tail}")) {
            "-"
        } else if knows(&format!("{last}{first}")) && head.ends_with(char::is_alphabetic) {
            ""
        } else if LINKS.contains(&&*tail) {
            "- "
        } else if !same_case
            || (head.contains('-') && (knows(last) || is_stop_word(last, Language::EN)))
            || (tail.contains('-') && knows(last))
            || OPENERS.contains(&&*head)
            || CLOSERS.contains(&&*tail)
            || (is_word(&head) && is_word(&tail))
        {
            "-"
        } else {
            ""
        }
    }
}

pub(super) const HYPHENS: [char; 3] = ['-', '\u{2010}', '\u{ad}'];

fn is_wordy(c: char) -> bool {
    c.is_alphanumeric() || c == '-'
}
