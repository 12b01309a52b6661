//! Just enough grammar to find a clause's verb and subject.

use std::ops::Range;

use assize_record::Language;
use assize_text::{is_auxiliary, is_finite_verb, is_stop_word};

use crate::{cues, token::Token};

/// A verb further in than this is not looked for, which keeps every rule linear.
const REACH: usize = 40;
/// The most words in a subject that is worth repeating.
const LONGEST_SUBJECT: usize = 9;

pub(crate) fn is_determiner(token: &Token, language: Language) -> bool {
    language.pick(&cues::DETERMINERS_EN, &cues::DETERMINERS_IT).has(&token.key) && token.text != "US"
}

pub(crate) fn is_preposition(token: &Token, language: Language) -> bool {
    language.pick(&cues::PREPOSITIONS_EN, &cues::PREPOSITIONS_IT).has(&token.key)
}

pub(crate) fn is_subordinator(token: &Token, language: Language) -> bool {
    language.pick(&cues::SUBORDINATORS_EN, &cues::SUBORDINATORS_IT).has(&token.key) && token.text != "WHO"
}

pub(crate) fn is_copula(token: &Token) -> bool {
    token.is("is are was were isn't aren't wasn't it's that's he's she's they're looks tastes sounds è \
     sono era erano fu sembra")
}

pub(crate) fn content_words(tokens: &[Token], language: Language) -> usize {
    tokens
        .iter()
        .filter(|token| !is_stop_word(&token.key, language) || matches!(token.text.as_str(), "US" | "WHO"))
        .count()
}

/// Whether the token at `at` is a finite verb there, and not a noun or a name of the same spelling.
pub(crate) fn is_verb_at(tokens: &[Token], at: usize, language: Language) -> bool {
    let token = &tokens[at];
    let previous = at.checked_sub(1).map(|i| &tokens[i]);
    if !is_finite_verb(&token.key, language) || token.is_tied() || previous.is_some_and(Token::is_tied) {
        return false;
    }
    if is_auxiliary(&token.key, language) {
        return !(token.is("may will can era")
            && (token.is_capitalised() && at > 0 || previous.is_some_and(|p| p.is("the a l' un'"))));
    }
    // In "lo sanno" the article is a pronoun.
    if previous.is_some_and(|p| p.is("lo la le gli")) && token.key.ends_with("no") && language == Language::IT
    {
        return true;
    }
    let next = tokens.get(at + 1).filter(|_| !token.pauses());
    let is_noun = previous.is_some_and(|p| {
        !p.pauses() && (is_determiner(p, language) || is_preposition(p, language)) && !p.is_upper_case()
    }) || next.is_some_and(|next| {
        (next.is("of") && !token.is("died dies die consists consist")) || is_auxiliary(&next.key, language)
    });
    let is_name = at > 0 && token.is_capitalised();
    !is_noun && !is_name
}

/// The place of the first finite verb. An English statement does not open with its verb.
pub(crate) fn main_verb(tokens: &[Token], language: Language) -> Option<usize> {
    let opens = language == Language::IT || tokens.first().is_some_and(|first| first.key.contains('\''));
    (usize::from(!opens)..tokens.len().min(REACH)).find(|&at| is_verb_at(tokens, at, language))
}

/// The length of an opening phrase such as "In 1903" or "After the war,".
pub(crate) fn opening_phrase(tokens: &[Token], language: Language) -> usize {
    if !tokens
        .first()
        .is_some_and(|first| is_preposition(first, language) || first.is("today later then oggi poi"))
    {
        return 0;
    }
    let ends = |token: &Token| {
        token.after.contains(',')
            || (token.is_number() && token.text.len() == 4)
            || token.is("today later then oggi poi")
    };
    tokens.iter().take(7).position(ends).map_or(0, |last| last + 1)
}

/// Where the verb starts, counting the adverbs and clitics before it.
pub(crate) fn verb_group(tokens: &[Token], verb: usize) -> usize {
    let leans = |token: &&Token| {
        cues::BEFORE_VERB.has(&token.key) || (token.key.ends_with("ly") && token.text == token.key)
    };
    verb - tokens[..verb].iter().rev().take_while(leans).count()
}

/// The subject of a plain clause, without what is said of it in passing. Empty where it was dropped.
pub(crate) fn subject(tokens: &[Token], language: Language) -> Option<Range<usize>> {
    let start = opening_phrase(tokens, language);
    let rest = &tokens[start..];
    let before_verb = &rest[..verb_group(rest, main_verb(rest, language)?)];
    if before_verb.first().is_some_and(|first| is_preposition(first, language)) {
        return None;
    }
    let aside = before_verb
        .iter()
        .zip(before_verb.iter().skip(1))
        .position(|(token, next)| token.pauses() || next.before.contains('('));
    let length = aside.map_or(before_verb.len(), |last| last + 1);
    // In "Rome, Paris and Oslo are", the comma belongs to a list.
    let is_list = aside.is_some()
        && !before_verb.last()?.after.contains([',', ')'])
        && !is_subordinator(before_verb.last()?, language);
    let is_plain = !before_verb[..length].iter().any(|token| is_subordinator(token, language));
    (is_plain && !is_list && length <= LONGEST_SUBJECT).then_some(start..start + length)
}

/// Whether the words could be a statement. Many verbs are unlisted, so length stands in for one.
pub(crate) fn could_be_statement(tokens: &[Token], language: Language) -> bool {
    let head = &tokens[..tokens.len().min(REACH)];
    match main_verb(head, language) {
        Some(_) => head.len() >= 2,
        None => content_words(head, language) >= 2 && head.len() >= 3,
    }
}
