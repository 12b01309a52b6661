//! What would settle a claim, and who has it.

use crate::{
    ClaimForm, ClaimType, Evidence,
    classify::Class,
    sense::{Sensed, Unsettleable},
};

/// The primary evidence comes first.
pub fn evidence(sensed: &Sensed, class: &Class) -> Vec<Evidence> {
    let sources = &class.subject.words.of(sensed.language).sources;
    let primary = Evidence {
        evidence_type: class.subject.words.of(sensed.wording).evidence.clone(),
        best_sources: sources.iter().map(|(name, domain)| format!("{name} ({domain})")).collect(),
    };
    let limit = why_unsettleable(sensed).map(|why| Evidence {
        evidence_type: why,
        best_sources: vec![say!(
            sensed,
            "Whoever made the claim, for the facts that it rests on, which can be checked",
            "Chi l'ha fatta, per i fatti su cui si basa, che si possono controllare"
        )],
    });
    [Some(primary), of_form(sensed, class), second_opinion(sensed, class), limit]
        .into_iter()
        .flatten()
        .collect()
}

pub fn why_unsettleable(sensed: &Sensed) -> Option<String> {
    let why = match sensed.unsettleable? {
        Unsettleable::Future => {
            say!(sensed, "it is about what has yet to happen", "riguarda ciò che deve ancora accadere")
        }
        Unsettleable::Opinion => {
            say!(sensed, "it is a matter of taste or values", "è questione di gusti o di valori")
        }
        Unsettleable::Private => {
            say!(
                sensed,
                "no public record reaches a private event",
                "nessun documento pubblico copre un fatto privato"
            )
        }
        Unsettleable::Unobservable => {
            say!(sensed, "no observation could count against it", "nessuna osservazione potrebbe darle torto")
        }
    };
    Some(say!(
        sensed,
        "This claim cannot be settled with available evidence: {why}.",
        "Questa affermazione non si può risolvere con le prove disponibili: {why}."
    ))
}

fn of_form(sensed: &Sensed, class: &Class) -> Option<Evidence> {
    let (words, figures) = (sensed.quote(&sensed.query), sensed.quote_all(&sensed.particulars.figures));
    let (evidence_type, source) = match class.form {
        ClaimForm::Statistic => {
            let figures = if figures.is_empty() { words } else { figures };
            (
                say!(
                    sensed,
                    "The table behind {figures}, with its method",
                    "La tabella dietro {figures}, con il metodo"
                ),
                say!(sensed, "The body that collected the data", "L'ente che ha raccolto i dati"),
            )
        }
        ClaimForm::Causal | ClaimForm::Anecdote => (
            say!(
                sensed,
                "A controlled comparison of many cases, on {words}",
                "Un confronto controllato di molti casi, su {words}"
            ),
            say!(
                sensed,
                "Systematic reviews in peer-reviewed journals",
                "Le revisioni sistematiche su riviste scientifiche"
            ),
        ),
        ClaimForm::Conspiracy => (
            say!(
                sensed,
                "Documents or named witnesses for {words}",
                "Documenti o testimoni con nome per {words}"
            ),
            say!(sensed, "Court files and public inquiries", "Atti giudiziari e inchieste pubbliche"),
        ),
        ClaimForm::Quote => {
            let words = sensed.particulars.quotation.as_deref().map_or(words, |said| sensed.quote(said));
            (
                say!(
                    sensed,
                    "A full recording or transcript with {words}",
                    "Una registrazione o trascrizione integrale con {words}"
                ),
                say!(
                    sensed,
                    "The speaker's own channels or papers, or the broadcaster",
                    "I canali o le carte di chi parla, o l'emittente"
                ),
            )
        }
        ClaimForm::BeforeAfter => (
            say!(
                sensed,
                "The dated, unedited originals of both sides",
                "Gli originali dei due momenti, datati e non ritoccati"
            ),
            say!(sensed, "Whoever took the pictures or the measurements", "Chi ha fatto le foto o le misure"),
        ),
        ClaimForm::Prediction => (
            say!(
                sensed,
                "The announcement or the model behind {words}",
                "L'annuncio o il modello dietro {words}"
            ),
            say!(
                sensed,
                "The body that would decide it, or the forecaster",
                "L'ente a cui spetta decidere, o l'autore della previsione"
            ),
        ),
        ClaimForm::Other => return None,
    };
    Some(Evidence { evidence_type, best_sources: vec![source] })
}

fn second_opinion(sensed: &Sensed, class: &Class) -> Option<Evidence> {
    if class.claim_type == ClaimType::Health {
        return Some(Evidence {
            evidence_type: say!(sensed, "Advice on your own case", "Un parere sul tuo caso"),
            best_sources: vec![say!(sensed, "Your doctor or pharmacist", "Il tuo medico o il farmacista")],
        });
    }
    let agencies = sensed.language.pick(["Reuters", "Associated Press", "AFP"], ["ANSA", "AGI", "Reuters"]);
    (!sensed.is_scam() && ![ClaimType::History, ClaimType::Other].contains(&class.claim_type)).then(|| {
        Evidence {
            evidence_type: say!(
                sensed,
                "Independent reports that name their sources",
                "Resoconti indipendenti che citano le fonti"
            ),
            best_sources: agencies.map(str::to_owned).into(),
        }
    })
}
