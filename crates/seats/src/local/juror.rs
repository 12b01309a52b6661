//! The local juror: one entailment model that reads the exhibits for itself.

use std::collections::BTreeMap;

use assize_court::{JurorView, Notes, PublicRecord, Vote};
use assize_record::{Exhibit, MoveKind, Reading, Result, Stance, Verdict};

use super::{point, speaker};
use crate::reading::{Closeness, Premise, Readers, passage_of, together};

/// By how much one side must outweigh the other.
const MARGIN: f32 = 0.15;
/// What is left of an exhibit for each tier that it lies below the best one on either side.
const PER_TIER: f32 = 0.75;
/// What is left of an exhibit that an advocate showed to be out of date or about something else.
const OBJECTED: f32 = 0.7;
/// What a second origin adds of the doubt that the first leaves.
const SECOND_ORIGIN: f32 = 0.3;
/// From this weight on both sides, the evidence conflicts and is not merely weak.
const BOTH_WAYS: f32 = 0.7;

/// The exhibits that take a side, as this juror weighs them.
struct Scales<'a>(Vec<(&'a Exhibit, Reading)>);

impl<'a> Scales<'a> {
    async fn new(readers: &Readers, model: &str, record: &'a PublicRecord) -> Result<Self> {
        let claim = &record.claim;
        let exhibits: Vec<&Exhibit> =
            record.exhibits.iter().filter(|exhibit| exhibit.stance != Stance::Neutral).collect();
        // The court's own reading stands where it is this model's, or in a language that this model lacks.
        let rereads = |e: &Exhibit| {
            readers.reads(model, e.source.language)
                && readers.lead(claim.language, e.source.language).is_ok_and(|lead| lead != model)
        };
        let premises: Vec<Premise> =
            exhibits.iter().filter(|e| rereads(e)).map(|exhibit| premise(record, exhibit)).collect();
        let mut own = readers.read(model, claim, &premises).await?.into_iter();

        let best_tier = exhibits.iter().map(|exhibit| u8::from(exhibit.source.tier)).min().unwrap_or(1);
        let weighed = exhibits.into_iter().map(|exhibit| {
            let Reading { supports, refutes } =
                rereads(exhibit).then(|| own.next()).flatten().unwrap_or(exhibit.reading);
            let below = i32::from(u8::from(exhibit.source.tier) - best_tier);
            let weight =
                PER_TIER.powi(below) * if objection(record, exhibit).is_some() { OBJECTED } else { 1.0 };
            (exhibit, Reading { supports: supports * weight, refutes: refutes * weight })
        });
        Ok(Self(weighed.collect()))
    }

    /// Each origin's weightiest exhibit for one stance, the weightiest first. Copies add nothing.
    fn side(&self, stance: Stance) -> Vec<(&'a Exhibit, f32)> {
        let mut by_origin: BTreeMap<_, (&Exhibit, f32)> = BTreeMap::new();
        for (exhibit, reading) in &self.0 {
            let best = by_origin.entry(exhibit.origin).or_insert((exhibit, 0.0));
            if reading.of(stance) > best.1 {
                *best = (exhibit, reading.of(stance));
            }
        }
        let mut side: Vec<_> = by_origin.into_values().collect();
        side.sort_by(|a, b| b.1.total_cmp(&a.1));
        side
    }

    fn weight(&self, stance: Stance) -> f32 {
        match self.side(stance)[..] {
            [] => 0.0,
            [(_, only)] => only,
            [(_, first), (_, second), ..] => first + (1.0 - first) * second * SECOND_ORIGIN,
        }
    }

    /// From -1 (false) to 1 (true).
    fn balance(&self) -> f32 {
        self.weight(Stance::Supports) - self.weight(Stance::Refutes)
    }

    /// Past the margin it lies well inside its band, so that an abstention beside it does not undo it.
    fn score(&self) -> u8 {
        let balance = self.balance();
        let away = if balance.abs() > MARGIN { 20.0 + 28.0 * balance.abs() } else { 48.0 * balance.abs() };
        (50.0 + away.copysign(balance)).round() as u8
    }

    /// The exhibit that most moved it towards a stance, if any did.
    fn swayed_by(&self, stance: Stance) -> Option<&'a Exhibit> {
        self.side(stance).first().filter(|(_, weight)| *weight >= MARGIN).map(|(exhibit, _)| *exhibit)
    }
}

/// What the juror reads of an exhibit: its words, with those of its companions if it needs them.
fn premise(record: &PublicRecord, exhibit: &Exhibit) -> Premise {
    let companion = |other: &&Exhibit| {
        other.id == exhibit.id
            || (exhibit.read_together && other.read_together && other.source == exhibit.source)
    };
    let group: Vec<&Exhibit> = record.exhibits.iter().filter(companion).collect();
    let most_relevant = |exhibits: &mut dyn Iterator<Item = &Exhibit>| {
        exhibits.map(|exhibit| exhibit.relevance).fold(0.0, f32::max)
    };
    Premise {
        text: together(&group.iter().map(|member| passage_of(member)).collect::<Vec<_>>()),
        language: exhibit.source.language,
        closeness: Closeness::of(
            most_relevant(&mut group.iter().copied()),
            most_relevant(&mut record.exhibits.iter()),
        ),
    }
}

/// An advocate's attack that the juror's own reading does not already allow for.
fn objection(record: &PublicRecord, exhibit: &Exhibit) -> Option<MoveKind> {
    let attacks = record
        .transcript
        .iter()
        .flat_map(|argument| &argument.moves)
        .filter(|step| step.cites.first() == Some(&exhibit.id));
    attacks.map(|step| step.kind).find(|kind| matches!(kind, MoveKind::OffTopic | MoveKind::AttackDate))
}

pub(crate) async fn vote(readers: &Readers, model: &str, view: &JurorView) -> Result<Vote> {
    let (scales, language) = (Scales::new(readers, model, &view.record).await?, view.record.language);
    let (supporting, refuting) = (scales.swayed_by(Stance::Supports), scales.swayed_by(Stance::Refutes));
    let (balance, weaker) =
        (scales.balance(), scales.weight(Stance::Supports).min(scales.weight(Stance::Refutes)));
    let apart = supporting.zip(refuting).is_some_and(|(a, b)| a.origin != b.origin);
    let (verdict, confidence, decisive) = match balance {
        _ if balance > MARGIN => (Verdict::True, 0.45 + 0.45 * balance, supporting),
        _ if balance < -MARGIN => (Verdict::False, 0.45 - 0.42 * balance, refuting),
        _ if weaker >= BOTH_WAYS && apart => (Verdict::MissingContext, 0.5, refuting),
        _ => (Verdict::Unverifiable, 0.55, None),
    };

    let reason = |exhibit: &Exhibit, (english, italian): (&str, &str)| {
        let (id, tier) = (exhibit.id, exhibit.source.tier);
        let text = language.pick(
            format!("[{id}], of tier {tier}, {english} the claim."),
            format!("[{id}], di livello {tier}, {italian} l'affermazione."),
        );
        point(MoveKind::Remark, text, &[exhibit])
    };
    let mut reasons: Vec<_> = [
        supporting.map(|e| reason(e, ("supports", "sostiene"))),
        refuting.map(|e| reason(e, ("contradicts", "contraddice"))),
    ]
    .into_iter()
    .flatten()
    .collect();
    if verdict == Verdict::False {
        reasons.reverse();
    }
    let closing =
        match (verdict, reasons.len()) {
            (Verdict::True | Verdict::False, 2) => {
                language.pick("The first weighs more.", "Il primo pesa di più.")
            }
            (Verdict::True | Verdict::False, _) => language
                .pick("No exhibit weighs on the other side.", "Nessun reperto pesa in senso contrario."),
            (_, 0) => language
                .pick("No exhibit states or denies the claim.", "Nessun reperto afferma o nega la tesi."),
            _ => language.pick(
                "Neither side clearly outweighs the other.",
                "Nessuna delle due parti prevale con chiarezza.",
            ),
        };
    reasons.push(point(MoveKind::Remark, closing.to_owned(), &[]));
    Ok(Vote {
        speaker: speaker(&view.juror, model),
        verdict,
        score: scales.score(),
        confidence,
        reasons,
        decisive_exhibit: decisive.map(|e| e.id),
    })
}

pub(crate) async fn take_notes(readers: &Readers, model: &str, view: &JurorView) -> Result<Notes> {
    let scales = Scales::new(readers, model, &view.record).await?;
    let swayed = [Stance::Supports, Stance::Refutes].map(|stance| scales.swayed_by(stance));
    let questions = ["Does any source state the claim?", "Does any source deny the claim?"];
    Ok(Notes {
        lean: scales.score(),
        swayed_by: swayed.iter().flatten().map(|exhibit| exhibit.id).collect(),
        weaknesses: scales
            .0
            .iter()
            .filter_map(|(e, _)| Some(format!("{}: {}", e.id, objection(&view.record, e)?)))
            .collect(),
        open_questions: swayed
            .iter()
            .zip(questions)
            .filter(|(exhibit, _)| exhibit.is_none())
            .map(|(_, q)| q.to_owned())
            .collect(),
    })
}
