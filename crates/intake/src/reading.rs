//! The ways to read a text: with triage, as claims, as one claim, or line by line.

use std::{collections::HashSet, ops::Range};

use assize_record::{Claim, ClaimId, Language, Matter, Nature, Result, Span, Submission, Utterance};
use assize_text::one_line;

use crate::{
    MAX_CHARS, MAX_LINES_CHARS, Setting,
    grammar::{content_words, main_verb},
    input,
    peel::Remark,
    question::question,
    score::Statement,
    segment::{language_of, remarks},
    statements::Resolver,
    token::{Token, extent, sentence},
    transcript::Transcript,
    worth,
};

/// A text with more statements than this is an article or a speech, whatever it asks along the way.
const MOST_AROUND_A_QUESTION: usize = 8;
/// Past this many remarks, a quotation is one claim, and not a second that somebody said it.
const MOST_WITH_ATTRIBUTIONS: usize = 10;

/// The claims in a text, or its question where it states no fact. Spans count in `text` as given.
///
/// `fallback` is the language of a text too short to tell.
/// In a long text, only the claims worth checking are kept.
pub fn read(text: &str, fallback: Language) -> Result<Submission> {
    let mut submission = read_in(text, fallback, &Setting::default())?;
    worth::sift(&mut submission);
    Ok(submission)
}

/// As [`read`], knowing who spoke and when. A long text keeps its doubtful claims too, for [`worth::weigh`] to
/// score again and [`worth::sift`] to choose from.
pub fn read_in(text: &str, fallback: Language, setting: &Setting) -> Result<Submission> {
    let reader = Reader::new(text, fallback, setting, MAX_CHARS)?;
    let remarks = reader.remarks();
    let claims = reader.claims(&remarks);
    let states_fact = claims.len() > MOST_AROUND_A_QUESTION
        || claims.iter().any(|claim| claim.nature == Nature::Fact && claim.checkworthiness >= 0.5);
    // A comparison may be followed by its question: "Tea vs coffee. Which is better?"
    let asked = remarks.iter().filter_map(question).min_by_key(|question| question.subjects.is_empty());
    let mut submission = reader.submission(match asked {
        Some(question) if !states_fact => Matter::Question(question),
        _ => reader.at_least_one(claims),
    });
    worth::shortlist(&mut submission);
    Ok(submission)
}

/// The claims in a text, whatever triage thinks: always [`Matter::Claims`], and at least one.
pub fn read_claims(text: &str, fallback: Language) -> Result<Submission> {
    read_claims_in(text, fallback, &Setting::default())
}

/// As [`read_claims`], knowing who spoke and when.
pub fn read_claims_in(text: &str, fallback: Language, setting: &Setting) -> Result<Submission> {
    let reader = Reader::new(text, fallback, setting, MAX_CHARS)?;
    Ok(reader.submission(reader.at_least_one(reader.claims(&reader.remarks()))))
}

/// The whole text as exactly one claim, without its casual wrapping.
pub fn read_one(text: &str, fallback: Language) -> Result<Submission> {
    read_one_in(text, fallback, &Setting::default())
}

/// As [`read_one`], knowing who spoke and when.
pub fn read_one_in(text: &str, fallback: Language, setting: &Setting) -> Result<Submission> {
    let reader = Reader::new(text, fallback, setting, MAX_CHARS)?;
    Ok(reader.submission(reader.at_least_one(Vec::new())))
}

/// One scored candidate for each line that is not blank, in order, knowing who spoke and when.
pub fn read_lines_in(text: &str, fallback: Language, setting: &Setting) -> Result<Submission> {
    let reader = Reader::new(text, fallback, setting, MAX_LINES_CHARS)?;
    let resolver = reader.resolver();
    let (mut claims, mut at) = (Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        if !line.trim().is_empty() {
            claims.push(reader.whole(&resolver, at..at + line.len(), claims.len()));
        }
        at += line.len();
    }
    Ok(reader.submission(Matter::Claims(claims)))
}

struct Reader<'a> {
    text: &'a str,
    language: Language,
    setting: &'a Setting,
    transcript: Transcript,
    /// The byte at which each character starts, so that no span needs a count from the top.
    characters: Vec<usize>,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, fallback: Language, setting: &'a Setting, limit: usize) -> Result<Self> {
        input::check(text, limit)?;
        let characters: Vec<usize> = text.char_indices().map(|(at, _)| at).collect();
        let language = language_of(text, fallback);
        let transcript = Transcript::new(text, &characters, setting, language);
        Ok(Self { text, language, setting, transcript, characters })
    }

    fn resolver(&self) -> Resolver<'_> {
        Resolver::new(&self.transcript, self.setting, self.language)
    }

    /// No remark runs from one speaker's turn into the next.
    fn remarks(&self) -> Vec<Remark> {
        let Transcript { wording, turns, .. } = &self.transcript;
        turns.iter().flat_map(|turn| remarks(wording, turn.range.clone(), self.language)).collect()
    }

    fn submission(&self, matter: Matter) -> Submission {
        let mut submission = Submission { text: self.text.to_owned(), language: self.language, matter };
        worth::weigh(&mut submission, None);
        submission
    }

    fn at_least_one(&self, mut claims: Vec<Claim>) -> Matter {
        if claims.is_empty() {
            claims.push(self.whole(&self.resolver(), 0..self.text.len(), 0));
        }
        Matter::Claims(claims)
    }

    fn claim(&self, statement: Statement, bytes: Range<usize>, index: usize) -> Claim {
        let place = |byte| self.characters.partition_point(|&start| start < byte);
        let turn = self.transcript.turn_at(bytes.start);
        let utterance = Utterance {
            speaker: turn.speaker.clone(),
            time: self.transcript.time_at(bytes.start),
            said_on: turn.said_on,
        };
        let span = Span { start: place(bytes.start), end: place(bytes.end) };
        statement.into_claim(claim_id(index), span, utterance)
    }

    /// The distinct statements of the remarks, each readable alone.
    fn claims(&self, remarks: &[Remark]) -> Vec<Claim> {
        let (mut claims, mut seen, mut resolver) = (Vec::new(), HashSet::new(), self.resolver());
        for remark in remarks.iter().filter(|remark| question(remark).is_none()) {
            let (language, circulating) = (remark.language, remark.casual || remark.framed);
            for part in resolver.parts(remark) {
                let tokens = part.tokens;
                let wording: Vec<String> = tokens.iter().map(|t| format!("{}{}", t.before, t.key)).collect();
                let is_extra = part.introduces && remarks.len() > MOST_WITH_ATTRIBUTIONS;
                if !is_extra && asserts(&tokens, language, remarks.len() == 1) && seen.insert(wording) {
                    let (text, private) =
                        (sentence(&tokens, '.'), self.transcript.turn_at(part.bytes.start).private);
                    let statement = Statement { tokens, text, language, circulating, private };
                    let mut claim = self.claim(statement, part.bytes, claims.len());
                    claim.utterance.speaker = part.speaker;
                    claim.utterance.said_on.take_if(|_| part.quoted);
                    claims.push(claim);
                }
            }
        }
        claims
    }

    /// All of `text[range]` as one claim.
    fn whole(&self, resolver: &Resolver, range: Range<usize>, index: usize) -> Claim {
        let wording = &self.transcript.wording;
        let remarks = remarks(wording, range.clone(), self.language);
        let language =
            remarks.iter().max_by_key(|remark| remark.tokens.len()).map_or(self.language, |r| r.language);
        let (mut sentences, mut tokens) = (Vec::new(), Vec::new());
        for remark in &remarks {
            let (asks, words) = (question(remark).is_some(), resolver.anchored(remark));
            sentences.push(sentence(&words, if asks { '?' } else { '.' }));
            if !asks && asserts(&words, remark.language, true) {
                tokens.extend(words);
            }
        }
        let written = self.text[range.clone()].trim_start();
        let (text, bytes) = match (remarks.first(), remarks.last()) {
            (Some(first), Some(last)) => {
                (sentences.join(" "), extent(&first.tokens, wording).start..extent(&last.tokens, wording).end)
            }
            _ => (
                one_line(written),
                range.end - written.len()..range.end - written.len() + written.trim_end().len(),
            ),
        };
        let text = if text.is_empty() { char::REPLACEMENT_CHARACTER.into() } else { text };
        let circulating = remarks.iter().any(|remark| remark.casual || remark.framed);
        let private = self.transcript.turn_at(bytes.start).private;
        self.claim(Statement { tokens, text, language, circulating, private }, bytes, index)
    }
}

/// The number of the claim at this place in the list.
pub(crate) fn claim_id(index: usize) -> ClaimId {
    ClaimId(u32::try_from(index + 1).expect("a text has fewer claims than characters"))
}

/// Whether the words say enough to be true or false. Among other sentences, a short one with no verb is a heading.
fn asserts(tokens: &[Token], language: Language, alone: bool) -> bool {
    let content = content_words(tokens, language);
    if tokens
        .iter()
        .any(|token| token.text.contains(|c: char| c > '\u{2e7f}') && token.text.chars().count() > 3)
    {
        // These scripts put no spaces between words.
        return true;
    }
    if !alone && is_bare_warning(tokens) {
        return false;
    }
    match main_verb(tokens, language) {
        Some(verb) => content >= 2 || content_words(&tokens[..verb], language) == 1,
        None if alone || tokens.last().is_some_and(|last| last.after.contains('.')) => {
            content >= 3
                || (content == 2 && tokens[1].key.ends_with('s'))
                || (content == 2 && tokens.len() > 2)
        }
        None => content >= 3 && tokens.len() >= 4,
    }
}

/// "Do not answer these calls", with no reason given.
fn is_bare_warning(tokens: &[Token]) -> bool {
    let [first, second, ..] = tokens else { return false };
    let forbids = first.is("don't")
        || (first.is("do") && second.is("not"))
        || (first.is("non") && ["ate", "ete", "ite"].iter().any(|ending| second.key.ends_with(ending)));
    let gives_reason = |token: &Token| {
        token.pauses() || token.is("because as or it it's they they're that perché che è sono altrimenti")
    };
    forbids && tokens.len() <= 8 && !tokens[..tokens.len() - 1].iter().any(gives_reason)
}
