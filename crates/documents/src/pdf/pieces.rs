//! The pieces of text on a page, gathered into rows.

use std::sync::LazyLock;

use assize_text::pattern;
use pdf_oxide::{
    PdfDocument,
    extractors::{
        SpanMergingConfig,
        text::{ArtifactType, PaginationSubtype},
    },
    layout::TextSpan,
    pipeline::page_reading_order,
};
use regex::Regex;

use crate::prose::ends_sentence;

/// The share of a page's height, at its top and at its bottom, in which running lines lie.
const MARGIN: f32 = 0.15;
/// No row of a table has more.
const MAX_CELLS: usize = 64;

/// A stretch of text in one font, placed as if its writing ran from left to right.
pub(super) struct Piece {
    pub(super) text: String,
    pub(super) left: f32,
    pub(super) right: f32,
    pub(super) baseline: f32,
    /// How far its letters are shifted above that.
    pub(super) rise: f32,
    pub(super) size: f32,
    pub(super) bold: bool,
    pub(super) in_margin: bool,
    /// The direction of its writing, in degrees.
    angle: i32,
}

impl Piece {
    fn shares_row(&self, next: &Self) -> bool {
        let size = self.size.max(next.size).min(2.0 * self.size.min(next.size));
        self.angle == next.angle && (self.baseline - next.baseline).abs() < 0.55 * size
    }
}

/// The rows in the order in which the page draws them.
pub(super) fn as_drawn(document: &PdfDocument, index: usize) -> Option<Vec<Vec<Piece>>> {
    let mut spans = document.extract_spans_with_config(index, SpanMergingConfig::default()).ok()?;
    spans.sort_by_key(|span| span.sequence);
    let mut rows: Vec<_> = rows(place(document, index, spans)).into_iter().enumerate().collect();

    let height = |row: &[Piece]| (row[0].angle, row[0].baseline.round() as i32);
    rows.sort_by(|(_, a), (_, b)| height(a).cmp(&height(b)).then(a[0].left.total_cmp(&b[0].left)));
    let mut whole = Vec::<(usize, f32, Vec<Piece>)>::new();
    for (order, row) in rows {
        let end = row.iter().map(|piece| piece.right).fold(f32::MIN, f32::max);
        match whole.last_mut() {
            Some((first, right, last)) if height(last) == height(&row) && belongs(&row, last, *right) => {
                (*first, *right) = (order.min(*first), end.max(*right));
                last.extend(row);
            }
            _ => whole.push((order, end, row)),
        }
    }
    whole.sort_by_key(|(order, ..)| *order);
    Some(whole.into_iter().map(|(.., row)| from_the_left(row)).collect())
}

/// Whether a row is the rest of one on its left that ends at `right`, though it was drawn at another time: words
/// in another font, or the figures of a table that is drawn by columns.
fn belongs(row: &[Piece], before: &[Piece], right: f32) -> bool {
    let is_cell = |piece: &Piece| piece.text.split_whitespace().count() <= 4 && !ends_sentence(&piece.text);
    let is_figure = |piece: &Piece| !piece.text.contains(char::is_alphabetic);
    row[0].left < right + 0.65 * row[0].size
        || (row.iter().all(is_figure) && before.len() < MAX_CELLS && before.iter().all(is_cell))
}

/// The rows in the order that the parser infers from the layout. It may cut a line in two, so this is second best.
pub(super) fn by_layout(document: &PdfDocument, index: usize) -> Option<Vec<Vec<Piece>>> {
    let spans: Vec<_> =
        page_reading_order(document, index).ok()?.into_iter().map(|ordered| ordered.span).collect();
    spans.iter().all(|span| span.page_rotation_applied == 0).then(|| rows(place(document, index, spans)))
}

fn rows(pieces: Vec<Piece>) -> Vec<Vec<Piece>> {
    let mut rows = Vec::<Vec<Piece>>::new();
    for piece in pieces {
        if let Some([first]) = rows.last_mut().map(Vec::as_mut_slice)
            && (holds_initial(first, &piece) || lies_on(first, &piece))
        {
            (first.baseline, first.size) = (piece.baseline + 1.2 * piece.size, piece.size);
        }
        match rows.last_mut() {
            Some(row) if row.last().is_some_and(|last| last.shares_row(&piece)) => row.push(piece),
            Some(row) if row.len() == 1 && is_initial(&row[0], &piece) => {
                (row[0].baseline, row[0].size, row[0].right) = (piece.baseline, piece.size, piece.left);
                row.push(piece);
            }
            _ => rows.push(vec![piece]),
        }
    }
    rows.into_iter().map(from_the_left).collect()
}

fn from_the_left(mut row: Vec<Piece>) -> Vec<Piece> {
    row.sort_by(|a, b| a.left.total_cmp(&b.left));
    row
}

/// A paragraph's first letter may be several lines high.
fn is_initial(letter: &Piece, rest: &Piece) -> bool {
    letter.text.trim().chars().count() == 1
        && letter.text.starts_with(char::is_uppercase)
        && letter.size > 1.8 * rest.size
        && (rest.left - letter.right).abs() < rest.size
        && (0.0..letter.size).contains(&(rest.baseline - letter.baseline))
}

/// The parser may have joined such a letter to its line, and given the whole line the letter's size and place.
fn holds_initial(line: &Piece, next: &Piece) -> bool {
    let letters = line.text.chars().count() as f32;
    letters > 8.0 && line.size > 1.8 * next.size && line.right - line.left < 0.3 * line.size * letters
}

/// It also takes a line beside such a letter for raised text, and moves it down onto the next.
fn lies_on(line: &Piece, next: &Piece) -> bool {
    let overlap = line.right.min(next.right) - line.left.max(next.left);
    line.shares_row(next) && (line.left - next.left).abs() < 1.0 && overlap > 4.0 * line.size
}

/// Leaves out watermarks and what lies off the page.
fn place(document: &PdfDocument, index: usize, mut spans: Vec<TextSpan>) -> Vec<Piece> {
    part_figures(document, index, &mut spans);
    let (x0, y0, x1, y1) = document.get_page_media_box(index).unwrap_or((0.0, 0.0, 612.0, 842.0));
    let watermark = Some(ArtifactType::Pagination(PaginationSubtype::Watermark));
    let piece = |span: TextSpan| {
        let (sin, cos) = span.rotation_degrees.to_radians().sin_cos();
        let height = |x: f32, y: f32| y * cos - x * sin;
        let (left, baseline) = (span.bbox.x * cos + span.bbox.y * sin, height(span.bbox.x, span.bbox.y));
        let corners = [height(x0, y0), height(x0, y1), height(x1, y0), height(x1, y1)];
        let (bottom, top) =
            (corners.into_iter().fold(f32::MAX, f32::min), corners.into_iter().fold(f32::MIN, f32::max));
        let share = (baseline - bottom) / (top - bottom);
        let shown = !span.text.is_empty() && span.artifact_type != watermark && (share - 0.5).abs() < 0.55;
        shown.then(|| Piece {
            left,
            right: left + span.bbox.width,
            baseline,
            rise: span.text_rise * span.font_size.abs(),
            size: span.font_size.abs().max(1.0),
            bold: span.font_weight.is_bold(),
            in_margin: !(MARGIN..1.0 - MARGIN).contains(&share),
            angle: span.rotation_degrees.round() as i32,
            text: span.text,
        })
    };
    spans.into_iter().filter_map(piece).collect()
}

/// The parser takes two numbers that stand close, as in a narrow table, for dollars and cents, and puts a point
/// between them. A point that the page does not draw is taken out again.
fn part_figures(document: &PdfDocument, index: usize, spans: &mut [TextSpan]) {
    static DECIMAL: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[0-9]+\.[0-9]"));
    let mut points = None;
    for span in spans.iter_mut().filter(|span| span.rotation_degrees == 0.0 && DECIMAL.is_match(&span.text)) {
        let points = points.get_or_insert_with(|| {
            let signs = document.extract_chars(index).unwrap_or_default();
            let known = !signs.is_empty();
            known.then(|| {
                signs.into_iter().filter(|sign| sign.char == '.').map(|sign| sign.bbox).collect::<Vec<_>>()
            })
        });
        let (area, slack) = (span.bbox, span.font_size.abs() * 0.6);
        let within =
            |x: f32, y: f32| (y - area.y).abs() < slack && (area.x..area.x + area.width + slack).contains(&x);
        if points.as_ref().is_some_and(|points| !points.iter().any(|point| within(point.x, point.y))) {
            span.text = span.text.replacen('.', " ", 1);
        }
    }
}
