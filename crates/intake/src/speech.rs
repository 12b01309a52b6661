//! Words put in a named person's mouth, which are a claim of their own.

use assize_record::Language;
use assize_text::{is_negation, is_stop_word};

use crate::{
    cues,
    grammar::{could_be_statement, is_subordinator, main_verb},
    person::name_speaker,
    token::{Token, phrase},
};

/// The most words that name and describe a speaker.
const LONGEST_SPEAKER: usize = 10;

/// A quotation and who is said to have spoken it.
pub(crate) struct Speech {
    /// That they said it.
    pub attribution: Vec<Token>,
    /// What it says, where that is a statement.
    pub content: Option<Vec<Token>>,
}

/// `name` is what to call the speaker, where the text has given more than this sentence does.
pub(crate) fn speech(tokens: &[Token], name: Option<&str>, language: Language) -> Option<Speech> {
    let (speaker, words, attribution) =
        speaker_first(tokens, language).or_else(|| speaker_last(tokens, language))?;
    let is_named = speaker.iter().any(|token| {
        (token.is_capitalised() && !is_stop_word(&token.key, language))
            || token.is("pope papa")
            || token.text == "WHO"
    });
    let is_plain =
        !speaker.iter().any(|token| is_negation(&token.key, language) || is_subordinator(token, language))
            && main_verb(speaker, language).is_none();
    let is_crowd = speaker.len() == 1
        && speaker[0]
            .is("scientists doctors experts researchers people officials critics police research studies");
    (is_named && is_plain && !is_crowd && speaker.len() <= LONGEST_SPEAKER)
        .then(|| Speech { attribution, content: content(speaker, name, words, language) })
}

fn opens_quotation(token: &Token) -> bool {
    token.before.contains(['"', '“', '«', '„', '‘', '\''])
}

fn closes_quotation(token: &Token) -> bool {
    token.after.contains(['"', '”', '»', '“', '’', '\''])
}

type Parts<'a> = (&'a [Token], &'a [Token], Vec<Token>);

/// `Einstein said "..."`, `Einstein said that ...` and `Einstein: "..."`.
fn speaker_first(tokens: &[Token], language: Language) -> Option<Parts<'_>> {
    if opens_quotation(tokens.first()?) {
        return None;
    }
    let head = &tokens[..(tokens.len() - 1).min(LONGEST_SPEAKER + 3)];
    if let Some(verb) = head.iter().position(|token| cues::SAYING.has(&token.key) && !token.is_capitalised())
    {
        let helpers = tokens[..verb]
            .iter()
            .rev()
            .take_while(|token| token.is("once has had just also later then famously ha hanno aveva"))
            .count();
        let start = verb + 1 + usize::from(tokens[verb + 1].is("that che"));
        let words = &tokens[start..];
        let is_reported = start > verb + 1
            || opens_quotation(words.first()?)
            || tokens[verb].after.contains(':')
            || (tokens[verb].is("said says") && main_verb(words, language).is_some());
        return is_reported.then(|| (&tokens[..verb - helpers], words, tokens.to_vec()));
    }
    let colon = head.iter().position(|token| token.after.contains(':'))?;
    let (speaker, words) = tokens.split_at(colon + 1);
    (opens_quotation(&words[0]) && closes_quotation(words.last()?))
        .then(|| (speaker, words, attributed(speaker, words, language)))
}

/// `"...", said Einstein` and `"..." - Einstein`.
fn speaker_last(tokens: &[Token], language: Language) -> Option<Parts<'_>> {
    let end = tokens.iter().rposition(closes_quotation).filter(|_| opens_quotation(&tokens[0]))?;
    let (words, rest) = tokens.split_at(end + 1);
    let is_verb = |token: &Token| {
        cues::SAYING.has(&token.key)
            || cues::TELLING.has(&token.key) && !token.is("told tells")
            || token.is("ha once lo l'")
    };
    let start = rest.iter().take_while(|token| is_verb(token)).count();
    let speaker =
        &rest[start..rest.len() - rest[start..].iter().rev().take_while(|token| is_verb(token)).count()];
    let is_signed = tokens[end].after.contains(['-', '–', '—', '~'])
        || rest.first()?.before.contains(['-', '–', '—', '~', '(']);
    // In `"...," Doe told reporters` or `"...," said Doe on Monday` more than a name follows.
    let is_name = speaker.last().is_some_and(|last| !last.is_number())
        && !speaker.iter().any(|token| is_verb(token) || token.is("told on") || opens_quotation(token));
    ((speaker.len() < rest.len() || is_signed) && is_name)
        .then(|| (speaker, words, attributed(speaker, words, language)))
}

fn bare(tokens: &[Token], after: &str) -> Vec<Token> {
    let mut tokens = tokens.to_vec();
    if let Some(first) = tokens.first_mut() {
        first.before.retain(|c| !"\"“«„‘'-–—~(".contains(c));
    }
    if let Some(last) = tokens.last_mut() {
        last.after.retain(|c| c == '%');
        last.after.push_str(after);
    }
    tokens
}

fn attributed(speaker: &[Token], words: &[Token], language: Language) -> Vec<Token> {
    let at = words[0].range.start;
    let mut quotation = bare(words, "\"");
    quotation[0].before.insert(0, '"');
    let verb = language.pick("said", "ha detto").split(' ').map(|word| Token::inserted(word, at));
    let has_aside = speaker[..speaker.len().saturating_sub(1)].iter().any(|token| token.after.contains(','));
    bare(speaker, if has_aside { ", " } else { " " }).into_iter().chain(verb).chain(quotation).collect()
}

/// In "Doe's lawyers said he was arrested", "he" is not the speaker.
fn is_one_person(speaker: &[Token]) -> bool {
    let head = speaker.iter().find(|token| token.pauses()).or(speaker.last());
    head.is_some_and(|head| head.is_capitalised() || head.is("pope"))
        && !speaker.iter().any(|token| token.key.ends_with("'s") || token.is("and"))
}

/// The words as a statement that stands alone, with the speaker in place of "I" or "he".
fn content(speaker: &[Token], name: Option<&str>, words: &[Token], language: Language) -> Option<Vec<Token>> {
    let is_direct = opens_quotation(words.first()?);
    let end =
        words.iter().position(closes_quotation).filter(|_| is_direct).map_or(words.len(), |last| last + 1);
    if words[end - 1].after.contains('?') && is_direct {
        return None;
    }
    let mut content = if is_direct { bare(&words[..end], "") } else { words.to_vec() };
    let at = content[0].range.start;
    if is_direct {
        let name = name.map_or_else(|| phrase(&bare(speaker, " ")), str::to_owned);
        let is_nested = words[1..end].iter().any(opens_quotation);
        name_speaker(&mut content, &name, language, &|_| !is_nested);
    } else if language == Language::EN && content[0].is("he she") && is_one_person(speaker) {
        content.splice(..1, bare(speaker, " ").into_iter().map(|token| Token { range: at..at, ..token }));
    }
    let leans = language != Language::IT && content[0].is("it they he she this that i it's i'm to")
        || main_verb(&content, language).is_none() && !is_direct;
    (!leans && content.len() > 2 && could_be_statement(&content, language)).then_some(content)
}
