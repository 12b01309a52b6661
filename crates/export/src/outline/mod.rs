//! What a long report says, and in which order, apart from how any format sets it.

mod findings;
mod lesson;
mod line;
mod record;

use assize_record::{Language, Report};
use assize_render::{Words, joined};
use jiff::civil::Date;
pub use line::{Line, Link, Run};

use crate::{Edition, Preview, lead, palette::Ink};

pub struct Outline {
    pub language: Language,
    pub preview: Preview,
    pub day: Date,
    pub dateline: String,
    pub blocks: Vec<Block>,
}

/// A claim and its verdict, which are never set apart.
pub struct Ruling {
    pub label: String,
    pub ink: Ink,
    pub subject: Line,
    pub language: Language,
    /// The claim's id.
    pub anchor: Option<String>,
}

/// A box in the colour of a side. It holds only paragraphs.
pub struct Panel {
    pub title: Line,
    pub ink: Ink,
    /// The exhibit's id.
    pub anchor: Option<String>,
    pub paragraphs: Vec<Paragraph>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The finding in a sentence.
    Lead,
    Body,
    Small,
    /// A source's words, in its language.
    Quote(Language),
}

pub struct Paragraph(pub Role, pub Line);

pub enum Block {
    /// Of level 1, 2 or 3.
    Heading(u8, Line),
    /// A heading of level 1, 2 or 3.
    Ruling(u8, Ruling),
    /// Every claim of the report.
    Docket(Vec<Ruling>),
    /// A score from 0 to 100, between the names of the two ends.
    Scale(u8, [&'static str; 2]),
    Paragraph(Paragraph),
    List(Vec<Line>),
    Panel(Panel),
    /// A panel that must be seen before the verdict.
    Alert(Panel),
    /// Side by side, where there is room.
    Sides(Vec<Panel>),
}

pub fn of(report: &Report, edition: &Edition) -> Outline {
    let mut writer = Writer { report, words: Words { language: report.language }, blocks: Vec::new() };
    writer.findings(edition);
    writer.submitted();
    writer.debrief();
    writer.record();
    writer.method(edition);
    Outline {
        language: report.language.pick(Language::EN, Language::IT),
        preview: lead::preview(report),
        day: lead::day(report),
        dateline: lead::dateline(report),
        blocks: writer.blocks,
    }
}

struct Writer<'a> {
    report: &'a Report,
    words: Words,
    blocks: Vec<Block>,
}

impl Writer<'_> {
    fn heading(&mut self, level: u8, english: &str, italian: &str) {
        self.blocks.push(Block::Heading(level, Line::of(self.words.pick(english, italian))));
    }

    fn say(&mut self, role: Role, line: Line) {
        if !line.is_empty() {
            self.blocks.push(Block::Paragraph(Paragraph(role, line)));
        }
    }

    /// A list under a small heading, unless it is empty.
    fn list(&mut self, english: &str, italian: &str, items: impl IntoIterator<Item = Line>) {
        let items: Vec<Line> = items.into_iter().filter(|item| !item.is_empty()).collect();
        if !items.is_empty() {
            self.heading(3, english, italian);
            self.blocks.push(Block::List(items));
        }
    }

    /// What `fill` adds, under a heading, unless it adds nothing.
    fn section(&mut self, heading: Block, fill: impl FnOnce(&mut Self)) {
        let at = self.blocks.len();
        fill(self);
        if self.blocks.len() > at {
            self.blocks.insert(at, heading);
        }
    }

    fn method(&mut self, edition: &Edition) {
        let (Report { method, id, revision, checked_at, .. }, words) = (self.report, self.words);
        self.heading(2, "About this report", "Su questo rapporto");
        self.say(Role::Body, Line::of(lead::automated(self.report)));
        if let Some(url) = edition.link() {
            let label = Line::labelled(words.pick("Published at:", "Pubblicato su:"));
            self.say(Role::Body, label.linked(url.as_str(), Some(Link::Web(url.clone()))));
        }
        let tiers = words.pick(
            "Sources are in four tiers: 1 official records and peer review; 2 wire services, reference works \
             and fact-checkers; 3 other established press; 4 blogs, posts and unknown sites.",
            "Le fonti hanno quattro livelli: 1 atti ufficiali e studi con revisione tra pari; 2 agenzie di \
             stampa, opere di consultazione e fact-checker; 3 altra stampa affermata; 4 blog, post e siti ignoti.",
        );
        self.say(Role::Small, Line::of(tiers));
        let models = format!("{} {}", words.pick("models:", "modelli:"), method.models.join(", "));
        let facts = [
            Some(format!("Assize {}", method.version)),
            Some(format!("{} {id}", words.pick("report", "rapporto"))),
            Some(format!("{} {revision}", words.pick("revision", "revisione"))),
            Some(checked_at.strftime("%Y-%m-%d %H:%M UTC").to_string()),
            Some(models).filter(|_| !method.models.is_empty()),
        ];
        self.say(Role::Small, Line::of(&joined(facts)));
    }
}
