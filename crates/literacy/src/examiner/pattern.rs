//! Patterns over words. `data/README.md` gives their syntax.
//!
//! They are no regular expressions because they look at capitals, clauses and negation, and because a thousand of
//! them must be ready in a few milliseconds.

use std::{collections::HashMap, ops::Range, sync::Arc};

use super::token::{CASH, LINK, Token, plain};

/// How many words a look behind can span.
const BEHIND: usize = 5;
/// A gap skips no name that is longer.
const LONGEST_NAME: usize = 6;
/// How many of a word's first bytes choose the alternatives that are tried on it.
const KEY_BYTES: usize = 4;
const NUMBER_KEY: u32 = 0;

pub type Classes = HashMap<&'static str, Arc<Choice>>;

pub enum Step {
    Word(String),
    Prefix(String),
    Suffix(String),
    Number,
    Name,
    Any,
    ClauseStart,
    ClauseEnd,
    Gap { most: usize, over_negation: bool },
    Maybe(Box<Step>),
    Look { behind: bool, wanted: bool, step: Box<Step> },
    Choice(Arc<Choice>),
}

/// Alternatives, indexed by the words that they can start with.
#[derive(Default)]
pub struct Choice {
    alternatives: Vec<Vec<Step>>,
    keyed: Vec<(u32, usize)>,
    /// Those that can start with any word.
    open: Vec<usize>,
    /// Those that can match no word at all.
    empty: Vec<usize>,
}

/// What a step needs of the first word.
#[derive(PartialEq)]
enum Start {
    Keyed,
    Open,
    MayBeEmpty,
}

fn key(word: &str) -> u32 {
    match word.as_bytes().first() {
        Some(b'0'..=b'9') => NUMBER_KEY,
        _ => word.bytes().take(KEY_BYTES).fold(0, |key, byte| key << 8 | u32::from(byte)),
    }
}

impl Step {
    /// # Panics
    /// On an unknown class or a gap without a length: the patterns are part of the program.
    pub fn parse(source: &str, classes: &Classes) -> Self {
        let inner = |rest: &str| Box::new(Self::parse(rest, classes));
        for (mark, behind, wanted) in
            [("<!", true, false), ("<", true, true), ("!", false, false), (">", false, true)]
        {
            if let Some(rest) = source.strip_prefix(mark) {
                return Self::Look { behind, wanted, step: inner(rest) };
            }
        }
        if let Some(rest) = source.strip_prefix('?') {
            return Self::Maybe(inner(rest));
        }
        if source.contains(['|', '_', '/']) {
            let separator = if source.contains(['|', '_']) { '|' } else { '/' };
            let alternatives = source.split(separator).map(|alternative| sequence(alternative, classes));
            return Self::Choice(Arc::new(Choice::new(alternatives.collect())));
        }
        if let Some(name) = source.strip_prefix('@') {
            return Self::Choice(classes.get(name).unwrap_or_else(|| panic!("no class @{name}")).clone());
        }
        if source.starts_with('~') {
            let most = source.trim_start_matches('~').parse().expect("a gap has a length");
            return Self::Gap { most, over_negation: source.starts_with("~~") };
        }
        match source {
            "^" => Self::ClauseStart,
            "$" => Self::ClauseEnd,
            "NUM" => Self::Number,
            "NAME" => Self::Name,
            "ANY" => Self::Any,
            "LINK" => Self::Word(LINK.into()),
            "CASH" => Self::Word(CASH.into()),
            _ if source.ends_with('*') => Self::Prefix(plain(source.trim_end_matches('*'))),
            _ if source.starts_with('*') => Self::Suffix(plain(&source[1..])),
            _ => Self::Word(plain(source)),
        }
    }

    fn start(&self, keys: &mut Vec<u32>) -> Start {
        match self {
            Self::Word(word) => keys.push(key(word)),
            Self::Prefix(prefix) if prefix.len() >= KEY_BYTES => keys.push(key(prefix)),
            Self::Number => keys.push(NUMBER_KEY),
            Self::Prefix(_) | Self::Suffix(_) | Self::Name | Self::Any | Self::Gap { .. } => {
                return Start::Open;
            }
            Self::ClauseStart | Self::ClauseEnd | Self::Look { .. } => return Start::MayBeEmpty,
            Self::Maybe(step) if step.start(keys) == Start::Open => return Start::Open,
            Self::Maybe(_) => return Start::MayBeEmpty,
            Self::Choice(choice) if !choice.open.is_empty() => return Start::Open,
            Self::Choice(choice) => {
                keys.extend(choice.keyed.iter().map(|(key, _)| key));
                if !choice.empty.is_empty() {
                    return Start::MayBeEmpty;
                }
            }
        }
        Start::Keyed
    }

    /// Adds each place where the step can end when it starts at `at`.
    fn ends(&self, tokens: &[Token], at: usize, ends: &mut Vec<usize>) {
        let token = tokens.get(at);
        let (fits, width) = match self {
            Self::Word(word) => (token.is_some_and(|token| token.word == *word), 1),
            Self::Prefix(prefix) => (token.is_some_and(|token| token.word.starts_with(prefix)), 1),
            Self::Suffix(suffix) => (
                token
                    .is_some_and(|token| token.word.len() > suffix.len() + 1 && token.word.ends_with(suffix)),
                1,
            ),
            Self::Number => (token.is_some_and(Token::is_number), 1),
            Self::Name => (token.is_some_and(|token| token.capital), unit(tokens, at)),
            Self::Any => (token.is_some_and(|token| !token.negates), unit(tokens, at)),
            Self::ClauseStart | Self::ClauseEnd => (token.is_none_or(|token| token.opens), 0),
            Self::Gap { most, over_negation } => {
                let next = |&at: &usize| {
                    tokens
                        .get(at)
                        .filter(|token| *over_negation || !token.negates)
                        .map(|_| at + unit(tokens, at))
                };
                return ends.extend(std::iter::successors(Some(at), next).take(most + 1));
            }
            Self::Maybe(step) => {
                step.ends(tokens, at, ends);
                (true, 0)
            }
            Self::Look { behind, wanted, step } => {
                let mut reached = Vec::new();
                let starts = if *behind { at.saturating_sub(BEHIND)..at } else { at..at + 1 };
                starts.for_each(|start| step.ends(tokens, start, &mut reached));
                let seen = if *behind { reached.contains(&at) } else { !reached.is_empty() };
                (seen == *wanted, 0)
            }
            Self::Choice(choice) => return choice.ends(tokens, at, ends),
        };
        if fits {
            ends.push(at + width);
        }
    }
}

/// How many tokens count as one word here. A name counts once, so that its length changes nothing.
fn unit(tokens: &[Token], at: usize) -> usize {
    match tokens.get(at) {
        Some(first) if first.proper => {
            1 + tokens[at + 1..]
                .iter()
                .take(LONGEST_NAME)
                .take_while(|next| next.proper && !next.opens)
                .count()
        }
        _ => 1,
    }
}

/// The steps of one alternative, which are joined by underscores.
pub fn sequence(source: &str, classes: &Classes) -> Vec<Step> {
    source.split('_').map(|step| Step::parse(step, classes)).collect()
}

impl Choice {
    pub fn new(alternatives: Vec<Vec<Step>>) -> Self {
        let mut choice = Self::default();
        for (number, steps) in alternatives.iter().enumerate() {
            let mut keys = Vec::new();
            match steps.iter().map(|step| step.start(&mut keys)).find(|start| *start != Start::MayBeEmpty) {
                Some(Start::Open) => choice.open.push(number),
                start => {
                    choice.empty.extend(start.is_none().then_some(number));
                    choice.keyed.extend(keys.into_iter().map(|key| (key, number)));
                }
            }
        }
        choice.keyed.sort_unstable();
        choice.keyed.dedup();
        Self { alternatives, ..choice }
    }

    fn ends(&self, tokens: &[Token], at: usize, ends: &mut Vec<usize>) {
        if let Some(token) = tokens.get(at) {
            let key = key(&token.word);
            let from = self.keyed.partition_point(|entry| entry.0 < key);
            for (_, number) in self.keyed[from..].iter().take_while(|entry| entry.0 == key) {
                follow(&self.alternatives[*number], tokens, at, ends);
            }
        }
        for number in self.open.iter().chain(&self.empty) {
            follow(&self.alternatives[*number], tokens, at, ends);
        }
    }

    /// The longest matches, from the left, that do not overlap.
    pub fn matches(&self, tokens: &[Token]) -> Vec<Range<usize>> {
        let (mut found, mut ends, mut at) = (Vec::new(), Vec::new(), 0);
        while at < tokens.len() {
            self.ends(tokens, at, &mut ends);
            let end = ends.drain(..).max().unwrap_or(at);
            found.extend((end > at).then_some(at..end));
            at = end.max(at + 1);
        }
        found
    }
}

fn follow(steps: &[Step], tokens: &[Token], at: usize, ends: &mut Vec<usize>) {
    let Some((first, rest)) = steps.split_first() else { return ends.push(at) };
    let mut reached = Vec::new();
    first.ends(tokens, at, &mut reached);
    reached.sort_unstable();
    reached.dedup();
    for at in reached {
        follow(rest, tokens, at, ends);
    }
}
