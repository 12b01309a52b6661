//! A whole report for the terminal. Each claim leads with its verdict, one sentence, and the deciding quotations.

use assize_record::{
    Answer, Band, ClaimReport, Depth, Exhibit, Report, SeatKind, Stance, Status, Utterance, Verdict,
};
use assize_text::clip;

use crate::{Page, Tone};

/// Sets a report. With `transcript`, each verdict is followed by its debate and ballots, and the debrief is whole.
pub fn report(report: &Report, width: Option<usize>, transcript: bool) -> Page {
    let mut page = Page::new(width, report.language);
    page.alerts(&report.alerts);
    if let Some(submitted) = &report.submitted {
        page.provenance(submitted);
    }
    if let Some(reply) = &report.answer {
        answer(&mut page, reply);
    }
    for (place, claim) in report.claims.iter().enumerate() {
        if place > 0 {
            page.gap();
        }
        verdict(&mut page, claim, report.method.calibrated);
        if transcript {
            proceedings(&mut page, claim);
        }
    }
    let mut said: Vec<&str> = Vec::new();
    for warning in &report.warnings {
        if said.is_empty() {
            page.gap();
        }
        if !said.contains(&&*warning.message) {
            page.warning(warning);
        }
        said.push(&warning.message);
    }
    if let Some(debrief) = &report.debrief {
        page.debrief(debrief, transcript);
    }
    let usage = &report.usage;
    if usage.model_calls > 0 {
        let cost = usage
            .cost_usd
            .filter(|cost| *cost > 0.0)
            .map_or_else(String::new, |cost| format!(" · ~${cost:.4}"));
        let (calls, repairs, tokens) = (usage.model_calls, usage.repairs, usage.tokens);
        let spent = page.pick(
            format!("Language-model calls: {calls} · repairs: {repairs} · tokens: {tokens}{cost}"),
            format!(
                "Chiamate ai modelli linguistici: {calls} · correzioni: {repairs} · token: {tokens}{cost}"
            ),
        );
        page.gap().line(0, Tone::Quiet, &spent);
    }
    page
}

/// Sets one claim's verdict, or the reason why it has none.
pub fn verdict(page: &mut Page, claim: &ClaimReport, calibrated: bool) {
    let (tone, label) = match (claim.verdict, claim.status) {
        (Some(verdict), _) => (Tone::of_verdict(verdict), verdict.label(page.language)),
        (None, Status::Failed) => (Tone::Caution, page.pick("could not check", "verifica non riuscita")),
        (None, _) => (Tone::Strong, page.pick("not tried", "non esaminato")),
    };
    page.labelled(0, (tone, &format!("{}:", label.to_uppercase())), (Tone::Strong, &claim.text));
    page.utterance(0, &claim.utterance);
    page.line(0, Tone::Plain, claim.summary.as_ref().or(claim.reason.as_ref()).map_or("", String::as_str));
    let Some(verdict) = claim.verdict else { return };

    let mut shown: Vec<&Exhibit> =
        claim.decisive_exhibits.iter().filter_map(|id| claim.exhibit(*id)).collect();
    if verdict == Verdict::Unverifiable && !claim.exhibits.is_empty() {
        shown = claim.exhibits.iter().take(2).collect();
        page.heading("The closest that was found:", "Quanto di più vicino è stato trovato:");
    }
    // The reader sees the best that can be said on the other side, too.
    let opposed = |e: &&Exhibit| {
        e.stance != Stance::Neutral && verdict.stance().is_some_and(|stance| stance != e.stance)
    };
    shown.extend(claim.exhibits.iter().filter(opposed).max_by(|a, b| a.strength().total_cmp(&b.strength())));
    for exhibit in shown {
        page.gap().exhibit(exhibit);
    }
    if let Some(judgement) = &claim.judgement {
        for step in &judgement.next_steps {
            if judgement.next_steps.first() == Some(step) {
                page.gap();
            }
            page.labelled(2, (Tone::Quiet, "-"), (Tone::Plain, step));
        }
    }
    let figures = figures(page, claim, calibrated);
    page.gap().line(0, Tone::Quiet, &figures);
}

impl Page {
    /// Who made a claim and when, as far as that is known.
    pub fn utterance(
        &mut self,
        indent: usize,
        Utterance { speaker, time, said_on }: &Utterance,
    ) -> &mut Self {
        let parts = [
            speaker.as_ref().map(|name| format!("{} {}", self.pick("by", "da"), clip(name, 80))),
            said_on.map(|day| format!("{} {day}", self.pick("on", "il"))),
            time.as_ref().map(|time| self.pick(format!("at {time}"), format!("al punto {time}"))),
        ];
        let known: Vec<String> = parts.into_iter().flatten().collect();
        if known.is_empty() {
            return self;
        }
        self.line(indent, Tone::Quiet, &format!("{} {}", self.pick("Said", "Detto"), known.join(" ")))
    }
}

fn figures(page: &Page, claim: &ClaimReport, calibrated: bool) -> String {
    let band = |band| match band {
        Band::ConfirmedMisinformation => page.pick("confirmed misinformation", "disinformazione accertata"),
        Band::LikelyFalse => page.pick("likely false", "probabilmente falso"),
        Band::Uncertain => page.pick("uncertain", "incerto"),
        Band::LikelyTrue => page.pick("likely true", "probabilmente vero"),
        Band::VerifiedTrue => page.pick("verified true", "vero e verificato"),
    };
    let depth = |depth| match depth {
        Depth::Quick => page.pick("quick check", "verifica rapida"),
        Depth::Standard => page.pick("standard trial", "processo ordinario"),
        Depth::Deep => page.pick("deep trial", "processo approfondito"),
    };
    let (jurors, agreeing) =
        (claim.ballots.len(), claim.ballots.iter().filter(|b| Some(b.verdict) == claim.verdict).count());
    let kind = match claim.ballots.iter().filter(|ballot| ballot.seat == SeatKind::Local).count() {
        0 => page.pick("language models", "modelli linguistici"),
        local if local == jurors => page.pick("local models", "modelli locali"),
        _ => page.pick("local and language models", "modelli locali e linguistici"),
    };
    let caveat = if calibrated { "" } else { page.pick(", not calibrated", ", non calibrata") };
    let parts = [
        claim.score.zip(claim.band).map(|(score, of)| format!("{score}/100, {}", band(of))),
        claim
            .confidence
            .map(|confidence| format!("{} {confidence:.2}{caveat}", page.pick("confidence", "fiducia"))),
        (jurors > 0).then(|| {
            page.pick(
                format!("jury {agreeing} of {jurors} ({kind})"),
                format!("giuria {agreeing} su {jurors} ({kind})"),
            )
        }),
        claim.depth.map(|of| depth(of).to_owned()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

fn proceedings(page: &mut Page, claim: &ClaimReport) {
    if let Some(advice) = &claim.specialist {
        page.advice(advice);
    }
    for argument in &claim.transcript {
        page.turn(argument.side, argument.round, argument.closing)
            .line(2, Tone::Plain, &argument.text)
            .signature(argument);
        if let Some(rubric) = argument.rubric {
            page.rubric(argument.side, rubric);
        }
    }
    if let Some(ending) = claim.debate_ended {
        page.ending(ending);
    }
    for ballot in &claim.ballots {
        page.ballot(ballot);
    }
    if let Some(judgement) = &claim.judgement {
        page.judgement(judgement);
    }
    if !claim.exhibits.is_empty() {
        page.heading("All exhibits", "Tutti i reperti");
    }
    page.exhibits(&claim.exhibits);
}

fn answer(page: &mut Page, answer: &Answer) {
    page.labelled(
        0,
        (Tone::Strong, page.language.pick("QUESTION:", "DOMANDA:")),
        (Tone::Strong, &answer.question),
    );
    // A local answer is its quotations, which are set below with their sources.
    if answer.speaker.seat == SeatKind::LanguageModel || answer.exhibits.is_empty() {
        page.line(0, Tone::Plain, &answer.answer);
    } else {
        page.line(0, Tone::Plain, page.language.pick("The sources say:", "Le fonti dicono:"));
    }
    let mut subject = None;
    for exhibit in &answer.exhibits {
        page.gap();
        if let Some(new) = exhibit.subject.as_ref().filter(|new| Some(*new) != subject) {
            page.line(0, Tone::Strong, new);
        }
        subject = exhibit.subject.as_ref();
        page.exhibit(exhibit);
    }
    if answer.is_contentious {
        page.heading("This is contested.", "La questione è controversa.");
    }
    if !answer.nuance.is_empty() {
        page.gap().line(0, Tone::Quiet, &answer.nuance);
    }
}
