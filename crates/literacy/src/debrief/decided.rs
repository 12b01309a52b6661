//! The exhibit that decided each claim, and why it weighed most.

use assize_record::{Answer, Channel, ClaimReport, Decider, Exhibit, Stance};

use super::{
    case::{Case, decisive},
    source,
};

pub fn deciders(case: &Case) -> Vec<Decider> {
    let mut deciders: Vec<Decider> =
        case.report.answer.iter().flat_map(|answer| of_answer(case, answer)).collect();
    for claim in &case.report.claims {
        let lead = decisive(claim).next();
        // A mixed verdict rests on one exhibit from each side.
        let other = decisive(claim).find(|exhibit| lead.is_some_and(|lead| lead.stance != exhibit.stance));
        deciders.extend(lead.into_iter().chain(other).map(|exhibit| Decider {
            claim_id: Some(claim.id),
            exhibit: exhibit.id,
            why: why(case, claim, exhibit),
        }));
    }
    deciders
}

/// The first exhibit of an answer, or of each side of a comparison.
fn of_answer(case: &Case, answer: &Answer) -> Vec<Decider> {
    let opens = |exhibit: &&Exhibit| {
        answer
            .exhibits
            .iter()
            .find(|first| first.subject == exhibit.subject)
            .is_some_and(|e| e.id == exhibit.id)
    };
    let decider = |exhibit: &Exhibit| {
        let bearing = match exhibit.subject.as_ref().map(|subject| case.quoted(subject, 60)) {
            Some(subject) => case.pick(format!("It speaks of {subject}."), format!("Parla di {subject}.")),
            None => case.say("The answer rests on it.", "La risposta poggia su questo passo."),
        };
        let why = format!("{bearing} {}", source::standing(case, &exhibit.source));
        Decider { claim_id: None, exhibit: exhibit.id, why }
    };
    answer.exhibits.iter().filter(opens).map(decider).collect()
}

fn why(case: &Case, claim: &ClaimReport, exhibit: &Exhibit) -> String {
    let parts = [
        Some(bearing(case, claim, exhibit)),
        Some(source::standing(case, &exhibit.source)),
        company(case, claim, exhibit),
        edge(case, claim, exhibit),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// What it does to the claim.
fn bearing(case: &Case, claim: &ClaimReport, exhibit: &Exhibit) -> String {
    if let Some(verdict) = exhibit.precedent {
        // The rating itself may be that of the opposite statement, so what follows from it is given.
        let label = verdict.label(case.language);
        return case.pick(
            format!("It is a published fact-check, by which this claim is rated: {label}."),
            format!("È un fact-check pubblicato, dal quale segue il giudizio: {label}."),
        );
    }
    let sum = exhibit.sum.as_ref().filter(|sum| sum.agrees == (exhibit.stance == Stance::Supports));
    if let Some(sum) = sum {
        return sum.working(case.language);
    }
    let whole = claim.verdict.is_some_and(|verdict| verdict.stance().is_some());
    let (english, italian) = match (exhibit.stance, whole) {
        (Stance::Neutral, _) => ("It gives the claim's background.", "Dà il contesto dell'affermazione."),
        (Stance::Supports, false) => ("It shows what is right in the claim.", "Mostra che cosa c'è di vero."),
        (Stance::Refutes, false) => {
            ("It shows what is wrong or left out.", "Mostra che cosa è errato o taciuto.")
        }
        _ if exhibit.read_together => (
            "It settles the claim when read with the other passages of its source.",
            "Decide la questione se letto con gli altri passi della stessa fonte.",
        ),
        (Stance::Supports, true) => ("It says what the claim says.", "Dice ciò che dice l'affermazione."),
        (Stance::Refutes, true) => {
            ("It and the claim cannot both be right.", "È incompatibile con l'affermazione.")
        }
    };
    case.say(english, italian)
}

/// Who else says so, without having copied it.
fn company(case: &Case, claim: &ClaimReport, exhibit: &Exhibit) -> Option<String> {
    if exhibit.source.channel == Channel::StarterNotes {
        return None;
    }
    let side = || claim.exhibits.iter().filter(|other| other.stance == exhibit.stance);
    let repeated = side().any(|e| e.origin == exhibit.origin && e.source.sha256 != exhibit.source.sha256);
    Some(match source::origins(side()).saturating_sub(1) {
        0 if repeated => case.say(
            "Others repeat it, but copies count as one source.",
            "Altri lo ripetono, ma le copie contano come una sola fonte.",
        ),
        0 => case.say("No independent source was found to agree.", "Non è emersa una conferma indipendente."),
        1 => case.say("One independent source agrees.", "Una fonte indipendente concorda."),
        n => case
            .pick(format!("{n} independent sources agree."), format!("{n} fonti indipendenti concordano.")),
    })
}

/// What it has over the exhibits that say otherwise, where it won.
fn edge(case: &Case, claim: &ClaimReport, exhibit: &Exhibit) -> Option<String> {
    let won = claim.verdict?.stance()?;
    let against: Vec<&Exhibit> =
        claim.exhibits.iter().filter(|other| ![won, Stance::Neutral].contains(&other.stance)).collect();
    let (id, source) = (against.first()?.id, &exhibit.source);
    let older =
        |other: &&Exhibit| other.source.date.zip(source.date).is_some_and(|(theirs, its)| theirs < its);
    Some(if against.iter().all(|other| other.source.tier > source.tier) {
        case.pick(
            format!("What says otherwise ({id}) comes from a weaker source."),
            format!("Ciò che dice il contrario ({id}) viene da una fonte più debole."),
        )
    } else if against.iter().all(older) {
        case.pick(
            format!("What says otherwise ({id}) is older."),
            format!("Ciò che dice il contrario ({id}) è più vecchio."),
        )
    } else {
        case.pick(
            format!("{id} points the other way, so read both."),
            format!("{id} va in senso opposto: leggili entrambi."),
        )
    })
}
