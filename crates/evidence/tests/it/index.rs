//! The index as a cache: damaged, missing, left behind, or shared.

use std::{
    fs,
    path::{Path, PathBuf},
};

use assize_evidence::Library;
use assize_record::{ErrorCode, Tier};
use serde_json::json;

use crate::support::{Shelf, codes, english, ids};

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

fn is_on_disk(folder: &Path, word: &str) -> bool {
    files(folder).iter().any(|file| String::from_utf8_lossy(&fs::read(file).unwrap()).contains(word))
}

#[tokio::test]
async fn a_damaged_index_is_rebuilt_with_one_warning() {
    fn spoil(index: &Path, ending: &str, how: fn(&mut Vec<u8>)) {
        for file in files(index).iter().filter(|file| file.to_string_lossy().ends_with(ending)) {
            let mut bytes = fs::read(file).unwrap();
            how(&mut bytes);
            fs::write(file, bytes).unwrap();
        }
    }
    let damages: [fn(&Path); 7] = [
        |index| fs::remove_dir_all(index).unwrap(),
        |index| fs::remove_dir_all(index).and_then(|()| fs::write(index, "a file")).unwrap(),
        |index| fs::remove_file(index.join("meta.json")).unwrap(),
        |index| spoil(index, "meta.json", |bytes| bytes.fill(b'x')),
        |index| spoil(index, ".term", Vec::clear),
        |index| spoil(index, ".idx", |bytes| bytes[0] ^= 0xff),
        |index| spoil(index, "", |bytes| bytes.truncate(5)),
    ];
    let shelf = Shelf::holding(&[json!({"id": "a", "text": "Owls hunt."})]).await;
    assert_eq!(shelf.reopened().await.refresh().await.unwrap(), []);
    for damage in damages {
        damage(&shelf.data().join("library-index"));
        for warnings in [vec!["INDEX_REBUILT"], vec![]] {
            let found = shelf.reopened().await.search(&english("owls")).await.unwrap();
            assert_eq!((ids(&found), codes(&found.warnings)), (vec!["a".to_owned()], warnings));
        }
    }
    assert_eq!(shelf.library.rebuild().await.unwrap().documents, 1);
}

#[tokio::test]
async fn an_index_that_cannot_be_built_names_the_way_out() {
    let shelf = Shelf::holding(&[json!({"id": "a", "text": "Owls hunt."})]).await;
    let lock = shelf.data().join("library-index.lock");
    fs::remove_file(&lock).and_then(|()| fs::create_dir(&lock)).unwrap();
    let error = shelf.library.search(&english("owls")).await.unwrap_err();
    assert_eq!(error.code, ErrorCode::Storage);
    assert!(error.message.contains("assize library rebuild"), "{error}");
}

#[tokio::test]
async fn another_database_at_the_same_revision_is_noticed() {
    let owls = Shelf::holding(&[json!({"id": "a", "text": "Owls hunt."})]).await;
    let hawks = Shelf::holding(&[json!({"id": "b", "text": "Hawks hunt."})]).await;
    assert_eq!(owls.find("hunt").await, ["a"]);
    owls.library.close().await;
    hawks.library.close().await;
    fs::copy(hawks.data().join("assize.db"), owls.data().join("assize.db")).unwrap();
    let found = owls.reopened().await.search(&english("hunt")).await.unwrap();
    assert_eq!((ids(&found), codes(&found.warnings)), (vec!["b".to_owned()], vec!["INDEX_REBUILT"]));
}

#[tokio::test(flavor = "multi_thread")]
async fn several_users_of_one_folder_each_see_every_change() {
    let shelf = Shelf::new().await;
    let users = (0..5).map(|n| {
        let file = shelf.write(&format!("{n}.jsonl"), json!({"id": n, "text": "Owls hunt."}).to_string());
        let data = shelf.data();
        tokio::spawn(async move {
            let library = Library::open(data).await.unwrap();
            assert_eq!(library.add(&[file], Tier::PRESS, |_| {}).await.unwrap().warnings, []);
            let found = library.search(&english("owls")).await.unwrap();
            assert!(ids(&found).contains(&n.to_string()) && found.warnings.is_empty());
        })
    });
    futures::future::try_join_all(users).await.unwrap();
    assert_eq!(shelf.find("owls").await, ["0", "1", "2", "3", "4"]);
    shelf.reopened().await.remove(&["2"]).await.unwrap();
    assert_eq!(shelf.find("owls").await, ["0", "1", "3", "4"]);
}

#[tokio::test]
async fn neither_a_query_nor_a_removed_document_stays_on_disk() {
    let shelf =
        Shelf::holding(&[json!({"id": "a", "text": "Owls."}), json!({"id": "b", "text": "Zugzwang."})]).await;
    assert_eq!(shelf.find("owls quokka").await, ["a"]);
    assert!(is_on_disk(&shelf.data(), "ugzwang"));
    shelf.library.remove(&["b"]).await.unwrap();
    assert!(!is_on_disk(&shelf.data(), "uokka") && !is_on_disk(&shelf.data(), "ugzwang"));

    // The index packs its words, so a scan of its bytes would miss one that was only marked as deleted.
    let index = tantivy::Index::open_in_dir(shelf.data().join("library-index")).unwrap();
    let segments = index.searchable_segment_metas().unwrap();
    assert_eq!(segments.iter().map(|segment| segment.max_doc()).collect::<Vec<_>>(), [1]);
    let stored =
        files(&shelf.data()).into_iter().filter(|file| file.extension().is_some_and(|e| e == "term"));
    assert_eq!(stored.count(), 1);
}
