//! To whom an article gives a statement: `"...," she said`, `Rossi ha detto che ...`, `according to NASA`.

use assize_record::Language;
use assize_text::{WordList, is_negation, is_stop_word};

use crate::{
    cues,
    grammar::{is_determiner, is_preposition, is_subordinator, main_verb, opening_phrase},
    names::Surnames,
    token::{Token, phrase},
};

/// The most words that name and describe a speaker.
const LONGEST_NAME: usize = 10;
/// A longer sentence is not prose, and is given to nobody.
const LONGEST_SENTENCE: usize = 200;

/// Common nouns that a sentence opens with, and so gives a capital.
static CROWDS: WordList = WordList::new(
    "scientists doctors experts researchers people officials critics police research studies authorities analysts
     witnesses residents sources prosecutors supporters opponents others economists reports everyone someone many",
);

/// The people of a text, and the last of them to speak.
pub(crate) struct Voices {
    pub surnames: Surnames,
    /// Who spoke in the remark before this one.
    pub last: Option<String>,
}

impl Voices {
    /// Who is said to have spoken the remark. A "he" or "she" who speaks gets the name, where it is clear.
    ///
    /// `subject` is the person that the text was speaking of.
    pub fn source(
        &self,
        words: &mut [Token],
        subject: Option<String>,
        language: Language,
        is_own: &dyn Fn(&Token) -> bool,
    ) -> Option<String> {
        if words.len() > LONGEST_SENTENCE {
            return None;
        }
        let (start, length) = cited(words, language, is_own).or_else(|| sayer(words, language, is_own))?;
        let mut name = words[start..start + length].to_vec();
        if length == 0 {
            // "..., ha aggiunto."
            return self.last.clone();
        }
        if length == 1 && name[0].is("he she lui lei") {
            let known = self.last.clone().or(subject)?;
            let known = self.surnames.in_full(&known).to_owned();
            words[start].respell(&known);
            return Some(known);
        }
        name[0].before.clear();
        name[length - 1].after.clear();
        let is_name = |token: &Token| {
            token.is_capitalised()
                && (!is_stop_word(&token.key, language) || token.text == "WHO")
                && !CROWDS.has(&token.key)
        };
        let is_plain = main_verb(&name, language).is_none()
            && !name
                .iter()
                .any(|token| is_negation(&token.key, language) || is_subordinator(token, language));
        (is_plain && name.iter().any(is_name)).then(|| self.surnames.in_full(&phrase(&name)).to_owned())
    }
}

/// How many words at the start of `words` name somebody.
fn name_length(words: &[Token], language: Language) -> usize {
    let mut has_name = false;
    for (at, word) in words.iter().enumerate().take(LONGEST_NAME) {
        let goes_on = word.is_capitalised() || word.is("of for the di del della dell' de van von");
        if has_name && !goes_on && (is_preposition(word, language) || is_stop_word(&word.key, language)) {
            return at;
        }
        has_name |= word.is_capitalised() && !is_determiner(word, language);
        if word.pauses() || at + 1 == words.len() || word.after.contains('.') && word.text.len() > 4 {
            return at + 1;
        }
    }
    0
}

/// "According to NASA, ..." and "..., secondo l'Istat."
fn cited(words: &[Token], language: Language, is_own: &dyn Fn(&Token) -> bool) -> Option<(usize, usize)> {
    let at = (0..words.len()).find(|&at| {
        words[at].is(language.pick("according", "secondo"))
            && is_own(&words[at])
            && (at == 0 || words[at - 1].pauses())
    })?;
    let start = at + language.pick(2, 1);
    let length = name_length(words.get(start..)?, language);
    (length > 0 && !words[start].is("me him her lui lei")).then_some((start, length))
}

/// The subject of a verb of saying that opens or closes the sentence.
fn sayer(words: &[Token], language: Language, is_own: &dyn Fn(&Token) -> bool) -> Option<(usize, usize)> {
    let verb = words.iter().position(|word| {
        (cues::SAYING.has(&word.key) || cues::TELLING.has(&word.key))
            && !word.is_capitalised()
            && is_own(word)
    })?;
    let helpers = words[..verb]
        .iter()
        .rev()
        .take_while(|word| word.is("once has had also later then ha hanno aveva poi lo"));
    let group = verb - helpers.count();
    let (before, after) = (&words[..group], &words[verb + 1..]);
    let is_quoted = words.iter().any(|word| !is_own(word));
    let reports = is_quoted
        || words[verb].after.contains(':')
        || after.iter().take(6).any(|word| word.is("that che"))
        || words[verb].is("said says") && main_verb(after, language).is_some();
    let ends_quotation = |word: &Token| word.pauses() || !is_own(word);
    let start = opening_phrase(before, language);
    let subject = &before[start..];
    let aside = subject.iter().position(Token::pauses).filter(|&at| {
        // "Jane Doe, the mayor, said"
        at + 1 < subject.len() && subject.last().is_some_and(Token::pauses) && at < LONGEST_NAME
    });
    if before.iter().all(is_own) && reports && !subject.is_empty() && !words[verb].after.contains('.') {
        let length = aside.map_or(subject.len(), |last| last + 1);
        if length <= LONGEST_NAME && !subject[..length - 1].iter().any(Token::pauses) {
            return Some((start, length));
        }
    }
    let closes = before.last().is_some_and(ends_quotation);
    if closes && (is_quoted || main_verb(before, language).is_some()) {
        let length = name_length(after, language);
        return (length > 0 || after.is_empty() && language == Language::IT).then_some((verb + 1, length));
    }
    let start = before.iter().rposition(ends_quotation)? + 1;
    let is_tag = is_quoted || words[verb].is("said says told") && !reports || after.is_empty();
    (is_tag && (1..=LONGEST_NAME).contains(&(group - start))).then_some((start, group - start))
}
