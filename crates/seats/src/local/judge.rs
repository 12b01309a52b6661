//! The local judge's account of a ruling.

use assize_court::{JudgeView, Point, Summing, independent_origins};
use assize_record::{Exhibit, MoveKind, Rule, Stance, Verdict};

use super::{point, quoted, speaker};
use crate::names;

pub(crate) fn sum_up(view: &JudgeView) -> Summing {
    let (record, language) = (&view.record, view.record.language);
    let origins =
        |stance| independent_origins(record.exhibits.iter().filter(|exhibit| exhibit.stance == stance));
    let (supporting, refuting) = (origins(Stance::Supports), origins(Stance::Refutes));
    let (agreeing, jurors) =
        (view.ballots.iter().filter(|b| b.verdict == view.ruling.verdict).count(), view.ballots.len());
    let summing_up = match jurors {
        0 if view.ruling.rule == Rule::PublishedFactCheck => language.pick("A published fact-check rules on this claim, so there was no debate and the jury did not sit.", "Un fact-check pubblicato decide questa affermazione, quindi non ci sono stati né dibattito né voto.").to_owned(),
        0 => language.pick("No exhibit was admitted, so the jury did not sit.", "Nessun reperto è stato ammesso, quindi la giuria non ha votato.").to_owned(),
        _ => language.pick(
            format!("Independent origins: {supporting} for the claim, {refuting} against it. Jurors for this verdict: {agreeing} of {jurors}."),
            format!("Origini indipendenti: {supporting} a favore dell'affermazione, {refuting} contro. Giurati per questo verdetto: {agreeing} su {jurors}."),
        ),
    };

    let moves = || record.transcript.iter().flat_map(|argument| &argument.moves);
    let conceded =
        |e: &Exhibit| moves().any(|step| step.kind == MoveKind::Concede && step.cites.contains(&e.id));
    let attacked = |e: &Exhibit| {
        let attacks = [MoveKind::FigureDiffers, MoveKind::AttackDate, MoveKind::OffTopic];
        let against = record.transcript.iter().filter(|argument| argument.side.stance() != e.stance);
        against
            .flat_map(|argument| &argument.moves)
            .any(|step| attacks.contains(&step.kind) && step.cites.first() == Some(&e.id))
    };
    let gave_up = |e: &Exhibit| {
        let last = record.transcript.iter().rfind(|argument| argument.side.stance() != e.stance);
        last.is_some_and(|argument| {
            argument.moves.iter().any(|step| step.kind == MoveKind::Concede && step.cites.is_empty())
        })
    };
    let contested =
        |e: &Exhibit| !conceded(e) && !gave_up(e) && (attacked(e) || (supporting > 0 && refuting > 0));
    let listed = |wanted: &dyn Fn(&Exhibit) -> bool| -> Vec<Point> {
        let taking_sides =
            record.exhibits.iter().filter(|exhibit| exhibit.stance != Stance::Neutral && wanted(exhibit));
        taking_sides
            .take(3)
            .map(|e| point(MoveKind::Remark, format!("{} [{}]", quoted(e, 160, language), e.id), &[e]))
            .collect()
    };
    let would_change = match view.ruling.verdict {
        Verdict::True => language.pick(
            "A later or more authoritative source that contradicts the claim.",
            "Una fonte più recente o più autorevole che smentisca l'affermazione.",
        ),
        Verdict::False => language.pick(
            "An official record or independent sources that state the claim as fact.",
            "Un atto ufficiale o fonti indipendenti che diano l'affermazione per certa.",
        ),
        Verdict::PartlyTrue | Verdict::MissingContext => language.pick(
            "A source that explains why the others differ, or a more exact wording of the claim.",
            "Una fonte che spieghi perché le altre divergono, o una formulazione più precisa dell'affermazione.",
        ),
        Verdict::Unverifiable => language.pick(
            "A reliable source that speaks of this very claim.",
            "Una fonte affidabile che parli proprio di questa affermazione.",
        ),
    };
    Summing {
        speaker: speaker(names::judge(language), "templates"),
        summing_up: vec![point(MoveKind::Remark, summing_up, &[])],
        agreed_facts: listed(&|exhibit| !contested(exhibit)),
        disputed_points: listed(&contested),
        would_change: vec![point(MoveKind::Remark, would_change.to_owned(), &[])],
        noticed: Vec::new(),
        next_time: Vec::new(),
    }
}
