//! How the server answers while trials fill its cores, and what open streams cost it. It reads `/proc`.
//!
//!     cargo bench --profile dev -p assize --bench serving
//!
//! Every request opens a new connection, and that is counted in its time.

#![allow(clippy::unwrap_used, clippy::print_stdout, reason = "a benchmark prints, and fails by panicking")]

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/it/harness.rs"]
mod harness;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/it/serving/site.rs"]
mod site;

use std::{
    process::ExitCode,
    time::{Duration, Instant},
};

use serde_json::json;
use site::{Site, pausing};

const CLAIM: &str = "Goldfish have a three-second memory.";
const STREAMS: usize = 500;
const STREAMED_CASES: usize = 50;
const STARTS: usize = 50;
const PROBES: usize = 1000;
/// More than can end while the probes run.
const TRIALS: usize = 60;

fn read_proc(site: &Site, file: &str) -> String {
    std::fs::read_to_string(format!("/proc/{}/{file}", site.process.id())).unwrap()
}

fn resident_megabytes(site: &Site) -> f64 {
    let status = read_proc(site, "status");
    let line = status.lines().find(|line| line.starts_with("VmRSS")).unwrap();
    line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() / 1024.0
}

/// Linux counts in hundredths of a second.
fn processor_seconds(site: &Site) -> f64 {
    read_proc(site, "stat")
        .split(' ')
        .skip(13)
        .take(2)
        .map(|ticks| ticks.parse::<f64>().unwrap() / 100.0)
        .sum()
}

/// The median and the 99th percentile, in milliseconds, of what `once` measures.
fn percentiles(count: usize, mut once: impl FnMut() -> Duration) -> [f64; 2] {
    let mut times: Vec<Duration> = (0..count)
        .map(|_| {
            std::thread::sleep(Duration::from_millis(10));
            once()
        })
        .collect();
    times.sort();
    [50, 99].map(|share| times[(count * share).div_ceil(100) - 1].as_secs_f64() * 1000.0)
}

fn first_event(site: &Site) -> [f64; 2] {
    percentiles(STARTS, || {
        let started = Instant::now();
        let case = site.visitor.start(pausing(CLAIM));
        site.visitor.events(&case).through("accepted");
        let took = started.elapsed();
        site.visitor.delete(&case).is(204);
        took
    })
}

fn memory_of_streams(site: &Site) -> f64 {
    let cases: Vec<String> = (0..STREAMED_CASES).map(|_| site.visitor.start(pausing(CLAIM))).collect();
    cases.iter().for_each(|case| drop(site.visitor.when(case, "awaiting_prediction")));
    let before = resident_megabytes(site);
    let mut streams: Vec<_> =
        cases.iter().cycle().take(STREAMS).map(|case| site.visitor.events(case)).collect();
    streams.iter_mut().for_each(|stream| drop(stream.through("paused")));
    let more = resident_megabytes(site) - before;
    cases.iter().for_each(|case| drop(site.visitor.delete(&format!("{case}/prediction")).is(200)));
    streams.iter_mut().for_each(|stream| drop(stream.through("closed")));
    more
}

fn main() -> ExitCode {
    let site = Site::start(harness::Home::new(), "[server]\ncases_per_minute = 1000");
    let (idle_start, streams) = (first_event(&site), memory_of_streams(&site));

    let trials: Vec<String> =
        (0..TRIALS).map(|_| site.visitor.start(json!({"input": CLAIM, "depth": "deep"}))).collect();
    site.visitor.events(&trials[0]).through("admitted");
    let (began, used) = (Instant::now(), processor_seconds(&site));
    let health = percentiles(PROBES, || {
        let started = Instant::now();
        site.visitor.get("/health").is(200).json();
        started.elapsed()
    });
    let cores = (processor_seconds(&site) - used) / began.elapsed().as_secs_f64();
    let busy_start = first_event(&site);
    site.visitor.when(&trials[TRIALS - 1], "running");

    println!("| Measure | Median | 99th percentile | Target |\n|---|---|---|---|");
    let timed = [
        ("First event, idle", idle_start, 200.0),
        ("First event, during trials", busy_start, 200.0),
        ("`/health`, during trials", health, 50.0),
    ];
    for (name, [median, worst], target) in timed {
        println!("| {name} | {median:.1} ms | {worst:.1} ms | {target} ms |");
    }
    let all = std::thread::available_parallelism().unwrap();
    println!(
        "\nThe trials kept {cores:.2} of {all} cores busy. {STREAMS} open streams took {streams:.1} MB of 100."
    );
    let held = streams < 100.0 && timed.iter().all(|(_, [_, worst], target)| worst < target);
    if held { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
