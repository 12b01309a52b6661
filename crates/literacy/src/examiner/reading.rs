//! A text cut into sentences, and whose voice each phrase is in: asserted, denied, quoted or disowned.

use std::{cell::OnceCell, ops::Range};

use assize_record::Language;
use assize_text::{quotations, sentences};

use super::{
    links,
    rules::{PARTIES, Rules},
    token::{PARTY, Token, tokens},
};

/// How many words before a phrase a negation still bears on it.
const NEGATION_REACH: usize = 3;
/// A longer sentence is read in pieces, so that time stays linear in a text without punctuation.
const MOST_TOKENS: usize = 200;

/// A range of one sentence's tokens.
pub type Hit = Range<usize>;

pub struct Reading<'a> {
    pub text: &'a str,
    pub language: Language,
    pub sentences: Vec<Sentence>,
    /// The bytes of each link.
    pub links: Vec<Range<usize>>,
    quotations: Vec<Range<usize>>,
}

pub struct Sentence {
    /// Its bytes in the text.
    pub range: Range<usize>,
    /// Never empty.
    pub tokens: Vec<Token>,
    pub is_question: bool,
    rules: &'static Rules,
    disowned: OnceCell<Vec<Hit>>,
}

impl<'a> Reading<'a> {
    pub fn new(text: &'a str, language: Language) -> Self {
        let (links, rules) = (links::find(text), Rules::of(language));
        let mut read = Vec::new();
        for whole in sentences(text) {
            let all = without_parties(text, tokens(text, whole.clone(), &links, language));
            let is_question = text[whole.clone()].trim_end_matches(['!', '"', '”', '»', ')']).ends_with('?');
            for piece in all.chunks(MOST_TOKENS) {
                let own = piece[0].range.start..piece[piece.len() - 1].range.end;
                let range = if piece.len() == all.len() { whole.clone() } else { own };
                read.push(Sentence {
                    range,
                    tokens: piece.to_vec(),
                    is_question,
                    rules,
                    disowned: OnceCell::new(),
                });
            }
        }
        Self { text, language, sentences: read, links, quotations: quotations(text) }
    }

    /// Whether these bytes start inside quotation marks.
    pub fn is_quoted(&self, bytes: &Range<usize>) -> bool {
        let next = self.quotations.partition_point(|quotation| quotation.end <= bytes.start);
        self.quotations.get(next).is_some_and(|quotation| quotation.start <= bytes.start)
    }

    /// Whether any sentence matches a section.
    pub fn has(&self, section: &str) -> bool {
        self.sentences.iter().any(|sentence| sentence.has(section))
    }

    /// The bytes of every asserted match of a section.
    pub fn asserted(&self, section: &'a str) -> impl Iterator<Item = Range<usize>> {
        self.sentences
            .iter()
            .flat_map(move |one| one.asserted(section).into_iter().map(|hit| one.bytes(&hit)))
    }
}

/// Puts one and the same word for every party and politician, so that no rule or model can tell them apart.
fn without_parties(text: &str, mut tokens: Vec<Token>) -> Vec<Token> {
    for (section, needs_capital) in [("capitalised", true), ("any case", false)] {
        for hit in PARTIES.find(section, &tokens).into_iter().rev() {
            let (first, last) = (&tokens[hit.start], &tokens[hit.end - 1]);
            if needs_capital && text[last.range.clone()].starts_with(char::is_lowercase) {
                continue;
            }
            let (range, opens) = (first.range.start..last.range.end, first.opens);
            let party =
                Token { word: PARTY.into(), range, opens, capital: true, proper: true, negates: false };
            tokens.splice(hit, [party]);
        }
    }
    tokens
}

pub fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}

impl Sentence {
    pub fn bytes(&self, hit: &Hit) -> Range<usize> {
        self.tokens[hit.start].range.start..self.tokens[hit.end - 1].range.end
    }

    /// The matches of a section, less those that touch a match of its `[not …]` section.
    pub fn find(&self, section: &str) -> Vec<Hit> {
        if section.starts_with("weak ") && !self.rules.has_section(section) {
            return Vec::new();
        }
        let mut hits = self.rules.find(section, &self.tokens);
        if !hits.is_empty() {
            hits.retain(|hit| !self.is_excepted(section.trim_start_matches("weak "), hit));
        }
        hits
    }

    pub fn is_excepted(&self, section: &str, hit: &Hit) -> bool {
        let exceptions = format!("not {section}");
        self.rules.has_section(&exceptions)
            && self.rules.find(&exceptions, &self.tokens).iter().any(|exception| overlap(exception, hit))
    }

    pub fn has(&self, section: &str) -> bool {
        !self.find(section).is_empty()
    }

    /// The matches of a section that the writer neither denies nor disowns.
    pub fn asserted(&self, section: &str) -> Vec<Hit> {
        let mut hits = self.find(section);
        hits.retain(|hit| self.asserts(hit));
        hits
    }

    pub fn asserts(&self, hit: &Hit) -> bool {
        !self.is_denied(hit) && !self.is_disowned(hit)
    }

    /// "Not always", "never share your PIN". But "don't forget to share" denies nothing.
    fn is_denied(&self, hit: &Hit) -> bool {
        let in_clause = |at: &usize| !self.tokens[at + 1].opens;
        let mut before = (0..hit.start).rev().take(NEGATION_REACH).take_while(in_clause);
        before.find(|at| self.tokens[*at].negates).is_some_and(|negation| {
            let ends_scope = |turn: &Hit| turn.start > negation && turn.start < hit.start;
            !self.find("idle negation").iter().any(|idle| idle.contains(&negation))
                && !self.find("turn").iter().any(ends_scope)
        })
    }

    /// "There is no evidence that …", "… is a myth". A turn such as "but" ends the reach of either.
    fn is_disowned(&self, hit: &Hit) -> bool {
        let disowned = self.disowned.get_or_init(|| {
            let turns = self.find("turn");
            let after = self.find("disowns what follows").into_iter().map(|cue| {
                let turn = turns.iter().find(|turn| turn.start >= cue.end);
                cue.start..turn.map_or(self.tokens.len(), |turn| turn.start)
            });
            after.chain(self.find("disowns what precedes").into_iter().map(|cue| 0..cue.start)).collect()
        });
        disowned.iter().any(|reach| reach.start <= hit.start && hit.end <= reach.end)
    }
}
