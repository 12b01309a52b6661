//! Opening databases that are new, oddly named, damaged or from a later version.

use std::fs;

use assize_record::ErrorCode;
use assize_store::{
    Store,
    backup::{self, Files},
};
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

async fn a_later_migration_is_refused_by_everything_and_left_untouched(database: Database) {
    let (location, mut copy) = (database.location(), Vec::new());
    database.open().await.close().await;
    backup::write(&location, Files::new(), &mut copy, "copy").await.unwrap();
    let mut raw = database.raw().await;
    raw.execute("DROP TABLE secrets; DELETE FROM migrations; INSERT INTO migrations VALUES (999)")
        .await
        .unwrap();
    for error in [
        database.try_open().await.unwrap_err(),
        location.examine().await.unwrap_err(),
        backup::write(&location, Files::new(), Vec::new(), "copy").await.unwrap_err(),
        backup::restore(&copy[..], "copy", &location, || Ok(())).await.unwrap_err(),
    ] {
        assert!(error.message.contains("newer Assize (data version 999"), "{error}");
    }
    let versions = sqlx::query_scalar::<_, i64>("SELECT version FROM migrations").fetch_all(&mut raw);
    assert_eq!(versions.await.unwrap(), [999]);
    assert!(raw.execute("SELECT 1 FROM secrets").await.is_err());
}

/// Gives it the tables of the first migration alone, and a revision with the token `old`.
pub async fn at_the_first_version(database: &Database) {
    let mut raw = database.raw().await;
    let first = match database {
        Database::Sqlite(_) => include_str!("../../migrations/sqlite/0001_documents.sql"),
        Database::Postgres(_) => include_str!("../../migrations/postgres/0001_documents.sql"),
    };
    let rest = "CREATE TABLE migrations (version BIGINT PRIMARY KEY); INSERT INTO migrations VALUES (1); \
                INSERT INTO revisions VALUES ('library', 1, 'old')";
    raw.execute(first).await.and(raw.execute(rest).await).unwrap();
}

async fn many_can_bring_the_first_version_up_to_date_at_once(database: Database) {
    at_the_first_version(&database).await;
    for store in futures::future::join_all((0..4).map(|_| database.open())).await {
        assert_eq!(store.collection("library").head().await.unwrap().token, "old");
        assert!(store.open_cases().await.unwrap().is_empty());
    }
    let last = database.location().examine().await.unwrap().unwrap().data_version;
    for dialect in ["sqlite", "postgres"] {
        let files = fs::read_dir(format!("{}/migrations/{dialect}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let number = |file: fs::DirEntry| file.file_name().to_str().unwrap()[..4].parse().unwrap();
        let mut numbers: Vec<i64> = files.flatten().map(number).collect();
        numbers.sort();
        assert_eq!(numbers, Vec::from_iter(1..=last), "a migration of {dialect} was not run");
    }
}

async fn a_migration_that_fails_leaves_the_version_before_it(database: Database) {
    at_the_first_version(&database).await;
    let mut raw = database.raw().await;
    raw.execute("CREATE TABLE sol_wallets (other TEXT)").await.unwrap();
    assert!(database.try_open().await.unwrap_err().message.contains("sol_wallets"));
    assert_eq!(database.location().examine().await.unwrap().unwrap().data_version, 1);
    assert!(raw.execute("SELECT 1 FROM cases").await.is_err());
}

on_both!(
    many_can_create_and_write_one_database_at_once,
    many_can_bring_the_first_version_up_to_date_at_once,
    a_later_migration_is_refused_by_everything_and_left_untouched,
    a_migration_that_fails_leaves_the_version_before_it,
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
