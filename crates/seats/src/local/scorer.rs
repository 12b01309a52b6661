//! The local scorer. It marks an argument's moves, so its tone earns and loses nothing.

use assize_court::{Marks, PublicRecord};
use assize_record::{MoveKind, Stance};

pub(crate) fn score(record: &PublicRecord) -> Marks {
    let Some((argument, earlier)) = record.transcript.split_last() else {
        return Marks { logic: 0, accuracy: 0 };
    };
    let presented =
        argument.moves.iter().filter(|step| step.kind == MoveKind::Present).flat_map(|step| &step.cites);
    let presented: Vec<_> = presented.filter_map(|id| record.exhibit(*id)).collect();
    let helps: Vec<f32> =
        presented.iter().map(|exhibit| exhibit.reading.of(argument.side.stance())).collect();
    let strongest = helps.iter().copied().fold(0.0, f32::max);

    // What stands of an argument has passed the court's checks; what was struck was not accurate.
    let stood = argument.moves.len() as f32 / (argument.moves.len() + argument.struck.len()).max(1) as f32;
    let borne_out = if helps.is_empty() { 0.7 } else { helps.iter().sum::<f32>() / helps.len() as f32 };

    let against = |id| {
        record.exhibit(id).is_some_and(|e| e.stance != Stance::Neutral && e.stance != argument.side.stance())
    };
    let opposed =
        earlier.iter().any(|other| other.side != argument.side && other.cites.iter().copied().any(against));
    let meets = !opposed || argument.cites.iter().copied().any(against);
    let overclaims = (f32::from(argument.confidence) / 100.0 - strongest.max(0.3)).max(0.0);
    let logic = (0.5 + 0.25 * f32::from(meets) + 0.25 * strongest - overclaims / 2.0)
        * (1.0 - argument.repetition / 2.0);
    let [logic, accuracy] =
        [logic * stood.ceil(), borne_out * stood].map(|mark| (mark * 100.0).round() as u8);
    Marks { logic, accuracy }
}
