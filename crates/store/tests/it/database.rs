//! An empty database of either kind.

use std::io::Write;

use assize_record::Result;
use assize_store::{Location, Store};
use sqlx::{AnyConnection, AssertSqlSafe, Connection, Executor};
use tempfile::TempDir;

pub enum Database {
    Sqlite(TempDir),
    /// The address of a schema of its own.
    Postgres(String),
}

impl Database {
    pub fn sqlite() -> Self {
        Self::Sqlite(tempfile::tempdir().unwrap())
    }

    pub async fn postgres() -> Option<Self> {
        let Ok(address) = std::env::var("ASSIZE_TEST_POSTGRES") else {
            let why = "ASSIZE_TEST_POSTGRES is not set; run it under scripts/postgres";
            assert!(std::env::var_os("ASSIZE_TEST_NO_SKIP").is_none(), "{why}");
            // The test runner would swallow `eprintln!`.
            let _ = writeln!(std::io::stderr(), "skipped a test on PostgreSQL: {why}");
            return None;
        };
        let schema = format!("test_{:x}", fastrand::u64(..));
        let database = Self::Postgres(format!("{address}?options=-csearch_path%3D{schema}"));
        database.raw().await.execute(AssertSqlSafe(format!("CREATE SCHEMA {schema}"))).await.unwrap();
        Some(database)
    }

    pub fn location(&self) -> Location {
        match self {
            Self::Sqlite(folder) => Location::Sqlite(folder.path().join("assize.db")),
            Self::Postgres(address) => Location::Postgres(address.parse().unwrap()),
        }
    }

    pub async fn try_open(&self) -> Result<Store> {
        self.location().open().await
    }

    pub async fn open(&self) -> Store {
        self.try_open().await.unwrap()
    }

    pub async fn raw(&self) -> AnyConnection {
        sqlx::any::install_default_drivers();
        let address = match self {
            Self::Sqlite(folder) => format!("sqlite:{}/assize.db?mode=rwc", folder.path().display()),
            Self::Postgres(address) => address.clone(),
        };
        AnyConnection::connect(&address).await.unwrap()
    }

    /// Whether a word is in any of SQLite's files, or in any of PostgreSQL's rows.
    pub async fn holds(&self, word: &str) -> bool {
        if let Self::Sqlite(folder) = self {
            let mut files = std::fs::read_dir(folder.path()).unwrap().map(|file| file.unwrap().path());
            return files.any(|file| String::from_utf8_lossy(&std::fs::read(file).unwrap()).contains(word));
        }
        let everything =
            sqlx::query_scalar::<_, String>("SELECT schema_to_xml(current_schema(), false, false, '')::text");
        everything.fetch_one(&mut self.raw().await).await.unwrap().contains(word)
    }
}

/// Makes two tests of each function, one for each kind of database.
macro_rules! on_both {
    ($($test:ident),+ $(,)?) => {$(
        mod $test {
            use super::Database;

            #[tokio::test]
            async fn sqlite() {
                super::$test(Database::sqlite()).await;
            }

            #[tokio::test]
            async fn postgres() {
                if let Some(database) = Database::postgres().await {
                    super::$test(database).await;
                }
            }
        }
    )+};
}
pub(crate) use on_both;
