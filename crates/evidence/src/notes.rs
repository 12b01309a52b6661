//! The starter notes: a labelled demonstration for someone who has no real source yet.
//!
//! In the data files a note is a `# title`, its text, and a `> line` that says where to confirm it. That line
//! goes into the publisher and not the text, so that it can never be quoted as evidence.

use assize_record::{Channel, Document, Language, Warning};
use assize_text::stems;

use crate::{
    Findings, Query,
    terms::{Bag, Bm25},
};

const BEST: usize = 3;
/// A note that scores under this share of the best one has only a stray word in common with the query.
const NEAR_BEST: f32 = 0.4;

/// The notes in Italian for Italian, and in English for any other language.
pub fn starter_notes(language: Language) -> Vec<Document> {
    let file = language.pick(include_str!("../data/notes.en.md"), include_str!("../data/notes.it.md"));
    let language = language.pick(Language::EN, Language::IT);
    let credit = language.pick(
        "Written for Assize by a language model. Confirm it with",
        "Scritta per Assize da un modello linguistico. Verificala con",
    );
    let lines: Vec<_> = file.lines().filter(|line| !line.is_empty()).collect();
    let note = |(number, [title, text, confirm]): (u32, &[&str; 3])| {
        let id = format!("starter-note-{language}-{number}");
        let mut note = Document::new(Channel::StarterNotes, id, title.trim_start_matches("# "), text);
        note.source.language = language;
        note.source.publisher = Some(format!("{credit}: {}", confirm.trim_start_matches("> ")));
        note
    };
    (1..).zip(lines.as_chunks().0).map(note).collect()
}

pub(crate) fn search(query: &Query) -> Findings {
    let notes = starter_notes(query.language);
    let language = query.language.pick(Language::EN, Language::IT);
    let stemmed: Vec<_> =
        notes.iter().map(|note| stems(&format!("{} {}", note.source.title, note.text), language)).collect();
    let bags = || stemmed.iter().map(|stems| Bag { language, stems });
    let bm25 = Bm25::new(query, bags());
    let mut ranked: Vec<_> = bags().map(|bag| bm25.score(bag)).zip(notes).collect();
    ranked.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    let floor = ranked.first().map_or(0.0, |(best, _)| best * NEAR_BEST);
    let best = ranked.into_iter().take(BEST).filter(|(score, _)| *score > floor).map(|(_, note)| note);

    let mut findings =
        Findings::found(language.pick("Starter notes", "Note di partenza"), &query.text, best.collect());
    let message = language.pick(
        "The library is empty and no outside source could be asked, so only the starter notes were searched. \
         A language model wrote them for this project, as a demonstration. For real evidence, add documents \
         with `assize library add PATH`, give some with the claim, or let Assize reach Wikipedia.",
        "La biblioteca è vuota e non è stato possibile consultare fonti esterne, quindi la ricerca ha usato solo \
         le note di partenza. Le ha scritte un modello linguistico per questo progetto, a scopo dimostrativo. Per \
         avere prove reali, aggiungi documenti con `assize library add PERCORSO`, forniscine con l'affermazione \
         oppure consenti ad Assize di raggiungere Wikipedia.",
    );
    findings.warnings.push(Warning::new("STARTER_NOTES", message));
    findings
}
