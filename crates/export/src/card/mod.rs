//! The card: one verdict, its date and the evidence on each side, as a picture to send. Measures are in pixels.

mod canvas;

use assize_record::{Exhibit, Report, Result, SeatKind, Verdict};
use assize_render::{Words, joined};
use canvas::Canvas;

use crate::{
    Edition,
    lead::{self, Headline, Leading},
    palette::{BANDS, EMBLEM, Ink, WAX, WOOD, WOOD_RAISED},
    typeset::{SetLine, Style},
};

/// The card's width and height.
pub const CARD_SIZE: (u32, u32) = (1200, 630);

const LEFT: f32 = 56.0;
const WIDTH: f32 = CARD_SIZE.0 as f32 - 2.0 * LEFT;
const RIGHT: f32 = LEFT + WIDTH;
const TOP: f32 = 40.0;
const FOOT: f32 = 566.0;
const GAP: f32 = 18.0;
const PADDING: f32 = 20.0;
const SMALL: Style = Style::sans(17.0, 26.0);
const LABEL: Style = Style::label(15.0, 26.0);
const QUOTE: Style = Style::serif(22.0, 30.0);
const STAMP: Style = Style::label(40.0, 70.0);
/// The sizes that a claim may take.
const CLAIM_SIZES: [f32; 6] = [58.0, 50.0, 44.0, 38.0, 32.0, 27.0];

struct Card<'a> {
    canvas: Canvas,
    report: &'a Report,
    words: Words,
}

/// A box of evidence, set and ready to draw.
struct Side {
    title: String,
    ink: Ink,
    width: f32,
    quote: Vec<SetLine>,
    source: Vec<SetLine>,
}

pub fn draw(report: &Report, edition: &Edition) -> Result<Vec<u8>> {
    let mut card = Card { canvas: Canvas::default(), report, words: Words { language: report.language } };
    let headline = Headline::of(report);
    card.frame(edition);
    let top = card.alerts();
    let top = card.stamp(&headline, top) + GAP;
    let bottom = card.note(edition);
    // A crowded card shortens its quotations before its claim.
    let quote_lines = ((bottom - top - 230.0) / QUOTE.leading).clamp(1.0, 4.0) as usize;
    let sides = card.sides(&headline, quote_lines);
    let rows = sides
        .iter()
        .map(|side| side.quote.len() as f32 * QUOTE.leading + side.source.len() as f32 * SMALL.leading);
    let height = rows.fold(0.0, f32::max) + LABEL.leading + 32.0;
    let end = if sides.is_empty() { bottom } else { bottom - height - GAP };
    card.subject(headline.subject, top, end);
    card.evidence(&sides, bottom - height, height);
    card.canvas.png()
}

impl Card<'_> {
    /// The wood, and the foot with the name and the date.
    fn frame(&mut self, edition: &Edition) {
        let (canvas, gold) = (&mut self.canvas, Ink::Gold.on_wood());
        let (width, height) = (CARD_SIZE.0 as f32, CARD_SIZE.1 as f32);
        canvas.rectangle([0.0, 0.0, width, height], 0.0, &format!(r#"fill="{WOOD}""#));
        canvas.rectangle([0.0, 0.0, width, 8.0], 0.0, &format!(r#"fill="{gold}""#));
        canvas.add(&format!(r#"<g transform="translate({LEFT} {}) scale(0.7)">{EMBLEM}</g>"#, FOOT + 6.0));
        canvas.words("Assize", Style::serif(27.0, 46.0).strong(), (LEFT + 44.0, FOOT), 0.0, gold);
        let style = Style::sans(19.0, 50.0);
        let taken = 150.0
            + canvas.words(
                &lead::dateline(self.report),
                style,
                (LEFT + 150.0, FOOT),
                0.0,
                Ink::Text.on_wood(),
            );
        // A link that is cut short leads nowhere, so a long one gives way to its site.
        let places = edition.link().map(|url| {
            let site = assize_address::host(&url).to_owned();
            [url[url::Position::BeforeHost..].to_owned(), site]
        });
        let style = Style { leading: style.leading, ..SMALL };
        let mut places = places.into_iter().flatten();
        if let Some(place) =
            places.find(|place| canvas.setter.line(place, style).width < WIDTH - taken - 30.0)
        {
            canvas.words(&place, style, (RIGHT, FOOT), 1.0, Ink::Muted.on_wood());
        }
    }

    /// Draws the alerts, and gives the height at which the verdict starts.
    fn alerts(&mut self) -> f32 {
        let alerts = lead::alerts(self.report);
        let Some((_, message)) = alerts.first() else { return TOP + 4.0 };
        let mut titles: Vec<String> = alerts.iter().map(|(title, _)| title.to_uppercase()).collect();
        titles.dedup();
        let titles = joined(titles.into_iter().map(Some));
        let style = Style::sans(19.0, 26.0);
        let indent = self.canvas.setter.line(&titles, Style::label(18.0, 0.0)).width + GAP;
        let lines = self.canvas.fit(message, str::to_owned, style, WIDTH - indent, 2);
        let height = lines.len().max(1) as f32 * style.leading + 30.0;
        self.canvas.rectangle([0.0, 0.0, CARD_SIZE.0 as f32, height], 0.0, &format!(r#"fill="{WAX}""#));
        self.canvas.words(&titles, Style::label(18.0, height), (LEFT, 0.0), 0.0, Ink::Text.on_wood());
        self.canvas.lines(&lines, (LEFT + indent, 15.0), Ink::Text.on_wood());
        height + 22.0
    }

    /// Draws the verdict and its figures, and gives the height at which they end.
    fn stamp(&mut self, headline: &Headline, top: f32) -> f32 {
        let (colour, muted, words) = (headline.ink.on_wood(), Ink::Muted.on_wood(), self.words);
        let canvas = &mut self.canvas;
        let width =
            canvas.words(&headline.label.to_uppercase(), STAMP, (LEFT + 24.0, top), 0.0, colour) + 48.0;
        let paint = format!(r#"fill="none" stroke="{colour}" stroke-width="4""#);
        canvas.rectangle([LEFT + 2.0, top, width - 2.0, STAMP.leading], 8.0, &paint);
        let mut bottom = top + STAMP.leading;
        if self.report.answer.as_ref().is_some_and(|answer| answer.is_contentious) {
            canvas.words(words.contested(), SMALL, (RIGHT, top + 22.0), 1.0, muted);
        }
        if let Some(claim) = headline.claim.filter(|claim| claim.score.is_some()) {
            let band = claim.band.map(|band| words.band(band).to_owned());
            let sure = joined([band, words.confidence(claim, self.report.method.calibrated)]);
            let line = canvas.fit(&sure, str::to_owned, SMALL, WIDTH - width - GAP, 1);
            canvas.lines(&line, (RIGHT - line.first().map_or(0.0, |line| line.width), top + 44.0), muted);
        }
        if let Some(tally) = lead::tally(self.report) {
            let among = |tally: &str| format!("{} {tally}", words.pick("One of", "Una di"));
            let line = canvas.fit(&tally, among, SMALL, WIDTH, 1);
            bottom = canvas.lines(&line, (LEFT, bottom + 12.0), muted) - 12.0;
        }
        if let Some(score) = headline.claim.and_then(|claim| claim.score) {
            self.scale(score.min(100), top + 4.0);
        }
        bottom
    }

    fn scale(&mut self, score: u8, top: f32) {
        const BAND: f32 = 52.0;
        let (canvas, muted) = (&mut self.canvas, Ink::Muted.on_wood());
        let [low, high] = [Verdict::False, Verdict::True].map(|end| end.label(self.words.language));
        let left = RIGHT - canvas.words(high, SMALL, (RIGHT, top), 1.0, muted) - 30.0 - 5.0 * BAND;
        canvas.words(low, SMALL, (left - 30.0, top), 1.0, muted);
        for ((ink, opacity), at) in BANDS.iter().zip(0u8..) {
            let paint = format!(r#"fill="{}" fill-opacity="{opacity}""#, ink.on_wood());
            canvas.rectangle([left + f32::from(at) * BAND + 1.0, top + 9.0, BAND - 2.0, 8.0], 2.0, &paint);
        }
        let needle = left + f32::from(score) * BAND / 20.0;
        let paint = format!(r#"fill="{}" stroke="{WOOD}" stroke-width="3""#, Ink::Text.on_wood());
        canvas.rectangle([needle - 23.0, top - 3.0, 46.0, 32.0], 8.0, &paint);
        canvas.words(&score.to_string(), SMALL.strong(), (needle, top), 0.5, WOOD);
    }

    /// Draws the editor's note, and gives the height at which the evidence must end.
    fn note(&mut self, edition: &Edition) -> f32 {
        let bottom = FOOT - 14.0;
        let Some(note) = edition.note() else { return bottom };
        let (top, title) = (FOOT - 32.0, format!("{}:", lead::note_title(self.words.language)));
        let indent = self.canvas.words(&title, SMALL.strong(), (LEFT, top), 0.0, Ink::Gold.on_wood()) + 8.0;
        let line = self.canvas.fit(&note, str::to_owned, SMALL, WIDTH - indent, 1);
        self.canvas.lines(&line, (LEFT + indent, top), Ink::Text.on_wood());
        top - 10.0
    }

    /// The claim, as large as it fits.
    fn subject(&mut self, text: &str, top: f32, bottom: f32) {
        let (canvas, room) = (&mut self.canvas, bottom - top);
        let style = |size: f32| Style::serif(size, (size * 1.24).round()).strong();
        let height = |lines: &[SetLine]| lines.iter().map(|line| line.style.leading).sum::<f32>();
        let whole = CLAIM_SIZES
            .iter()
            .map(|size| canvas.balanced(text, style(*size), WIDTH))
            .find(|it| height(it) <= room);
        let lines = whole.unwrap_or_else(|| {
            let least = style(CLAIM_SIZES[CLAIM_SIZES.len() - 1]);
            canvas.fit(text, str::to_owned, least, WIDTH, ((room / least.leading) as usize).max(1))
        });
        canvas.lines(&lines, (LEFT, top + (room - height(&lines)).max(0.0) * 0.4), Ink::Text.on_wood());
    }

    fn sides(&mut self, headline: &Headline, quote_lines: usize) -> Vec<Side> {
        let words = self.words;
        let leading = match (headline.claim, &self.report.answer) {
            (Some(claim), _) => lead::evidence(claim, words.language),
            (None, answer) => {
                let title = words.pick("A source says", "Una fonte dice");
                let exhibits = answer.iter().flat_map(|answer| &answer.exhibits);
                // In a comparison, each thing compared has its say.
                let first = exhibits.clone().next();
                let other =
                    exhibits.clone().find(|it| first.is_some_and(|first| it.subject != first.subject));
                let shown = first.into_iter().chain(other.or(exhibits.clone().nth(1)));
                shown.map(|exhibit| Leading { title, ink: Ink::Gold, exhibit: Some(exhibit) }).collect()
            }
        };
        // A reason matters more than a passage that settles nothing, and a worded answer more than its parts.
        let answer = self.report.answer.as_ref();
        let is_worded = answer.is_some_and(|answer| answer.speaker.seat == SeatKind::LanguageModel);
        if is_worded || leading.iter().all(|side| side.ink == Ink::Muted) {
            let quote = self.canvas.fit(
                headline.summary,
                str::to_owned,
                QUOTE,
                WIDTH - 2.0 * PADDING,
                quote_lines + 1,
            );
            let title = words.pick("The finding", "L'esito").to_owned();
            let side = Side { title, ink: headline.ink, width: WIDTH, quote, source: Vec::new() };
            return Vec::from_iter(Some(side).filter(|side| !side.quote.is_empty()));
        }
        let (count, quoted) = (leading.len(), leading.iter().filter(|side| side.exhibit.is_some()).count());
        let sides = leading.iter().map(|side| {
            let width = match (count - quoted, side.exhibit) {
                (0, _) => (WIDTH + GAP) / count as f32 - GAP,
                (_, None) => 340.0,
                (_, Some(_)) => WIDTH - 340.0 - GAP,
            };
            let inner = width - 2.0 * PADDING;
            let (quote, source) = match side.exhibit {
                Some(exhibit) => (
                    self.canvas.fit(&exhibit.quote, |quote| words.quoted(quote), QUOTE, inner, quote_lines),
                    self.source(exhibit, inner),
                ),
                None => (Vec::new(), self.canvas.balanced(lead::nothing_found(words.language), SMALL, inner)),
            };
            Side { title: side.title.to_owned(), ink: side.ink, width, quote, source }
        });
        sides.collect()
    }

    /// A source on one line. Its name is cut before any reason to doubt it is.
    fn source(&mut self, exhibit: &Exhibit, width: f32) -> Vec<SetLine> {
        let (source, words) = (&exhibit.source, self.words);
        let site = lead::link(source).map(|url| assize_address::host(&url).to_owned());
        let name = site.unwrap_or_else(|| lead::source_name(source, words.language));
        let doubted = words
            .cautions(source.kind, &source.cautions)
            .map(|_| words.pick("read with caution", "da leggere con cautela"));
        let doubt = lead::source_caveat(source, words.language).or(doubted).map(str::to_owned);
        let date = source.date.map(|date| date.to_string());
        let rest = doubt.or(date);
        self.canvas.fit(&name, |name| joined([Some(name.to_owned()), rest.clone()]), SMALL, width, 1)
    }

    fn evidence(&mut self, sides: &[Side], top: f32, height: f32) {
        let (canvas, mut left) = (&mut self.canvas, LEFT);
        for Side { title, ink, width, quote, source } in sides {
            let (colour, x) = (ink.on_wood(), left + PADDING + 2.0);
            canvas.rectangle([left, top, *width, height], 0.0, &format!(r#"fill="{WOOD_RAISED}""#));
            canvas.rectangle([left, top, 5.0, height], 0.0, &format!(r#"fill="{colour}""#));
            canvas.words(&title.to_uppercase(), LABEL, (x, top + 12.0), 0.0, colour);
            let end = canvas.lines(quote, (x, top + 14.0 + LABEL.leading), Ink::Text.on_wood());
            canvas.lines(source, (x, end + 4.0), Ink::Muted.on_wood());
            left += width + GAP;
        }
    }
}
