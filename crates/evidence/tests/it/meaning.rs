//! Search by meaning, with the real embedder.

use assize_evidence::{Library, Query, TRIAL_BACKLOG};
use assize_record::{ErrorCode, Language, Tier};
use serde_json::{Value, json};

use crate::support::{Shelf, codes, english, ids, no_models, real_models};

/// It shares no word with any document.
const REWORDED: &str = "physicians prescribe excessive antimicrobial drugs";
const DOCTORS: &str = "Doctors give their patients far too many antibiotics.";

fn records() -> Vec<Value> {
    vec![
        json!({"id": "doctors", "text": DOCTORS, "date": "2020-06-01"}),
        json!({"id": "owls", "text": "Owls hunt small mice at night."}),
    ]
}

async fn with_models(shelf: &Shelf) -> Library {
    shelf.reopened().await.with_models(real_models())
}

async fn find(library: &Library, query: &Query) -> Vec<String> {
    let found = library.search(query).await.unwrap();
    assert_eq!(found.warnings, []);
    ids(&found)
}

#[tokio::test]
async fn a_reworded_document_is_found_until_it_changes_and_an_unrelated_one_never() {
    let shelf = Shelf::holding(&records()).await;
    let (library, query) = (with_models(&shelf).await, english(REWORDED));
    assert!(shelf.find(REWORDED).await.is_empty());
    assert_eq!(find(&library, &query).await, ["doctors"]);
    assert_eq!(library.backlog(0).await.unwrap(), 0);
    assert_eq!(find(&with_models(&shelf).await, &query).await, ["doctors"]);
    assert!(find(&library, &Query { as_of: "2020-05-31".parse().ok(), ..query.clone() }).await.is_empty());

    shelf.add(&[json!({"id": "doctors", "text": "The bridge has nine arches."})]).await;
    assert!(find(&library, &query).await.is_empty());
}

#[tokio::test]
async fn a_trial_leaves_a_large_backlog_alone_and_embedding_resumes() {
    // Padding makes the text long without giving the model more to read.
    let padding = " ".repeat(TRIAL_BACKLOG as usize / 60);
    let mut records = records();
    records.extend((0..70).map(|n| json!({"id": n, "text": format!("Ferry {n}{padding} sails.")})));
    let shelf = Shelf::holding(&records).await;
    let (library, query) = (with_models(&shelf).await, english(REWORDED));
    let backlog = library.backlog(u64::MAX).await.unwrap();
    assert!(find(&library, &query).await.is_empty());
    assert_eq!(library.backlog(u64::MAX).await.unwrap(), backlog);

    let (mut reports, stop) = (0, tokio::sync::Notify::new());
    let count = |_, _| {
        reports += 1;
        if reports == 2 {
            stop.notify_one();
        }
    };
    tokio::select! {
        biased;
        () = stop.notified() => {}
        _ = library.embed(count) => panic!("it was not interrupted"),
    }
    assert_eq!(library.embed(|_, _| {}).await.unwrap().embedded, 8);
    assert_eq!(find(&library, &query).await, ["doctors"]);
}

#[tokio::test]
async fn the_middle_of_a_long_document_is_found_and_shown() {
    let filler = "Farmers bring grain, wool and timber to the weekly market.\n\n".repeat(30);
    let middle = format!("{DOCTORS} ").repeat(30);
    let shelf =
        Shelf::holding(&[json!({"id": "long", "text": format!("{filler}{middle}\n\n{filler}")})]).await;
    let (hits, _) = with_models(&shelf).await.hits(&real_models(), REWORDED, 5).await.unwrap();
    assert!(hits[0].snippet.starts_with(DOCTORS), "{hits:?}");
}

#[tokio::test]
async fn italian_is_not_embedded_and_keeps_its_place() {
    let shelf = Shelf::holding(&[
        json!({"id": "it", "text": "Il Vesuvio è il vulcano che ha distrutto la città di Pompei nel 79."}),
        json!({"id": "en", "text": "The volcano buried the Roman town in ash in 79."}),
    ])
    .await;
    let library = with_models(&shelf).await;
    assert_eq!(library.embed(|_, _| {}).await.unwrap().embedded, 1);
    assert_eq!(find(&library, &english("Vesuvio vulcano Pompei 79")).await, ["it", "en"]);
    assert_eq!(find(&library, &Query::new("Il vulcano ha sepolto Pompei", Language::IT)).await, ["it"]);
}

#[tokio::test]
async fn a_missing_embedder_leaves_words_and_a_warning() {
    let shelf = Shelf::holding(&records()).await;
    let library = shelf.reopened().await.with_models(no_models(&shelf));
    assert_eq!(
        library.add(&[shelf.write("a.txt", "Larks sing.")], Tier::PRESS, |_| {}).await.unwrap().added,
        1
    );
    for _ in 0..2 {
        let found = library.search(&english("owls")).await.unwrap();
        assert_eq!((ids(&found), codes(&found.warnings)), (vec!["owls".to_owned()], vec!["WORDS_ALONE"]));
    }
    assert_eq!(library.embed(|_, _| {}).await.unwrap_err().code, ErrorCode::Model);
}
