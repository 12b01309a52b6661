//! What a claim leaves out.

use assize_record::{SignKind, Technique};
use assize_text::Word;

use crate::{
    cues::Cue,
    sense::{Sensed, is_sourced},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GapKind {
    What,
    Who,
    When,
    Where,
    Base,
    Scope,
    Source,
    Context,
    /// Several statements, each of which needs its own check.
    Several,
}

#[derive(Debug, Clone)]
pub struct Gap {
    pub kind: GapKind,
    pub text: String,
}

/// Never empty, since no post holds all its context.
pub fn gaps(sensed: &Sensed) -> Vec<Gap> {
    let vague = sensed.vague.then(|| {
        say!(
            sensed,
            "What: it is too vague to check, since it names no particular event, measure or deed.",
            "Che cosa: è troppo vaga per un controllo, perché non indica un fatto, una misura o un'azione precisi."
        )
    });
    let found = [
        (GapKind::What, vague),
        (GapKind::Who, who(sensed)),
        (GapKind::When, when(sensed)),
        (GapKind::Where, place(sensed)),
        (GapKind::Base, base(sensed)),
        (GapKind::Scope, scope(sensed)),
        (GapKind::Source, source(sensed)),
        (GapKind::Context, Some(context(sensed))),
        (GapKind::Several, several(sensed)),
    ];
    found.into_iter().filter_map(|(kind, text)| Some(Gap { kind, text: text? })).collect()
}

fn who(sensed: &Sensed) -> Option<String> {
    let scan = sensed.scan();
    let opener = scan.first(Cue::Pronoun).filter(|_| scan.is_at(Cue::Pronoun, 0));
    let authority = sensed.flag(Technique::UnnamedAuthority).map(|flag| flag.text.as_str());
    let words = sensed.quote(authority.or(opener).or_else(|| scan.first(Cue::Nobody))?);
    Some(say!(sensed, "Who: no name stands behind {words}.", "Chi: dietro {words} non c'è un nome."))
}

fn when(sensed: &Sensed) -> Option<String> {
    if !sensed.particulars.dates.is_empty() || sensed.request.published.is_some() || sensed.is_scam() {
        return None;
    }
    Some(match sensed.scan().first(Cue::RelativeTime).map(|words| sensed.quote(words)) {
        Some(words) => say!(
            sensed,
            "When: {words} is no date, and reads the same whenever the post is passed on.",
            "Quando: {words} non è una data, e suona uguale ogni volta che il post viene inoltrato."
        ),
        None => say!(
            sensed,
            "When: it gives no date for the event or the finding.",
            "Quando: non indica la data del fatto o del risultato."
        ),
    })
}

fn place(sensed: &Sensed) -> Option<String> {
    let scan = sensed.scan();
    let is_name = |word: &Word| {
        word.is_capitalised() && !sensed.particulars.dates.iter().any(|date| date.contains(word.text))
    };
    let is_placed = (0..scan.words.len())
        .any(|at| scan.is_at(Cue::BeforePlace, at) && scan.words.iter().skip(at + 1).take(2).any(is_name));
    // Any name may be that of a place, and what a substance does is the same everywhere.
    let needs_one = sensed.particulars.names.is_empty() && !scan.has(Cue::Causal) && !sensed.is_scam();
    (needs_one && !is_placed).then(|| {
        say!(sensed, "Where: it names no country or place.", "Dove: non nomina un paese o un luogo.")
    })
}

fn base(sensed: &Sensed) -> Option<String> {
    if sensed.is_scam() || sensed.has_sign(SignKind::FigureWithBase) {
        return None;
    }
    let figures = sensed.quote_all(&sensed.particulars.figures);
    if !figures.is_empty() {
        return Some(say!(
            sensed,
            "Numbers: it does not say how it arrives at {figures}, or what to compare that with.",
            "Numeri: non dice come si arriva a {figures}, né con che cosa fare il confronto."
        ));
    }
    let scan = sensed.scan();
    let words = sensed.quote(scan.first(Cue::Statistic).or_else(|| scan.first(Cue::Causal))?);
    Some(say!(
        sensed,
        "Numbers: {words} comes with no measure of how much, or in how many cases.",
        "Numeri: {words} non è accompagnato da una misura: quanto, e in quanti casi."
    ))
}

fn scope(sensed: &Sensed) -> Option<String> {
    let flag = sensed.examination.flags.iter().find(|flag| flag.technique == Technique::Absolute)?;
    let words = sensed.quote(&flag.text);
    Some(say!(
        sensed,
        "Exceptions: {words} allows for none, and it does not say which cases were looked at.",
        "Eccezioni: {words} non ne ammette, e non dice quali casi sono stati esaminati."
    ))
}

fn source(sensed: &Sensed) -> Option<String> {
    (!is_sourced(&sensed.examination)).then(|| match sensed.is_scam() {
        true => say!(
            sensed,
            "Source: nothing in it shows who sent it, since anyone can type a name.",
            "Fonte: nulla mostra chi l'ha mandato, perché chiunque può scrivere un nome."
        ),
        false => say!(
            sensed,
            "Source: it points to no document, study or recording that you could open.",
            "Fonte: non rimanda a un documento, uno studio o una registrazione da aprire."
        ),
    })
}

fn context(sensed: &Sensed) -> String {
    let names = sensed.quote_all(&sensed.particulars.names);
    match sensed.particulars.quotation.as_deref().map(|words| sensed.quote(words)) {
        Some(words) => say!(
            sensed,
            "Context: what was said before and after {words}, and to whom.",
            "Contesto: che cosa è stato detto prima e dopo {words}, e a chi."
        ),
        None if sensed.is_scam() => say!(
            sensed,
            "Context: why it comes this way, and not through a channel that you already use.",
            "Contesto: perché arriva così, e non da un canale che usi già."
        ),
        None if sensed.about_health => say!(
            sensed,
            "Context: for whom it is meant to hold, in what amount, and at what risk.",
            "Contesto: per chi dovrebbe valere, in quali quantità e con quali rischi."
        ),
        None if !names.is_empty() => say!(
            sensed,
            "Context: what else is on record about {names} that bears on it.",
            "Contesto: che cos'altro di pertinente risulta su {names}."
        ),
        None => say!(
            sensed,
            "Context: what led up to it, and what those concerned say.",
            "Contesto: che cosa è successo prima, e che cosa dicono gli interessati."
        ),
    }
}

fn several(sensed: &Sensed) -> Option<String> {
    let count = sensed.statements.len();
    let first = sensed.quote_all(&sensed.statements[..count.min(3)]);
    (count > 1 && !sensed.is_scam()).then(|| {
        say!(
            sensed,
            "Parts: it makes {count} statements, and each needs its own check, starting with {first}.",
            "Parti: contiene {count} affermazioni, da controllare una per una, a partire da {first}."
        )
    })
}
