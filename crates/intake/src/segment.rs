//! Cuts a text into remarks: its sentences, and the thoughts that chat sets apart with emoji or new lines.

use std::ops::Range;

use assize_record::Language;
use assize_text::{detect_language, is_stop_word, quotations, sentences};

use crate::{
    grammar::{is_subordinator, is_verb_at, main_verb},
    peel::{Remark, peel},
    spelling,
    token::{Token, phrase, tokens},
};

/// A sentence with fewer words takes the language of its text.
const WORDS_TO_TELL_LANGUAGE: usize = 4;
/// A quotation of up to this many bytes stays with the words that introduce it.
const LONGEST_QUOTATION: usize = 400;
/// A line this long, in bytes, may have been wrapped by a program.
const WRAPPED_LINE: usize = 45;

/// The language of a text's wording, whatever its links and tags are in.
pub(crate) fn language_of(text: &str, fallback: Language) -> Language {
    detect_language(&phrase(&tokens(text, 0..text.floor_char_boundary(4_000)))).unwrap_or(fallback)
}

/// The remarks of `text[range]` that are more than wrapping, in order.
pub(crate) fn remarks(text: &str, range: Range<usize>, language: Language) -> Vec<Remark> {
    let mut found = Vec::new();
    for sentence in whole_sentences(&text[range.clone()]) {
        let sentence = range.start + sentence.start..range.start + sentence.end;
        let words = tokens(text, sentence.clone());
        let own = (words.len() >= WORDS_TO_TELL_LANGUAGE).then(|| detect_language(&phrase(&words))).flatten();
        let language = own.unwrap_or(language);
        let opens_with_emoji = text[sentence].starts_with(|c| c > '\u{25ff}' && !char::is_alphanumeric(c));
        let casual = opens_with_emoji || spelling::is_casual(&words, language);
        let words = spelling::respell(words, language, casual);
        for thought in thoughts(&words, language, casual) {
            let remark = peel(&words[thought], language, casual);
            if !remark.tokens.is_empty() {
                found.push(remark);
            } else if let (Some(rebuttal), Some(previous)) = (remark.rebuts, found.last_mut()) {
                rebuttal.apply(previous);
            }
        }
    }
    found
}

/// Sentences, joined again where a quotation or a name such as "Yahoo!" runs across them.
fn whole_sentences(text: &str) -> Vec<Range<usize>> {
    let mut quoted =
        quotations(text).into_iter().filter(|quotation| quotation.len() <= LONGEST_QUOTATION).peekable();
    let mut whole: Vec<Range<usize>> = Vec::new();
    for sentence in sentences(text) {
        while quoted.next_if(|quotation| quotation.end <= sentence.start).is_some() {}
        let quotation = quoted.peek();
        let goes_on = |previous: &Range<usize>| {
            let in_quotation = quotation.is_some_and(|q| {
                q.start < sentence.start && (q.start > previous.start + 4 || q.end + 4 < sentence.end)
            });
            let after_name = text[previous.clone()]
                .strip_suffix(['!', '?'])
                .is_some_and(|name| name.ends_with(char::is_alphanumeric))
                && text[previous.clone()].starts_with(char::is_uppercase)
                && text[sentence.clone()].starts_with(char::is_lowercase)
                && text[sentence.clone()].ends_with('.');
            in_quotation || after_name
        };
        match whole.last_mut() {
            Some(previous) if goes_on(previous) => previous.end = sentence.end,
            _ => whole.push(sentence),
        }
    }
    whole
}

fn thoughts(words: &[Token], language: Language, casual: bool) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    let (mut start, mut previous_has_verb, mut previous_is_wrapping) = (0, false, false);
    let is_prose = !casual && words.last().is_some_and(|last| last.after.contains('.'));
    let mut line_start = words.first().map_or(0, |first| first.range.start);
    for (at, word) in words.iter().enumerate() {
        let next = words.get(at + 1);
        let opens_sentence =
            next.is_some_and(|next| next.is_capitalised() && is_stop_word(&next.key, language));
        let wrapped = is_prose && word.range.end - line_start >= WRAPPED_LINE && !opens_sentence;
        if word.ends_line {
            line_start = word.range.end;
        }
        let trails_off = casual && (word.after.contains("..") || word.after.contains(['…', '!', '?']));
        if next.is_some() && !(word.breaks || trails_off || (word.ends_line && !wrapped)) {
            continue;
        }
        let run = &words[start..=at];
        if start == 0 && next.is_none() {
            found.push(0..words.len());
            break;
        }
        let core = peel(run, language, casual).tokens;
        let (has_verb, is_wrapping) = (main_verb(&core, language).is_some(), core.is_empty());
        let goes_on = start > 0 && {
            let last = &words[start - 1];
            let unfinished = is_stop_word(&last.key, language)
                && !last.is("it this you them me us too here")
                && !last.after.contains(['!', '?']);
            let continues = is_subordinator(&run[0], language) && !words[at].after.contains('?')
                || (language == Language::EN
                    && is_verb_at(run, 0, language)
                    && !words[at].after.contains('?'));
            let is_heading =
                last.ends_line && run[0].is_capitalised() && has_verb && !last.after.contains([',', ':']);
            !previous_is_wrapping
                && !is_wrapping
                && (unfinished || continues || !(is_heading || (previous_has_verb && has_verb)))
        };
        match found.last_mut() {
            Some(previous) if goes_on => previous.end = at + 1,
            _ => found.push(start..at + 1),
        }
        previous_has_verb = has_verb || (goes_on && previous_has_verb);
        previous_is_wrapping = is_wrapping;
        start = at + 1;
    }
    found
}
