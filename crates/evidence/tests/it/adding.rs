//! Adding, replacing and removing documents.

use std::{fs, path::PathBuf};

use assize_evidence::{Added, Library};
use assize_record::{ErrorCode, Language, Tier};
use serde_json::json;

use crate::support::{Shelf, codes};

fn counts(added: &Added) -> [u64; 4] {
    [added.added, added.replaced, added.unchanged, added.removed]
}

#[tokio::test]
async fn looking_for_a_library_creates_nothing() {
    let shelf = Shelf::new().await;
    let absent = shelf.root.path().join("absent");
    assert!(Library::open_existing(&absent).await.unwrap().is_none() && !absent.exists());
    assert!(Library::open_existing(shelf.data()).await.unwrap().is_some());
    let error = Library::open(shelf.write("file", "text")).await.err().unwrap();
    assert!(error.message.contains("--data-dir"), "{error}");
}

#[tokio::test]
async fn a_folder_is_added_with_a_warning_for_each_thing_that_cannot_be_read() {
    let shelf = Shelf::new().await;
    let page = shelf.write("in/deep/a.md", "# Il Po\n\nIl Po è il fiume più lungo d'Italia.");
    shelf.write("in/b.txt", b"\x89PNG\r\n\x1a\n\0\0\0");
    shelf.write("in/c.jsonl", "{\"id\": 7, \"text\": \"Owls hunt.\", \"date\": \"2020-01-02\"}\n{broken\n");
    let mut last = None;
    let folder = [shelf.root.path().join("in")];
    let added = shelf.library.add(&folder, Tier::OFFICIAL, |progress| last = Some(progress)).await.unwrap();

    assert_eq!(counts(&added), [2, 0, 0, 0]);
    assert_eq!(codes(&added.warnings), ["FILE_SKIPPED", "RECORD_SKIPPED"]);
    assert_eq!(last.map(|p| (p.files_done, p.files, p.documents)), Some((3, 3, 2)));
    let listed = shelf.library.list().await.unwrap();
    assert_eq!(listed[0].id, page.canonicalize().unwrap().display().to_string());
    assert_eq!(
        (&*listed[0].title, listed[0].language, listed[0].tier),
        ("Il Po", Language::IT, Tier::OFFICIAL)
    );
    assert_eq!((&*listed[1].id, listed[1].date), ("7", Some(jiff::civil::date(2020, 1, 2))));
}

#[tokio::test]
async fn a_failed_or_interrupted_add_leaves_the_library_as_it_was() {
    let shelf = Shelf::holding(&[json!({"id": "a", "text": "Owls hunt at night."})]).await;
    let before = shelf.library.list().await.unwrap();
    let good = shelf.write("good.jsonl", "{\"id\": \"a\", \"text\": \"Larks sing.\"}");
    let binary = shelf.write("only/binary.txt", b"\x89PNG\r\n\x1a\n\0\0\0");
    let failing: [(Vec<PathBuf>, _); 4] = [
        (vec![good.clone(), shelf.root.path().join("missing.txt")], ErrorCode::NotFound),
        (vec![good.clone(), binary], ErrorCode::Validation),
        (vec![shelf.root.path().join("only")], ErrorCode::Validation),
        (vec![], ErrorCode::Validation),
    ];
    for (paths, code) in failing {
        assert_eq!(shelf.library.add(&paths, Tier::PRESS, |_| {}).await.unwrap_err().code, code);
    }

    let (paths, written) = ([good, shelf.write("next.txt", "Wrens nest.")], tokio::sync::Notify::new());
    tokio::select! {
        biased;
        () = written.notified() => {}
        _ = shelf.library.add(&paths, Tier::PRESS, |_| written.notify_one()) => panic!("it was not interrupted"),
    }
    assert_eq!(shelf.library.list().await.unwrap(), before);
    assert_eq!(shelf.find("owls").await, ["a"]);
    assert_eq!(shelf.add(&[json!({"id": "b", "text": "Writing still works."})]).await.added, 1);
}

#[tokio::test]
async fn adding_again_replaces_whatever_was_edited() {
    let lines = |bird: &str| {
        [
            json!({"id": "a", "text": format!("{bird} hunt.")}),
            json!({"url": "https://example.org/b", "text": format!("{bird} fly.")}),
            json!({"url": "https://example.org/b", "text": "A second excerpt."}),
            json!({"text": format!("{bird} nest.")}),
        ]
    };
    let shelf = Shelf::holding(&lines("Owls")).await;
    assert_eq!(shelf.find("owls").await.len(), 3);
    assert_eq!(counts(&shelf.add(&lines("Owls")).await), [0, 0, 4, 0]);
    assert_eq!(counts(&shelf.add(&lines("Hawks")).await), [0, 3, 1, 0]);
    assert!(shelf.find("owls").await.is_empty());
    assert!(shelf.find("hawks").await.contains(&"https://example.org/b".to_owned()));
    assert_eq!(counts(&shelf.add(&lines("Hawks")[..3]).await), [0, 0, 3, 1]);
    assert_eq!(shelf.library.count().await.unwrap(), 3);
}

#[tokio::test]
async fn a_file_is_one_document_however_its_path_is_spelt() {
    let shelf = Shelf::new().await;
    let path = shelf.write("in/a.txt", "Owls hunt.");
    shelf.library.add(&[&path], Tier::PRESS, |_| {}).await.unwrap();
    shelf.write("in/a.txt", "Hawks hunt.");
    let spellings = [shelf.root.path().join("in/../in/./a.txt"), shelf.root.path().join("in")];
    assert_eq!(counts(&shelf.library.add(&spellings, Tier::PRESS, |_| {}).await.unwrap()), [0, 1, 0, 0]);
}

#[tokio::test]
async fn an_id_given_twice_is_named() {
    let shelf = Shelf::new().await;
    let added = shelf.add(&[json!({"id": "a", "text": "Owls."}), json!({"id": "a", "text": "Hawks."})]).await;
    assert_eq!((counts(&added), codes(&added.warnings)), ([1, 0, 0, 0], vec!["DUPLICATE_ID"]));
    assert_eq!(shelf.find("hawks").await, ["a"]);
}

#[tokio::test]
async fn a_large_file_is_read_in_parts_and_keeps_its_line_numbers() {
    let shelf = Shelf::new().await;
    let line = |n| format!("{}\r\n", json!({"id": n, "text": "Owls hunt.", "unread": "x".repeat(50_000)}));
    let lines: String = (1..=100).map(line).chain(["{broken\r\n".into(), line(102)]).collect();
    let path = shelf.write("large.jsonl", format!("\u{feff}{lines}"));
    let added = shelf.library.add(&[path], Tier::PRESS, |_| {}).await.unwrap();
    assert_eq!((added.added, added.warnings.len()), (101, 1));
    assert!(added.warnings[0].message.starts_with("Line 101 "), "{:?}", added.warnings);
}

#[tokio::test]
async fn documents_are_removed_by_id_file_or_folder_or_not_at_all() {
    let records = ["a", "b", "c"].map(|id| json!({"id": id, "text": "Owls hunt."}));
    let shelf = Shelf::holding(&records).await;
    let paths = [shelf.write("in/a.txt", "Owls nest."), shelf.write("inner/b.txt", "Owls sleep.")];
    shelf.library.add(&paths, Tier::PRESS, |_| {}).await.unwrap();
    for unknown in ["unknown", ""] {
        assert_eq!(shelf.library.remove(&["a", unknown]).await.unwrap_err().code, ErrorCode::NotFound);
    }
    assert_eq!(shelf.find("owls").await.len(), 5);

    let named = |name| shelf.root.path().join(name).display().to_string();
    fs::remove_dir_all(named("in")).unwrap();
    assert_eq!(shelf.library.remove(&["a".into(), named("in")]).await.unwrap().removed, 2);
    assert_eq!(shelf.library.remove(&[named("records.jsonl"), "b".into()]).await.unwrap().ids, ["b", "c"]);
    assert_eq!(shelf.find("owls").await.len(), 1);
}
