//! PostgreSQL, backups, moving, and a full disk.

mod compatibility;
#[cfg(target_os = "linux")]
mod full_disk;
mod moving;
mod refusals;

use std::io::Write;

use sqlx::{AnyConnection, AssertSqlSafe, Connection, Executor};

use crate::harness::Home;

pub fn skip(why: &str) {
    assert!(std::env::var_os("ASSIZE_TEST_NO_SKIP").is_none(), "{why}");
    // The test runner would swallow `eprintln!`.
    let _ = writeln!(std::io::stderr(), "skipped a test of operating: {why}");
}

/// The address of an empty schema.
pub fn postgres() -> Option<String> {
    let Ok(server) = std::env::var("ASSIZE_TEST_POSTGRES") else {
        skip("ASSIZE_TEST_POSTGRES is not set; run it under scripts/postgres");
        return None;
    };
    let schema = format!("test_{:x}", fastrand::u64(..));
    sqlx::any::install_default_drivers();
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let mut database = AnyConnection::connect(&server).await.unwrap();
        database.execute(AssertSqlSafe(format!("CREATE SCHEMA {schema}"))).await.unwrap();
    });
    Some(format!("{server}?options=-csearch_path%3D{schema}"))
}

/// The names in a home's data folder.
fn data(home: &Home) -> Vec<String> {
    let entries = std::fs::read_dir(home.root().join("data")).into_iter().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}
