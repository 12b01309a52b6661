//! Opening databases that are new, oddly named, damaged or from a later version.

use std::fs;

use assize_record::ErrorCode;
use assize_store::Store;
use sqlx::{AnyConnection, Connection, Executor};

use crate::put;

#[tokio::test]
async fn a_path_with_signs_that_mean_something_in_an_address_is_only_a_path() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("my data?mode=ro #1 100%20 è");
    fs::create_dir(&folder).unwrap();
    let path = folder.join("assize.db");
    let store = Store::open(&path).await.unwrap();
    put(&store.collection("library"), "a", "text").await;
    store.close().await;

    assert!(path.is_file());
    assert_eq!(fs::read_dir(root.path()).unwrap().count(), 1);
    assert_eq!(Store::open(&path).await.unwrap().collection("library").count().await.unwrap(), 1);
}

#[tokio::test(flavor = "multi_thread")]
async fn many_can_create_and_write_one_database_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("assize.db");
    let writers = (0..6).map(|n| {
        let path = path.clone();
        tokio::spawn(async move {
            put(&Store::open(&path).await.unwrap().collection("library"), &n.to_string(), "text").await;
        })
    });
    futures::future::try_join_all(writers).await.unwrap();
    let library = Store::open(&path).await.unwrap().collection("library");
    assert_eq!((library.count().await.unwrap(), library.head().await.unwrap().number), (6, 6));
}

#[tokio::test]
async fn newer_data_is_refused_and_left_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("assize.db");
    Store::open(&path).await.unwrap().close().await;
    let mut raw = AnyConnection::connect(&format!("sqlite:{}", path.display())).await.unwrap();
    raw.execute("PRAGMA journal_mode = DELETE; INSERT INTO migrations VALUES (999)").await.unwrap();
    raw.close().await.unwrap();
    let before = fs::read(&path).unwrap();

    let error = Store::open(&path).await.unwrap_err();
    assert_eq!(error.code, ErrorCode::Storage);
    assert!(error.message.contains("newer Assize") && error.message.contains("upgrade"), "{error}");
    assert_eq!(fs::read(&path).unwrap(), before);
}

#[tokio::test]
async fn a_corrupt_database_gets_the_cause_and_the_way_out() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("assize.db");
    Store::open(&path).await.unwrap().close().await;
    let mut pages_overwritten = fs::read(&path).unwrap();
    pages_overwritten[100..].fill(0xab);

    for bytes in [pages_overwritten, b"not a database, but long enough. ".repeat(40)] {
        fs::write(&path, &bytes).unwrap();
        let error = Store::open(&path).await.unwrap_err();
        assert!(error.message.contains("is corrupt") && error.message.contains("backup"), "{error}");
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
}

#[tokio::test]
async fn a_missing_folder_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let error = Store::open(&folder.path().join("absent/assize.db")).await.unwrap_err();
    assert!(error.message.contains("absent") && error.message.contains("--data-dir"), "{error}");
}
