//! Backups, restores and moves, on both databases.

use std::{collections::BTreeMap, io::Write};

use assize_record::Result;
use assize_store::{
    backup::{self, Files},
    stakes::{Posted, StoredTransfer},
};
use sqlx::{AssertSqlSafe, Connection, Executor};

use crate::{
    database::{Database, on_both},
    opening::at_the_first_version,
    put,
};

on_both!(
    every_row_of_every_table_comes_back,
    the_ledger_goes_on_where_it_was_and_is_still_append_only,
    a_backup_is_of_one_moment_and_holds_up_no_writer,
    a_bad_backup_is_refused_and_changes_nothing,
    a_database_with_a_row_is_refused,
    an_older_database_is_backed_up_as_it_is_and_restored_up_to_date,
);

const SQLITE_COLUMNS: &str = "SELECT t.name, c.name, c.type, CAST(c.\"notnull\" OR c.pk AS BIGINT) \
    FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table' AND c.name <> 'padding' ORDER BY 1, c.cid";

/// Each table's columns: a name, a type, and whether it needs a value.
async fn tables(database: &Database, sql: &'static str) -> BTreeMap<String, Vec<(String, String, bool)>> {
    let mut tables = BTreeMap::<_, Vec<_>>::new();
    let query = sqlx::query_as::<_, (String, String, String, i64)>(sql);
    for (table, column, kind, is_needed) in query.fetch_all(&mut database.raw().await).await.unwrap() {
        tables.entry(table).or_default().push((column, kind, is_needed == 1));
    }
    tables
}

/// A SQLite database with awkward values in every column, and more rows than one statement restores.
async fn filled() -> Database {
    let database = Database::sqlite();
    database.open().await.close().await;
    let mut sql = String::from("BEGIN;");
    for (table, columns) in tables(&database, SQLITE_COLUMNS).await.iter().filter(|it| it.0 != "migrations") {
        let value = |(name, kind, is_needed): &(String, String, bool)| {
            let value = match &**kind {
                "BIGINT" => "CASE n WHEN 2 THEN 9223372036854775807 ELSE n END".to_owned(),
                "TEXT" => format!("CASE n WHEN 2 THEN '' ELSE n || '{name} ''è'' \"🌉\" \\N $1\r\n\t' END"),
                _ => "CASE n WHEN 2 THEN x'' ELSE x'00ff0a22' END".to_owned(),
            };
            if *is_needed { value } else { format!("CASE WHEN n % 3 > 0 THEN {value} END") }
        };
        let names: Vec<_> = columns.iter().map(|column| &*column.0).collect();
        sql += &format!(
            "WITH RECURSIVE rows(n) AS (SELECT 1 UNION SELECT n + 1 FROM rows WHERE n < 60) \
             INSERT OR IGNORE INTO {table} ({}) SELECT {} FROM rows;",
            names.join(", "),
            columns.iter().map(value).collect::<Vec<_>>().join(", ")
        );
    }
    let mut raw = database.raw().await;
    raw.execute(AssertSqlSafe(sql + "COMMIT")).await.unwrap();
    raw.close().await.unwrap();
    database
}

/// All that a SQLite database holds, as SQLite itself spells it.
async fn dump(database: &Database) -> BTreeMap<String, Vec<String>> {
    let (mut dump, mut raw) = (BTreeMap::new(), database.raw().await);
    for (table, columns) in tables(database, SQLITE_COLUMNS).await {
        let cells: Vec<_> = columns.iter().map(|column| format!("quote({})", column.0)).collect();
        let sql = format!("SELECT {} FROM {table} ORDER BY 1", cells.join(" || ',' || "));
        dump.insert(table, sqlx::query_scalar(AssertSqlSafe(sql)).fetch_all(&mut raw).await.unwrap());
    }
    raw.close().await.map(|()| dump).unwrap()
}

async fn back_up(database: &Database) -> Vec<u8> {
    let mut bytes = Vec::new();
    backup::write(&database.location(), Files::new(), &mut bytes, "copy").await.unwrap();
    bytes
}

async fn restore(bytes: &[u8], into: &Database) -> Result<()> {
    backup::restore(bytes, "copy", &into.location(), || Ok(())).await
}

async fn as_sqlite(database: &Database) -> Database {
    let copy = Database::sqlite();
    restore(&back_up(database).await, &copy).await.map(|()| copy).unwrap()
}

async fn every_row_of_every_table_comes_back(database: Database) {
    let source = filled().await;
    let before = dump(&source).await;
    assert!(before.len() > 50 && before.values().all(|rows| !rows.is_empty()));
    restore(&back_up(&source).await, &database).await.unwrap();
    database.raw().await.execute("CREATE TABLE of_another_program (day DATE)").await.unwrap();
    assert_eq!(dump(&as_sqlite(&database).await).await, before);
}

/// A copy takes its columns from SQLite's migrations, and sets no sequence.
#[tokio::test]
async fn both_dialects_have_the_same_columns_and_no_sequence() {
    let (Some(postgres), sqlite) = (Database::postgres().await, Database::sqlite()) else { return };
    tokio::join!(postgres.open(), sqlite.open());
    let sql = "SELECT table_name::text, column_name::text, replace(upper(data_type), 'BYTEA', 'BLOB'), \
               (is_nullable = 'NO')::int::bigint FROM information_schema.columns \
               WHERE table_schema = current_schema() ORDER BY ordinal_position";
    assert_eq!(tables(&postgres, sql).await, tables(&sqlite, SQLITE_COLUMNS).await);
    let sequences = "SELECT 1 FROM pg_sequences WHERE schemaname = current_schema()";
    assert!(postgres.raw().await.fetch_optional(sequences).await.unwrap().is_none());
}

async fn grant(database: &Database, key: &str) -> Posted {
    let (key, currency, from, to) = (key.into(), "play".into(), "outside".into(), "treasury".into());
    let mut update = database.open().await.update().await.unwrap();
    let transfer = StoredTransfer { key, currency, from, to, amount: 10, ..StoredTransfer::default() };
    let posted = update.post_transfer(&transfer).await.unwrap();
    update.commit().await.map(|()| posted).unwrap()
}

async fn the_ledger_goes_on_where_it_was_and_is_still_append_only(database: Database) {
    let source = Database::sqlite();
    grant(&source, "first").await;
    restore(&back_up(&source).await, &database).await.unwrap();
    assert_eq!(
        [grant(&database, "first").await, grant(&database, "second").await],
        [Posted::Before, Posted::Now]
    );
    let mut raw = database.raw().await;
    let sql = "SELECT transfer, balance FROM ledger_entries WHERE account = 'treasury' ORDER BY 1";
    assert_eq!(sqlx::query_as::<_, (i64, i64)>(sql).fetch_all(&mut raw).await.unwrap(), [(1, 10), (2, 20)]);
    for sql in ["UPDATE ledger_entries SET amount = 5", "DELETE FROM ledger_transfers"] {
        assert!(raw.execute(sql).await.unwrap_err().to_string().contains("append-only"), "{sql}");
    }
}

/// Does something else before it takes its first bytes.
struct Meanwhile<F>(Option<F>, Vec<u8>);

impl<F: FnOnce()> Write for Meanwhile<F> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.take().into_iter().for_each(|work| work());
        self.1.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

async fn a_backup_is_of_one_moment_and_holds_up_no_writer(database: Database) {
    put(&database.open().await.collection("library"), "a", "before").await;
    let write = async {
        put(&database.open().await.collection("library"), "a", "after").await;
        grant(&database, "late").await
    };
    let beside = || tokio::runtime::Runtime::new().unwrap().block_on(write);
    let meanwhile =
        || assert_eq!(std::thread::scope(|scope| scope.spawn(beside).join().unwrap()), Posted::Now);
    let mut output = Meanwhile(Some(meanwhile), Vec::new());
    let contents = backup::write(&database.location(), Files::new(), &mut output, "copy").await.unwrap();
    assert_eq!(contents.rows, 2, "a document and its revision");

    let copy = Database::sqlite();
    restore(&output.1, &copy).await.unwrap();
    for (database, text) in [(&copy, "before"), (&database, "after")] {
        assert_eq!(database.open().await.collection("library").get("a").await.unwrap().unwrap().text, text);
    }
}

/// The backup with other lines, and a checksum that is right for them.
fn edited(bytes: &[u8], edit: impl FnOnce(String) -> String) -> Vec<u8> {
    let (mark, frame) = bytes.split_at("assize backup 1\n".len());
    let lines = edit(String::from_utf8(zstd::decode_all(frame).unwrap()).unwrap());
    [mark, &zstd::encode_all(lines.as_bytes(), 1).unwrap()].concat()
}

async fn a_bad_backup_is_refused_and_changes_nothing(database: Database) {
    let good = back_up(&filled().await).await;
    let replaced = |old: &str, new: &str| edited(&good, |lines| lines.replacen(old, new, 1));
    let mut flipped = good.clone();
    *flipped.last_mut().unwrap() ^= 1;
    for (bytes, fault) in [
        (Vec::new(), "not a backup"),
        (b"SQLite format 3\0".to_vec(), "not a backup"),
        (good[..good.len() / 2].to_vec(), "cut short"),
        (good[..good.len() - 1].to_vec(), "cut short"),
        (flipped, "checksum"),
        ([&good[..], &good[..]].concat(), "damaged"),
        ([b"assize backup 2\n", &good[16..]].concat(), "newer Assize (format 2"),
        (replaced(r#""data_version":"#, r#""data_version":99"#), "newer Assize (data version 99"),
        (replaced(r#""end":{"rows":"#, r#""end":{"rows":1"#), "does not match"),
        (replaced(r#""name":"documents""#, r#""name":"documents; DROP TABLE cases""#), "not those of"),
        (replaced(r#"{"row":["#, r#"{"row":[1,"#), "not those of"),
        (replaced("9223372036854775807", "0.5"), "not those of"),
    ] {
        let error = restore(&bytes, &database).await.unwrap_err();
        assert!(error.message.contains(fault) && error.code.is_bad_input(), "{fault}: {error}");
        assert_eq!(database.location().examine().await.unwrap(), None, "{fault}");
    }
    restore(&good, &database).await.unwrap();
}

#[tokio::test]
async fn no_cut_and_no_changed_byte_goes_unnoticed() {
    let source = Database::sqlite();
    put(&source.open().await.collection("library"), "a", "text").await;
    let (mut good, files) = (Vec::new(), Files::from([("key".into(), vec![0, 255])]));
    let contents = backup::write(&source.location(), files, &mut good, "copy").await.unwrap();
    assert_eq!(backup::verify(&good[..], "copy").unwrap(), contents);
    let mut random = fastrand::Rng::with_seed(1);
    for at in (0..good.len()).filter(|at| *at < 30 || at % 7 == 0 || *at > good.len() - 30) {
        assert!(backup::verify(&good[..at], "copy").is_err(), "cut at {at}");
        let mut changed = good.clone();
        changed[at] ^= random.u8(1..);
        // A few bits of a frame do not bear on what it holds.
        if backup::verify(&changed[..], "copy").is_ok() {
            assert_eq!(edited(&changed, |lines| lines), edited(&good, |lines| lines), "changed at {at}");
        }
    }
}

async fn a_database_with_a_row_is_refused(database: Database) {
    database.open().await.secret("operator", "mine", false).await.unwrap();
    let before = dump(&as_sqlite(&database).await).await;
    let error = restore(&back_up(&filled().await).await, &database).await.unwrap_err();
    assert!(error.message.contains("is not empty (its table secrets"), "{error}");
    assert_eq!(dump(&as_sqlite(&database).await).await, before);
}

async fn an_older_database_is_backed_up_as_it_is_and_restored_up_to_date(database: Database) {
    let old = Database::sqlite();
    at_the_first_version(&old).await;
    let bytes = back_up(&old).await;
    assert_eq!(old.location().examine().await.unwrap().unwrap().data_version, 1);

    // Tables that are newer than the backup, and empty, are no obstacle.
    database.open().await.close().await;
    restore(&bytes, &database).await.unwrap();
    assert!(database.location().examine().await.unwrap().unwrap().is_current);
    assert_eq!(database.open().await.collection("library").head().await.unwrap().token, "old");
}

#[tokio::test]
async fn a_move_takes_everything_or_nothing_and_needs_the_file_to_itself() {
    let (Some(target), source) = (Database::postgres().await, filled().await) else { return };
    let Database::Sqlite(folder) = &source else { unreachable!() };
    let (file, retired) = (folder.path().join("assize.db"), folder.path().join("old"));
    let relocate = async || backup::relocate(&file, &retired, &target.location()).await;
    let before = dump(&source).await;

    let mut other = source.raw().await;
    other.execute("INSERT INTO secrets VALUES ('odd', 'a' || char(0))").await.unwrap();
    assert!(relocate().await.unwrap_err().message.contains("another process"));
    other.close().await.unwrap();
    let error = relocate().await.unwrap_err();
    assert!(error.message.contains("table secrets") && error.message.contains("NUL"), "{error}");
    assert_eq!((target.location().examine().await.unwrap(), retired.exists()), (None, false));

    let mut other = source.raw().await;
    other.execute("DELETE FROM secrets WHERE name = 'odd'").await.unwrap();
    other.close().await.unwrap();
    let rows: usize = before.iter().filter(|it| it.0 != "migrations").map(|it| it.1.len()).sum();
    assert_eq!(relocate().await.unwrap(), rows as u64);
    assert_eq!(dump(&as_sqlite(&target).await).await, before);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    std::fs::rename(&retired, &file).unwrap();
    assert_eq!(dump(&source).await, before);
}
