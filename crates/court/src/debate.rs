//! The rules of the debate: what stands of a speech, how it is marked, and when to stop.

use assize_record::{Argument, Ending, Move, MoveKind, Rubric};

use crate::{
    AdvocateView, Marks, Speech, Vetting, admission::share, round_limit, state::Trial, words::Words,
};

/// Above this cosine with its own earlier argument, a side is repeating itself.
const REPEATS: f32 = 0.85;
/// Under this confidence, a side has given up.
const CONCEDES: u8 = 15;
/// The grounding points that each struck sentence costs.
const STRIKE_COST: usize = 25;

/// What the court lets stand of a speech.
pub(crate) fn argument(view: &AdvocateView, speech: &Speech) -> Argument {
    let vetted = Vetting::new(&view.record, &view.held, speech.speaker.seat).speech(&speech.points);
    let all_struck = || Words(view.record.language).all_struck().to_owned();
    Argument {
        round: view.round,
        side: view.side,
        text: if vetted.points.is_empty() { all_struck() } else { vetted.text() },
        cites: vetted.cites(),
        confidence: speech.confidence.min(100),
        speaker: speech.speaker.clone(),
        closing: view.closing,
        moves: vetted
            .points
            .iter()
            .map(|point| Move { kind: point.kind, cites: point.cites.clone() })
            .collect(),
        struck: vetted.struck,
        repetition: share(speech.repetition),
        rubric: None,
    }
}

/// An argument's marks. Grounding and source quality come from the record, whatever the scorer thinks.
pub(crate) fn rubric(trial: &Trial, argument: usize, marks: Marks) -> Rubric {
    let argument = &trial.transcript[argument];
    let concedes = argument.moves.iter().any(|step| step.kind == MoveKind::Concede);
    let rests_on: usize = match argument.cites.len() {
        0 if concedes => 50,
        0 => 0,
        1 => 75,
        2 => 90,
        _ => 100,
    };
    let grounding = rests_on.saturating_sub(STRIKE_COST * argument.struck.len());

    let presented = argument
        .moves
        .iter()
        .filter(|step| matches!(step.kind, MoveKind::Present | MoveKind::Answer))
        .flat_map(|step| &step.cites);
    let tiers =
        presented.filter_map(|id| trial.entries.get(id)).map(|entry| u8::from(entry.exhibit.source.tier));
    let quality: Vec<usize> = tiers.map(|tier| [100, 85, 60, 30][usize::from(tier) - 1]).collect();
    let source_quality = quality.iter().sum::<usize>() / quality.len().max(1);

    let (logic, accuracy) = (usize::from(marks.logic.min(100)), usize::from(marks.accuracy.min(100)));
    let total = (35 * grounding + 25 * logic + 25 * accuracy + 15 * source_quality + 50) / 100;
    let [grounding, logic, accuracy, source_quality, total] =
        [grounding, logic, accuracy, source_quality, total].map(|mark| mark as u8);
    Rubric { grounding, logic, accuracy, source_quality, total }
}

/// Why the debate ends after the round just finished, if it does.
pub(crate) fn ending(trial: &Trial) -> Option<Ending> {
    let round = trial.round();
    let (earlier, last): (Vec<&Argument>, Vec<&Argument>) =
        trial.transcript.iter().partition(|argument| argument.round < round);
    let is_new = |id| !earlier.iter().any(|argument| argument.cites.contains(id));
    if last.iter().any(|argument| argument.confidence < CONCEDES) {
        Some(Ending::Concession)
    } else if last.iter().all(|argument| argument.repetition > REPEATS) {
        Some(Ending::Repetition)
    } else if !last.iter().flat_map(|argument| &argument.cites).any(is_new) {
        Some(Ending::NoNewEvidence)
    } else {
        (round >= round_limit(trial.depth)).then_some(Ending::RoundLimit)
    }
}
