//! What is known of the submission, and what the case teaches.

use assize_record::{Exhibit, Image};
use assize_render::joined;
use assize_text::clip;

use super::{Block, Line, Link, Panel, Paragraph, Role, Writer};
use crate::{palette::Ink, public_link};

impl Writer<'_> {
    pub(super) fn submitted(&mut self) {
        let Some(known) = self.report.submitted.as_ref().filter(|known| !known.is_bare()) else { return };
        let words = self.words;
        self.heading(2, "What was checked", "Che cosa è stato verificato");
        self.say(Role::Body, Line::of(&clip(known.title.as_deref().unwrap_or_default(), 200)));
        let handle = known.post.as_ref().and_then(|post| post.handle.as_deref());
        // The page on trial may be a scam's, so its address is given as text.
        let facts = [
            Some(words.medium(known.medium).to_owned()),
            known.publisher.as_deref().map(|name| clip(name, 60)),
            words.byline(known.author.as_deref(), handle),
            known.date.map(|date| date.to_string()),
            known.url.as_deref().and_then(public_link).map(String::from),
        ];
        self.say(Role::Small, Line::of(&joined(facts)));
        if let Some(image) = &known.image {
            self.image(image);
        }
    }

    /// EXIF is left out, since it can tell where the owner was.
    fn image(&mut self, image: &Image) {
        let words = self.words;
        self.say(Role::Small, Line::of(&image.picture.credentials.describe(words.language)));
        let site = |line: Line, address: &str| match public_link(address) {
            Some(url) => line.linked(assize_address::host(&url), Some(Link::Web(url.clone()))),
            None => line,
        };
        let checks = image.fact_checks.iter().flatten().map(|check| {
            let rated = Line::of(&words.rated(check.publisher.as_deref(), &check.review));
            site(rated, check.url.as_deref().unwrap_or_default())
        });
        self.list(
            "Fact-checks of claims made with this image",
            "Fact-check legati a questa immagine",
            checks,
        );
        let pages = image.web_matches.iter().flatten().map(|page| site(Line::of(&page.title), &page.url));
        self.list("The image is also on these pages", "L'immagine compare anche in queste pagine", pages);
    }

    /// The owner's own predictions are no part of what is shared.
    pub(super) fn debrief(&mut self) {
        let (report, words) = (self.report, self.words);
        let Some(debrief) = &report.debrief else { return };
        let of_answer = report.answer.iter().flat_map(|answer| &answer.exhibits);
        let exhibits: Vec<Exhibit> =
            report.claims.iter().flat_map(|claim| &claim.exhibits).chain(of_answer).cloned().collect();
        let lines = |texts: &[String]| Vec::from_iter(texts.iter().map(|text| Line::of(text)));
        let title = words.pick("How to check it yourself", "Come verificare da sé");
        self.section(Block::Heading(2, Line::of(title)), |page| {
            let noticed = debrief.noticed.iter().map(|clue| Line::of(&clue.text));
            page.list("You could have noticed", "Si poteva notare", noticed);
            let techniques = debrief.techniques.iter();
            let used =
                techniques.map(|used| Line::labelled(&format!("{}:", used.name)).plain(&used.explanation));
            page.list("Techniques used", "Tecniche usate", used);
            page.list("Signs of reliability", "Segni di affidabilità", lines(&debrief.reliability));
            let deciders = debrief.decided_by.iter();
            let why =
                deciders.map(|by| Line::default().cited(&format!("{}: {}", by.exhibit, by.why), &exhibits));
            page.list("What decided it", "Che cosa ha deciso", why);
            page.list("Next time", "La prossima volta", lines(&debrief.next_time));
            if !debrief.reply.is_empty() {
                page.blocks.push(Block::Panel(Panel {
                    title: Line::of(words.pick("A reply to send back", "Una risposta da inviare")),
                    ink: Ink::Blue,
                    anchor: None,
                    paragraphs: vec![Paragraph(Role::Body, Line::of(&debrief.reply))],
                }));
            }
            if let Some(model) = &debrief.written_by {
                let credit = words.pick("Written in part by:", "Scritto in parte da:");
                page.say(Role::Small, Line::of(credit).plain(model));
            }
        });
    }
}
