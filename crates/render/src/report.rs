//! A whole report for the terminal. Each claim leads with its verdict, one sentence, and the deciding quotations.

use assize_record::{Answer, ClaimReport, Exhibit, Report, SeatKind, Stance, Status, Utterance, Verdict};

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
    let label = page.words().outcome(claim);
    let tone = match (claim.verdict, claim.status) {
        (Some(verdict), _) => Tone::of_verdict(verdict),
        (None, Status::Failed) => Tone::Caution,
        (None, _) => Tone::Strong,
    };
    page.labelled(0, (tone, &format!("{}:", label.to_uppercase())), (Tone::Strong, &claim.text));
    page.utterance(0, &claim.utterance);
    page.line(0, Tone::Plain, claim.summary.as_ref().or(claim.reason.as_ref()).map_or("", String::as_str));
    let Some(verdict) = claim.verdict else { return };

    if verdict == Verdict::Unverifiable && !claim.exhibits.is_empty() {
        page.heading("The closest that was found:", "Quanto di più vicino è stato trovato:");
    }
    for exhibit in leading_exhibits(claim) {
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
    let figures = page.words().figures(claim, calibrated);
    page.gap().line(0, Tone::Quiet, &figures);
}

/// The exhibits to show with a verdict: those that decided it, or for an unverifiable claim the closest.
pub fn leading_exhibits(claim: &ClaimReport) -> Vec<&Exhibit> {
    let Some(verdict) = claim.verdict else { return Vec::new() };
    if verdict == Verdict::Unverifiable {
        return claim.exhibits.iter().take(2).collect();
    }
    // The reader sees the best that can be said on the other side, too.
    let opposed = |e: &&Exhibit| {
        e.stance != Stance::Neutral && verdict.stance().is_some_and(|stance| stance != e.stance)
    };
    let other_side =
        claim.exhibits.iter().filter(opposed).max_by(|a, b| a.strength().total_cmp(&b.strength()));
    claim.decisive_exhibits.iter().filter_map(|id| claim.exhibit(*id)).chain(other_side).collect()
}

impl Page {
    /// Who made a claim and when, as far as that is known.
    pub fn utterance(&mut self, indent: usize, utterance: &Utterance) -> &mut Self {
        match self.words().utterance(utterance) {
            Some(said) => self.line(indent, Tone::Quiet, &said),
            None => self,
        }
    }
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
        let contested = page.words().contested();
        page.gap().line(0, Tone::Strong, contested);
    }
    if !answer.nuance.is_empty() {
        page.gap().line(0, Tone::Quiet, &answer.nuance);
    }
}
