//! Cutting a text into quotations: sentences, parts of very long ones, and short ones that belong together.

use std::ops::Range;

use assize_text::sentences;

/// Lengths are in bytes, which is near enough and keeps the cutting linear.
const LONGEST: usize = 640;
/// Fragments are joined up to this length.
const JOINED: usize = 320;
/// A text of up to three sentences and this length is quoted whole.
const SHORT_TEXT: usize = 420;
/// "No." and "This is wrong." say nothing alone, and change what the sentence before them says.
const FEW_WORDS: usize = 4;

/// One quotation's place in its text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Piece {
    pub range: Range<usize>,
    /// Whether it is a later part of a sentence that was cut.
    pub continues: bool,
    /// Whether it is the first of the text, or a heading stands before it.
    pub opens_section: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Statement,
    Question,
    /// A list item, a table row, or another short line with no full stop.
    Fragment,
    Heading,
}

/// The quotations of a text, in order and never overlapping. Any text with a letter or a digit has one.
pub(super) fn cut(text: &str, title: &str) -> Vec<Piece> {
    let all: Vec<_> =
        sentences(text).into_iter().filter(|s| text[s.clone()].contains(char::is_alphanumeric)).collect();
    let mut kinds: Vec<_> = all.iter().map(|sentence| kind(&text[sentence.clone()])).collect();
    // A headline may state the very rumour that the text rebuts, so it is not quoted.
    let is_headed = !title.ends_with(['.', '?']) && text.lines().next() == Some(title);
    if is_headed {
        kinds[..all.partition_point(|sentence| sentence.end <= title.len())].fill(Kind::Heading);
    }
    for i in 0..all.len() {
        let alone = (i == 0 || kinds[i - 1] != Kind::Fragment)
            && matches!(kinds.get(i + 1), Some(Kind::Statement | Kind::Question));
        if kinds[i] == Kind::Fragment && alone && is_title(&text[all[i].clone()]) {
            kinds[i] = Kind::Heading;
        }
    }
    if kinds.iter().all(|kind| *kind == Kind::Heading) {
        kinds.fill(Kind::Fragment);
    }
    let body = kinds.iter().filter(|kind| **kind != Kind::Heading).count();
    let is_short = body <= 3 && text.trim().len() <= SHORT_TEXT;

    let (mut pieces, mut previous) = (Vec::<Piece>::new(), Kind::Heading);
    for (sentence, kind) in all.into_iter().zip(kinds) {
        if kind == Kind::Heading {
            previous = kind;
            continue;
        }
        let words = &text[sentence.clone()];
        let is_brief = words.len() < 40 && words.split_whitespace().count() <= FEW_WORDS;
        let joins = pieces.last().is_some_and(|last| {
            let length = sentence.end - last.range.start;
            let same_paragraph = || !text[last.range.end..sentence.start].contains("\n\n");
            match (previous, kind) {
                (Kind::Heading, _) => false,
                _ if is_short => true,
                // A question that is quoted alone reads as if it asserted what it asks.
                (Kind::Question, _) => length <= LONGEST,
                (Kind::Fragment, Kind::Fragment) => length <= JOINED,
                (_, Kind::Statement) => is_brief && length <= LONGEST && same_paragraph(),
                _ => false,
            }
        });
        match pieces.last_mut() {
            Some(last) if joins => last.range.end = sentence.end,
            _ => {
                let unmarked =
                    words.strip_prefix(['#', '-', '*', '•']).filter(|rest| rest.starts_with(['#', ' ']));
                let start =
                    sentence.end - unmarked.map_or(words, |rest| rest.trim_start_matches(['#', ' '])).len();
                pieces.extend(parts(text, start..sentence.end).enumerate().map(|(n, range)| Piece {
                    range,
                    continues: n > 0 || previous == Kind::Question,
                    opens_section: n == 0 && previous == Kind::Heading,
                }));
            }
        }
        previous = kind;
    }
    pieces
}

fn kind(sentence: &str) -> Kind {
    let bare = sentence.trim_end_matches(['"', '\'', '”', '’', '»', ')', '*', '_', '=', ' ']);
    if bare.ends_with(['?', '？']) {
        Kind::Question
    } else if sentence.len() <= JOINED && ["# ", "##", "=="].iter().any(|mark| sentence.starts_with(mark)) {
        Kind::Heading
    } else if bare.ends_with(['.', '!', '…', '。', '！', ']'])
        || sentence.split_whitespace().nth(12).is_some()
    {
        Kind::Statement
    } else {
        Kind::Fragment
    }
}

/// A few words that name what follows, unlike a line such as "Founded: 1889" or "Rome is in Italy".
fn is_title(fragment: &str) -> bool {
    let has_verb = assize_text::words(fragment).any(|word| {
        let languages = [assize_record::Language::EN, assize_record::Language::IT];
        languages.into_iter().any(|language| assize_text::is_auxiliary(&word.lower, language))
    });
    fragment.split_whitespace().count() <= FEW_WORDS
        && fragment.len() < 60
        && !has_verb
        && !fragment.starts_with(['-', '*', '•', '|'])
        && !fragment.contains(|c: char| c.is_numeric() || c == ':')
}

/// A sentence whole, or in parts that end with a line, a clause or at least a word.
fn parts(text: &str, sentence: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let mut rest = text[sentence.clone()].trim_start();
    std::iter::from_fn(move || {
        let start = sentence.end - rest.len();
        let length = if rest.len() <= LONGEST { rest.len() } else { break_in(rest) };
        let part = rest[..length].trim_end();
        rest = rest[length..].trim_start();
        (!part.is_empty()).then_some(start..start + part.len())
    })
}

fn break_in(text: &str) -> usize {
    // The last part should not be a stray word or two.
    let latest = text.floor_char_boundary(LONGEST.min(text.len() - LONGEST / 4));
    let earliest = text.floor_char_boundary(LONGEST / 4);
    let after = |mark: &str| text[earliest..latest].rfind(mark).map(|at| earliest + at + mark.len());
    [". ", "; ", ": ", " — ", ", ", "\n", "，", " "].into_iter().find_map(after).unwrap_or(latest)
}
