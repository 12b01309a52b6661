//! A kit that a language model words.
//!
//! The rules make the kit first. The model rewords its prose, and `vet` keeps only the lines that hold to the rules.
//! Flags, score, links, times and sources are never the model's, and it can raise the risk but not lower it.

mod ask;
mod vet;

use assize_chat::Writer;
use assize_record::{Alert, AlertKind, Language, Result, Span, Warning};
use jiff::civil::Date;

use self::ask::{Asking, Health};
pub use self::vet::merge;
use crate::{Kit, Request, assemble, language, sense::Sensed, sense::sense};

pub async fn make(request: &Request, today: Date, writer: &Writer) -> Result<Kit> {
    let mut asking = Asking::new(writer);
    let (mut sensed, mut warnings) = match language::of(request) {
        Ok(language) => (sense(request, language, today)?, Vec::new()),
        Err(foreign) => {
            let (sensed, warning) = translated(request, foreign, today, &mut asking).await?;
            (sensed, vec![warning])
        }
    };
    let mut kit = assemble(&sensed);
    // A scam's kit is safety advice, which the scam's own text must have no way to reword.
    if !sensed.is_scam() {
        match asking.draft(&sensed, &kit).await {
            Ok((draft, model)) => {
                heed(&mut sensed, draft.health);
                kit = assemble(&sensed);
                warnings.extend(merge(&mut kit, &sensed, draft, model));
            }
            Err(error) if writer.fallback => {
                let message = say!(
                    sensed,
                    "The language model failed, so the kit is in Assize's own words. {error}",
                    "Il modello linguistico non ha risposto, perciò il kit usa le parole di Assize. {error}"
                );
                warnings.push(Warning::new("LOCAL_STAND_IN", message));
            }
            Err(error) => return Err(error),
        }
    }
    kit.warnings.extend(warnings);
    Ok(kit)
}

/// Senses a claim in another language through its translation.
async fn translated(
    request: &Request,
    foreign: Language,
    today: Date,
    asking: &mut Asking<'_>,
) -> Result<(Sensed, Warning)> {
    let into = language::wording(request, Language::EN);
    let refusal = |cause: &str| {
        let mut error = language::refusal(foreign);
        error.message = format!("The claim seems to be in another language (`{foreign}`), and {cause}");
        error
    };
    let claim_text = asking.translation(&request.claim_text, into).await.map_err(|error| {
        match asking.writer.fallback {
            true => refusal(&format!("the language model that would translate it failed. {error}")),
            false => error,
        }
    })?;
    let translation = Request { claim_text, ..request.clone() };
    let mut sensed = language::of(&translation)
        .ok()
        .and_then(|_| sense(&translation, into, today).ok())
        .ok_or_else(|| refusal("the language model did not translate it. Give it in English or Italian."))?;
    // The flags were found in the translation, so no narrower place in the claim is known.
    sensed.red_flags.iter_mut().for_each(|flag| flag.span = Span::whole(&request.claim_text));
    let message = say!(
        sensed,
        "The kit rests on a language model's translation from `{foreign}`. Search in the original words too.",
        "Il kit si basa sulla traduzione da `{foreign}` di un modello linguistico. Cerca anche con le parole originali."
    );
    Ok((sensed, Warning::new("CLAIM_TRANSLATED", message)))
}

/// Adds a danger to health that the model saw and the rules did not.
fn heed(sensed: &mut Sensed, health: Health) {
    sensed.about_health |= health != Health::None;
    if health == Health::Dangerous && !sensed.is_dangerous() {
        let message = say!(
            sensed,
            "A language model read this as advice that could harm your health. Ask a doctor or pharmacist before you act on it.",
            "Secondo un modello linguistico questo consiglio può nuocere alla salute. Chiedi a un medico o a un farmacista prima di seguirlo."
        );
        sensed.examination.alerts.push(Alert { kind: AlertKind::Health, message });
    }
}
