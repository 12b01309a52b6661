//! The outline as rows of marks, and the rows as pages. Measures are in points, from the top left.

use assize_record::Language;

use crate::{
    html::LONG_CLAIM,
    outline::{Block, Line, Link, Panel, Paragraph, Role, Ruling},
    palette::{BANDS, Ink, PAPER_LINE, PAPER_RAISED, Rgb, WAX},
    typeset::{SetLine, Style, Typesetter},
};

pub const WIDTH: f32 = 455.0;
const BODY: Style = Style::serif(10.0, 15.0);
pub const SMALL: Style = Style::sans(8.0, 12.0);
const LABEL: Style = Style::label(7.5, 12.0);
const PANEL_PADDING: f32 = 12.0;
/// A panel of more rows than this may be parted by a page's end.
const ROWS_KEPT_WHOLE: usize = 14;

/// What a paragraph is to a screen reader.
#[derive(Clone)]
pub enum Part {
    Heading(u8, String),
    Paragraph,
    Quote(Language),
}

pub enum Mark {
    Text {
        x: f32,
        y: f32,
        line: SetLine,
        colour: Rgb,
        /// The link of each span.
        links: Vec<Option<Link>>,
        /// Its index among the parts. Without one, it is decoration.
        part: Option<usize>,
    },
    /// Left, top, width and height; and how opaque it is.
    Fill([f32; 4], Rgb, f32),
    Frame([f32; 4], Rgb, f32),
}

/// A strip across the page, which is never parted.
#[derive(Default)]
pub struct Row {
    /// Space above it, which is dropped at the top of a page.
    pub gap: f32,
    pub height: f32,
    pub marks: Vec<Mark>,
    /// The panel that it is in, by its first row, and the colours of the panel's ground and edge.
    pub panel: Option<(usize, Rgb, Rgb)>,
    pub anchor: Option<String>,
    keep_with_next: bool,
}

#[derive(Default)]
pub struct Flow {
    pub setter: Typesetter,
    pub rows: Vec<Row>,
    pub parts: Vec<Part>,
    /// The first row of the latest verdict.
    last_ruling: usize,
    gap: f32,
}

/// The left edge and the width of a column of text.
type Column = (f32, f32);
const FULL: Column = (0.0, WIDTH);

impl Flow {
    pub fn block(&mut self, block: &Block) {
        match block {
            Block::Heading(level, text) => self.heading(*level, text),
            Block::Ruling(level, ruling) => self.ruling(*level, ruling),
            Block::Docket(rulings) => rulings.iter().for_each(|ruling| self.entry(ruling)),
            Block::Scale(score, ends) => self.scale(*score, *ends),
            Block::Paragraph(paragraph) => self.paragraph(paragraph, FULL, 6.0),
            Block::List(items) => {
                for item in items {
                    self.space(3.0);
                    let first = self.text(item, BODY, Ink::Text, (12.0, WIDTH - 12.0), Part::Paragraph);
                    let bullet = self.ornament("•", BODY, Ink::Gold.on_paper(), (1.0, 0.0), 0.0);
                    self.rows[first].marks.push(bullet);
                }
            }
            Block::Panel(panel) => self.panel(panel),
            Block::Alert(panel) => self.alert(panel),
            Block::Sides(sides) => {
                // A verdict stays with its first exhibit.
                let lead = self.rows.iter_mut().skip(self.last_ruling);
                lead.for_each(|row| row.keep_with_next = true);
                sides.iter().for_each(|panel| self.panel(panel));
            }
        }
    }

    /// Words that a screen reader skips. `align` is the share of their width that lies left of `x`.
    pub fn ornament(
        &mut self,
        text: &str,
        style: Style,
        colour: Rgb,
        (x, y): (f32, f32),
        align: f32,
    ) -> Mark {
        let line = self.setter.line(text, style);
        Mark::Text { x: x - line.width * align, y, line, colour, links: Vec::new(), part: None }
    }

    fn space(&mut self, gap: f32) {
        self.gap = self.gap.max(gap);
    }

    fn row(&mut self, height: f32, marks: Vec<Mark>, keep_with_next: bool) {
        let gap = std::mem::take(&mut self.gap);
        self.rows.push(Row { gap, height, marks, keep_with_next, ..Row::default() });
    }

    /// Sets a paragraph, which gets one row at least, and gives the index of its first.
    fn text(&mut self, text: &Line, style: Style, ink: Ink, (x, width): Column, part: Part) -> usize {
        let spans: Vec<(&str, bool)> = text.runs().iter().map(|run| (&*run.text, run.strong)).collect();
        let links: Vec<Option<Link>> = text.runs().iter().map(|run| run.link.clone()).collect();
        let lines = self.setter.wrap(&spans, style, width);
        let (first, count, index) = (self.rows.len(), lines.len(), self.parts.len());
        let is_heading = matches!(part, Part::Heading(..));
        self.parts.push(part);
        for (at, line) in lines.into_iter().enumerate() {
            let mark = Mark::Text {
                x,
                y: 0.0,
                line,
                colour: ink.on_paper(),
                links: links.clone(),
                part: Some(index),
            };
            // Neither a first nor a last line is left alone on a page.
            self.row(style.leading, vec![mark], is_heading || (at == 0 && count > 1) || at + 2 == count);
        }
        if count == 0 {
            self.row(style.leading, Vec::new(), is_heading);
        }
        first
    }

    fn rule(&mut self, above: f32, below: f32) {
        self.space(above);
        self.row(below, vec![Mark::Fill([0.0, 0.0, WIDTH, 0.6], PAPER_LINE, 1.0)], true);
    }

    fn heading(&mut self, level: u8, text: &Line) {
        let part = Part::Heading(level, text.text());
        self.space(14.0);
        match level {
            1 => self.text(text, Style::serif(19.0, 25.0).strong(), Ink::Text, FULL, part),
            2 => {
                self.rule(22.0, 14.0);
                self.text(text, Style::serif(14.0, 19.0).strong(), Ink::Text, FULL, part)
            }
            _ => self.text(&Line::of(&text.text().to_uppercase()), LABEL, Ink::Gold, FULL, part),
        };
    }

    fn ruling(&mut self, level: u8, Ruling { label, ink, subject, anchor, .. }: &Ruling) {
        let is_long = subject.text().chars().count() > LONG_CLAIM;
        let (stamp, size) = match level {
            1 => (15.0, if is_long { 15.0 } else { 21.0 }),
            2 => (10.5, 14.0),
            _ => (8.0, 11.5),
        };
        if level == 2 {
            self.rule(22.0, 16.0);
        }
        self.space(if level == 3 { 20.0 } else { 16.0 });
        let (style, padding) = (Style::label(stamp, stamp * 1.8), stamp * 0.7);
        let line = self.setter.line(&label.to_uppercase(), style);
        let frame =
            Mark::Frame([0.0, 0.0, line.width + 2.0 * padding, style.leading], ink.on_paper(), stamp / 9.0);
        let part = Some(self.parts.len());
        let words = Mark::Text { x: padding, y: 0.0, line, colour: ink.on_paper(), links: Vec::new(), part };
        self.parts.push(Part::Heading(level, format!("{label}: {}", subject.text())));
        let first = self.rows.len();
        self.last_ruling = first;
        self.row(style.leading, vec![frame, words], true);
        self.rows[first].anchor.clone_from(anchor);
        self.space(size * 0.55);
        self.text(subject, Style::serif(size, size * 1.3).strong(), Ink::Text, FULL, Part::Paragraph);
        self.keep_together(first, true);
    }

    /// One claim of the list of all.
    fn entry(&mut self, Ruling { label, ink, subject, anchor, .. }: &Ruling) {
        const LABELS: f32 = 118.0;
        self.rule(6.0, 6.0);
        let first = self.rows.len();
        let style = Style { leading: BODY.leading, ..LABEL };
        self.text(&Line::of(&label.to_uppercase()), style, *ink, FULL, Part::Paragraph);
        let label = self.rows.split_off(first).into_iter().flat_map(|row| row.marks);
        self.text(subject, BODY, Ink::Text, (LABELS, WIDTH - LABELS), Part::Paragraph);
        self.rows[first].marks.splice(..0, label);
        if let Some(Mark::Text { links, .. }) = self.rows[first].marks.first_mut() {
            *links = vec![anchor.clone().map(Link::Anchor)];
        }
    }

    fn scale(&mut self, score: u8, [low, high]: [&str; 2]) {
        const LEFT: f32 = 36.0;
        const BAND: f32 = 40.0;
        let (muted, needle) = (Ink::Muted.on_paper(), LEFT + f32::from(score) * BAND / 20.0);
        let bands = BANDS.iter().zip(0u8..).map(|((ink, opacity), at)| {
            Mark::Fill([LEFT + f32::from(at) * BAND, 4.0, BAND - 1.0, 4.0], ink.on_paper(), *opacity)
        });
        let mut marks: Vec<Mark> = bands.collect();
        marks.extend([
            self.ornament(low, SMALL, muted, (0.0, 0.0), 0.0),
            self.ornament(high, SMALL, muted, (LEFT + 5.0 * BAND + 16.0, 0.0), 0.0),
            Mark::Fill([needle - 10.0, -1.0, 20.0, 14.0], Ink::Text.on_paper(), 1.0),
            self.ornament(&score.to_string(), SMALL.strong(), PAPER_RAISED, (needle, 0.0), 0.5),
        ]);
        self.space(12.0);
        self.row(14.0, marks, true);
    }

    fn paragraph(&mut self, Paragraph(role, text): &Paragraph, column: Column, gap: f32) {
        self.space(gap);
        match role {
            Role::Lead => self.text(text, Style::serif(11.5, 17.0), Ink::Text, column, Part::Paragraph),
            Role::Body => self.text(text, BODY, Ink::Text, column, Part::Paragraph),
            Role::Small => self.text(text, SMALL, Ink::Muted, column, Part::Paragraph),
            Role::Quote(language) => self.text(text, BODY, Ink::Text, column, Part::Quote(*language)),
        };
    }

    fn panel(&mut self, Panel { title, ink, anchor, paragraphs }: &Panel) {
        let (first, column) = (self.rows.len(), (PANEL_PADDING + 2.0, WIDTH - 2.0 * PANEL_PADDING - 2.0));
        self.space(8.0);
        self.row(7.0, Vec::new(), true);
        self.text(&Line::of(&title.text().to_uppercase()), LABEL, *ink, column, Part::Paragraph);
        self.keep_together(first, true);
        paragraphs.iter().for_each(|paragraph| self.paragraph(paragraph, column, 3.0));
        let last = self.rows.len() - 1;
        self.rows[last].height += 8.0;
        if last - first < ROWS_KEPT_WHOLE {
            self.keep_together(first, false);
        }
        self.rows[first].anchor.clone_from(anchor);
        self.rows[first..].iter_mut().for_each(|row| row.panel = Some((first, PAPER_RAISED, ink.on_paper())));
        self.space(8.0);
    }

    fn alert(&mut self, panel: &Panel) {
        let first = self.rows.len();
        self.panel(panel);
        for row in &mut self.rows[first..] {
            row.panel = Some((first, WAX, WAX));
            for mark in &mut row.marks {
                if let Mark::Text { colour, .. } = mark {
                    *colour = PAPER_RAISED;
                }
            }
        }
    }

    /// Keeps the rows from `first` on one page, and perhaps with what follows.
    fn keep_together(&mut self, first: usize, with_next: bool) {
        let last = self.rows.len() - 1;
        (first..=last).for_each(|at| self.rows[at].keep_with_next = at < last || with_next);
    }
}

/// The rows of each page, with the height at which each starts.
pub fn paginate(rows: &[Row], first_top: f32, top: f32, bottom: f32) -> Vec<Vec<(f32, &Row)>> {
    let (mut pages, mut page, mut y) = (Vec::new(), Vec::new(), first_top);
    for kept in rows.split_inclusive(|row| !row.keep_with_next) {
        let needed: f32 = kept.iter().map(|row| row.gap + row.height).sum();
        for (at, row) in kept.iter().enumerate() {
            // What is too tall to keep together is parted where the page ends.
            let room = if at == 0 && needed < (bottom - top) / 2.0 { needed } else { row.gap + row.height };
            if y + room > bottom && !page.is_empty() {
                pages.push(std::mem::take(&mut page));
                y = top;
            }
            y += if page.is_empty() { 0.0 } else { row.gap };
            page.push((y, row));
            y += row.height;
        }
    }
    pages.push(page);
    pages
}
