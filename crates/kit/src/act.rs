//! The fifth phase: what to do, in order, and a reply to send.

use assize_record::Technique;

use crate::{Action, ClaimType, RiskLevel, Test, classify::Class, sense::Sensed};

/// The tests that are made into steps. The others are for whoever has more time.
const TESTS_AS_STEPS: usize = 4;

/// A pause, which costs nothing; then the tests, which come quickest first; then what waits on other people.
pub fn actions(sensed: &Sensed, class: &Class, tests: &[Test], questions: &[String]) -> Vec<Action> {
    let mut steps = vec![(pause(sensed, class), None)];
    let deepest = tests.iter().skip(TESTS_AS_STEPS).find(|test| test.kind == crate::TestKind::PrimarySource);
    for test in tests.iter().take(TESTS_AS_STEPS).chain(deepest) {
        steps.push((format!("{} ({} min).", test.test, test.time_minutes), Some(test.kind)));
    }
    if let Some(question) = questions.first().filter(|_| !sensed.is_scam()) {
        let ask = say!(
            sensed,
            "If it is still open, ask whoever posted it: {question}",
            "Se resta un dubbio, chiedi a chi l'ha pubblicata: {question}"
        );
        steps.push((ask, None));
    }
    steps.into_iter().zip(1..).map(|((action, test), step)| Action { step, action, test }).collect()
}

fn pause(sensed: &Sensed, class: &Class) -> String {
    let hold = match (sensed.is_scam(), class.risk) {
        (true, _) => say!(
            sensed,
            "Do not pay, reply, open a link or give a code.",
            "Non pagare, non rispondere, non aprire link e non dare codici."
        ),
        (false, RiskLevel::High) => say!(
            sensed,
            "Do not act on it or pass it on until you have checked.",
            "Non darle seguito e non inoltrarla prima di aver controllato."
        ),
        (false, _) => say!(
            sensed,
            "Hold off sharing it until you have made the next two checks.",
            "Aspetta a condividerla finché non hai fatto i prossimi due controlli."
        ),
    };
    with_reminder(sensed, class.claim_type, hold)
}

/// The text, and for a health claim whom to ask.
pub fn with_reminder(sensed: &Sensed, claim_type: ClaimType, text: String) -> String {
    match claim_type {
        ClaimType::Health => say!(
            sensed,
            "{text} Talk to a doctor or pharmacist before you make any health decision on it.",
            "{text} Parla con un medico o un farmacista prima di prendere decisioni sulla salute."
        ),
        _ => text,
    }
}

/// It names the subject and does not repeat the claim, which would only spread it.
pub fn reply(sensed: &Sensed, class: &Class) -> String {
    let source = class.subject.words.of(sensed.language).sources.first().map_or("", |(name, _)| name);
    let how = if sensed.is_scam() {
        say!(
            sensed,
            "do not pay, reply or open its links, and ask the supposed sender by a number or app that you already had",
            "non pagare, non rispondere e non aprire i link, e chiedi al presunto mittente a un numero o su un'app che avevi già"
        )
    } else if sensed.vague {
        say!(
            sensed,
            "ask who did what, where and when, and then look for a source",
            "chiedi chi ha fatto che cosa, dove e quando, e poi cerca una fonte"
        )
    } else if sensed.flag(Technique::Satire).is_some() {
        say!(
            sensed,
            "find where it first appeared, since it may have begun as a joke",
            "trova dove è apparsa la prima volta, perché potrebbe essere nata come scherzo"
        )
    } else if sensed.particulars.quotation.is_some() {
        say!(
            sensed,
            "search for the exact words, and look for a recording or a transcript",
            "cerca le parole esatte, e una registrazione o una trascrizione"
        )
    } else {
        let words = sensed.quote(&sensed.query);
        // Whose records hold the answer depends on the country, except in these fields.
        let source = match class.claim_type {
            ClaimType::Health | ClaimType::Science | ClaimType::History => {
                say!(
                    sensed,
                    "at a reliable source ({source}, for one)",
                    "presso una fonte affidabile (per esempio {source})"
                )
            }
            _ => say!(
                sensed,
                "in official records or established news outlets",
                "in fonti ufficiali o testate affermate"
            ),
        };
        say!(
            sensed,
            "find who said it first, then search for {words} {source}",
            "trova chi l'ha detto per primo, poi cerca {words} {source}"
        )
    };
    let opening = match sensed.is_scam() {
        true => {
            say!(sensed, "Careful, this has the marks of a scam.", "Attenzione, ha i segni di una truffa.")
        }
        false => say!(
            sensed,
            "I have not confirmed this either way.",
            "Non ho conferme, né in un senso né nell'altro."
        ),
    };
    let reply = say!(
        sensed,
        "{opening} Here is how we can check it: {how}.",
        "{opening} Ecco come possiamo controllare: {how}."
    );
    with_reminder(sensed, class.claim_type, reply)
}
