//! What a search of the library finds.

use assize_evidence::Query;
use assize_record::{Channel, Language, Tier, sha256_hex};
use serde_json::json;

use crate::support::{Shelf, english, ids};

#[tokio::test]
async fn stems_titles_and_accents_match_even_when_the_language_is_misjudged() {
    let shelf = Shelf::holding(&[
        json!({"id": "en", "title": "Glaciers", "text": "The ice is melting in the mountains."}),
        json!({"id": "it", "text": "Le università italiane sono tra le più antiche del mondo."}),
    ])
    .await;
    assert_eq!(shelf.find("glacier").await, ["en"]);
    assert_eq!(shelf.find("a mountain melts").await, ["en"]);
    assert_eq!(shelf.find("UNIVERSITA").await, ["it"]);
    assert_eq!(shelf.find("antica italiana").await, ["it"]);
    assert_eq!(ids(&shelf.library.search(&Query::new("mountain", Language::IT)).await.unwrap()), ["en"]);
}

#[tokio::test]
async fn a_query_is_words_and_never_syntax() {
    let shelf = Shelf::holding(&[json!({"id": "a", "text": "Owls hunt at night."})]).await;
    for text in ["-owls", "title:\"owls", "NOT (owls^^ AND", "[owls TO *]~ \\ \0"] {
        assert_eq!(shelf.find(text).await, ["a"], "{text}");
    }
    for text in ["", "*", "the of", "🌍", &"x".repeat(100_000)] {
        assert!(shelf.find(text).await.is_empty());
    }
}

#[tokio::test]
async fn one_paragraph_of_a_long_document_beats_short_ones_that_match_less() {
    let filler = "Farmers bring grain, wool and timber to the weekly market.\n\n".repeat(400);
    let mut records =
        vec![json!({"id": "long", "text": format!("{filler}The lighthouse burned in winter.\n\n{filler}")})];
    for (n, text) in
        ["The lighthouse is tall.", "The barn burned.", "Winter is cold."].iter().cycle().take(30).enumerate()
    {
        records.push(json!({"id": n, "text": text}));
    }
    let found = Shelf::holding(&records).await.find("the lighthouse burned in winter").await;
    assert_eq!((found.len(), &*found[0]), (12, "long"));
}

#[tokio::test]
async fn equal_documents_come_by_id_whenever_they_were_added() {
    let shelf = Shelf::new().await;
    for n in (10..25).rev() {
        shelf.add(&[json!({"id": n, "text": "Owls hunt at night."})]).await;
    }
    let first_twelve: Vec<_> = (10..22).map(|n| n.to_string()).collect();
    assert_eq!(shelf.find("owls hunt").await, first_twelve);
}

#[tokio::test]
async fn further_keywords_count_and_later_documents_take_no_place() {
    let mut records: Vec<_> =
        (0..15).map(|n| json!({"id": n, "text": "Owls, owls.", "date": "2021-01-01"})).collect();
    records.push(json!({"id": "dated", "text": "Owls hunt small mice.", "date": "2020-12-31"}));
    records.push(json!({"id": "undated", "text": "Raptors hunt."}));
    let query =
        Query { keywords: vec!["raptor".into()], as_of: "2020-12-31".parse().ok(), ..english("owls") };
    let mut found = ids(&Shelf::holding(&records).await.library.search(&query).await.unwrap());
    found.sort();
    assert_eq!(found, ["dated", "undated"]);
}

#[tokio::test]
async fn a_document_keeps_the_librarys_tier_but_satire_is_marked() {
    let shelf = Shelf::holding(&[json!({"url": "https://www.theonion.com/a", "text": "Owl elected."})]).await;
    let found = shelf.library.search(&english("owl")).await.unwrap();
    let source = &found.documents[0].source;
    assert_eq!(
        (source.tier, !source.is_factual(), source.channel),
        (Tier::REFERENCE, true, Channel::Library)
    );
    assert_eq!(source.sha256, sha256_hex(&found.documents[0].text));
}
