//! The record of each trial: the judge, the jury, the debate, the other exhibits and the searches.

use assize_record::{ClaimReport, Exhibit, Fault, Intervention, InterventionKind, Search};
use assize_render::{by_origin, joined};
use assize_text::clip;

use super::{Block, Line, Panel, Paragraph, Role, Ruling, Writer};
use crate::{
    lead::{self, Headline},
    palette::Ink,
};

/// Evidence that was pasted in may be a whole document, and a report only quotes.
const LONGEST_INTERVENTION: usize = 400;

impl Writer<'_> {
    pub(super) fn record(&mut self) {
        let (report, words) = (self.report, self.words);
        let title = words.pick("The record", "Gli atti");
        self.section(Block::Heading(2, Line::of(title)), |page| {
            for claim in &report.claims {
                if report.claims.len() == 1 {
                    return page.trial(claim);
                }
                let ruling = page.ruling(&Headline::of_claim(claim, words.language));
                page.section(Block::Ruling(3, Ruling { anchor: None, ..ruling }), |page| page.trial(claim));
            }
            report.answer.iter().for_each(|answer| page.searches(&answer.searches));
        });
    }

    fn trial(&mut self, claim: &ClaimReport) {
        let words = self.words;
        let heading = |english, italian| Block::Heading(3, Line::of(words.pick(english, italian)));
        self.section(heading("The judge", "Il giudice"), |page| page.judgement(claim));
        self.section(heading("The jury", "La giuria"), |page| page.jury(claim));
        self.section(heading("The debate", "Il dibattito"), |page| page.debate(claim));
        let leading = lead::evidence(claim, words.language);
        let is_shown = |e: &Exhibit| leading.iter().any(|side| side.exhibit.is_some_and(|it| it.id == e.id));
        self.section(heading("Other exhibits", "Altri reperti"), |page| {
            for (exhibit, earlier) in by_origin(&claim.exhibits).into_iter().filter(|(e, _)| !is_shown(e)) {
                page.blocks.push(Block::Panel(page.exhibit(exhibit, earlier)));
            }
        });
        self.searches(&claim.searches);
    }

    /// Who spoke, and what the court struck from it.
    fn signed(&self, by: &str, struck: &[Fault]) -> Line {
        let struck = self.words.struck(struck).map(|(label, list)| format!("{label} {list}"));
        Line::of(&joined([Some(by.to_owned()), struck]))
    }

    fn judgement(&mut self, claim: &ClaimReport) {
        let Some(judgement) = &claim.judgement else { return };
        self.say(Role::Body, Line::default().cited(&judgement.summing_up, &claim.exhibits));
        let one_sided =
            judgement.one_sided_sourcing.iter().filter(|said| !judgement.summing_up.contains(*said));
        let mut points = Vec::from_iter(one_sided.map(|said| Line::of(said)));
        for (label, lines) in self.words.findings(judgement) {
            points.extend(lines.iter().map(|line| Line::labelled(label).cited(line, &claim.exhibits)));
        }
        if !points.is_empty() {
            self.blocks.push(Block::List(points));
        }
        self.say(Role::Small, self.signed(&self.words.speaker(&judgement.speaker), &judgement.struck));
    }

    fn jury(&mut self, claim: &ClaimReport) {
        for ballot in &claim.ballots {
            let title = format!("{} · {}", ballot.juror, self.words.vote(ballot));
            let signed = self.signed(&self.words.juror(ballot), &ballot.struck);
            self.speech(
                claim,
                &title,
                Ink::of_verdict(Some(ballot.verdict)),
                &ballot.reasons.join(" "),
                signed,
            );
        }
        for absence in &claim.absent_jurors {
            let absent = self.words.pick("did not answer.", "non ha risposto.");
            self.say(Role::Body, Line::labelled(&absence.juror).plain(absent));
        }
    }

    fn debate(&mut self, claim: &ClaimReport) {
        let words = self.words;
        if let Some(advice) = &claim.specialist {
            let signed = self.signed(&words.speaker(&advice.speaker), &advice.struck);
            self.speech(claim, words.pick("Specialist", "Perito"), Ink::Blue, &advice.text, signed);
        }
        let mut interventions = claim.interventions.iter().peekable();
        for argument in &claim.transcript {
            while let Some(said) = interventions.next_if(|said| said.after_round < argument.round) {
                self.intervention(claim, said);
            }
            let side = argument.side;
            let title =
                format!("{} · {}", side.label(words.language), words.turn(argument.round, argument.closing));
            let marks = argument.rubric.map(|rubric| words.rubric(side, rubric));
            let signed = self.signed(&joined([Some(words.signature(argument)), marks]), &argument.struck);
            self.speech(claim, &title, Ink::of_stance(side.stance()), &argument.text, signed);
        }
        interventions.for_each(|said| self.intervention(claim, said));
        if let Some(ending) = claim.debate_ended {
            self.say(Role::Body, Line::of(words.ending(ending)));
        }
    }

    fn intervention(&mut self, claim: &ClaimReport, said: &Intervention) {
        let (english, italian) = match said.kind {
            InterventionKind::Question => ("The owner asks", "Chi ha aperto il caso chiede"),
            InterventionKind::Evidence => {
                ("The owner adds evidence", "Chi ha aperto il caso porta una prova")
            }
            InterventionKind::Objection => ("The owner objects", "Chi ha aperto il caso obietta"),
            InterventionKind::Pass => return,
        };
        let text = clip(&said.text, LONGEST_INTERVENTION);
        self.speech(claim, self.words.pick(english, italian), Ink::Gold, &text, Line::default());
    }

    fn speech(&mut self, claim: &ClaimReport, title: &str, ink: Ink, text: &str, signed: Line) {
        let said = Line::default().cited(text, &claim.exhibits);
        let mut paragraphs = vec![Paragraph(Role::Body, said), Paragraph(Role::Small, signed)];
        paragraphs.retain(|paragraph| !paragraph.1.is_empty());
        self.blocks.push(Block::Panel(Panel { title: Line::of(title), ink, anchor: None, paragraphs }));
    }

    /// A failure's own words are left out, since they can name the owner's machines.
    fn searches(&mut self, searches: &[Search]) {
        let words = self.words;
        let lines = searches.iter().map(|search| {
            let outcome = match search.failure {
                Some(_) => words.pick("could not be asked", "non consultabile").to_owned(),
                None => format!("{} {}", words.pick("found:", "trovati:"), search.found),
            };
            let asked = words.quoted(&clip(&search.query, 120));
            Line::labelled(&format!("{}:", search.source)).plain(&format!("{asked} · {outcome}"))
        });
        self.list("What was searched", "Che cosa è stato cercato", lines);
    }
}
