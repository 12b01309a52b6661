//! How the debrief names a source, and how far it says that the source can be trusted.

use assize_record::{Caution, Channel, Exhibit, Source, SourceKind, Tier};
use assize_text::{clip, one_line};

use super::case::{Case, holds_address};

/// The address that anybody can open. One on a private network, or of a doubtful site, is not passed on.
pub fn public_link(source: &Source) -> Option<String> {
    let url = source.url.as_deref().filter(|url| url.starts_with("http")).and_then(assize_address::parse)?;
    let doubtful = source.cautions.contains(&Caution::LookAlike)
        || matches!(source.kind, SourceKind::Satire | SourceKind::Fabrication);
    (!doubtful && !assize_address::is_private(&url)).then(|| url.into())
}

pub fn domain(source: &Source) -> Option<String> {
    assize_address::registrable(&public_link(source)?)
}

/// Who stands behind it. A title is never used, since a fact-check's is often the rumour itself.
pub fn name(source: &Source) -> Option<String> {
    if source.channel == Channel::Wikipedia {
        return Some("Wikipedia".to_owned());
    }
    let publisher = source.publisher.as_deref().map(|name| clip(&one_line(name), 60));
    // An unknown site may call itself anything, so it goes by its domain.
    let publisher = publisher.filter(|name| !name.is_empty() && source.tier < Tier::UNKNOWN);
    publisher.filter(|name| !holds_address(name) || public_link(source).is_some()).or_else(|| domain(source))
}

/// Whether its tier was earned by a known publisher, and not merely given to a document of the user's.
pub fn is_established(source: &Source) -> bool {
    source.tier < Tier::UNKNOWN
        && !source.supplied
        && source.channel != Channel::StarterNotes
        && !is_own(source)
}

fn is_own(source: &Source) -> bool {
    matches!(source.channel, Channel::Library | Channel::Given) && source.kind == SourceKind::Unknown
}

/// How many of these exhibits neither copy one another nor come from one site. The starter notes count for none.
pub fn origins<'a>(exhibits: impl IntoIterator<Item = &'a Exhibit>) -> usize {
    let real = exhibits.into_iter().filter(|exhibit| exhibit.source.channel != Channel::StarterNotes);
    assize_court::independent_origins(real)
}

/// What kind of source it is, as a sentence.
pub fn standing(case: &Case, source: &Source) -> String {
    if source.channel == Channel::StarterNotes {
        return case.say(
            "It is only a starter note, written by a model as a demonstration: confirm it in a real source.",
            "È solo una nota di partenza, scritta da un modello a scopo dimostrativo: confermala con una fonte vera.",
        );
    }
    let (english, italian) = match (source.kind, source.tier) {
        _ if source.supplied => (
            "a text that was handed in, whose origin nobody confirmed",
            "un testo fornito dall'utente, di cui nessuno ha confermato la provenienza",
        ),
        _ if is_own(source) && source.channel == Channel::Library => {
            ("a document in the library", "un documento della biblioteca")
        }
        _ if is_own(source) => ("a document that was given as evidence", "un documento indicato come prova"),
        (_, Tier::UNKNOWN) => {
            ("a source with no record to vouch for it", "una fonte di affidabilità non accertata")
        }
        (SourceKind::Official, _) => ("an official source", "una fonte ufficiale"),
        (SourceKind::Journal, _) if source.cautions.contains(&Caution::Preprint) => {
            ("a study that no peer has reviewed", "uno studio senza revisione tra pari")
        }
        (SourceKind::Journal, _) => ("a scientific journal", "una rivista scientifica"),
        (SourceKind::Wire, _) => ("a wire service", "un'agenzia di stampa"),
        (SourceKind::Reference, _) => ("a reference work", "un'opera di consultazione"),
        (SourceKind::FactChecker, _) => ("an established fact-checker", "un fact-checker riconosciuto"),
        (SourceKind::Press, _) => ("an established news outlet", "una testata affermata"),
        _ => ("a rated source", "una fonte classificata"),
    };
    let who = name(source).filter(|_| !source.supplied).map(|name| format!("{name}, ")).unwrap_or_default();
    let tier = source.tier;
    let dated = |words: &str| source.date.map(|day| format!(", {words} {day}")).unwrap_or_default();
    case.pick(
        format!("It comes from {who}{english} (tier {tier} of 4{}).", dated("dated")),
        format!("Viene da {who}{italian} (livello {tier} su 4{}).", dated("data:")),
    )
}
