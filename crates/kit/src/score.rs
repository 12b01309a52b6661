//! The fourth phase: how far the claim can be relied on as it is worded, before any check.
//!
//! The points are a rule of thumb that is shown in full, and no estimate of the chance that the claim is so.

use assize_literacy::first_few;
use assize_record::{SignKind, Technique};

use crate::{
    ClaimType, RedFlag, RiskLevel, classify::Class, evidence::why_unsettleable, gaps::GapKind, plan::Plan,
    sense::Sensed,
};

const START: i32 = 55;
/// Wording alone never earns more, since anyone can name a source, nor less, since a shouted claim may hold.
const RANGE: (i32, i32) = (5, 80);
const PER_SIGN: i32 = 7;
const PER_GAP: i32 = 4;
/// A stated confidence within this many points of the score is close to it.
const CLOSE: i32 = 15;

#[derive(Debug, Clone)]
pub struct Score {
    pub value: u8,
    pub reasons: Vec<String>,
    pub changes: Vec<String>,
    pub comparison: Option<String>,
}

pub fn score(sensed: &Sensed, class: &Class, plan: &Plan) -> Score {
    let parts = [flags(sensed), gaps(sensed), signs(sensed)];
    let sum = (START + parts.iter().map(|(points, _)| points).sum::<i32>()).clamp(RANGE.0, RANGE.1);
    let ceiling = ceiling(sensed);
    let value = ceiling.as_ref().map_or(sum, |(most, _)| sum.min(*most));
    let (least, most) = RANGE;
    let mut reasons = vec![say!(
        sensed,
        "The score weighs the wording alone: it starts at {START} and stays between {least} and {most}. Nothing has been looked up.",
        "Il punteggio pesa solo le parole: parte da {START} e resta tra {least} e {most}. Non è stata fatta alcuna ricerca."
    )];
    reasons.extend(parts.into_iter().map(|(_, reason)| reason));
    reasons.extend(ceiling.map(|(most, why)| {
        say!(
            sensed,
            "{why} So the score is {most} at most.",
            "{why} Perciò il punteggio è al massimo {most}."
        )
    }));
    reasons.push(stakes(sensed, class));
    Score {
        value: value as u8,
        reasons,
        changes: changes(sensed, plan),
        comparison: comparison(sensed, value),
    }
}

fn cost(flag: &RedFlag) -> i32 {
    use Technique::*;
    match flag.technique {
        _ if flag.weak => 2,
        MoneyRequest | CredentialRequest | Impersonation | LookAlikeLink | TooGoodToBeTrue => 15,
        Conspiracy | MiracleCure | ImpossibleDate | OldNews | Satire => 15,
        _ => 6,
    }
}

fn flags(sensed: &Sensed) -> (i32, String) {
    let points: i32 = sensed.red_flags.iter().map(cost).sum();
    let names = sensed.red_flags.iter().map(|flag| flag.technique.name(sensed.wording).to_lowercase());
    let names = names.collect::<Vec<_>>().join(", ");
    let reason = match points {
        0 => say!(
            sensed,
            "No red flags were found in the wording.",
            "Nelle parole non ci sono segnali d'allarme."
        ),
        _ => say!(
            sensed,
            "Red flags take off {points}: {names}.",
            "I segnali d'allarme tolgono {points}: {names}."
        ),
    };
    (-points, reason)
}

/// A missing source, or scope, is counted as a red flag. A missing place is not counted, since telling a place
/// from a person depends on who is named.
fn gaps(sensed: &Sensed) -> (i32, String) {
    let name = |kind| match kind {
        GapKind::What => Some(sensed.wording.pick("what happened", "che cosa è successo")),
        GapKind::Who => Some(sensed.wording.pick("who", "chi")),
        GapKind::When => Some(sensed.wording.pick("when", "quando")),
        GapKind::Base => Some(sensed.wording.pick("the basis in numbers", "la base numerica")),
        GapKind::Source if !sensed.examination.has(Technique::MissingSource) => {
            Some(sensed.wording.pick("the source", "la fonte"))
        }
        _ => None,
    };
    let names: Vec<&str> = sensed.gaps.iter().filter_map(|gap| name(gap.kind)).collect();
    let (points, names) = (PER_GAP * names.len() as i32, names.join(", "));
    let reason = match points {
        0 => say!(
            sensed,
            "The missing details would not hinder a check.",
            "I dettagli mancanti non ostacolano un controllo."
        ),
        _ => say!(
            sensed,
            "Missing details take off {points}: {names}.",
            "I dettagli mancanti tolgono {points}: {names}."
        ),
    };
    (-points, reason)
}

fn signs(sensed: &Sensed) -> (i32, String) {
    let name = |kind| {
        let (english, italian) = match kind {
            SignKind::NamedSource => ("a named source", "una fonte con un nome"),
            SignKind::Date => ("a date", "una data"),
            SignKind::FigureWithBase => ("a figure with its base", "una cifra con la sua base"),
            SignKind::Hedging => ("cautious wording", "parole prudenti"),
            SignKind::PrimaryLink => ("a link to a primary source", "un link a una fonte primaria"),
        };
        sensed.wording.pick(english, italian)
    };
    let names = first_few(sensed.examination.signs.iter().map(|sign| name(sign.kind)), SignKind::ALL.len());
    let (points, names) = (PER_SIGN * names.len() as i32, names.join(", "));
    let reason = match points {
        0 => say!(
            sensed,
            "It shows no sign of care that would add points, such as a named source.",
            "Non mostra segni di cura che aggiungano punti, come una fonte con un nome."
        ),
        _ => say!(
            sensed,
            "Signs of care add {points}: {names}.",
            "I segni di cura aggiungono {points}: {names}."
        ),
    };
    (points, reason)
}

/// The lowest limit that applies, and why.
fn ceiling(sensed: &Sensed) -> Option<(i32, String)> {
    if sensed.is_scam() {
        Some((5, say!(sensed, "It has the marks of a scam.", "Ha i tratti di una truffa.")))
    } else if sensed.flag(Technique::Satire).is_some() {
        Some((
            10,
            say!(
                sensed,
                "It reads as satire or a joke, which is not meant as a report.",
                "Sembra satira o uno scherzo, che non vuole essere una notizia."
            ),
        ))
    } else if sensed.is_dangerous() {
        Some((
            15,
            say!(
                sensed,
                "A post is not enough to rest a medical decision on.",
                "Un post non basta per prendere una decisione medica."
            ),
        ))
    } else if sensed.vague {
        Some((
            20,
            say!(
                sensed,
                "It is too vague to assess, for lack of particulars.",
                "È troppo vaga per valutarla: mancano i particolari."
            ),
        ))
    } else {
        why_unsettleable(sensed).map(|why| (35, why))
    }
}

fn stakes(sensed: &Sensed, class: &Class) -> String {
    let mut stakes = match class.risk {
        RiskLevel::High => say!(
            sensed,
            "The risk is high: acting on it could cost health, safety, money or a vote.",
            "Il rischio è alto: darle seguito può costare salute, sicurezza, denaro o un voto."
        ),
        RiskLevel::Medium => say!(
            sensed,
            "The risk is medium: it could sway a choice, or harm a reputation.",
            "Il rischio è medio: può influire su una scelta o danneggiare una reputazione."
        ),
        RiskLevel::Low => say!(
            sensed,
            "The risk is low: little harm would come of believing it.",
            "Il rischio è basso: crederci farebbe pochi danni."
        ),
    };
    if class.claim_type == ClaimType::Other {
        stakes += &say!(
            sensed,
            " It fits no one field, so the tests are general ones.",
            " Non rientra in un solo campo, perciò i controlli sono generali."
        );
    }
    stakes
}

pub fn raising(sensed: &Sensed, what: &str) -> String {
    say!(sensed, "Would raise it: {what}", "Lo alzerebbe: {what}")
}

pub fn lowering(sensed: &Sensed, what: &str) -> String {
    say!(sensed, "Would lower it: {what}", "Lo abbasserebbe: {what}")
}

fn changes(sensed: &Sensed, plan: &Plan) -> Vec<String> {
    if sensed.is_scam() {
        return vec![
            raising(
                sensed,
                &say!(
                    sensed,
                    "the sender confirms it through a channel that you already had.",
                    "il mittente lo conferma su un canale che avevi già."
                ),
            ),
            lowering(
                sensed,
                &say!(
                    sensed,
                    "the sender knows nothing of it, or others got the same message.",
                    "il mittente non ne sa nulla, o altri hanno ricevuto lo stesso messaggio."
                ),
            ),
        ];
    }
    let holder = plan.evidence.iter().flat_map(|evidence| &evidence.best_sources).next();
    let holder = holder.and_then(|source| source.rsplit_once(" (")).map_or("", |(name, _)| name);
    let particulars = &sensed.particulars;
    let own = particulars.quotation.as_ref().or(particulars.figures.first());
    let words = sensed.quote(own.unwrap_or(&sensed.query));
    vec![
        raising(
            sensed,
            &say!(
                sensed,
                "a primary source ({holder}, for one) that says the same of {words}.",
                "una fonte primaria (per esempio {holder}) che dica lo stesso su {words}."
            ),
        ),
        raising(
            sensed,
            &say!(
                sensed,
                "two independent reports that agree on the details.",
                "due resoconti indipendenti che concordino sui dettagli."
            ),
        ),
        lowering(
            sensed,
            &say!(
                sensed,
                "an original that says something else, or less, about {words}.",
                "un originale che dica altro, o meno, su {words}."
            ),
        ),
        lowering(
            sensed,
            &say!(
                sensed,
                "every copy leads back to one unnamed post, or to an older story.",
                "tutte le copie risalgono a un solo post anonimo, o a una storia più vecchia."
            ),
        ),
    ]
}

fn comparison(sensed: &Sensed, score: i32) -> Option<String> {
    let stated = i32::from(sensed.request.user_confidence?);
    let lesson = match stated - score {
        gap if gap > CLOSE => say!(
            sensed,
            "You are surer than the post alone allows: what do you know that it does not show?",
            "La tua fiducia supera ciò che il post da solo consente: che cosa sai che lì non c'è?"
        ),
        gap if gap < -CLOSE => say!(
            sensed,
            "You doubt it more than its wording calls for: doubt needs checking too.",
            "Dubiti più di quanto le parole richiedano: anche il dubbio va controllato."
        ),
        _ => say!(
            sensed,
            "The two are close: see whether the tests move you.",
            "I due valori sono vicini: guarda se i controlli ti fanno cambiare idea."
        ),
    };
    Some(say!(
        sensed,
        "You put your confidence at {stated}, and the wording scores {score}. {lesson}",
        "Hai indicato una fiducia di {stated}, e le parole ottengono {score}. {lesson}"
    ))
}
