//! Where sentences start and end.

use std::ops::Range;

use crate::{
    WordList,
    lexicon::{STOP_EN, STOP_IT},
};

static TITLES: WordList = WordList::new(include_str!("../data/abbreviations.txt"));
static BEFORE_FIGURES: WordList = WordList::new(include_str!("../data/abbreviations-before-figures.txt"));
/// These close a sentence only when a common word opens the next.
static MAY_CLOSE: WordList = WordList::new(
    "etc ecc inc ltd co corp bros al dept univ ave spp sp var subsp sec min mln mld hr wt ed eds",
);

/// No abbreviation is longer, which bounds the look back from a full stop.
const LONGEST_ABBREVIATION: usize = 12;

/// The sentences of a text, trimmed and never empty.
///
/// Blank lines, headings and list items end a sentence; a line that was merely wrapped does not.
pub fn sentences(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let (mut block, mut at, mut stands_alone) = (0, 0, false);
    for line in text.split_inclusive('\n') {
        let content = line.trim();
        let is_heading =
            content.starts_with("# ") || content.starts_with("##") || content.starts_with(['|', '=']);
        if stands_alone || is_heading || content.is_empty() || is_list_item(content) {
            split_block(text, block..at, &mut found);
            block = at;
        }
        stands_alone = is_heading;
        at += line.len();
    }
    split_block(text, block..text.len(), &mut found);
    found
}

fn is_list_item(line: &str) -> bool {
    let after_digits = line.trim_start_matches(|c: char| c.is_ascii_digit());
    match line.len() - after_digits.len() {
        0 => line.starts_with(['•', '◦', '▪', '‣']) || ["- ", "* ", "+ "].iter().any(|m| line.starts_with(m)),
        1 | 2 => after_digits.starts_with(". ") || after_digits.starts_with(") "),
        _ => false,
    }
}

fn is_stop(c: char) -> bool {
    matches!(c, '.' | '!' | '?' | '…' | '。' | '！' | '？')
}

fn is_closer(c: char) -> bool {
    matches!(c, '"' | '\'' | '”' | '’' | '»' | ')' | ']' | '*' | '_')
}

fn split_block(text: &str, block: Range<usize>, found: &mut Vec<Range<usize>>) {
    let (mut start, mut at) = (block.start, block.start);
    while let Some(offset) = text[at..block.end].find(is_stop) {
        let stop = at + offset;
        let rest = text[stop..block.end].trim_start_matches(|c| is_stop(c) || is_closer(c));
        let rest = skip_footnotes(rest);
        at = block.end - rest.len();
        if ends_sentence(&text[start..stop], &text[stop..at], rest) {
            push_trimmed(text, start..at, found);
            start = at;
        }
    }
    push_trimmed(text, start..block.end, found);
}

fn skip_footnotes(mut rest: &str) -> &str {
    while let Some(after) = rest
        .strip_prefix('[')
        .and_then(|r| r.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(']'))
    {
        rest = after;
    }
    rest
}

fn ends_sentence(before: &str, marks: &str, after: &str) -> bool {
    if marks.contains(['。', '！', '？']) {
        return true;
    }
    if !after.starts_with(char::is_whitespace) {
        return false;
    }
    let next = after.trim_start();
    let next_word: String = next.chars().take_while(|c| c.is_alphanumeric()).take(20).collect();
    let goes_on_in_lower_case = !next_word.is_empty() && next_word.chars().all(char::is_lowercase);
    if next.starts_with([',', ';', ':']) {
        return false;
    }
    if marks.contains(is_closer) || marks.starts_with("..") || marks.starts_with('…') {
        return !goes_on_in_lower_case;
    }
    if marks != "." {
        return true;
    }
    let word = last_word(before);
    let lower = word.to_lowercase();
    let next_lower = next_word.to_lowercase();
    let common_word_opens = next.starts_with(char::is_uppercase)
        && !next[next_word.len()..].starts_with('.')
        && (STOP_EN.has(&next_lower) || STOP_IT.has(&next_lower));
    let is_list_number = word.len() <= 2 && word.parse::<u8>().is_ok() && before.trim_start() == word;
    if is_list_number || (BEFORE_FIGURES.has(&lower) && next.starts_with(|c: char| c.is_ascii_digit())) {
        return false;
    }
    if is_initials(word) || MAY_CLOSE.has(&lower) {
        return common_word_opens && !(TITLES.has(&lower) && word == lower);
    }
    // "ms" and "Ca" are a unit and an element as often as they are abbreviations.
    let is_symbol =
        matches!(word, "ms" | "MS" | "Ca" | "CA" | "CF" | "ES" | "DR" | "SR" | "MR" | "ST" | "MT");
    is_symbol || !(TITLES.has(&lower) || word == "On")
}

fn last_word(text: &str) -> &str {
    let letters = text.char_indices().rev().take_while(|&(_, c)| c.is_alphanumeric() || c == '.');
    &text[letters.take(LONGEST_ABBREVIATION).last().map_or(text.len(), |(at, _)| at)..]
}

/// "J", "U.S", "a.C" and "Ph.D".
fn is_initials(word: &str) -> bool {
    let longest = if word.contains('.') { 2 } else { 1 };
    word.split('.')
        .all(|part| (1..=longest).contains(&part.chars().count()) && part.chars().all(char::is_alphabetic))
        && !word.ends_with(['è', 'é'])
}

fn push_trimmed(text: &str, range: Range<usize>, found: &mut Vec<Range<usize>>) {
    let piece = text[range.clone()].trim_start();
    let start = range.end - piece.len();
    if !piece.is_empty() {
        found.push(start..start + piece.trim_end().len());
    }
}
