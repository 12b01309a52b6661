//! Which labels name speakers, and what each speaker is called.
//!
//! "Garlic: It cures flu" has the shape of a label too, so a label needs a sign that people are talking.

use std::collections::{HashMap, HashSet};

use assize_record::Language;
use assize_text::{WordList, capitalise, words};

use super::header::{Form, Header, ROLES, is_blank, is_side};
use crate::{
    cues,
    names::{self, Kind, Surnames},
    token::tokens,
};

static TALKING_EN: WordList = WordList::new("i i'm i've i'll my we we're we've our you thank thanks");
static TALKING_IT: WordList = WordList::new("io ho mio mia noi abbiamo siamo nostro nostra grazie buonasera");
static ACRONYMS: WordList = WordList::new("ii iii iv jfk aoc rfk mp pm ceo cnn bbc abc nbc cbs");

/// With more lines than this to a label, a text is prose in which some lines happen to hold a colon.
const MOST_LINES_A_TURN: usize = 25;

/// How far a label's speaker goes on speaking.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    Paragraph,
    NextLabel,
}

/// For each line, how far its label reaches, if it names a speaker.
pub(super) fn reaches(headers: &[Header], speaker: Option<&str>, language: Language) -> Vec<Option<Reach>> {
    let is_time = |at: usize| {
        headers
            .get(at)
            .is_some_and(|line| line.stamp.is_some() && line.label.is_none() && line.said.is_empty())
    };
    let is_timed = |at: usize| headers[at].stamp.is_some() || is_time(at + 1) || is_time(at.wrapping_sub(1));
    let labels: Vec<(usize, &str, Form)> = (0..headers.len())
        .filter_map(|at| headers[at].label.map(|(name, form)| (at, name, form)))
        .filter(|&(at, name, form)| form == Form::Colon || is_timed(at) || is_shouted(name))
        .collect();
    let mut counts: HashMap<String, usize> = HashMap::new();
    for (_, name, _) in &labels {
        *counts.entry(surname(name)).or_default() += 1;
    }
    let recurs = |name: &str| counts.get(&surname(name)).is_some_and(|&count| count > 1);
    let is_person = |name: &str| {
        speaker.is_some_and(|speaker| surname(speaker) == surname(name))
            || words(name).any(|word| cues::TITLES.has(&word.lower) || ROLES.has(&word.lower))
            || names::known(&tokens(name, 0..name.len())).is_some_and(|(_, kind)| kind == Kind::Person)
    };
    let talks = |at: usize| {
        let said = headers[at].said;
        words(said).take(40).any(|word| language.pick(&TALKING_EN, &TALKING_IT).has(&word.lower))
    };
    let is_sentence = |at: usize| {
        let said = headers[at].said.trim_end();
        !said.starts_with(char::is_lowercase)
            && said.contains(' ')
            && said.contains(['.', '?', '!', '…', '—'])
    };
    let spoken = || labels.iter().filter(|(.., form)| *form == Form::Colon);
    let voices: HashSet<String> = spoken().map(|(_, name, _)| surname(name)).collect();
    let takes_turns = voices.len() > 1
        && spoken().any(|&(at, name, _)| recurs(name) && (is_sentence(at) || talks(at) || is_person(name)));
    let is_dialogue = takes_turns
        || voices.len() > 1
            && spoken().any(|&(at, name, _)| {
                is_person(name)
                    || talks(at)
                    || headers[at].said.trim_end().ends_with('?')
                    || (is_sentence(at) && (is_shouted(name) || name.contains(' ')))
            });
    let timed_lines = labels.iter().filter(|&&(at, _, form)| form == Form::Line && is_timed(at)).count();
    let shouted_turns = labels.iter().filter(|&&(_, name, form)| form == Form::Line && recurs(name)).count();

    let lines = headers.iter().filter(|line| !line.said.trim().is_empty()).count();
    let is_sparse = labels.len() * MOST_LINES_A_TURN < lines;

    let mut reaches = vec![None; headers.len()];
    for &(at, name, form) in &labels {
        let Header { stamp, said, .. } = headers[at];
        let is_sure = match form {
            Form::Line if stamp.is_some() => timed_lines > 1 || is_person(name) || name.contains(' '),
            Form::Line if is_timed(at) => {
                timed_lines > 1 && (recurs(name) || name.contains(' ') || is_person(name))
            }
            Form::Line => recurs(name) && shouted_turns >= 4,
            Form::Colon => {
                stamp.is_some()
                    || (takes_turns && (recurs(name) || is_person(name) || is_sentence(at) || talks(at)))
                    || (said.is_empty() && (is_person(name) || is_dialogue && is_timed(at)))
            }
        };
        // `Einstein: "..."` claims that he said it.
        let is_likely = form == Form::Colon
            && !said.is_empty()
            && !said.starts_with(['"', '“', '«'])
            && (is_sentence(at) && (is_dialogue || is_timed(at) || recurs(name) && is_shouted(name))
                || is_dialogue && talks(at)
                || !said.starts_with(char::is_lowercase)
                    && (is_person(name) || talks(at) && !is_thing(name)));
        let opens_text = at == labels[0].0 && at < 4;
        reaches[at] = match () {
            () if is_sparse
                && !(is_timed(at) || is_person(name) || is_shouted(name) && (opens_text || recurs(name))) =>
            {
                None
            }
            () if is_side(name).is_some() && !is_dialogue => None,
            () if is_sure
                || is_likely && (is_shouted(name) || recurs(name) || is_dialogue && labels[0].0 < 4) =>
            {
                Some(Reach::NextLabel)
            }
            () if is_likely && opens_text && talks(at) => Some(Reach::NextLabel),
            () => is_likely.then_some(Reach::Paragraph),
        };
    }
    reaches
}

fn is_thing(name: &str) -> bool {
    names::known(&tokens(name, 0..name.len())).is_some_and(|(_, kind)| kind != Kind::Person)
}

fn is_shouted(name: &str) -> bool {
    name.len() > 1 && !name.replacen("Mc", "", 1).contains(char::is_lowercase)
}

fn surname(name: &str) -> String {
    words(name).last().map(|word| word.lower).unwrap_or_default()
}

/// Whether the label tells speakers apart without saying who they are: "Speaker 2", or a telephone number.
pub(crate) fn is_anonymous(name: &str) -> bool {
    words(name).all(|word| is_blank(&word))
}

/// What to call each label's speaker: in ordinary capitals, and in full where it gives only a surname.
pub(super) fn full_names<'a>(
    labels: impl Iterator<Item = &'a str>,
    mut known: Surnames,
) -> HashMap<&'a str, String> {
    let mut names: HashMap<&str, String> = HashMap::new();
    // "Mr. Clinton" and "Mrs. Clinton" cannot both be the one Clinton who was named in full.
    let mut married: HashSet<String> = HashSet::new();
    for label in labels {
        let name = names.entry(label).or_insert_with(|| in_ordinary_capitals(label));
        known.learn(name);
        if words(label).any(|word| matches!(&*word.lower, "mrs" | "signora")) {
            married.insert(name.clone());
        }
    }
    for name in names.values_mut().filter(|name| !married.contains(*name) && !is_anonymous(name)) {
        *name = known.in_full(name).to_owned();
    }
    names
}

fn in_ordinary_capitals(label: &str) -> String {
    let label = assize_text::one_line(label);
    let is_acronym = is_thing(&label) && !label.contains(' ');
    if !is_shouted(&label) || is_acronym {
        return label;
    }
    let (mut name, mut at) = (String::new(), 0);
    for word in words(&label) {
        name.push_str(&label[at..word.range.start]);
        name.push_str(&match word.lower.strip_prefix("mc") {
            _ if ACRONYMS.has(&word.lower) => word.text.to_owned(),
            Some(rest) => format!("Mc{}", capitalise(rest)),
            None => capitalise(&word.lower),
        });
        at = word.range.end;
    }
    name + &label[at..]
}
