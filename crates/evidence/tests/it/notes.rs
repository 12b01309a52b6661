//! The starter notes, and when they are searched.

use assize_evidence::{Query, Sources, passages, starter_notes};
use assize_record::{Channel, Language, Tier};
use serde_json::json;

use crate::support::{Shelf, client, closed_port, codes, english, ids, wikipedia_at};

#[test]
fn every_note_is_labelled_and_holds_no_verdict() {
    for language in [Language::EN, Language::IT] {
        let notes = starter_notes(language);
        assert_eq!(notes.len(), 40);
        for note in notes {
            let (source, text) = (&note.source, &*note.text);
            assert_eq!((source.tier, source.channel), (Tier::UNKNOWN, Channel::StarterNotes));
            assert_eq!(assize_text::detect_language(text), Some(language), "{text}");
            assert!((3..=5).contains(&assize_text::sentences(text).len()), "{text}");
            let (credit, confirm) = source.publisher.as_ref().unwrap().split_once(": ").unwrap();
            assert!(credit.contains("model") && !confirm.is_empty() && !text.contains(['>', '#']));
            let verdicts =
                ["myth", "false", "true", "hoax", "mito", "falso", "falsa", "vero", "vera", "bufala"];
            assert!(!assize_text::words(text).any(|word| verdicts.contains(&&*word.lower)), "{text}");
        }
    }
}

#[tokio::test]
async fn with_no_other_source_the_notes_of_the_querys_language_answer() {
    let (_socket, origin) = closed_port();
    let empty = Shelf::new().await;
    let sources = Sources::open(&wikipedia_at(&origin), Some(empty.library.clone()), client());
    let cases = [
        (english("An octopus has three hearts"), "three hearts", "language model"),
        (Query::new("la terra è piatta", Language::IT), "rotonda", "modello linguistico"),
    ];
    for (query, quoted, told) in cases {
        let found = sources.search(&query).await.unwrap();
        assert_eq!(codes(&found.warnings), ["STARTER_NOTES", "SOURCE_UNAVAILABLE"]);
        assert!(
            found.warnings[0].message.contains(told) && found.warnings[0].message.contains("library add")
        );
        assert!(found.searches[0].failure.as_ref().unwrap().contains("refused"));
        assert!(passages(&found.documents, &query, 8).iter().any(|passage| passage.quote.contains(quoted)));
    }
    assert!(sources.search(&english("quokkas juggle")).await.unwrap().documents.is_empty());
}

#[tokio::test]
async fn a_library_with_anything_in_it_keeps_the_notes_out() {
    let (_socket, origin) = closed_port();
    let shelf = Shelf::holding(&[json!({"id": "a", "text": "Owls hunt."})]).await;
    let sources = Sources::open(&wikipedia_at(&origin), Some(shelf.library.clone()), client());
    let found = sources.search(&english("An octopus has three hearts")).await.unwrap();
    assert_eq!((ids(&found), codes(&found.warnings)), (vec![], vec!["SOURCE_UNAVAILABLE"]));
}
