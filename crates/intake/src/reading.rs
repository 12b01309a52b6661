//! The ways to read a text: with triage, as claims, as one claim, or line by line.

use std::{collections::HashSet, ops::Range};

use assize_record::{Claim, ClaimId, Language, Matter, Nature, Result, Span, Submission};
use assize_text::one_line;

use crate::{
    clauses::clauses,
    grammar::{content_words, main_verb},
    input,
    peel::Remark,
    question::question,
    reference::Context,
    score::Statement,
    segment::{language_of, remarks},
    speech::speech,
    token::{Token, extent, sentence},
};

/// The claims in a text, or its question where it states no fact. Spans count in `text` as given.
///
/// `fallback` is the language of a text too short to tell.
pub fn read(text: &str, fallback: Language) -> Result<Submission> {
    let reader = Reader::new(text, fallback)?;
    let remarks = remarks(text, 0..text.len(), reader.language);
    let claims = reader.claims(&remarks);
    let states_fact = claims.iter().any(|claim| claim.nature == Nature::Fact && claim.checkworthiness >= 0.5);
    // A comparison may be followed by its question: "Tea vs coffee. Which is better?"
    let asked = remarks.iter().filter_map(question).min_by_key(|question| question.subjects.is_empty());
    Ok(reader.submission(match asked {
        Some(question) if !states_fact => Matter::Question(question),
        _ => reader.at_least_one(claims),
    }))
}

/// The claims in a text, whatever triage thinks: always [`Matter::Claims`], and at least one.
pub fn read_claims(text: &str, fallback: Language) -> Result<Submission> {
    let reader = Reader::new(text, fallback)?;
    let claims = reader.claims(&remarks(text, 0..text.len(), reader.language));
    Ok(reader.submission(reader.at_least_one(claims)))
}

/// The whole text as exactly one claim, without its casual wrapping.
pub fn read_one(text: &str, fallback: Language) -> Result<Submission> {
    let reader = Reader::new(text, fallback)?;
    Ok(reader.submission(reader.at_least_one(Vec::new())))
}

/// One scored candidate for each line that is not blank, in order.
pub fn read_lines(text: &str, fallback: Language) -> Result<Submission> {
    let reader = Reader::new(text, fallback)?;
    let (mut claims, mut at) = (Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        if !line.trim().is_empty() {
            claims.push(reader.whole(at..at + line.len(), claims.len()));
        }
        at += line.len();
    }
    Ok(reader.submission(Matter::Claims(claims)))
}

struct Reader<'a> {
    text: &'a str,
    language: Language,
    /// The byte at which each character starts, so that no span needs a count from the top.
    characters: Vec<usize>,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, fallback: Language) -> Result<Self> {
        input::check(text)?;
        let characters = text.char_indices().map(|(at, _)| at).collect();
        Ok(Self { text, language: language_of(text, fallback), characters })
    }

    fn submission(&self, matter: Matter) -> Submission {
        Submission { text: self.text.to_owned(), language: self.language, matter }
    }

    fn at_least_one(&self, claims: Vec<Claim>) -> Matter {
        Matter::Claims(if claims.is_empty() { vec![self.whole(0..self.text.len(), 0)] } else { claims })
    }

    fn claim(&self, statement: Statement, bytes: Range<usize>, index: usize) -> Claim {
        let place = |byte| self.characters.partition_point(|&start| start < byte);
        let id = ClaimId(u32::try_from(index + 1).expect("a text has fewer claims than characters"));
        statement.into_claim(id, Span { start: place(bytes.start), end: place(bytes.end) })
    }

    /// The distinct statements of the remarks, each readable alone.
    fn claims(&self, remarks: &[Remark]) -> Vec<Claim> {
        let (mut claims, mut seen, mut context) = (Vec::new(), HashSet::new(), Context::default());
        for remark in remarks.iter().filter(|remark| question(remark).is_none()) {
            let language = remark.language;
            let mut parts = Vec::new();
            let mut spoken = speech(&remark.tokens, language);
            if let Some(speech) = &mut spoken {
                context.note(&speech.attribution, language);
                parts.push((std::mem::take(&mut speech.attribution), extent(&remark.tokens, self.text)));
            }
            let stated = spoken.as_ref().map_or(Some(&remark.tokens), |speech| speech.content.as_ref());
            for clause in stated.into_iter().flat_map(|tokens| clauses(tokens, language)) {
                let bytes = extent(&clause.tokens, self.text);
                parts.push((context.resolve(clause, language), bytes));
            }
            for (tokens, bytes) in parts {
                let wording: Vec<String> = tokens.iter().map(|t| format!("{}{}", t.before, t.key)).collect();
                if asserts(&tokens, language, remarks.len() == 1) && seen.insert(wording) {
                    let text = sentence(&tokens, '.');
                    let statement =
                        Statement { tokens, text, language, circulating: remark.casual || remark.framed };
                    claims.push(self.claim(statement, bytes, claims.len()));
                }
            }
        }
        claims
    }

    /// All of `text[range]` as one claim.
    fn whole(&self, range: Range<usize>, index: usize) -> Claim {
        let remarks = remarks(self.text, range.clone(), self.language);
        let language =
            remarks.iter().max_by_key(|remark| remark.tokens.len()).map_or(self.language, |r| r.language);
        let (mut sentences, mut tokens) = (Vec::new(), Vec::new());
        for remark in &remarks {
            let asks = question(remark).is_some();
            sentences.push(sentence(&remark.tokens, if asks { '?' } else { '.' }));
            if !asks && asserts(&remark.tokens, remark.language, true) {
                tokens.extend_from_slice(&remark.tokens);
            }
        }
        let written = self.text[range.clone()].trim_start();
        let (text, bytes) = match (remarks.first(), remarks.last()) {
            (Some(first), Some(last)) => (
                sentences.join(" "),
                extent(&first.tokens, self.text).start..extent(&last.tokens, self.text).end,
            ),
            _ => (
                one_line(written),
                range.end - written.len()..range.end - written.len() + written.trim_end().len(),
            ),
        };
        let text = if text.is_empty() { char::REPLACEMENT_CHARACTER.into() } else { text };
        let circulating = remarks.iter().any(|remark| remark.casual || remark.framed);
        self.claim(Statement { tokens, text, language, circulating }, bytes, index)
    }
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
