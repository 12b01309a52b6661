//! Vectors follow their documents.

use assize_store::{Embeddings, Entry, StoredDocument};

use crate::{
    database::{Database, on_both},
    document, put,
};

async fn waiting(embeddings: &Embeddings) -> Vec<String> {
    embeddings.backlog(&[], u64::MAX).await.unwrap().ids
}

async fn vectors_outlive_a_new_tier_but_not_new_words_or_removal(database: Database) {
    let store = database.open().await;
    let library = store.collection("library");
    let (embeddings, ids) = (library.embeddings("model"), ["a", "b", "c"]);
    for id in ids {
        put(&library, id, "text").await;
    }
    let embedded = ids.map(|id| (document(id, "text").entry, vec![0, 255]));
    embeddings.save(&embedded).await.unwrap();
    assert!(waiting(&embeddings).await.is_empty());
    assert_eq!(waiting(&library.embeddings("another")).await, ["c", "b", "a"]);

    let mut change = library.change().await.unwrap();
    let promoted = Entry { tier: 1, ..embedded[0].0.clone() };
    change.put(&StoredDocument { entry: promoted, text: "text".into() }).await.unwrap();
    change.put(&document("b", "other words")).await.unwrap();
    change.remove("c").await.unwrap();
    assert!(embeddings.save_now(&embedded).await.is_err());
    change.commit().await.unwrap();

    // These were computed before the change.
    embeddings.save_now(&embedded).await.unwrap();
    let kept: Vec<_> = embeddings.all().await.unwrap().into_iter().map(|it| (it.id, it.vectors)).collect();
    assert_eq!(kept, [("a".to_owned(), vec![0, 255])]);
    assert_eq!(waiting(&embeddings).await, ["b"]);
}

async fn a_backlog_keeps_to_its_languages_and_stops_past_its_limit(database: Database) {
    let store = database.open().await;
    let library = store.collection("library");
    for (id, text) in [("a", "four"), ("b", "four"), ("c", "four"), ("image", "")] {
        put(&library, id, text).await;
    }
    let embeddings = library.embeddings("model");
    let backlog = embeddings.backlog(&["it", "en"], 4).await.unwrap();
    assert_eq!((backlog.ids, backlog.characters), (vec!["c".to_owned(), "b".to_owned()], 8));
    assert_eq!(embeddings.backlog(&["it"], 4).await.unwrap().characters, 0);
}

on_both!(
    vectors_outlive_a_new_tier_but_not_new_words_or_removal,
    a_backlog_keeps_to_its_languages_and_stops_past_its_limit,
);
