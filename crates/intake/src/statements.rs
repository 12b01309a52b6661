//! From the remarks of each turn to statements that can be read alone, each with its speaker.

use std::ops::Range;

use assize_record::{Language, Nature, Topic};
use assize_text::quotations;

use crate::{
    Setting,
    clauses::clauses,
    dates::fix_dates,
    entities,
    names::Surnames,
    nature::nature,
    peel::Remark,
    person::name_speaker,
    reference::Context,
    speech::speech,
    token::{Token, extent},
    transcript::{Transcript, Turn, is_anonymous},
    voices::Voices,
};

/// The bytes in "I believe that".
const LONGEST_OWN_FRAME: usize = 15;

/// One statement of a remark.
pub(crate) struct Part {
    pub tokens: Vec<Token>,
    pub bytes: Range<usize>,
    pub speaker: Option<String>,
    /// It is somebody's words, quoted on another day perhaps.
    pub quoted: bool,
    /// It says only that somebody spoke the words of the next part.
    pub introduces: bool,
}

/// Reads the remarks of a text in order, and remembers what the next one may lean on.
pub(crate) struct Resolver<'a> {
    transcript: &'a Transcript,
    quotations: Vec<Range<usize>>,
    context: Context,
    voices: Voices,
    /// Where the last remark ended, and who spoke it.
    previous: (usize, Option<&'a str>),
}

impl<'a> Resolver<'a> {
    pub fn new(transcript: &'a Transcript, setting: &Setting, language: Language) -> Self {
        let quotations =
            transcript.turns.iter().flat_map(|turn| quoted_in(&transcript.wording, turn)).collect();
        let voices = Voices { surnames: Surnames::of(setting, language), last: None };
        Self { transcript, quotations, context: Context::default(), voices, previous: (0, None) }
    }

    /// Whether the word is the speaker's own, and not in quotation marks.
    fn is_own(&self, word: &Token) -> bool {
        let later = self.quotations.partition_point(|quotation| quotation.end <= word.range.start);
        self.quotations.get(later).is_none_or(|quotation| word.range.start < quotation.start)
    }

    /// The remark's words, with its speaker for "I" and dates for "yesterday".
    pub fn anchored(&self, remark: &Remark) -> Vec<Token> {
        let (mut words, language) = (remark.tokens.clone(), remark.language);
        let text = &self.transcript.wording;
        let start = extent(&words, text).start;
        let turn = self.transcript.turn_at(start);
        // Behind "a nurse told me", which has been peeled off, "I" may be the nurse.
        let frame =
            text[text.floor_char_boundary(start.saturating_sub(LONGEST_OWN_FRAME))..start].to_lowercase();
        let is_retold = remark.framed
            && !["think", "believe", "know", "penso", "credo"].iter().any(|own| frame.contains(own));
        let is_own = |word: &Token| self.is_own(word);
        // With a name, "I love this town" would pass for a fact.
        if let Some(speaker) = turn.speaker.as_deref().filter(|speaker| !is_anonymous(speaker))
            && !is_retold
            && nature(&words, language, Topic::General) != Nature::Opinion
        {
            name_speaker(&mut words, speaker, language, &is_own);
        }
        if let Some(day) = turn.said_on {
            fix_dates(&mut words, day, language, &is_own);
        }
        words
    }

    pub fn parts(&mut self, remark: &Remark) -> Vec<Part> {
        let (transcript, language) = (self.transcript, remark.language);
        let text = transcript.wording.as_str();
        let bytes = extent(&remark.tokens, text);
        let turn = transcript.turn_at(bytes.start);
        let (end, speaker) = std::mem::replace(&mut self.previous, (bytes.end, turn.speaker.as_deref()));
        if speaker != turn.speaker.as_deref() || speaker.is_none() && end <= turn.range.start {
            (self.context, self.voices.last) = (Context::default(), None);
        }
        self.context.next_sentence(transcript.is_spoken);
        for name in entities(&text[bytes.clone()], language) {
            self.voices.surnames.learn(&name);
        }

        let mut words = self.anchored(remark);
        let source =
            self.voices.source(&mut words, self.context.person(), language, &|word| self.is_own(word));
        let is_quotation = !words.iter().any(|word| self.is_own(word));
        // In `"A," she said. "B."` she goes on speaking.
        let goes_on = is_quotation && text.get(end..bytes.start).is_some_and(|gap| !gap.contains('\n'));
        let source = source.or_else(|| self.voices.last.clone().filter(|_| goes_on));
        self.voices.last.clone_from(&source);

        let mut parts = Vec::new();
        let mut stated = Some(words);
        if let Some(speech) = stated.as_ref().and_then(|words| speech(words, source.as_deref(), language)) {
            self.context.note(&speech.attribution, language);
            parts.push(Part {
                tokens: speech.attribution,
                bytes,
                speaker: turn.speaker.clone().or_else(|| source.clone()),
                quoted: false,
                introduces: speech.content.is_some(),
            });
            stated = speech.content;
        } else if let (Some(words), Some(source), true) = (&mut stated, &source, is_quotation) {
            name_speaker(words, source, language, &|_| true);
        }
        // Where the words that report a statement stay in it, it is the reporter's.
        let quoted = !parts.is_empty() || is_quotation;
        let speaker = if quoted { source } else { turn.speaker.clone().or(source) };
        for clause in stated.iter().flat_map(|words| clauses(words, language)) {
            let bytes = extent(&clause.tokens, text);
            let tokens = self.context.resolve(clause, language);
            parts.push(Part { tokens, bytes, speaker: speaker.clone(), quoted, introduces: false });
        }
        parts
    }
}

/// The quotations in a turn. One that is the whole turn is the speaker's own words.
fn quoted_in(text: &str, turn: &Turn) -> Vec<Range<usize>> {
    let said = &text[turn.range.clone()];
    let (mut found, mut at) = (Vec::new(), turn.range.start);
    for paragraph in said.split_inclusive("\n\n") {
        let closed = quotations(paragraph);
        // A quotation that runs over several paragraphs is closed only in the last.
        let rest = closed
            .last()
            .map_or(0, |last| last.end + paragraph[last.end..].chars().next().map_or(0, char::len_utf8));
        let opens = |&(i, _): &(usize, &str)| {
            paragraph[..rest + i].chars().next_back().is_none_or(char::is_whitespace)
                && paragraph[rest + i..].chars().nth(1).is_some_and(char::is_alphanumeric)
        };
        let open = paragraph[rest..]
            .match_indices(['"', '“', '«'])
            .find(opens)
            .map(|(i, _)| rest + i..paragraph.len());
        found.extend(closed.into_iter().chain(open).map(|range| at + range.start..at + range.end));
        at += paragraph.len();
    }
    let has_words = |range: Range<usize>| text[range].contains(char::is_alphanumeric);
    if let [only] = &found[..]
        && !has_words(turn.range.start..only.start)
        && !has_words(only.end..turn.range.end)
    {
        found.clear();
    }
    found
}
