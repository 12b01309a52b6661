//! The time of a local kit beside that of a quick check of the same text:
//!
//!     cargo bench --profile dev -p assize --bench kit
//!
//! Each is a whole run of the binary, offline. They take turns, so that a busy machine slows both.

#![allow(clippy::unwrap_used, clippy::print_stdout, reason = "a benchmark prints, and fails by panicking")]

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/it/harness.rs"]
mod harness;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/it/samples.rs"]
mod samples;

use std::{process::ExitCode, time::Instant};

const RUNS: usize = 3;

fn main() -> ExitCode {
    let home = samples::furnished();
    let longest: String =
        (1..=90).map(|n| format!("Span {n} of the Harlow Bridge was painted in {}. ", 1930 + n)).collect();
    let texts = [
        ("English", samples::STEEL),
        ("Italian", "Il faro di Capo Lunare si trova in Sardegna."),
        ("Long", &longest),
    ];
    println!("| Text | Characters | Kit | Quick check | Ratio |\n|---|---|---|---|---|");
    let mut held = true;
    for (name, text) in texts {
        let time = |args: &[&str]| {
            let run = home.assize(args);
            let start = Instant::now();
            run.run().ok();
            start.elapsed().as_secs_f64()
        };
        let runs: Vec<[f64; 2]> =
            (0..RUNS).map(|_| [time(&["kit", text]), time(&samples::quick(text, &[]))]).collect();
        let [kit, check] = [0, 1].map(|side| runs.iter().map(|run| run[side]).fold(f64::INFINITY, f64::min));
        held &= kit <= check;
        println!("| {name} | {} | {kit:.2} s | {check:.2} s | {:.2} |", text.chars().count(), kit / check);
    }
    if held { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
