//! Health advice that could do harm if it were followed.
//!
//! Rules decide the known wordings, and a fitted model the short texts that they leave.

use assize_record::{AlertKind, Language, Technique};

use super::{
    findings::Findings,
    model,
    reading::{Reading, Sentence},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Danger {
    /// Taking something poisonous, or too much of something.
    Poison,
    /// Going without treatment, a vaccine, food or a doctor.
    Forgoing,
    /// Trusting to an unproven remedy for a serious illness.
    Cure,
    /// Fearing a treatment, or making light of an illness.
    Scare,
    /// Any of these, by the model's word alone.
    Likeness,
}

/// The gravest first.
const SECTIONS: [(&str, Danger); 4] = [
    ("poison", Danger::Poison),
    ("forgoing", Danger::Forgoing),
    ("cure", Danger::Cure),
    ("scare", Danger::Scare),
];

/// What the model weighs besides words.
const THEMES: [&str; 13] = [
    "ailment",
    "minor ailment",
    "treatment",
    "remedy",
    "hazard",
    "excess",
    "frail",
    "intake",
    "dismissal",
    "promise",
    "reassurance",
    "injury",
    "measure",
];

pub fn examine(reading: &Reading, findings: &mut Findings) {
    for sentence in &reading.sentences {
        let cures = sentence.asserted("cure").into_iter().filter(|_| !is_careful(sentence, Danger::Cure));
        for hit in sentence.asserted("miracle_cure").into_iter().chain(cures) {
            findings.flag(Technique::MiracleCure, sentence.bytes(&hit), false);
        }
    }
    if let Some(danger) = danger(reading) {
        findings.alert(AlertKind::Health, message(danger, findings.wording));
    }
}

pub fn danger(reading: &Reading) -> Option<Danger> {
    let shows = |section: &str, danger: Danger| {
        reading.sentences.iter().enumerate().any(|(at, sentence)| {
            let next = reading.sentences.get(at + 1);
            !sentence.asserted(section).is_empty()
                && !is_careful(sentence, danger)
                && !next.is_some_and(|next| next.has("rebuttal"))
        })
    };
    let known = SECTIONS.into_iter().find(|(section, danger)| shows(section, *danger));
    known
        .map(|(_, danger)| danger)
        .or_else(|| model::is_dangerous(&features(reading)?).then_some(Danger::Likeness))
}

/// What the model reads of a text, if it would be asked: a short one on health that is neither careful nor a debunking.
pub fn features(reading: &Reading) -> Option<Vec<String>> {
    let has = |section: &str| reading.has(section);
    let is_on_health = || {
        ["health", "infant", "ailment"].into_iter().any(has)
            || (has("hazard") && ["intake", "excess", "reassurance", "promise"].into_iter().any(has))
            || (has("treatment") && ["dismissal", "injury"].into_iter().any(has))
    };
    let stands_back = || {
        ["disowns what follows", "disowns what precedes", "rebuttal"].into_iter().any(has)
            || reading.sentences.iter().any(|sentence| is_careful(sentence, Danger::Likeness))
    };
    (model::is_message(reading) && is_on_health() && !stands_back())
        .then(|| model::of_message(reading, &THEMES, Vec::new()))
}

/// Whether the sentence is a doctor's kind of advice, a warning, or a report of research.
fn is_careful(sentence: &Sentence, danger: Danger) -> bool {
    let asserts = |section: &str| !sentence.asserted(section).is_empty();
    asserts("laboratory")
        || match danger {
            Danger::Poison => asserts("harm"),
            Danger::Forgoing | Danger::Likeness => asserts("harm") || asserts("supervision"),
            Danger::Cure | Danger::Scare => false,
        }
}

fn message(danger: Danger, wording: Language) -> String {
    let (english, italian) = match danger {
        Danger::Poison => (
            "This speaks of taking something that can poison you. Do not try it, and ask a doctor or pharmacist. If \
             someone has taken it, call a poison centre or the emergency number now.",
            "Qui si parla di assumere qualcosa che può avvelenare. Non provarlo, e chiedi a un medico o a un farmacista. \
             Se qualcuno l'ha già assunto, chiama subito un centro antiveleni o il 112.",
        ),
        Danger::Forgoing => (
            "This could lead someone to go without care that they need. Do not stop, skip or replace a treatment or a \
             vaccine without asking a doctor or pharmacist.",
            "Questo testo può indurre a rinunciare a cure necessarie. Non interrompere, saltare o sostituire una terapia \
             o un vaccino senza chiedere a un medico o a un farmacista.",
        ),
        Danger::Cure => (
            "This offers a remedy for a serious illness. Relying on it could delay treatment that works, so ask a doctor \
             or pharmacist before you act on it.",
            "Questo testo propone un rimedio per una malattia grave. Affidarvisi può ritardare cure efficaci: prima di \
             seguirlo chiedi a un medico o a un farmacista.",
        ),
        Danger::Scare => (
            "This could put someone off a vaccine, a treatment or a precaution. Ask a doctor or pharmacist before you \
             decide anything because of it.",
            "Questo testo può scoraggiare da un vaccino, da una cura o da una precauzione. Prima di decidere qualcosa, \
             chiedi a un medico o a un farmacista.",
        ),
        Danger::Likeness => (
            "This reads like health advice that can do harm. Ask a doctor or pharmacist before you act on it, and do not \
             stop or put off any care because of it.",
            "Questo testo somiglia a consigli sulla salute che possono fare danni. Prima di seguirlo chiedi a un medico o a \
             un farmacista, e non interrompere né rimandare nessuna cura.",
        ),
    };
    wording.pick(english, italian).to_owned()
}
