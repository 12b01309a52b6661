//! Storing documents and following their changes.

use assize_store::{Collection, Outcome, Revision, StoredReview};

use crate::{
    database::{Database, on_both},
    document, put,
};

async fn changed_ids(collection: &Collection, since: &Revision) -> Vec<String> {
    let (mut changed, mut ids) = (collection.changed_since(since), Vec::new());
    while let Some(page) = changed.next_page().await.unwrap() {
        ids.extend(page.into_iter().map(|document| document.entry.id));
    }
    ids
}

async fn a_document_comes_back_whole_and_only_in_its_collection(database: Database) {
    let store = database.open().await;
    let library = store.collection("library");
    let mut stored = document("it's; --", "Però 🌍");
    stored.entry.url = Some("https://example.org/a".into());
    stored.entry.published = Some("2020-02-29".into());
    stored.entry.author = Some("Jane Roe".into());
    stored.entry.picture = Some("f0".into());
    let review = StoredReview { claim: "Owls vote.".into(), rating: "False".into(), ..Default::default() };
    stored.entry.review = Some(review);
    stored.entry.added_at = 5_000_000_000;
    let mut change = library.change().await.unwrap();
    change.put(&stored).await.unwrap();
    change.commit().await.unwrap();

    assert_eq!(library.entries().await.unwrap(), [stored.entry.clone()]);
    assert_eq!(library.get("it's; --").await.unwrap(), Some(stored));
    assert!(store.collection("other").is_empty().await.unwrap());
}

async fn only_a_real_change_makes_a_revision(database: Database) {
    let store = database.open().await;
    let library = store.collection("library");
    let steps = [("one", Outcome::Added, 1), ("one", Outcome::Unchanged, 1), ("two", Outcome::Replaced, 2)];
    for (text, outcome, revision) in steps {
        let mut change = library.change().await.unwrap();
        assert_eq!(change.put(&document("a", text)).await.unwrap(), outcome);
        change.commit().await.unwrap();
        assert_eq!(library.head().await.unwrap().number, revision);
    }
    assert_eq!(library.get("a").await.unwrap().unwrap().text, "two");
}

async fn a_dropped_change_is_never_seen(database: Database) {
    let store = database.open().await;
    let library = store.collection("library");
    put(&library, "a", "kept").await;
    let mut change = library.change().await.unwrap();
    change.remove("a").await.unwrap();
    change.put(&document("b", "lost")).await.unwrap();
    assert!(library.get("a").await.unwrap().is_some());
    drop(change);

    put(&library, "c", "later").await;
    assert_eq!(changed_ids(&library, &Revision::default()).await, ["a", "c"]);
}

async fn a_follower_sees_every_removal_and_every_page_of_changes(database: Database) {
    let store = database.open().await;
    let library = store.collection("library");
    put(&library, "gone", "text").await;
    put(&library, "still", "text").await;
    let seen = library.head().await.unwrap();
    let ids: Vec<_> = (0..620).map(|n| format!("{n:03}")).collect();
    let mut change = library.change().await.unwrap();
    assert!(change.remove("gone").await.unwrap() && !change.remove("never").await.unwrap());
    for (n, id) in ids.iter().enumerate() {
        change.put(&document(id, &"x".repeat(if n < 3 { 3 << 20 } else { 1 }))).await.unwrap();
    }
    change.commit().await.unwrap();

    assert_eq!(library.removed_since(&seen).await.unwrap(), ["gone"]);
    assert_eq!(changed_ids(&library, &seen).await, ids);
    assert!(library.passed_through(&seen).await.unwrap());
    assert!(library.passed_through(&Revision::default()).await.unwrap());
    assert!(!library.passed_through(&Revision { token: "another".into(), ..seen }).await.unwrap());
}

async fn removed_text_leaves_the_disk(database: Database) {
    let store = database.open().await;
    let library = store.collection("library");
    put(&library, "a", &"confidential ".repeat(2000)).await;
    let mut change = library.change().await.unwrap();
    change.remove("a").await.unwrap();
    change.commit().await.unwrap();
    assert!(!database.holds("confidential").await);
}

on_both!(
    a_document_comes_back_whole_and_only_in_its_collection,
    only_a_real_change_makes_a_revision,
    a_dropped_change_is_never_seen,
    a_follower_sees_every_removal_and_every_page_of_changes,
    removed_text_leaves_the_disk,
);
