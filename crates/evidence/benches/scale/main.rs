//! What ten times the library costs, to index and to search:
//!
//!     cargo bench -p assize-evidence --bench scale [-- FILE.jsonl | DOCUMENTS]
//!
//! The default is 5,183 synthetic abstracts. Queries go through the real models, but the documents' vectors
//! are random: they cost as much to load and scan as real ones. CPU time and memory are read from Linux's
//! `/proc`, and show as zero elsewhere.

#![allow(clippy::unwrap_used, clippy::print_stdout, reason = "a benchmark prints, and fails by panicking")]

mod corpus;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/it/support.rs"]
mod support;
#[expect(dead_code, reason = "the library uses the rest")]
#[path = "../../src/library/vectors.rs"]
mod vectors;

use std::{fs, path::Path, process::ExitCode, time::Instant};

use assize_evidence::Library;
use assize_record::Tier;
use assize_store::Store;
use corpus::Corpus;
use support::{english, real_models};

const QUERIES: usize = 8;
/// Quick steps are repeated, since CPU time is counted in hundredths of a second.
const REPEATS: usize = 5;
const DIMENSIONS: usize = 384;
/// The mean length of a chunk, in characters.
const CHUNK: u64 = 750;

/// Each step's name, and how many times as long it may take in the larger library.
const STEPS: [(&str, Option<f64>); 5] = [
    ("`library add`", Some(12.0)),
    ("`library search`, by words", Some(2.0)),
    ("`library search`, with vectors", Some(2.0)),
    ("Word index alone, open", None),
    ("Word index and vector scan, open", None),
];

/// Seconds of wall time and of CPU time, for each of `count` things that `work` does.
async fn timed(count: usize, work: impl Future<Output = ()>) -> [f64; 2] {
    let cpu = || {
        let stat = fs::read_to_string("/proc/self/stat").unwrap_or_default();
        let fields = stat.rsplit(')').next().unwrap().split_whitespace();
        fields.skip(11).take(2).map(|ticks| ticks.parse::<f64>().unwrap() / 100.0).sum::<f64>()
    };
    let (start, before) = (Instant::now(), cpu());
    work.await;
    [start.elapsed().as_secs_f64(), cpu() - before].map(|seconds| seconds / count as f64)
}

fn peak_megabytes() -> u64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
    kilobytes.map_or(0, |it| it.parse::<u64>().unwrap() >> 10)
}

async fn add(file: &Path, data: &Path) {
    let library = Library::open(data).await.unwrap();
    library.add(&[file], Tier::REFERENCE, |_| {}).await.unwrap();
    library.refresh().await.unwrap();
    library.close().await;
}

/// As the command does it: each query opens the library, loads the models and reranks.
async fn commands(data: &Path, queries: &[String]) {
    for query in queries {
        let models = real_models();
        let library = Library::open(data).await.unwrap().with_models(models.clone());
        let (hits, warnings) = library.hits(&models, query, 10).await.unwrap();
        assert!(!hits.is_empty() && warnings.is_empty(), "{warnings:?}");
        library.close().await;
    }
}

/// As a trial does it, in a library that is open.
async fn searches(library: Library, queries: &[String]) -> [f64; 2] {
    library.search(&english(&queries[0])).await.unwrap();
    let each = async {
        for query in queries.iter().cycle().take(REPEATS * queries.len()) {
            assert_eq!(library.search(&english(query)).await.unwrap().warnings, []);
        }
    };
    timed(REPEATS * queries.len(), each).await
}

async fn fill_vectors(data: &Path, model: &str) {
    let documents = Store::open(&data.join("assize.db")).await.unwrap().collection("library");
    let mut random = fastrand::Rng::with_seed(2);
    let mut vector = |_| vectors::pack(&[(); DIMENSIONS].map(|()| (random.f32() - 0.5) * 0.177));
    for entries in documents.entries().await.unwrap().chunks(1000) {
        let each = entries.iter().map(|entry| {
            (
                entry.clone(),
                (0..entry.characters.unsigned_abs().div_ceil(CHUNK)).flat_map(&mut vector).collect(),
            )
        });
        documents.embeddings(model).save(&each.collect::<Vec<_>>()).await.unwrap();
    }
}

#[tokio::main]
async fn main() -> ExitCode {
    let corpus = match std::env::args().skip(1).find(|argument| !argument.starts_with("--")) {
        None => Corpus::synthetic(5183),
        Some(given) => given.parse().map_or_else(|_| Corpus::read(Path::new(&given)), Corpus::synthetic),
    };
    let (root, queries) = (tempfile::tempdir().unwrap(), corpus.queries(QUERIES));
    let mut sizes = [1, 10].map(|copies| (copies, root.path().join(copies.to_string()), Vec::new()));
    for (copies, data, costs) in &mut sizes {
        let file = data.with_extension("jsonl");
        corpus.write(&file, *copies);
        costs.push(timed(1, add(&file, data)).await);
        let documents = Library::open(data).await.unwrap().count().await.unwrap();
        let megabytes = file.metadata().unwrap().len() as f64 / 1e6;
        println!("{documents} documents, {megabytes:.1} MB: indexed in a peak of {} MB", peak_megabytes());
    }
    let mut held = peak_megabytes() < 1000;

    // This also fetches the models and brings their files into the system's cache.
    let empty = Library::open(root.path().join("empty")).await.unwrap().with_models(real_models());
    let model = empty.embed(|_, _| {}).await.unwrap().model;
    real_models().embed(real_models().embedder(), queries.clone()).await.unwrap();
    commands(&sizes[0].1, &queries[..1]).await;
    for (_, data, costs) in &mut sizes {
        costs.push(timed(queries.len(), commands(data, &queries)).await);
        fill_vectors(data, &model).await;
        costs.push(timed(queries.len(), commands(data, &queries)).await);
        let library = Library::open(data).await.unwrap();
        costs.push(searches(library.clone(), &queries).await);
        let library = library.with_models(real_models());
        assert_eq!(library.backlog(0).await.unwrap(), 0);
        costs.push(searches(library, &queries).await);
    }
    println!("Peak with models and vectors: {} MB\n", peak_megabytes());

    println!(
        "| Step | Wall, 1× | Wall, 10× | Ratio | CPU, 1× | CPU, 10× | Ratio | Limit |\n|{}",
        "---|".repeat(8)
    );
    for (n, (step, limit)) in STEPS.into_iter().enumerate() {
        let (small, large) = (sizes[0].2[n], sizes[1].2[n]);
        let [wall, cpu] = [0, 1]
            .map(|at| format!("{:.3} s | {:.3} s | {:.1}", small[at], large[at], large[at] / small[at]));
        held &= limit.is_none_or(|limit| large[0] / small[0] <= limit);
        println!("| {step} | {wall} | {cpu} | {} |", limit.map(|it| it.to_string()).unwrap_or_default());
    }
    if held { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
