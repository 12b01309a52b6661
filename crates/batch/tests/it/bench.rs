//! A folder with a job in it, and a judge whose behaviour a claim's words decide.

use std::{cell::RefCell, fs, future::pending, time::Duration};

use assize_batch::{Finding, Job, Progress, Row, Tally, run};
use assize_documents::{
    decode,
    sheet::{Cell, delimited, read_workbook},
};
use assize_record::{Error, ErrorCode, Result};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::{sync::Notify, time::sleep};

pub const ENDINGS: [&str; 5] = ["csv", "tsv", "xlsx", "json", "jsonl"];

pub struct Bench {
    pub folder: TempDir,
    pub job: Job,
    /// Whether the judge ignores the words that make it misbehave.
    pub healthy: bool,
    started: Notify,
}

pub struct Outcome {
    pub result: Result<Tally>,
    pub seen: Vec<Row>,
    pub progress: Vec<Progress>,
    pub stdout: String,
}

impl Bench {
    pub fn new(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let job = Job { input: folder.path().join(name), concurrency: 3, ..Job::default() };
        fs::write(&job.input, contents).unwrap();
        Self { folder, job, healthy: false, started: Notify::new() }
    }

    pub fn to(mut self, ending: &str) -> Self {
        self.job.out = Some(self.folder.path().join(format!("out.{ending}")));
        self
    }

    pub fn column(mut self, column: &str) -> Self {
        self.job.column = Some(column.into());
        self
    }

    pub async fn run(&self) -> Outcome {
        self.run_until(pending()).await
    }

    pub async fn run_until(&self, stop: impl Future<Output = ()>) -> Outcome {
        let (seen, progress, mut stdout) = (RefCell::new(Vec::new()), RefCell::new(Vec::new()), Vec::new());
        let judge = |row: Row| {
            self.started.notify_waiters();
            seen.borrow_mut().push(row.clone());
            judge(row.claim, self.healthy)
        };
        let result =
            run(&self.job, judge, |event| progress.borrow_mut().push(event), stop, &mut stdout).await;
        Outcome {
            result,
            seen: seen.take(),
            progress: progress.take(),
            stdout: String::from_utf8(stdout).unwrap(),
        }
    }

    /// Drops a run that hangs, with no chance to tidy up, as killing its process would.
    pub async fn run_and_kill(&self) {
        tokio::select! {
            biased;
            () = self.a_minute_in() => {}
            _ = self.run() => panic!("the run was meant to hang"),
        }
    }

    pub async fn run_and_stop(&self) -> Outcome {
        self.run_until(self.a_minute_in()).await
    }

    /// The paused clock jumps ahead while the input is read, so the minute counts from the start of the run.
    async fn a_minute_in(&self) {
        self.started.notified().await;
        sleep(Duration::from_secs(60)).await;
    }

    /// The output file's rows, as objects; a sheet's values are text.
    pub fn output(&self) -> Vec<Value> {
        let path = self.job.out.as_ref().unwrap();
        let bytes = fs::read(path).unwrap();
        let text = || decode(&bytes, "out").unwrap();
        let rows = match path.extension().unwrap().to_str().unwrap() {
            "json" => return serde_json::from_slice(&bytes).unwrap(),
            "jsonl" => return lines(&text()),
            "xlsx" => read_workbook(&bytes, "out").unwrap().remove(0).rows,
            ending => delimited::rows(&text(), if ending == "csv" { ',' } else { '\t' }).collect(),
        };
        let object = |cells: &[Cell]| {
            let named = rows[0].cells.iter().zip(cells).filter(|(_, cell)| !cell.is_blank());
            named.map(|(name, cell)| (name.text(), cell.text())).collect()
        };
        rows[1..].iter().map(|row| object(&row.cells)).collect()
    }

    pub fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.folder.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

impl Outcome {
    pub fn claims(&self) -> Vec<&str> {
        self.seen.iter().map(|row| row.claim.as_str()).collect()
    }

    pub fn rows(&self) -> Vec<Value> {
        lines(&self.stdout)
    }

    pub fn tally(&self) -> &Tally {
        self.result.as_ref().unwrap()
    }

    pub fn error(&self) -> &Error {
        self.result.as_ref().unwrap_err()
    }

    pub fn warned(&self, code: &str) -> bool {
        self.progress.iter().any(|event| matches!(event, Progress::Warning(warning) if warning.code == code))
    }
}

pub fn column<'a>(rows: &'a [Value], name: &str) -> Vec<&'a str> {
    rows.iter().map(|row| row[name].as_str().unwrap_or("")).collect()
}

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

async fn judge(claim: String, healthy: bool) -> Result<Vec<Finding>> {
    let says = |word| !healthy && claim.contains(word);
    if says("hangs") {
        pending::<()>().await;
    }
    sleep(Duration::from_millis(if says("slow") { 500 } else { 10 })).await;
    assert!(!says("panics"), "the judge was told to panic");
    if says("fails") || says("no model") {
        return Err(Error::new(
            if says("fails") { ErrorCode::Source } else { ErrorCode::Model },
            "Out of order.",
        ));
    }
    let finding = |part: &str| {
        let source = json!({"id": "s", "title": "On bats", "url": "https://example.org/bats"});
        let mut fields = json!({
            "verdict": "true", "score": 90, "band": "likely_true", "confidence": 0.93_f32, "summary": part,
            "exhibits": [{"id": "E1", "quote": "Bats \u{1b}[31msee.\u{9b}", "stance": "supports", "source": source}],
            "warnings": [{"code": "THIN", "message": "One source only."}],
        });
        if claim.contains(" AND ") {
            fields["claim_text"] = part.into();
            fields["status"] = if !healthy && part == "untried" { "failed" } else { "decided" }.into();
        }
        serde_json::from_value(fields).unwrap()
    };
    Ok(claim.split(" AND ").map(finding).collect())
}
