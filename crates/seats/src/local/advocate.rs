//! The local advocate: which moves to make. Its personality has no say here, only in `phrases`.

use std::collections::BTreeSet;

use assize_court::{AdvocateView, Point, Speech};
use assize_record::{Argument, Exhibit, ExhibitId, Finder, InterventionKind, MoveKind, Result, Side, Stance};

use super::{
    flaws::{differing_figures, flaws},
    phrases::{Step, phrase},
    speaker,
};
use crate::{closeness::Closeness, names, readers::Readers, reading::context};

/// Exhibits presented, and attacks made, in one turn. The rest is held back for the next.
const PER_TURN: usize = 2;
/// The least relevance of an exhibit that is offered in reply to the person.
const REPLIES: f32 = 0.3;

pub(crate) async fn argue(readers: &Readers, view: &AdvocateView) -> Result<Speech> {
    let mut steps: Vec<Step> = reply(readers, view).await?.into_iter().collect();
    let own = strongest_first(view.exhibits(), view.side.stance());
    match own.first() {
        Some(best) if view.closing => steps.push(Step::Close(best)),
        _ if view.closing => {}
        _ => {
            steps.extend(presentations(view, &own));
            steps.extend(attacks(view));
        }
    }
    if own.is_empty() {
        steps.push(Step::NoCase);
    } else if steps.is_empty() {
        steps.push(Step::Rest);
    }
    let points: Vec<Point> = steps.iter().map(|step| phrase(step, view)).collect();
    let name = names::advocate(view.side, view.personality, view.record.language);
    Ok(Speech {
        speaker: speaker(&name, readers.lead(view.record.claim.language, view.record.claim.language)?),
        confidence: confidence(view),
        repetition: repetition(view, &points),
        wants: None,
        points,
    })
}

/// How the exhibits that a side can see stand for it, from 0 to 100.
pub(crate) fn confidence(view: &AdvocateView) -> u8 {
    let best = |side: Side| {
        strongest_first(view.exhibits(), side.stance()).first().map(|exhibit| exhibit.strength())
    };
    let against = best(view.side.opponent()).unwrap_or(0.0);
    let share = match best(view.side) {
        Some(own) => 0.5 + 0.45 * (own - against),
        // With nothing of its own, it gives up unless the other side's case is doubtful too.
        None if against > 0.0 => 0.5 * (1.0 - against) + 0.03,
        None => 0.1,
    };
    (share * 100.0).round() as u8
}

fn strongest_first<'a>(exhibits: impl Iterator<Item = &'a Exhibit>, stance: Stance) -> Vec<&'a Exhibit> {
    let mut side: Vec<&Exhibit> = exhibits.filter(|exhibit| exhibit.stance == stance).collect();
    side.sort_by(|a, b| b.strength().total_cmp(&a.strength()).then(a.id.cmp(&b.id)));
    side
}

fn own_turns(view: &AdvocateView) -> impl Iterator<Item = &Argument> {
    view.record.transcript.iter().filter(|argument| argument.side == view.side)
}

fn has_made(view: &AdvocateView, kind: MoveKind, id: ExhibitId) -> bool {
    own_turns(view)
        .flat_map(|argument| &argument.moves)
        .any(|made| made.kind == kind && made.cites.first() == Some(&id))
}

async fn reply<'a>(readers: &Readers, view: &'a AdvocateView) -> Result<Option<Step<'a>>> {
    let Some(turn) = &view.put_to_it else { return Ok(None) };
    if turn.kind == InterventionKind::Evidence {
        let handed_in = |e: &&Exhibit| e.found_by == Finder::Person && turn.text.contains(&e.quote);
        let best = view
            .record
            .exhibits
            .iter()
            .filter(handed_in)
            .max_by_key(|exhibit| exhibit.stance != Stance::Neutral);
        return Ok(Some(Step::Acknowledge(best.filter(|exhibit| exhibit.stance != Stance::Neutral))));
    }
    // It answers from what is public or helps it, and does not give away what it holds back.
    let usable: Vec<&Exhibit> = view
        .record
        .exhibits
        .iter()
        .chain(view.held.iter().filter(|e| e.stance == view.side.stance()))
        .collect();
    let asked = format!("{} {}", turn.text, view.record.claim.entities.join(" "));
    let texts = usable.iter().map(|exhibit| (context(exhibit), exhibit.source.language)).collect();
    let scores =
        readers.closeness(&asked, view.record.language, texts).await?.into_iter().map(Closeness::relevance);
    let best = usable
        .into_iter()
        .zip(scores)
        .filter(|(_, score)| *score >= REPLIES)
        .max_by(|a, b| a.1.total_cmp(&b.1));
    Ok(Some(Step::Reply(turn.kind, best.map(|(exhibit, _)| exhibit))))
}

/// Its strongest exhibits not yet presented, those of new origins first.
fn presentations<'a>(view: &'a AdvocateView, own: &[&'a Exhibit]) -> Vec<Step<'a>> {
    let (shown, fresh): (Vec<&Exhibit>, Vec<&Exhibit>) =
        own.iter().partition(|e| has_made(view, MoveKind::Present, e.id));
    let mut origins: BTreeSet<_> = shown.iter().map(|exhibit| exhibit.origin).collect();
    let (new_origin, known_origin): (Vec<&Exhibit>, Vec<&Exhibit>) =
        fresh.into_iter().partition(|e| origins.insert(e.origin));
    let chosen: Vec<&Exhibit> = new_origin.into_iter().chain(known_origin).take(PER_TURN).collect();
    let claim = &view.record.claim;
    let figure = chosen
        .iter()
        .filter(|_| view.side == Side::Prosecution)
        .find_map(|exhibit| Some(Step::Attack(exhibit, differing_figures(claim, exhibit)?)));
    chosen.into_iter().map(Step::Present).chain(figure).collect()
}

/// For each public exhibit against it that it has not yet met: an attack, or a concession.
fn attacks(view: &AdvocateView) -> Vec<Step<'_>> {
    let public: Vec<&Exhibit> = view.record.exhibits.iter().collect();
    let against = strongest_first(public.iter().copied(), view.side.opponent().stance());
    let steps = against.into_iter().filter_map(|exhibit| {
        let flaws = flaws(&view.record.claim, exhibit, &public);
        if flaws.is_empty() {
            return (!has_made(view, MoveKind::Concede, exhibit.id)).then_some(Step::Concede(exhibit));
        }
        flaws
            .into_iter()
            .find(|flaw| !has_made(view, flaw.kind(), exhibit.id))
            .map(|flaw| Step::Attack(exhibit, flaw))
    });
    steps.take(PER_TURN).collect()
}

/// The highest cosine between this turn's moves and an earlier turn's. Wording plays no part.
fn repetition(view: &AdvocateView, points: &[Point]) -> f32 {
    let cosine = |earlier: &Argument| {
        let same = points
            .iter()
            .filter(|point| earlier.moves.iter().any(|m| m.kind == point.kind && m.cites == point.cites));
        same.count() as f32 / ((points.len() * earlier.moves.len()).max(1) as f32).sqrt()
    };
    own_turns(view).map(cosine).fold(0.0, f32::max)
}
