use std::{cell::Cell, future::pending, io, time::Duration};

use assize_batch::{Finding, Progress, run};
use assize_record::ErrorCode;
use serde_json::Value;

use crate::bench::{Bench, column};

#[tokio::test(start_paused = true)]
async fn one_bad_row_fails_alone() {
    let lines = [
        r#"{"claim": "slow but first"}"#,
        r#"{"claim": "cut"#,
        r#"{"id": 3}"#,
        r#"{"claim": " "}"#,
        r#"{"claim": 5}"#,
        r#"{"claim": "a", "evidence": [{"url": "https://example.org"}]}"#,
        r#"{"claim": "a", "evidence": "https://example.org"}"#,
        r#"{"claim": "it fails"}"#,
        r#"{"claim": "it panics"}"#,
        r#"{"claim": "last"}"#,
    ];
    let outcome = Bench::new("in.jsonl", lines.join("\n")).run().await;
    let rows = outcome.rows();
    let causes = [
        "Line 2 is not valid",
        "no `claim`",
        "empty claim",
        "not text",
        "no `text`",
        "only an address",
        "Out of order",
        "itself failed",
    ];
    for (row, cause) in rows[1..].iter().zip(causes) {
        assert!(row["error"]["error_message"].as_str().unwrap().contains(cause), "{row}");
        assert!(row["error"]["error_code"].is_string() && row.get("verdict").is_none());
    }
    assert_eq!([&rows[0]["summary"], &rows[9]["summary"]], ["slow but first", "last"]);
    assert_eq!(rows[2]["id"], 3);
    let tally = outcome.tally();
    assert_eq!((tally.rows, tally.failed, tally.verdicts["true"]), (10, 8, 2));
    assert_eq!(outcome.progress[0], Progress::Started { rows: 10, reused: 0 });
    assert_eq!(outcome.progress.last(), Some(&Progress::RowDone { number: 1, error: None }));
}

#[tokio::test(start_paused = true)]
async fn as_many_rows_as_asked_are_judged_at_once() {
    let bench = Bench::new("in.txt", "Bats see.\n".repeat(20));
    let (now, most) = (Cell::new(0), Cell::new(0));
    let judge = |_| async {
        now.set(now.get() + 1);
        most.set(most.get().max(now.get()));
        tokio::time::sleep(Duration::from_secs(1)).await;
        now.set(now.get() - 1);
        Ok(vec![Finding::default()])
    };
    run(&bench.job, judge, drop, pending(), io::sink()).await.unwrap();
    assert_eq!(most.get(), 3);
}

#[tokio::test(start_paused = true)]
async fn standard_output_gets_the_finished_rows_of_a_stopped_run() {
    let mut bench = Bench::new("in.txt", "one\nit hangs\nthree");
    let outcome = bench.run_and_stop().await;
    assert_eq!(column(&outcome.rows(), "claim"), ["one", "three"]);
    assert!(outcome.tally().interrupted);
    bench.job.json = true;
    let array: Vec<Value> = serde_json::from_str(&bench.run_and_stop().await.stdout).unwrap();
    assert_eq!(array, outcome.rows());
    assert_eq!(bench.files(), ["in.txt"]);
}

#[tokio::test(start_paused = true)]
async fn a_failed_run_prints_no_array_so_that_its_error_is_the_one_value() {
    let mut bench = Bench::new("in.txt", "one\nslow, and no model");
    bench.job.json = true;
    let outcome = bench.run().await;
    assert_eq!((outcome.error().code, &*outcome.stdout), (ErrorCode::Model, ""));
}

#[tokio::test(start_paused = true)]
async fn a_closed_pipe_ends_the_run_quietly() {
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    let bench = Bench::new("in.txt", "Bats see.\n".repeat(50));
    let tally =
        run(&bench.job, |_| async { Ok(vec![Finding::default()]) }, drop, pending(), writer).await.unwrap();
    assert_eq!((tally.rows, tally.interrupted), (1, false));
}
