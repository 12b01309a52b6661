//! Text to lines of placed glyphs, for the PDF and the card: fonts, shaping, line breaks and direction.

mod fonts;

use std::{collections::HashMap, ops::Range};

pub use fonts::{Family, Font};
use rustybuzz::{Direction, ShapePlan, UnicodeBuffer};
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

/// Each search reads every font of the machine, and a text can ask for thousands.
const MOST_FONT_SEARCHES: usize = 24;

#[derive(Debug, Clone, Copy)]
pub struct Style {
    pub family: Family,
    pub strong: bool,
    pub size: f32,
    /// The distance between baselines.
    pub leading: f32,
    /// Space added after each letter.
    pub tracking: f32,
}

impl Style {
    pub const fn serif(size: f32, leading: f32) -> Self {
        Self { family: Family::Serif, strong: false, size, leading, tracking: 0.0 }
    }

    pub const fn sans(size: f32, leading: f32) -> Self {
        Self { family: Family::Sans, ..Self::serif(size, leading) }
    }

    /// For words in capitals.
    pub const fn label(size: f32, leading: f32) -> Self {
        Self { tracking: size * 0.06, ..Self::sans(size, leading).strong() }
    }

    pub const fn strong(self) -> Self {
        Self { strong: true, ..self }
    }

    /// From the top of a line to its baseline, with the capitals in the middle.
    pub fn baseline(self) -> f32 {
        (self.leading + self.size * 0.71) / 2.0
    }
}

/// Its measures are in the unit of the style's size.
#[derive(Clone)]
pub struct Glyph {
    pub id: u16,
    pub advance: f32,
    /// To the right, and upwards.
    pub offset: (f32, f32),
    /// The bytes that it stands for.
    pub text: Range<usize>,
}

/// Glyphs of one font and one span, from left to right.
#[derive(Clone)]
pub struct Piece {
    pub font: &'static Font,
    /// The index of its span.
    pub span: usize,
    pub x: f32,
    pub width: f32,
    pub text: String,
    pub glyphs: Vec<Glyph>,
}

#[derive(Clone)]
pub struct SetLine {
    pub pieces: Vec<Piece>,
    /// Without the space at its end.
    pub width: f32,
    pub style: Style,
}

/// Text that is shaped in one go.
struct Item {
    text: Range<usize>,
    font: &'static Font,
    span: usize,
    level: Level,
    script: Script,
}

/// The glyphs of characters that a line break cannot part.
struct Cluster {
    item: usize,
    text: Range<usize>,
    glyphs: Vec<Glyph>,
    width: f32,
    is_space: bool,
}

#[derive(Default)]
pub struct Typesetter {
    /// Making a plan costs more than shaping a paragraph.
    plans: Vec<((&'static Font, Direction, rustybuzz::Script), ShapePlan)>,
    searched: HashMap<char, Option<&'static Font>>,
}

impl Typesetter {
    /// A text on one line, however long.
    pub fn line(&mut self, text: &str, style: Style) -> SetLine {
        let line = self.wrap(&[(text, false)], style, f32::INFINITY).pop();
        line.unwrap_or(SetLine { pieces: Vec::new(), width: 0.0, style })
    }

    /// A paragraph of spans, each of which may be strong, in lines no longer than `width`.
    pub fn wrap(&mut self, spans: &[(&str, bool)], style: Style, width: f32) -> Vec<SetLine> {
        let text: String = spans.iter().map(|(text, _)| *text).collect();
        let items = self.itemise(&text, spans, style);
        let clusters: Vec<Cluster> =
            items.iter().enumerate().flat_map(|(at, item)| self.shape(&text, at, item, style)).collect();
        let lines = break_lines(&text, &clusters, width);
        lines.into_iter().map(|line| place(&text, &items, &clusters[line], style)).collect()
    }

    fn font_for(&mut self, c: char, wanted: &'static Font) -> &'static Font {
        if wanted.has(c) {
            return wanted;
        }
        let borrowed = || {
            let may_search = self.searched.len() < MOST_FONT_SEARCHES;
            may_search.then(|| *self.searched.entry(c).or_insert_with(|| fonts::borrow(c)))?
        };
        fonts::loaded(c).or_else(borrowed).unwrap_or(wanted)
    }

    fn itemise(&mut self, text: &str, spans: &[(&str, bool)], style: Style) -> Vec<Item> {
        let levels = if text.is_ascii() { Vec::new() } else { ParagraphBidiInfo::new(text, None).levels };
        let (mut items, mut at) = (Vec::<Item>::new(), 0);
        for (span, (words, strong)) in spans.iter().enumerate() {
            let wanted = fonts::built_in(style.family, style.strong || *strong);
            for grapheme in words.graphemes(true) {
                let c = grapheme.chars().next().unwrap_or(' ');
                let (font, level) =
                    (self.font_for(c, wanted), levels.get(at).copied().unwrap_or(Level::ltr()));
                let script = match c.script() {
                    Script::Common | Script::Inherited => {
                        items.last().map_or(Script::Latin, |item| item.script)
                    }
                    script => script,
                };
                let text = at..at + grapheme.len();
                at = text.end;
                match items.last_mut() {
                    Some(last)
                        if (last.font, last.span, last.level, last.script) == (font, span, level, script) =>
                    {
                        last.text.end = at;
                    }
                    _ => items.push(Item { text, font, span, level, script }),
                }
            }
        }
        items
    }

    /// An item's clusters, in the order of reading.
    fn shape(&mut self, text: &str, index: usize, item: &Item, style: Style) -> Vec<Cluster> {
        let direction = if item.level.is_rtl() { Direction::RightToLeft } else { Direction::LeftToRight };
        let script = item.script.short_name().parse().unwrap_or(rustybuzz::script::UNKNOWN);
        let (face, key) = (&item.font.face, (item.font, direction, script));
        let plan = self.plans.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
            self.plans.push((key, ShapePlan::new(face, direction, Some(script), None, &[])));
            self.plans.len() - 1
        });
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(&text[item.text.clone()]);
        buffer.set_direction(direction);
        buffer.set_script(script);
        let shaped = rustybuzz::shape_with_plan(face, &self.plans[plan].1, buffer);
        let glyphs: Vec<_> = shaped.glyph_infos().iter().zip(shaped.glyph_positions()).collect();
        let mut groups: Vec<_> = glyphs.chunk_by(|a, b| a.0.cluster == b.0.cluster).collect();
        groups.sort_by_key(|group| group[0].0.cluster);
        let start = |group: usize| {
            groups.get(group).map_or(item.text.end, |it| item.text.start + it[0].0.cluster as usize)
        };
        let scale = style.size * item.font.unit();
        let clusters = groups.iter().enumerate().map(|(at, group)| {
            let range = start(at)..start(at + 1);
            let glyphs = group.iter().map(|(info, place)| Glyph {
                id: info.glyph_id as u16,
                advance: place.x_advance as f32 * scale
                    + if place.x_advance > 0 { style.tracking } else { 0.0 },
                offset: (place.x_offset as f32 * scale, place.y_offset as f32 * scale),
                text: range.clone(),
            });
            let glyphs: Vec<Glyph> = glyphs.collect();
            let width = glyphs.iter().map(|glyph| glyph.advance).sum();
            Cluster { item: index, is_space: &text[range.clone()] == " ", text: range, glyphs, width }
        });
        clusters.collect()
    }
}

/// The clusters of each line. A word longer than a line is cut where the line ends.
fn break_lines(text: &str, clusters: &[Cluster], width: f32) -> Vec<Range<usize>> {
    let breaks: Vec<usize> = unicode_linebreak::linebreaks(text).map(|(at, _)| at).collect();
    let (mut lines, mut start) = (Vec::new(), 0);
    while start < clusters.len() {
        let (mut filled, mut last_break, mut end) = (0.0, None, clusters.len());
        for (at, cluster) in clusters.iter().enumerate().skip(start) {
            if at > start && breaks.binary_search(&cluster.text.start).is_ok() {
                last_break = Some(at);
            }
            filled += cluster.width;
            if at > start && filled > width && !cluster.is_space {
                end = last_break.unwrap_or(at);
                break;
            }
        }
        lines.push(start..end);
        start = end;
    }
    lines
}

/// One line's clusters, in the order in which they are seen.
fn place(text: &str, items: &[Item], clusters: &[Cluster], style: Style) -> SetLine {
    let runs: Vec<&[Cluster]> = clusters.chunk_by(|a, b| a.item == b.item).collect();
    let levels: Vec<Level> = runs.iter().map(|run| items[run[0].item].level).collect();
    let (mut pieces, mut x) = (Vec::new(), 0.0);
    for run in ParagraphBidiInfo::reorder_visual(&levels).into_iter().map(|at| runs[at]) {
        let (item, start) = (&items[run[0].item], run[0].text.start);
        let mut seen: Vec<&Cluster> = run.iter().collect();
        if item.level.is_rtl() {
            seen.reverse();
        }
        let glyphs = seen.iter().flat_map(|cluster| &cluster.glyphs);
        let glyphs =
            glyphs.map(|glyph| Glyph { text: glyph.text.start - start..glyph.text.end - start, ..*glyph });
        let width = run.iter().map(|cluster| cluster.width).sum();
        let text = text[start..run[run.len() - 1].text.end].to_owned();
        pieces.push(Piece { font: item.font, span: item.span, x, width, text, glyphs: glyphs.collect() });
        x += width;
    }
    let hanging = clusters.last().filter(|last| last.is_space).map_or(0.0, |space| space.width);
    SetLine { pieces, width: x - hanging - style.tracking, style }
}
