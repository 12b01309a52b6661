//! Wrapping that no set phrase foresaw: a run of words that are all about the talk itself.
//!
//! "Mum just sent me this:" and "non so voi ma ho sempre saputo che" name nothing in the world. They hold only
//! speakers, verbs of telling, media and small words, and that is how they are known.

use std::collections::HashSet;

use assize_record::Language;
use assize_text::{is_negation, is_stop_word};

use crate::{
    cues,
    grammar::{could_be_statement, is_preposition, is_verb_at, main_verb},
    phrases::Phrasebook,
    token::Token,
};

/// No preamble or postscript has more words.
const LONGEST: usize = 22;

/// The words of talk, by their part in it.
pub(crate) struct Vocabulary {
    /// The writer and the reader.
    pub speakers: HashSet<&'static str>,
    pub telling: HashSet<&'static str>,
    pub messages: HashSet<&'static str>,
    /// Where one hears things. Without a preposition these are subjects: "Facebook reads messages".
    pub places: HashSet<&'static str>,
    /// Pleas and exclamations.
    pub reactions: HashSet<&'static str>,
    /// Words that call a statement true or false.
    pub verdicts: HashSet<&'static str>,
    pub neutral: HashSet<&'static str>,
}

/// What a run of words holds.
#[derive(Default)]
struct Tally {
    casual: bool,
    strangers: usize,
    /// A name, a figure or a share of people, which wrapping never has.
    specific: bool,
    personal: bool,
    telling: bool,
    medium: bool,
    reaction: bool,
    verdict: bool,
    negated: bool,
}

impl Tally {
    /// Counts the token at `at`, and tells whether it is a word of talk.
    fn add(&mut self, tokens: &[Token], at: usize, language: Language) -> bool {
        let (words, token) = (&Phrasebook::of(language).vocabulary, &tokens[at]);
        let key = token.key.as_str();
        let is_place = words.places.contains(key)
            && (tokens[at.saturating_sub(3)..at].iter().any(|t| is_preposition(t, language))
                || (self.telling && token.after.contains(':')));
        let is_relation = Phrasebook::of(language).relations.contains(key);
        // "mum says" is someone's own mother; "parents say" is a poll.
        let is_own = is_relation && (self.casual || at == 0) && !key.ends_with(language.pick('s', 'i'));
        let parts = [
            (&mut self.personal, is_own || words.speakers.contains(key) && token.text != "US"),
            (&mut self.telling, words.telling.contains(key)),
            (&mut self.medium, is_place || words.messages.contains(key)),
            (&mut self.reaction, words.reactions.contains(key)),
            (&mut self.verdict, words.verdicts.contains(key)),
            (&mut self.negated, is_negation(key, language)),
        ];
        let mut known = is_relation
            || is_stop_word(key, language)
            || is_preposition(token, language)
            || words.neutral.contains(key);
        for (flag, holds) in parts {
            *flag |= holds;
            known |= holds;
        }
        let is_name =
            token.is_capitalised() && !is_place && !key.starts_with("i'") && key != "i" && (at > 0 || !known);
        self.specific |= is_name || token.is_number() || cues::SHARES.has(key);
        self.strangers += usize::from(!known);
        known
    }
}

/// The words before a statement or a question.
pub(crate) struct Preamble {
    pub length: usize,
    /// It reports what follows, which is therefore a statement.
    pub reports: bool,
}

/// A preamble that ends in "that", "but" or a pause.
pub(crate) fn preamble(tokens: &[Token], language: Language, casual: bool) -> Option<Preamble> {
    let words = &Phrasebook::of(language).vocabulary;
    let mut tally = Tally { casual, ..Tally::default() };
    let mut follows_talk = false;
    for at in 0..tokens.len().saturating_sub(2).min(LONGEST) {
        let (token, rest) = (&tokens[at], &tokens[at + 1..]);
        let known = tally.add(tokens, at, language);
        if tally.specific || tally.strangers > 2 {
            return None;
        }
        let is_anchored = tally.personal
            || tally.medium
            || (tally.strangers == 0
                && (casual
                    || language == Language::IT
                        && main_verb(tokens, language).is_some_and(|verb| verb <= 1)));
        let denies =
            tally.verdict && (tally.negated || !tokens[..=at].iter().any(|t| t.is("true real vero vera")));
        let reports = if at > 0 && is_link(&tokens[at - 1], token) && !token.pauses() {
            // After a person or a thing, the word opens a relative clause.
            let is_relative = !follows_talk
                || Phrasebook::of(language).relations.contains(tokens[at - 1].key.as_str())
                    && is_verb_at(rest, 0, language)
                || (language == Language::EN
                    && is_verb_at(rest, 0, language)
                    && main_verb(rest, language).is_none_or(|verb| verb > 2));
            ((tally.telling || tally.medium) && is_anchored && !tally.negated && !denies && !is_relative)
                .then_some(true)
        } else if token.is("but ma però") && at > 0 {
            let is_aside = tally.personal || tally.telling || tally.reaction || casual;
            (is_aside && tally.strangers <= usize::from(tally.telling && tally.personal)).then_some(false)
        } else if token.pauses() && !Phrasebook::of(language).relations.contains(token.key.as_str())
            || token.after.contains(':')
        {
            let is_colon = token.after.contains(':');
            // In "my aunt from work, who says ..." the wrapping goes on.
            let goes_on = rest[0].is("who che") || words.telling.contains(rest[0].key.as_str());
            let is_aside = (tally.telling && is_anchored)
                || (at > 0 && (tally.medium || tally.personal && casual))
                || (is_colon && (tally.personal || tally.medium || tally.reaction));
            (is_aside
                && !goes_on
                && !denies
                && tally.strangers <= usize::from(is_colon && tally.personal && tally.telling))
            .then_some(false)
        } else if token.is("saying claiming capito")
            && !rest[0].is("that che")
            && main_verb(rest, language).is_some()
        {
            ((tally.personal || tally.medium) && tally.strangers == 0 && !tally.negated && !denies)
                .then_some(true)
        } else {
            None
        };
        if let Some(reports) = reports.filter(|_| could_be_statement(rest, language)) {
            return Some(Preamble { length: at + 1, reports });
        }
        follows_talk = known;
    }
    None
}

/// Whether `word` leads to what was told: "that", "about how", "secondo cui".
fn is_link(previous: &Token, word: &Token) -> bool {
    word.is("that che")
        || (word.is("how") && previous.is("about"))
        || (word.is("cui") && previous.is("secondo per"))
}

/// Whether the words, which close a remark or are all of it, only comment on it or ask to pass it on.
pub(crate) fn is_postscript(tokens: &[Token], language: Language, casual: bool) -> bool {
    let mut tally = Tally { casual, ..Tally::default() };
    if tokens.len() > LONGEST
        || !(0..tokens.len()).all(|at| tally.add(tokens, at, language))
        || tally.specific
    {
        return false;
    }
    if tally.verdict {
        // "..., true or not?" asks; "..., but it's not true" is part of what is claimed.
        return tokens[0].is("or o oppure") || tokens.last().is_some_and(|last| last.after.contains('?'));
    }
    let is_plea = tokens
        .iter()
        .take(2)
        .any(|token| Phrasebook::of(language).vocabulary.reactions.contains(token.key.as_str()));
    is_plea
        || (tally.telling && (tally.personal || tally.medium || casual))
        || (tally.reaction && (casual || tally.personal))
}
