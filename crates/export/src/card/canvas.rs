//! An SVG that is drawn and then rastered. Words enter it as the outlines of their glyphs, never as text.

use std::fmt::Write;

use assize_record::{Error, Result};
use assize_text::{clip, one_line};
use resvg::{tiny_skia, usvg};
use rustybuzz::ttf_parser::{GlyphId, OutlineBuilder};

use super::CARD_SIZE;
use crate::{
    palette::Rgb,
    typeset::{SetLine, Style, Typesetter},
};

/// More characters than any part of a card can show.
const MOST_CHARS: usize = 700;

#[derive(Default)]
pub struct Canvas {
    pub setter: Typesetter,
    svg: String,
}

impl Canvas {
    /// Adds elements that hold nobody's words.
    pub fn add(&mut self, elements: &str) {
        self.svg += elements;
    }

    pub fn rectangle(&mut self, [x, y, width, height]: [f32; 4], radius: f32, paint: &str) {
        self.svg +=
            &format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" {paint}/>"#);
    }

    /// A text in as few lines as `width` allows, with no stub for the last.
    pub fn balanced(&mut self, text: &str, style: Style, width: f32) -> Vec<SetLine> {
        let text = clip(&one_line(text), MOST_CHARS);
        let mut wrap = |width| self.setter.wrap(&[(&text, false)], style, width);
        let widest = wrap(width);
        let has_stub = |lines: &[SetLine]| lines.len() > 1 && lines[lines.len() - 1].width < width / 3.0;
        if !has_stub(&widest) {
            return widest;
        }
        let mut narrower = [0.9, 0.8, 0.7, 0.6].into_iter().map(|share| wrap(width * share));
        narrower.find(|lines| lines.len() == widest.len() && !has_stub(lines)).unwrap_or(widest)
    }

    /// As much of a text as fits in so many lines once `dress` has added to it. An ellipsis marks a cut.
    pub fn fit(
        &mut self,
        text: &str,
        dress: impl Fn(&str) -> String,
        style: Style,
        width: f32,
        most: usize,
    ) -> Vec<SetLine> {
        let text = one_line(text);
        let mut room = text.chars().count().min(MOST_CHARS);
        loop {
            let mut lines = self.setter.wrap(&[(&one_line(&dress(&clip(&text, room))), false)], style, width);
            if lines.len() <= most || room == 0 {
                lines.truncate(most);
                return lines;
            }
            let shown =
                lines[..most].iter().flat_map(|line| &line.pieces).map(|piece| piece.text.chars().count());
            room = room.saturating_sub(4).min(shown.sum());
        }
    }

    /// Draws lines from their top left corner, and gives the height at which they end.
    pub fn lines(&mut self, lines: &[SetLine], (x, mut y): (f32, f32), colour: Rgb) -> f32 {
        for line in lines {
            let mut pen = Pen { path: String::new(), origin: (0.0, 0.0), scale: 0.0 };
            for piece in &line.pieces {
                let mut x = x + piece.x;
                pen.scale = line.style.size * piece.font.unit();
                for glyph in &piece.glyphs {
                    pen.origin = (x + glyph.offset.0, (y + line.style.baseline()).round() - glyph.offset.1);
                    piece.font.face.outline_glyph(GlyphId(glyph.id), &mut pen);
                    x += glyph.advance;
                }
            }
            self.svg += &format!(r#"<path fill="{colour}" d="{}"/>"#, pen.path);
            y += line.style.leading;
        }
        y
    }

    /// Draws one line, and gives its width. `align` is the share of that which lies left of `x`.
    pub fn words(&mut self, text: &str, style: Style, (x, y): (f32, f32), align: f32, colour: Rgb) -> f32 {
        let line = self.setter.line(text, style);
        let width = line.width;
        self.lines(&[line], (x - width * align, y), colour);
        width
    }

    pub fn png(self) -> Result<Vec<u8>> {
        let failed = |cause: String| Error::internal(format!("cannot draw the card: {cause}"));
        let (width, height) = CARD_SIZE;
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{}</svg>"#,
            self.svg
        );
        let tree = usvg::Tree::from_str(&svg, &usvg::Options::default(), &usvg::Resolvers::default())
            .map_err(|error| failed(error.to_string()))?;
        let mut pixels = tiny_skia::Pixmap::new(width, height).expect("a card has an area");
        resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixels.as_mut());
        pixels.encode_png().map_err(|error| failed(error.to_string()))
    }
}

struct Pen {
    path: String,
    origin: (f32, f32),
    scale: f32,
}

impl Pen {
    fn step(&mut self, command: char, points: &[(f32, f32)]) {
        self.path.push(command);
        for (x, y) in points {
            let _ = write!(
                self.path,
                "{:.2} {:.2} ",
                self.origin.0 + x * self.scale,
                self.origin.1 - y * self.scale
            );
        }
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.step('M', &[(x, y)]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.step('L', &[(x, y)]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.step('Q', &[(x1, y1), (x, y)]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.step('C', &[(x1, y1), (x2, y2), (x, y)]);
    }

    fn close(&mut self) {
        self.step('Z', &[]);
    }
}
