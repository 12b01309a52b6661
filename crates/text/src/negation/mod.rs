//! The affirmative twin of a negated claim.
//!
//! The twin must be true exactly when the claim is false, so anything doubtful gives no twin.

mod english;
mod italian;
mod scope;

use std::ops::Range;

use assize_record::Language;

use crate::{Word, capitalise, is_negation, words};

/// The claim without its one negation: "X does not cause Y" gives "X does cause Y".
///
/// `None` if there is no negation, if there are several, or if it does not deny the whole claim.
pub fn without_negation(claim: &str, language: Language) -> Option<String> {
    let claim = claim.trim();
    let all: Vec<Word> = words(claim).collect();
    let negations: Vec<usize> = (0..all.len()).filter(|&at| negates(claim, &all, at, language)).collect();
    let mut edit = Edit { claim, all: &all, changes: Vec::new() };
    if let Some(length) = denial(&all) {
        if negations.iter().any(|&at| at >= length) || scope::goes_on(claim, &all, length, language) {
            return None;
        }
        edit.changes.push((0..all[length].range.start - opening_marks(claim, &all[length]), String::new()));
        if all[length - 1].lower == "che" {
            italian::leave_subjunctive(&mut edit, length);
        }
        return Some(capitalise(&edit.finish()));
    }
    let (&at, others) = negations.split_first()?;
    if !scope::is_whole(claim, &all, at, language) {
        return None;
    }
    match language {
        Language::IT => italian::affirm(&mut edit, at, others)?,
        Language::EN if others.is_empty() => english::affirm(&mut edit, at)?,
        _ => return None,
    }
    let twin = edit.finish();
    Some(if claim.starts_with(char::is_uppercase) { capitalise(&twin) } else { twin })
}

/// Whether a word negates, and is no part of a name or a compound.
fn negates(claim: &str, all: &[Word], at: usize, language: Language) -> bool {
    let word = &all[at];
    let in_compound = claim[word.range.end..].starts_with('-') || claim[..word.range.start].ends_with('-');
    let in_name = at > 0
        && word.is_capitalised()
        && !matches!(word.text, "NOT" | "NON" | "NEVER" | "CANNOT")
        && !word.text.ends_with("'T")
        && claim.contains(char::is_lowercase);
    is_negation(&word.lower, language) && !in_compound && !in_name
}

/// The number of words in an opening such as "it is a myth that", where a statement follows.
fn denial(all: &[Word]) -> Option<usize> {
    const OPENINGS: [&str; 8] = ["it is", "it's", "its", "it isn't", "it isnt", "è", "e", "non è"];
    const FALSE: &str = "false|untrue|not true|not the case|a myth|a lie|a hoax|a misconception|an urban legend|\
        falso|un mito|un falso mito|una bufala|una leggenda|una leggenda metropolitana|una bugia|una balla";
    let link =
        all.iter().take(8).position(|word| is(word, "that che")).filter(|link| link + 1 < all.len())?;
    let plain = all[..link].iter().filter(|word| !is(word, "simply just common affatto mica solo"));
    let said =
        plain.map(|word| word.lower.as_str()).collect::<Vec<_>>().join(" ").replace("non e ", "non è ");
    let denies = |opening: &&str| {
        let is_negative = opening.starts_with("non") || opening.ends_with('t');
        let verdicts = if is_negative { "true|the case|vero" } else { FALSE };
        verdicts.split('|').any(|verdict| said == format!("{opening} {verdict}"))
    };
    OPENINGS.iter().any(denies).then_some(link + 1)
}

/// The bytes of the marks that touch a word's front, such as `$`.
fn opening_marks(claim: &str, word: &Word) -> usize {
    let before = &claim[..word.range.start];
    before.len() - before.trim_end_matches(|c: char| !c.is_whitespace() && !c.is_alphanumeric()).len()
}

/// Whether a word is one of `keys`, which white space separates.
fn is(word: &Word, keys: &str) -> bool {
    keys.split_whitespace().any(|key| key == word.lower)
}

/// Changes to single words of a claim.
struct Edit<'a> {
    claim: &'a str,
    all: &'a [Word<'a>],
    changes: Vec<(Range<usize>, String)>,
}

impl Edit<'_> {
    /// Whether there is a word at `at`, and it is one of `keys`.
    fn has(&self, at: usize, keys: &str) -> bool {
        self.all.get(at).is_some_and(|word| is(word, keys))
    }

    /// Puts `text` in place of a word. With no text, the space beside the word goes too.
    fn put(&mut self, at: usize, text: &str) {
        let mut range = self.all[at].range.clone();
        if text.is_empty() && at == 0 {
            range.end = self.claim.len() - self.claim[range.end..].trim_start().len();
        } else if text.is_empty() {
            range.start = self.claim[..range.start].trim_end().len();
        }
        self.changes.push((range, text.to_owned()));
    }

    fn finish(mut self) -> String {
        self.changes.sort_by_key(|(range, _)| range.start);
        let (mut twin, mut from) = (String::new(), 0);
        for (range, text) in &self.changes {
            twin.push_str(&self.claim[from..range.start.max(from)]);
            twin.push_str(text);
            from = range.end.max(from);
        }
        (twin + &self.claim[from..]).trim_start().to_owned()
    }
}
