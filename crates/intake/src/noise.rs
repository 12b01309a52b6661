//! Blanks out what is not wording: links, emoji, tags, markup and control codes.
//!
//! The masked text has the bytes of the original in the same places, so ranges carry over.

use assize_record::Language;
use assize_text::{is_finite_verb, is_stop_word};

/// Stands where an emoji or a link was.
pub(crate) const BREAK: char = '\u{1}';
/// Stands where something was that leaves no gap.
const NOTHING: char = '\u{2}';

const EMOTICONS: &[&str] =
    &[":)", ":(", ";)", ":D", ":P", ":p", ":-)", ":-(", ";-)", ":/", ":o", ":O", "^^", "-_-", ":'("];

pub(crate) fn mask(text: &str) -> String {
    let plain = mask_characters(text);
    let chunks: Vec<&str> = plain.split_inclusive([' ', '\n', BREAK]).collect();
    let bare = |chunk: &str| chunk.trim_matches([' ', '\n', BREAK, NOTHING]).to_owned();
    let bare: Vec<String> = chunks.iter().copied().map(bare).collect();
    let is_wording =
        |chunk: &String| chunk.contains(char::is_alphanumeric) && !is_tag(chunk) && !is_link(chunk);
    let (first, last) = (bare.iter().position(is_wording), bare.iter().rposition(is_wording));
    let mut masked = String::with_capacity(text.len());
    for (i, (chunk, word)) in chunks.iter().zip(&bare).enumerate() {
        let opens = first.is_none_or(|first| i < first);
        let closes = last.is_none_or(|last| i > last);
        let is_subject = || bare.get(i + 1).is_some_and(|next| next != "read" && is_verb(next));
        let is_object = || i > 0 && chunks[i - 1].ends_with(' ') && wants_object(&bare[i - 1]);
        let dropped = if is_link(word) {
            !(opens && is_subject())
        } else if is_tag(word) {
            (opens && !is_subject()) || (i < 3 && word.ends_with(':')) || (closes && !is_object())
        } else {
            EMOTICONS.contains(&word.as_str()) || (opens && is_bullet(word))
        };
        if dropped {
            masked.extend(std::iter::repeat_n(BREAK, chunk.len()));
        } else if is_tag(word) {
            masked.push_str(&chunk.replacen('#', "\u{2}", 1));
        } else {
            masked.push_str(&without_emphasis(chunk));
        }
    }
    mask_list_number(&mut masked);
    mask_chat_header(&mut masked);
    masked
}

fn mask_characters(text: &str) -> String {
    let mut masked = String::with_capacity(text.len());
    let mut in_escape = false;
    for (at, c) in text.char_indices() {
        let stand_in = match c {
            '\u{1b}' => {
                in_escape = text[at + 1..].starts_with('[');
                NOTHING
            }
            _ if in_escape => {
                in_escape = c == '[' || c == ';' || c.is_ascii_digit();
                NOTHING
            }
            '\n' => '\n',
            _ if c.is_whitespace() => ' ',
            '\u{ad}'
            | '\u{61c}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}'
            | '\u{feff}' => NOTHING,
            _ if c.is_control() => NOTHING,
            _ if is_emoji(c) => BREAK,
            _ => {
                masked.push(c);
                continue;
            }
        };
        masked.extend(std::iter::repeat_n(stand_in, c.len_utf8()));
    }
    masked
}

fn is_emoji(c: char) -> bool {
    matches!(c, '\u{1f000}'..='\u{1faff}' | '\u{2600}'..='\u{27bf}' | '\u{2b00}'..='\u{2bff}' | '\u{231a}'..='\u{23ff}'
        | '\u{25a0}'..='\u{25ff}' | '\u{fe0e}' | '\u{fe0f}' | '\u{20e3}' | '‼' | '⁉' | '\u{e0020}'..='\u{e007f}')
        && !matches!(c, '♭' | '♮' | '♯')
}

fn is_link(chunk: &str) -> bool {
    let chunk = chunk.trim_start_matches(['(', '<', '[']);
    ["http://", "https://", "www.", "bit.ly/", "t.co/", "youtu.be/", "t.me/", "pic.twitter.com/"]
        .iter()
        .any(|start| chunk.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start)))
}

/// A hashtag or a mention. "#1" is a rank.
fn is_tag(chunk: &str) -> bool {
    chunk.strip_prefix(['#', '@']).is_some_and(|name| name.contains(char::is_alphabetic))
}

fn is_bullet(chunk: &str) -> bool {
    !chunk.is_empty() && chunk.chars().all(|c| "-*•‣>#–—".contains(c))
}

fn is_verb(word: &str) -> bool {
    [Language::EN, Language::IT].into_iter().any(|language| is_finite_verb(word, language))
}

fn wants_object(word: &str) -> bool {
    is_verb(word)
        || is_stop_word(word, Language::IT)
        || matches!(word, "the" | "of" | "by" | "to" | "from" | "with" | "on" | "for")
}

/// Drops the `*` and `_` of bold and italic type. "A*" keeps its star, since none opened.
fn without_emphasis(chunk: &str) -> String {
    let opened = chunk.trim_start_matches(['*', '_', '`']);
    let word = opened.trim_end_matches(|c: char| !c.is_alphanumeric());
    if word.is_empty() || (opened.len() == chunk.len() && word.len() < 3) {
        return chunk.to_owned();
    }
    let front = NOTHING.to_string().repeat(chunk.len() - opened.len());
    format!("{front}{word}{}", opened[word.len()..].replace(['*', '_', '`'], "\u{2}"))
}

fn blank(masked: &mut String, length: usize) {
    masked.replace_range(..length, &" ".repeat(length));
}

fn mask_list_number(masked: &mut String) {
    let digits = masked.len() - masked.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    if (1..=2).contains(&digits) && [". ", ") "].iter().any(|mark| masked[digits..].starts_with(mark)) {
        blank(masked, digits + 1);
    }
}

/// A message copied from a chat starts with its time and sender: "[12/03, 09:41] Anna: ".
fn mask_chat_header(masked: &mut String) {
    let head = &masked[..masked.floor_char_boundary(70)];
    if let Some((time, rest)) = head.strip_prefix('[').and_then(|head| head.split_once("] "))
        && time.starts_with(|c: char| c.is_ascii_digit())
        && time.contains(':')
    {
        let length = time.len() + 3 + rest.find(": ").map_or(0, |colon| colon + 1);
        blank(masked, length);
    }
}

/// The punctuation of a masked gap between words, with each run of space as one.
pub(crate) fn marks(gap: &str) -> String {
    let mut kept = String::new();
    for c in gap.chars().filter(|&c| c != NOTHING) {
        if !matches!(c, ' ' | '\n' | BREAK) {
            kept.push(c);
        } else if !kept.ends_with(' ') {
            kept.push(' ');
        }
    }
    kept
}
