//! Lines as paragraphs, which may run on over columns, footnotes and pages.

use super::{
    Page,
    hyphens::{HYPHENS, Vocabulary},
    lines::{Line, is_bullet, is_marker},
};
use crate::prose::ends_sentence;

/// How many footnotes and captions may interrupt a sentence.
const MAX_INTERRUPTIONS: usize = 12;

struct Paragraph<'a> {
    text: String,
    last: &'a Line,
    /// Whether its last line reaches the edge of its column.
    full: bool,
}

pub(super) fn join(pages: &[Page]) -> String {
    let vocabulary = Vocabulary::new(pages.iter().flat_map(|page| &page.lines).map(|line| &*line.text));
    let leading = usual_leading(pages);
    let mut paragraphs = Vec::<Paragraph<'_>>::new();
    for Page { lines, .. } in pages {
        let mut open: Option<usize> = None;
        for (at, line) in lines.iter().enumerate() {
            let above = at.checked_sub(1).map(|at| &lines[at]).filter(|above| is_above(above, line));
            open = match above {
                Some(above) => open.filter(|open| continues(&paragraphs[*open], above, line, leading)),
                None => None,
            };
            // The top of a page or a column, or a change of type.
            if above.is_none_or(|above| !same_type(above, line)) && open.is_none() {
                open = interrupted(&paragraphs, line);
            }
            let full = is_full(lines, at);
            let index = *open.get_or_insert_with(|| {
                paragraphs.push(Paragraph { text: String::new(), last: line, full });
                paragraphs.len() - 1
            });
            let paragraph = &mut paragraphs[index];
            let words =
                line.text.split_once(' ').filter(|(first, _)| is_bullet(first) && paragraph.text.is_empty());
            vocabulary.append(&mut paragraph.text, words.map_or(&line.text, |(_, rest)| rest));
            (paragraph.last, paragraph.full) = (line, full);
        }
    }
    let texts = paragraphs.iter().map(|paragraph| paragraph.text.replace('\u{ad}', "-"));
    texts.filter(|text| text.contains(char::is_alphanumeric)).collect::<Vec<_>>().join("\n\n")
}

/// Whether two lines follow each other in one column.
fn is_above(above: &Line, line: &Line) -> bool {
    above.baseline > line.baseline
        && above.left <= line.right + 3.0 * line.size
        && line.left <= above.right + 3.0 * line.size
}

fn same_type(a: &Line, b: &Line) -> bool {
    (a.size - b.size).abs() <= 0.08 * a.size
}

/// The distance between the lines of a paragraph, in sizes of the type. Most pairs of lines are that close.
fn usual_leading(pages: &[Page]) -> f32 {
    let pairs = pages.iter().flat_map(|page| page.lines.iter().zip(page.lines.iter().skip(1)));
    let mut leadings: Vec<_> = pairs
        .filter(|(above, line)| line.size > 0.0 && is_above(above, line) && same_type(above, line))
        .filter(|(_, line)| line.text.starts_with(char::is_lowercase))
        .map(|(above, line)| (above.baseline - line.baseline) / line.size)
        .collect();
    leadings.sort_by(f32::total_cmp);
    leadings.get(leadings.len() / 2).map_or(1.25, |usual| usual.clamp(1.1, 2.6))
}

/// Whether the next line's first word would not have fitted on this one.
fn is_full(lines: &[Line], at: usize) -> bool {
    const NEAR: usize = 4;
    /// No column is narrower, in sizes of the type. Shorter lines are items of a list.
    const NARROWEST: f32 = 11.0;
    let line = &lines[at];
    let near = lines[at.saturating_sub(NEAR)..lines.len().min(at + NEAR + 1)].iter();
    let column = near.filter(|other| (other.left - line.left).abs() < 4.0 * line.size && !other.tabular);
    let edge = column.map(|other| other.right).fold(line.left + NARROWEST * line.size, f32::max);
    let word = lines.get(at + 1).and_then(|next| next.text.split(' ').next());
    let room = word.map_or(10.0, |word| word.chars().count() as f32 + 2.0) * 0.6 * line.size;
    line.size > 0.0 && line.right + room > edge
}

/// Whether a line belongs to the paragraph that ends just above it.
fn continues(paragraph: &Paragraph<'_>, above: &Line, line: &Line, leading: f32) -> bool {
    let first = line.text.split(' ').next().unwrap_or_default();
    let ended = ends_sentence(&above.text) || above.text.ends_with([':', ';']);
    let distance = (above.baseline - line.baseline) / line.size.max(above.size);
    if line.size == 0.0 || is_bullet(first) || distance > leading * 1.22 {
        return false;
    }
    if line.text.starts_with(char::is_lowercase)
        && !ended
        && paragraph.full
        && !(above.tabular && line.tabular)
    {
        return true;
    }
    let is_item = is_marker(first) && first.ends_with(['.', ')', ']']) || matches!(first, "-" | "–");
    let indented = line.left - above.left > 0.7 * line.size && paragraph.text.len() > above.text.len();
    same_type(above, line)
        && above.bold == line.bold
        && !(above.tabular || line.tabular)
        && !(ended && (is_item || indented))
        && (paragraph.full
            || above.text.ends_with(HYPHENS)
            || (!ended && line.text.starts_with(char::is_lowercase)))
}

/// The unfinished paragraph that this line takes up again, after any smaller print.
fn interrupted(paragraphs: &[Paragraph<'_>], line: &Line) -> Option<usize> {
    let is_smaller = |other: &Line| other.size > 0.0 && other.size < line.size && !same_type(other, line);
    let mut recent = paragraphs.iter().enumerate().rev().take(MAX_INTERRUPTIONS);
    let (index, Paragraph { text, last, full }) = recent.find(|(_, earlier)| !is_smaller(earlier.last))?;
    let scanned = last.size == 0.0 || line.size == 0.0;
    let unfinished = !ends_sentence(text) && !text.ends_with(':') && !last.tabular && !line.tabular;
    let alike = scanned || (same_type(last, line) && last.bold == line.bold);
    // Only a paragraph of several lines shows how wide its column is.
    let wrapped = *full && text.len() > last.text.len() && !is_marker(line.text.split(' ').next()?);
    (unfinished && alike && (wrapped || (line.text.starts_with(char::is_lowercase) && (*full || scanned))))
        .then_some(index)
}
