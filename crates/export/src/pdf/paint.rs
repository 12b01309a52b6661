//! Marks drawn on one page.

use krilla::{
    color::rgb,
    geom::{Path, PathBuilder, Point, Rect, Transform},
    num::NormalizedF32,
    paint::{Fill, LineCap, LineJoin, Stroke},
    surface::Surface,
    tagging::{Artifact, ArtifactType, ContentTag, Identifier, SpanTag},
    text::{GlyphId, KrillaGlyph},
};
use resvg::{tiny_skia::PathSegment, usvg};

use super::flow::Mark;
use crate::{
    outline::Link,
    palette::{EMBLEM, Ink, Rgb},
    typeset::{Font, Piece},
};

/// The fonts that a document has used so far.
pub type Embedded = Vec<(&'static Font, Option<krilla::text::Font>)>;

pub struct Painter<'a> {
    pub surface: Surface<'a>,
    pub fonts: &'a mut Embedded,
    /// What was drawn of each part.
    pub drawn: &'a mut [Vec<Identifier>],
    /// Each link's place and words.
    pub links: Vec<(Rect, Link, String)>,
}

fn colour(Rgb(value): Rgb) -> rgb::Color {
    let [_, red, green, blue] = value.to_be_bytes();
    rgb::Color::new(red, green, blue)
}

fn fill(with: Rgb, opacity: f32) -> Option<Fill> {
    Some(Fill { paint: colour(with).into(), opacity: NormalizedF32::new(opacity)?, ..Fill::default() })
}

fn stroke(with: Rgb, width: f32) -> Option<Stroke> {
    let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
    Some(Stroke { paint: colour(with).into(), width, line_cap, line_join, ..Stroke::default() })
}

fn decoration() -> ContentTag<'static> {
    ContentTag::Artifact(Artifact::with_kind(ArtifactType::Other))
}

impl Painter<'_> {
    /// Draws a mark of the row whose top left corner is given.
    pub fn mark(&mut self, mark: &Mark, (left, top): (f32, f32)) {
        let rectangle = |[x, y, width, height]: [f32; 4]| {
            let mut path = PathBuilder::new();
            path.push_rect(Rect::from_xywh(left + x, top + y, width, height)?);
            path.finish()
        };
        match mark {
            Mark::Fill(place, with, opacity) => self.shape(rectangle(*place), fill(*with, *opacity), None),
            Mark::Frame(place, with, width) => self.shape(rectangle(*place), None, stroke(*with, *width)),
            Mark::Text { x, y, line, colour, links, part } => {
                let tag = part.map_or_else(decoration, |_| ContentTag::Span(SpanTag::empty()));
                let identifier = self.surface.start_tagged(tag);
                self.surface.set_stroke(None);
                for piece in &line.pieces {
                    let (x, y, style) = (left + x + piece.x, top + y, line.style);
                    let link = links.get(piece.span).and_then(Option::as_ref);
                    // A coloured label keeps its colour.
                    let is_blue = link.is_some() && !style.strong;
                    self.surface.set_fill(fill(if is_blue { Ink::Blue.on_paper() } else { *colour }, 1.0));
                    self.glyphs(piece, Point::from_xy(x, y + style.baseline()), style.size);
                    let place = Rect::from_xywh(x, y, piece.width, style.leading);
                    self.links
                        .extend(place.zip(link).map(|(at, link)| (at, link.clone(), piece.text.clone())));
                }
                self.surface.end_tagged();
                if let Some(part) = part {
                    self.drawn[*part].push(identifier);
                }
            }
        }
    }

    fn glyphs(&mut self, piece: &Piece, start: Point, size: f32) {
        let known = self.fonts.iter().position(|(font, _)| *font == piece.font).unwrap_or_else(|| {
            self.fonts.push((piece.font, krilla::text::Font::new(piece.font.data.into(), piece.font.index)));
            self.fonts.len() - 1
        });
        let Some(font) = self.fonts[known].1.clone() else { return };
        let glyphs = piece.glyphs.iter().map(|glyph| {
            let (id, (right, up)) = (GlyphId::new(glyph.id.into()), glyph.offset);
            KrillaGlyph::new(id, glyph.advance / size, right / size, up / size, 0.0, glyph.text.clone(), None)
        });
        self.surface.draw_glyphs(start, &glyphs.collect::<Vec<_>>(), font, &piece.text, size, false);
    }

    fn shape(&mut self, path: Option<Path>, fill: Option<Fill>, stroke: Option<Stroke>) {
        let Some(path) = path else { return };
        self.surface.start_tagged(decoration());
        self.surface.set_fill(fill);
        self.surface.set_stroke(stroke);
        self.surface.draw_path(&path);
        self.surface.end_tagged();
    }

    pub fn emblem(&mut self, (x, y): (f32, f32), size: f32) {
        let tree = usvg::Tree::from_str(EMBLEM, &usvg::Options::default(), &usvg::Resolvers::default())
            .expect("the emblem is valid SVG");
        let scale = size / tree.size().width();
        self.surface.push_transform(&Transform::from_row(scale, 0.0, 0.0, scale, x, y));
        self.gilded(tree.root());
        self.surface.pop();
    }

    fn gilded(&mut self, group: &usvg::Group) {
        let gold = Ink::Gold.on_wood();
        for node in group.children() {
            match node {
                usvg::Node::Group(group) => self.gilded(group),
                usvg::Node::Path(drawn) => {
                    let mut path = PathBuilder::new();
                    for segment in drawn.data().segments() {
                        match segment {
                            PathSegment::MoveTo(to) => path.move_to(to.x, to.y),
                            PathSegment::LineTo(to) => path.line_to(to.x, to.y),
                            PathSegment::QuadTo(a, to) => path.quad_to(a.x, a.y, to.x, to.y),
                            PathSegment::CubicTo(a, b, to) => path.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
                            PathSegment::Close => path.close(),
                        }
                    }
                    let edge = drawn.stroke().and_then(|edge| stroke(gold, edge.width().get()));
                    self.shape(path.finish(), drawn.fill().and_then(|_| fill(gold, 1.0)), edge);
                }
                _ => {}
            }
        }
    }
}
