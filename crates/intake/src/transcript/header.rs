//! What may open a line of a transcript: a time, a name, or both.

use assize_record::Language;
use assize_text::{WordList, is_stop_word, words};

use super::stamp::{Stamp, stamp};
use crate::cues;

/// No label has more bytes, with the speaker's role.
const LONGEST_LABEL: usize = 100;
const MOST_WORDS: usize = 6;

/// Words that head a line and name nobody.
static HEADINGS: WordList = WordList::new(include_str!("../../data/headings.txt"));
/// Words for a speaker whose name is not known.
pub(super) static ROLES: WordList = WordList::new(
    "speaker participant moderator host interviewer interviewee reporter journalist narrator announcer anchor
     audience caller guest unidentified unknown voice operator crowd man woman user me you
     moderatore moderatrice conduttore conduttrice giornalista intervistatore intervistatrice intervistato oratore
     relatore partecipante interlocutore voce ospite pubblico tu",
);

/// How a line names its speaker.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// `Name: words`
    Colon,
    /// The name and perhaps a time are the whole line.
    Line,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Header<'a> {
    pub stamp: Option<Stamp>,
    /// The bytes of the line up to the end of a stamp that opens it.
    pub stamp_end: usize,
    pub label: Option<(&'a str, Form)>,
    /// What is said on the rest of the line, if the label is one.
    pub said: &'a str,
}

fn is_decoration(c: char) -> bool {
    c.is_whitespace() || matches!(c, '*' | '_' | '>' | '-' | '–' | '—' | '~' | '\u{200e}' | '\u{feff}')
}

pub(super) fn header(line: &str) -> Header<'_> {
    let mut rest = line.trim_start_matches(is_decoration);
    let mut header = Header::default();
    if let Some((found, after)) = stamp(rest) {
        rest = after.trim_start_matches(|c| is_decoration(c) || matches!(c, ':' | '|'));
        (header.stamp, header.stamp_end) = (Some(found), line.len() - rest.len());
    }
    header.said = rest;
    let in_chat = header.stamp.is_some_and(|stamp| stamp.date.is_some());
    let head = &rest[..rest.floor_char_boundary(LONGEST_LABEL)];
    for (at, c) in head.char_indices() {
        let follows_name =
            at > 0 && !in_chat && (matches!(c, '[' | '(') || head[..at].ends_with([' ', '\t']));
        let (label, time, after) = match follows_name.then(|| stamp(&rest[at..])).flatten() {
            Some((time, after)) => (&head[..at], Some(time), after.trim_start_matches([' ', '*'])),
            None if c == ':' => (&head[..at], None, &rest[at..]),
            None => continue,
        };
        let said = after.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, ':' | '*' | '_'));
        let has_colon = after.starts_with(':') && (said.is_empty() || after.len() - said.len() > 1);
        let name = if in_chat { Some(label.trim()).filter(|name| !name.is_empty()) } else { name(label) };
        if let Some(name) = name
            && (has_colon || time.is_some_and(|time| time.bracketed || said.is_empty()))
        {
            let form = if has_colon || !said.is_empty() { Form::Colon } else { Form::Line };
            // "Name: [00:12] words"
            let late = stamp(said).filter(|(late, _)| late.bracketed).map(|(late, _)| late);
            return Header {
                stamp: header.stamp.or(time).or(late),
                label: Some((name, form)),
                said,
                ..header
            };
        }
        return header;
    }
    if !in_chat && head.len() == rest.len() && !rest.trim_end().ends_with(['.', '?', '!', ',']) {
        header.label = name(rest).map(|name| (name, Form::Line));
        header.said = if header.label.is_some() { "" } else { rest };
    }
    header
}

/// The name in a label, without the role or party that follows it.
fn name(label: &str) -> Option<&str> {
    let label = label.trim_matches(|c| is_decoration(c) || matches!(c, '[' | ']' | '|'));
    // Zoom's chat writes "From Jane Doe to Everyone".
    let label =
        label.strip_prefix("From ").and_then(|rest| rest.split_once(" to ")).map_or(label, |(from, _)| from);
    let label = label.split(['(', '[']).next()?.trim();
    let name = match label.split_once(',') {
        // "Doe, Jane"
        Some((surname, given)) if !surname.contains(' ') && !given.trim().contains(' ') => label,
        Some((name, _)) => name,
        None => label,
    };
    let all: Vec<_> = words(name).collect();
    let has_role = all.iter().any(|word| ROLES.has(&word.lower));
    let fits = |(at, word): (usize, &assize_text::Word)| {
        let is_common =
            [Language::EN, Language::IT].iter().any(|&language| is_stop_word(&word.lower, language));
        let is_particle =
            cues::NAME_PARTICLES.has(&word.lower) || (at == 0 && matches!(&*word.lower, "the" | "il"));
        let is_name =
            word.is_capitalised() && (!is_common || word.text.len() == 1 || all.len() > 1 && at == 0);
        !HEADINGS.has(&word.lower)
            && (is_name
                || (is_particle && all.len() > 1)
                || (has_role && (at > 0 && is_blank(word) || word.is_capitalised())))
    };
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || " .,'’-_#".contains(c) || !c.is_ascii());
    let is_whole = (1..=MOST_WORDS).contains(&all.len()) && name.starts_with(char::is_uppercase);
    (is_side(name).is_some() || (is_whole && is_plain && all.iter().enumerate().all(fits))).then_some(name)
}

/// Whether a word of a label says nothing of who is speaking.
pub(super) fn is_blank(word: &assize_text::Word) -> bool {
    ROLES.has(&word.lower) && !matches!(word.text, "you" | "me" | "tu")
        || word.text.len() == 1
        || !word.text.contains(char::is_alphabetic)
        || matches!(&*word.lower, "the" | "il" | "la" | "male" | "female" | "member")
}

/// For the labels of an interview, whether it is the side that answers.
pub(super) fn is_side(label: &str) -> Option<bool> {
    match label.to_lowercase().as_str() {
        "q" | "question" | "d" | "domanda" => Some(false),
        "a" | "answer" | "r" | "risposta" => Some(true),
        _ => None,
    }
}
