//! Opening databases that are new, oddly named, damaged or from a later version.

use std::fs;

use assize_record::ErrorCode;
use assize_store::Store;
use sqlx::{AnyConnection, Connection, Executor};

use crate::{
    database::{Database, on_both},
    put,
};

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

async fn many_can_create_and_write_one_database_at_once(database: Database) {
    let database = &database;
    let write = |n: u8| async move {
        put(&database.open().await.collection("library"), &n.to_string(), "text").await
    };
    futures::future::join_all((0..6).map(write)).await;
    let library = database.open().await.collection("library");
    assert_eq!((library.count().await.unwrap(), library.head().await.unwrap().number), (6, 6));
}

async fn a_later_migration_is_refused(database: Database) {
    database.open().await.close().await;
    database.raw().await.execute("INSERT INTO migrations VALUES (999)").await.unwrap();
    assert!(database.try_open().await.unwrap_err().message.contains("newer Assize"));
}

async fn the_first_version_is_brought_up_to_date_with_its_documents(database: Database) {
    put(&database.open().await.collection("library"), "a", "text").await;
    let undo = "DROP TABLE cases; DROP TABLE case_events; DROP TABLE case_parts; DROP TABLE readings; \
        DROP TABLE reports; DROP TABLE report_revisions; DROP TABLE secrets; DELETE FROM migrations WHERE version > 1";
    database.raw().await.execute(undo).await.unwrap();
    let store = database.open().await;
    assert_eq!(store.collection("library").count().await.unwrap(), 1);
    assert!(store.open_cases().await.unwrap().is_empty());
}

on_both!(
    many_can_create_and_write_one_database_at_once,
    a_later_migration_is_refused,
    the_first_version_is_brought_up_to_date_with_its_documents,
);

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
