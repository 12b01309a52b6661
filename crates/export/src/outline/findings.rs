//! The head of a report: alerts, verdicts or an answer, the leading exhibits and the editor's note.

use assize_record::{Answer, ClaimId, ClaimReport, Exhibit, ExhibitId, SeatKind, Verdict};
use assize_render::joined;
use assize_text::capitalise;

use super::{Block, Line, Link, Panel, Paragraph, Role, Ruling, Writer};
use crate::{
    Edition,
    lead::{self, Headline, Leading},
    palette::Ink,
};

impl Writer<'_> {
    pub(super) fn findings(&mut self, edition: &Edition) {
        let (report, language) = (self.report, self.words.language);
        for (title, message) in lead::alerts(report) {
            let paragraphs = vec![Paragraph(Role::Body, Line::of(message))];
            let title = Line::of(title);
            self.blocks.push(Block::Alert(Panel { title, ink: Ink::Red, anchor: None, paragraphs }));
        }
        if let count @ 2.. = report.claims.len() {
            self.heading(
                1,
                &format!("Findings on {count} claims"),
                &format!("Gli esiti di {count} affermazioni"),
            );
            self.say(Role::Small, Line::of(&capitalise(&lead::outcomes(report))));
            let docket = report.claims.iter().map(|claim| self.ruling(&Headline::of_claim(claim, language)));
            self.blocks.push(Block::Docket(docket.collect()));
            self.warnings(None);
            self.editor_note(edition);
            report.claims.iter().for_each(|claim| self.verdict(2, claim));
            return;
        }
        match report.claims.first() {
            Some(claim) => self.verdict(1, claim),
            None => self.blocks.push(Block::Ruling(1, self.ruling(&Headline::of(report)))),
        }
        if let Some(answer) = &report.answer {
            self.answer(answer);
        }
        self.warnings(None);
        self.editor_note(edition);
    }

    pub(super) fn ruling(&self, headline: &Headline) -> Ruling {
        Ruling {
            label: headline.label.clone(),
            ink: headline.ink,
            subject: Line::of(headline.subject),
            language: headline.claim.map_or(self.words.language, |claim| claim.language),
            anchor: headline.claim.map(|claim| claim.id.to_string()),
        }
    }

    fn verdict(&mut self, level: u8, claim: &ClaimReport) {
        let (words, language) = (self.words, self.words.language);
        let headline = Headline::of_claim(claim, language);
        self.blocks.push(Block::Ruling(level, self.ruling(&headline)));
        self.say(Role::Small, Line::of(&words.utterance(&claim.utterance).unwrap_or_default()));
        self.say(Role::Lead, Line::default().cited(headline.summary, &claim.exhibits));
        if let Some(score) = claim.score {
            let ends = [Verdict::False, Verdict::True].map(|end| end.label(language));
            self.blocks.push(Block::Scale(score.min(100), ends));
        }
        self.say(Role::Small, Line::of(&words.figures(claim, self.report.method.calibrated)));
        let sides: Vec<Panel> = lead::evidence(claim, language).iter().map(|side| self.side(side)).collect();
        if !sides.is_empty() {
            self.blocks.push(Block::Sides(sides));
        }
        self.warnings(Some(claim.id));
        let steps = claim.judgement.iter().flat_map(|judgement| &judgement.next_steps);
        self.list("What to try next", "Che cosa provare", steps.map(|step| Line::of(step)));
    }

    fn side(&self, side: &Leading) -> Panel {
        let Some(exhibit) = side.exhibit else {
            let paragraphs = vec![Paragraph(Role::Small, Line::of(lead::nothing_found(self.words.language)))];
            return Panel { title: Line::of(side.title), ink: side.ink, anchor: None, paragraphs };
        };
        Panel { title: Line::of(&format!("{} · {}", side.title, exhibit.id)), ..self.exhibit(exhibit, None) }
    }

    /// An exhibit, which may copy an `earlier` one.
    pub(super) fn exhibit(&self, exhibit: &Exhibit, earlier: Option<ExhibitId>) -> Panel {
        let (words, source, language) = (self.words, &exhibit.source, self.words.language);
        let link = lead::link(source);
        let site = link.as_ref().map(|url| assize_address::host(url).to_owned());
        let facts = joined([
            source.publisher.clone().filter(|name| Some(name) != site.as_ref()),
            site,
            Some(words.standing(exhibit, earlier)),
            lead::source_caveat(source, language).map(str::to_owned),
        ]);
        let named = Line::default().linked(&lead::source_name(source, language), link.map(Link::Web));
        let labelled = |(label, text): (&str, String)| Line::labelled(label).plain(&text);
        let notes = [
            exhibit.lead_in.as_ref().map(|before| Line::of(&capitalise(&words.lead_in(before)))),
            exhibit
                .sum
                .as_ref()
                .map(|sum| labelled((words.pick("Figures:", "Cifre:"), sum.working(language)))),
            source.review.as_ref().map(|review| Line::of(&words.rated(source.publisher.as_deref(), review))),
            Some(named.plain("·").plain(&facts)),
            source.slant.as_ref().map(|slant| labelled(words.slant(slant))),
            words.cautions(source.kind, &source.cautions).map(labelled),
        ];
        let quote = Paragraph(Role::Quote(source.language), Line::of(&words.quoted(exhibit.quote.trim())));
        let notes = notes.into_iter().flatten().map(|line| Paragraph(Role::Small, line));
        let title = [
            Some(exhibit.id.to_string()),
            words.stance(exhibit.stance).map(str::to_owned),
            exhibit.subject.clone(),
        ];
        Panel {
            title: Line::of(&joined(title)),
            ink: Ink::of_stance(exhibit.stance),
            anchor: Some(exhibit.id.to_string()),
            paragraphs: [quote].into_iter().chain(notes).collect(),
        }
    }

    fn answer(&mut self, answer: &Answer) {
        let words = self.words;
        // A local answer is its quotations, which follow with their sources.
        if answer.speaker.seat == SeatKind::LanguageModel || answer.exhibits.is_empty() {
            self.say(Role::Lead, Line::default().cited(&answer.answer, &answer.exhibits));
        } else {
            self.say(Role::Lead, Line::of(words.pick("The sources say:", "Le fonti dicono:")));
        }
        for exhibit in &answer.exhibits {
            self.blocks.push(Block::Panel(self.exhibit(exhibit, None)));
        }

        let nuance = Line::labelled(if answer.is_contentious { words.contested() } else { "" });
        self.say(Role::Body, nuance.cited(&answer.nuance, &answer.exhibits));
        self.say(Role::Small, Line::of(&words.speaker(&answer.speaker)));
    }

    /// The warnings about one claim, or about none of those in the report.
    fn warnings(&mut self, about: Option<ClaimId>) {
        let (report, mut said) = (self.report, Vec::new());
        for warning in report.warnings.iter().filter(|it| lead::leading_title(it, report.language).is_none())
        {
            let concerns = warning.claim_id.filter(|id| report.claims.iter().any(|claim| claim.id == *id));
            if concerns == about && !said.contains(&&warning.message) {
                said.push(&warning.message);
                self.say(
                    Role::Body,
                    Line::labelled(self.words.pick("Note:", "Nota:")).plain(&warning.message),
                );
            }
        }
    }

    fn editor_note(&mut self, edition: &Edition) {
        let Some(note) = edition.note() else { return };
        let own = self.words.pick(
            "These are the owner's words, not the court's. Assize has not checked them.",
            "Sono parole di chi pubblica, non della corte. Assize non le ha verificate.",
        );
        let lines = note.lines().map(Line::of).filter(|line| !line.is_empty());
        let paragraphs = lines.map(|line| Paragraph(Role::Body, line));
        self.blocks.push(Block::Panel(Panel {
            title: Line::of(lead::note_title(self.words.language)),
            ink: Ink::Gold,
            anchor: None,
            paragraphs: paragraphs.chain([Paragraph(Role::Small, Line::of(own))]).collect(),
        }));
    }
}
