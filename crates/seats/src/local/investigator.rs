//! The local investigator's searches, and the local specialist's standards.

use assize_court::{InvestigatorView, Pass, Point};
use assize_record::{Language, MoveKind, Topic};
use assize_text::keywords;

use super::speaker;
use crate::{
    names,
    search::{Plan, own_keywords, steered},
};

pub(crate) fn plan(view: &InvestigatorView) -> Plan {
    let (claim, language) = (&view.record.claim, view.record.language);
    let words = match &view.pass {
        Pass::First | Pass::Question(None) => own_keywords(claim),
        // The first search may have wanted too much at once, so this one asks for the subject alone.
        Pass::Second => match claim.entities.first() {
            Some(name) => keywords(name, claim.language),
            None => steered(claim, 2, []),
        },
        Pass::Specialist => steered(claim, 3, [field_word(claim.topic, claim.language).to_owned()]),
        Pass::Question(Some(subject)) => {
            let sides: Vec<String> =
                view.record.subjects.iter().flat_map(|side| keywords(side, claim.language)).collect();
            let aspect = own_keywords(claim).into_iter().filter(|word| !sides.contains(word));
            keywords(subject, claim.language).into_iter().chain(aspect).collect()
        }
    };
    let advice = (view.pass == Pass::Specialist).then(|| {
        let standard = Point::new(MoveKind::Remark, standard(claim.topic, language));
        (speaker(names::specialist(claim.topic, language), "templates"), vec![standard])
    });
    Plan { queries: vec![words], advice }
}

/// The word that leads a search to a field's primary evidence.
fn field_word(topic: Topic, language: Language) -> &'static str {
    match topic {
        Topic::Health => language.pick("trial", "sperimentazione"),
        Topic::Science => language.pick("study", "studio"),
        Topic::Finance => language.pick("statistics", "statistiche"),
        Topic::Politics => language.pick("official", "ufficiale"),
        Topic::Technology => language.pick("specification", "specifiche"),
        Topic::Law => language.pick("statute", "normativa"),
        Topic::General => language.pick("history", "storia"),
    }
}

fn standard(topic: Topic, language: Language) -> &'static str {
    match topic {
        Topic::Health => language.pick(
            "In health, controlled trials in people outweigh animal studies and single cases.",
            "In medicina gli studi controllati sulle persone pesano più di quelli sugli animali e dei casi singoli.",
        ),
        Topic::Science => language.pick(
            "In science, a result that others have repeated outweighs a single study.",
            "Nella scienza un risultato replicato da altri pesa più di un singolo studio.",
        ),
        Topic::Finance => language.pick(
            "A figure about money holds only for its period, its currency and its base.",
            "Un dato economico vale solo per il suo periodo, la sua valuta e la sua base di calcolo.",
        ),
        Topic::Politics => language.pick(
            "In politics, the official record outweighs what either party says of it.",
            "In politica l'atto ufficiale pesa più di ciò che ne dicono le parti.",
        ),
        Topic::Technology => language.pick(
            "What a product does depends on its version, and an announcement is no release.",
            "Ciò che fa un prodotto dipende dalla versione, e un annuncio non è un rilascio.",
        ),
        Topic::Law => language.pick(
            "A law holds only in its own place and time, and a bill is not yet a law.",
            "Una legge vale solo nel suo luogo e nel suo tempo, e una proposta non è ancora legge.",
        ),
        Topic::General => language.pick(
            "An original record outweighs any retelling of it.",
            "Un documento originale pesa più di qualsiasi suo racconto.",
        ),
    }
}
