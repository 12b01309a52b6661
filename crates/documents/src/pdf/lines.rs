//! A page's pieces of text as lines, in reading order.

use std::sync::LazyLock;

use assize_text::{one_line, pattern};
use pdf_oxide::PdfDocument;
use regex::Regex;
use unicode_normalization::{UnicodeNormalization, char::decompose_compatible};

use super::pieces::{self, Piece};
use crate::prose::push_raised;

/// A gap of this many times the size of the type parts two cells of a table.
const CELL_GAP: f32 = 1.8;

/// A line of print, or a paragraph from OCR. Lengths are in points, along and across the line.
#[derive(Debug, Default)]
pub(super) struct Line {
    pub(super) text: String,
    pub(super) left: f32,
    pub(super) right: f32,
    /// Greater for lines higher on the page.
    pub(super) baseline: f32,
    /// The size of most of its type; none for OCR.
    pub(super) size: f32,
    pub(super) bold: bool,
    /// Whether wide gaps part it into cells.
    pub(super) tabular: bool,
    /// Whether it lies near the top or the bottom of the page.
    pub(super) in_margin: bool,
}

pub(super) fn of_page(document: &PdfDocument, index: usize) -> Option<Vec<Line>> {
    let mut lines: Vec<_> = pieces::as_drawn(document, index)?.iter().filter_map(|row| line(row)).collect();
    if are_jumbled(&lines)
        && let Some(rows) = pieces::by_layout(document, index)
    {
        lines = rows.iter().filter_map(|row| line(row)).collect();
    }
    Some(lines)
}

/// Nearly all programs draw text in the order in which it is read. A few draw it from the bottom up, or across
/// the columns.
fn are_jumbled(lines: &[Line]) -> bool {
    let is_prose = |text: &str| text.split(' ').count() >= 4;
    let steps = lines.iter().zip(lines.iter().skip(1));
    let upwards = steps.filter(|(last, next)| is_prose(&next.text) && next.baseline > last.baseline).count();
    let across = lines.iter().filter(|line| line.tabular).filter(|line| {
        let cells: Vec<_> = line.text.split("; ").filter(|cell| is_prose(cell)).collect();
        cells.len() > 1 && cells.iter().all(|cell| cell.starts_with(char::is_lowercase))
    });
    upwards.max(across.count()) >= (lines.len() / 3).max(3)
}

fn line(pieces: &[Piece]) -> Option<Line> {
    let inked = || pieces.iter().filter(|piece| !piece.text.trim().is_empty());
    let main = inked().max_by_key(|piece| piece.text.len())?;
    let (mut text, mut tabular, mut right) = (String::new(), false, None);
    for piece in pieces {
        let words = &piece.text;
        if words.trim().is_empty() {
            text.push(' ');
            continue;
        }
        let gap = right.map_or(0.0, |right: f32| (piece.left - right) / main.size);
        if gap > CELL_GAP && !is_marker(text.trim()) {
            text.truncate(text.trim_end().len());
            text.push_str("; ");
            tabular = true;
        } else if !(-1.0..=0.14).contains(&gap) {
            text.push(' ');
        }
        // The parser has moved raised text down to the baseline, so it shows only by being small and close.
        let lift = (piece.baseline + piece.rise - main.baseline) / main.size;
        let raised = lift > 0.2 || (lift > -0.02 && gap < 0.3 && words.trim().len() <= 8);
        match raised && piece.size < 0.85 * main.size {
            // A footnote opens with its mark.
            true if right.is_none() && words.trim().parse::<u8>().is_ok() => {}
            true => push_raised(&mut text, words),
            false => text.push_str(words),
        }
        right = Some(piece.right);
    }
    static LEADER: LazyLock<Regex> = LazyLock::new(|| pattern(r"[; ]*(?:\. ?){6,}[; ]*"));
    tabular |= LEADER.is_match(&text);
    Some(Line {
        text: mended(LEADER.replace_all(&text, "; ").trim_end_matches("; ")),
        left: inked().map(|piece| piece.left).fold(f32::MAX, f32::min),
        right: inked().map(|piece| piece.right).fold(f32::MIN, f32::max),
        baseline: main.baseline,
        size: main.size,
        bold: inked().all(|piece| piece.bold),
        tabular,
        in_margin: main.in_margin,
    })
    .filter(|line| !line.text.is_empty())
}

/// Whether this is the bullet or the number of an item or a heading.
pub(super) fn is_marker(word: &str) -> bool {
    let label = word.trim_start_matches(['(', '[']).trim_end_matches(['.', ')', ']']);
    let numbered = label.split('.').all(|number| number.len() <= 2 && number.parse::<u8>().is_ok());
    is_bullet(word) || numbered || (label.len() == 1 && word.ends_with(')'))
}

pub(super) fn is_bullet(word: &str) -> bool {
    matches!(
        word,
        "•" | "◦" | "▪" | "■" | "●" | "○" | "‣" | "·" | "∙" | "*" | "\u{f0b7}" | "\u{f0a7}" | "\u{7f}"
    )
}

/// Ligatures as their letters, and accents that were set apart on their letters.
fn mended(text: &str) -> String {
    let (mut plain, mut accent) = (String::with_capacity(text.len()), None);
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        let next = letters.peek().copied().unwrap_or(' ');
        let on_vowel = "aeiouıAEIOU".contains(next);
        match letter {
            '´' if on_vowel => accent = Some('\u{301}'),
            '¨' if on_vowel => accent = Some('\u{308}'),
            'ˆ' if on_vowel => accent = Some('\u{302}'),
            // The same sign opens a quotation in technical writing.
            '`' if on_vowel && plain.ends_with(char::is_alphabetic) => accent = Some('\u{300}'),
            'ﬀ'..='ﬆ' => decompose_compatible(letter, |letter| plain.push(letter)),
            '\u{f0b7}' | '\u{f0a7}' | '\u{7f}' if plain.is_empty() => plain.push('•'),
            // At the end of a line it tells that the word goes on.
            '\u{ad}' if next != ' ' => {}
            'ı' if accent.is_some() => plain.extend(['i'].into_iter().chain(accent.take())),
            _ => plain.extend([letter].into_iter().chain(accent.take())),
        }
    }
    let (plain, broken) =
        plain.trim_end().strip_suffix('\u{ad}').map_or((&*plain, false), |rest| (rest, true));
    one_line(&plain.replace('\u{ad}', "")).nfc().chain(broken.then_some('\u{ad}')).collect()
}

/// A font that does not say which letters it draws gives codes that are none.
pub(super) fn are_garbled(lines: &[Line]) -> bool {
    let signs = || lines.iter().flat_map(|line| line.text.chars()).filter(|sign| *sign != ' ');
    let unknown = signs().filter(|sign| matches!(sign, '\u{fffd}' | '\u{e000}'..='\u{f8ff}')).count();
    unknown * 3 > signs().count()
}
