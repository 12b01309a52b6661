//! The local juror: one entailment model that reads the exhibits for itself.

use assize_court::{JurorView, Notes, Point, PublicRecord, Vote};
use assize_record::{Chances, Claim, Depth, Exhibit, Language, Matter, MoveKind, Result, Stance, Verdict};

use super::{
    head::Head,
    point,
    qualifier::omitted,
    scales::{objection, weightiest},
    signals::{premise, reread, signals},
    speaker,
};
use crate::readers::Readers;

/// From this probability a part of a compound claim is borne out, or contradicted.
const SETTLED: f32 = 0.8;
/// The chances of a claim with one part of each kind. Many would call it simply false. They are set by judgement.
const DIVIDED: [f32; 4] = [0.05, 0.3, 0.6, 0.05];

/// The same for a claim that leaves out its source's own limit. Some would call it simply true.
const UNQUALIFIED: [f32; 4] = [0.3, 0.05, 0.6, 0.05];

/// For a compound claim, a part that the evidence bears out and one that it contradicts.
async fn divided(readers: &Readers, model: &str, record: &PublicRecord) -> Result<Option<[Claim; 2]>> {
    let (claim, premise) = (&record.claim, premise(record));
    let Matter::Claims(parts) = assize_intake::read_claims(&claim.text, claim.language)?.matter else {
        return Ok(None);
    };
    if !(2..=3).contains(&parts.len())
        || record.depth == Depth::Quick
        || !readers.reads(model, premise.language)
    {
        return Ok(None);
    }
    let (mut sound, mut unsound) = (None, None);
    // That somebody said a thing does not make it partly true.
    for part in parts.into_iter().filter(|part| part.span != claim.span) {
        let reading = readers.read(model, &part, &premise).await?.plain;
        if reading.supports >= SETTLED {
            sound = Some(part);
        } else if reading.refutes >= SETTLED {
            unsound = Some(part);
        }
    }
    Ok(sound.zip(unsound).map(Into::into))
}

pub(crate) async fn vote(readers: &Readers, model: &str, view: &JurorView) -> Result<Vote> {
    let (record, language) = (&view.record, view.record.language);
    let signals = signals(readers, model, record).await?;
    let mut chances = Head::of(model).chances(&signals);
    let mut verdict = chances.verdict();
    let (supporting, refuting) = (weightiest(record, Stance::Supports), weightiest(record, Stance::Refutes));
    let mut reasons = reasons(verdict, supporting, refuting, language);
    if refuting.is_some()
        && let Some([Claim { text: sound, .. }, Claim { text: unsound, .. }]) =
            divided(readers, model, record).await?
    {
        (chances, verdict) = (Chances::from_weights(DIVIDED), Verdict::PartlyTrue);
        let parts = language.pick(
            format!("This part holds: {sound} This part does not: {unsound}"),
            format!("Questa parte regge: {sound} Questa no: {unsound}"),
        );
        reasons.insert(0, point(MoveKind::Remark, parts, &[]));
    }
    if verdict == Verdict::True
        && let Some(exhibit) = supporting
        && let Some(limit) = omitted(&exhibit.quote, &record.claim.text)
    {
        (chances, verdict) = (Chances::from_weights(UNQUALIFIED), Verdict::MissingContext);
        let id = exhibit.id;
        let text = language.pick(
            format!("[{id}] adds a limit that the claim leaves out: “{limit}”."),
            format!("[{id}] pone un limite che l'affermazione omette: “{limit}”."),
        );
        reasons = vec![point(MoveKind::Remark, text, &[exhibit])];
    }
    let decisive = match verdict {
        Verdict::True => supporting,
        Verdict::Unverifiable => None,
        _ => refuting.or(supporting),
    };
    Ok(Vote {
        speaker: speaker(&view.juror, model),
        verdict,
        score: chances.score(),
        confidence: chances.of(verdict),
        reasons,
        decisive_exhibit: decisive.map(|exhibit| exhibit.id),
        chances: Some(chances),
        signals,
    })
}

fn reasons(
    verdict: Verdict,
    supporting: Option<&Exhibit>,
    refuting: Option<&Exhibit>,
    language: Language,
) -> Vec<Point> {
    let reason = |exhibit: &Exhibit, (english, italian): (&str, &str)| {
        let (id, tier) = (exhibit.id, exhibit.source.tier);
        let working =
            exhibit.sum.as_ref().map(|sum| format!(" {}", sum.working(language))).unwrap_or_default();
        let text = language.pick(
            format!("[{id}], of tier {tier}, {english} the claim.{working}"),
            format!("[{id}], di livello {tier}, {italian} l'affermazione.{working}"),
        );
        point(MoveKind::Remark, text, &[exhibit])
    };
    let sides = [
        supporting.map(|e| reason(e, ("supports", "sostiene"))),
        refuting.map(|e| reason(e, ("contradicts", "contraddice"))),
    ];
    let mut reasons: Vec<_> = sides.into_iter().flatten().collect();
    if verdict == Verdict::False {
        reasons.reverse();
    }
    let (english, italian) = match (verdict, reasons.len()) {
        (Verdict::True | Verdict::False, 2) => ("The first weighs more.", "Il primo pesa di più."),
        (Verdict::True | Verdict::False, _) => {
            ("No exhibit weighs on the other side.", "Nessun reperto pesa in senso contrario.")
        }
        (_, 0) => ("No exhibit states or denies the claim.", "Nessun reperto afferma o nega la tesi."),
        (_, 1) => ("That is too weak to settle it.", "È troppo poco per decidere."),
        _ => ("Neither side clearly outweighs the other.", "Nessuna delle due parti prevale con chiarezza."),
    };
    reasons.push(point(MoveKind::Remark, language.pick(english, italian).to_owned(), &[]));
    reasons
}

/// A lean rests on the exhibits presented so far, which the juror rereads one by one.
pub(crate) async fn take_notes(readers: &Readers, model: &str, view: &JurorView) -> Result<Notes> {
    let mut record = view.record.clone();
    // One that has only been attacked, before its own side could speak, weighs nothing yet.
    let is_only_attacked = |exhibit: &Exhibit| {
        let citing = view
            .record
            .transcript
            .iter()
            .flat_map(|argument| argument.moves.iter().map(|step| (argument.side, step)));
        let mut citing = citing.filter(|(_, step)| step.cites.contains(&exhibit.id)).peekable();
        citing.peek().is_some()
            && citing.all(|(side, step)| side.stance() != exhibit.stance && step.kind != MoveKind::Concede)
    };
    record.exhibits.retain(|exhibit| !is_only_attacked(exhibit));
    let record = &record;
    let balance = reread(readers, model, record, Stance::Supports).await?
        - reread(readers, model, record, Stance::Refutes).await?;
    let swayed = [Stance::Supports, Stance::Refutes].map(|stance| weightiest(record, stance));
    let questions = ["Does any source state the claim?", "Does any source deny the claim?"];
    let open = swayed.iter().zip(questions).filter(|(exhibit, _)| exhibit.is_none());
    Ok(Notes {
        lean: (50.0 + 45.0 * balance).round() as u8,
        swayed_by: swayed.iter().flatten().map(|exhibit| exhibit.id).collect(),
        weaknesses: record
            .exhibits
            .iter()
            .filter_map(|e| Some(format!("{}: {}", e.id, objection(record, e)?)))
            .collect(),
        open_questions: open.map(|(_, question)| question.to_owned()).collect(),
    })
}
