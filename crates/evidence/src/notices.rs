//! What the reader of a case should know about its searches, in few warnings.

use assize_record::{Caution, Language, Search, Warning};

use crate::{Findings, Query};

/// One warning for all the sources that failed and are `new` to the reader, with each cause given once.
pub(crate) fn unavailable(
    searches: &[Search],
    language: Language,
    mut new: impl FnMut(&str) -> bool,
) -> Option<Warning> {
    let mut causes: Vec<(&str, Vec<&str>)> = Vec::new();
    for search in searches {
        // An edition or a limit to some sites follows the name in brackets.
        let name = search.source.split(" (").next().unwrap_or_default();
        let Some(cause) = search.failure.as_deref().filter(|_| new(name)) else { continue };
        match causes.iter_mut().find(|(known, _)| *known == cause) {
            Some((_, names)) => names.push(name),
            None => causes.push((cause, vec![name])),
        }
    }
    let sentence = |(cause, names): &(&str, Vec<&str>)| {
        let names = match names.split_last() {
            Some((last, rest)) if !rest.is_empty() => {
                format!("{} {} {last}", rest.join(", "), language.pick("and", "e"))
            }
            _ => names.concat(),
        };
        language.pick(
            format!("{names} could not be asked: {cause}."),
            format!("Non è stato possibile consultare {names}: {cause}."),
        )
    };
    let message = causes.iter().map(sentence).collect::<Vec<_>>().join(" ");
    (!causes.is_empty()).then(|| Warning::new("SOURCE_UNAVAILABLE", message))
}

/// Names each retracted paper, since it will not be among the exhibits.
pub(crate) fn retracted(findings: &Findings, language: Language) -> Vec<Warning> {
    let sources = findings.documents.iter().map(|document| &document.source);
    let warning = |source: &assize_record::Source| {
        let (title, id) = (source.title.trim_end_matches('.'), &source.id);
        let message = language.pick(
            format!("The paper “{title}” ({id}) was retracted, so it is not used as evidence."),
            format!(
                "L'articolo scientifico “{title}” ({id}) è stato ritirato, quindi non è usato come prova."
            ),
        );
        Warning::new("RETRACTED_PAPER", message)
    };
    sources.filter(|source| source.cautions.contains(&Caution::Retracted)).map(warning).collect()
}

pub(crate) fn own_copy(language: Language) -> Warning {
    let message = language.pick(
        "The submitted page, or a copy of its text, was among the sources found. It was left out, because \
         nothing is evidence for itself.",
        "Tra le fonti trovate c'era la pagina esaminata, o una copia del suo testo. È stata esclusa, perché \
         nulla è prova di se stesso.",
    );
    Warning::new("SUBMISSION_LEFT_OUT", message)
}

pub(crate) fn undated(findings: &Findings, query: &Query) -> Option<Warning> {
    let day =
        query.as_of.filter(|_| findings.documents.iter().any(|document| document.source.date.is_none()))?;
    let message = query.language.pick(
        format!("Sources dated after {day} were left out. Undated ones were kept, and may be later."),
        format!(
            "Le fonti con data successiva al {day} sono state escluse. Quelle senza data sono state \
             mantenute e potrebbero essere più recenti."
        ),
    );
    Some(Warning::new("UNDATED_SOURCES", message))
}
