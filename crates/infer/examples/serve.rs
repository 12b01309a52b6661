//! Answers requests for the local models, one JSON line for each, for benchmarks and experiments.
//!
//! ```text
//! {"job": "entail", "model": NAME, "pairs": [[PREMISE, HYPOTHESIS], ...]}
//! {"job": "rank", "model": NAME, "pairs": [[QUERY, PASSAGE], ...]}
//! {"job": "embed", "model": NAME, "texts": [TEXT, ...]}
//! ```
//!
//! An answer is `{"results": [...], "seconds": S}` or `{"error": MESSAGE}`. A result is the probabilities
//! of entailment, neutral and contradiction, a logit, or a vector. Given `pairs`, `embed` reads the first
//! text of each. The one optional argument holds the settings as JSON, such as `{"threads": 1}`.

use std::{
    env,
    error::Error,
    io::{self, BufRead, Write},
    path::PathBuf,
    sync::Arc,
    time::Instant,
};

use assize_infer::{Models, Settings};
use serde::Deserialize;
use serde_json::{Value, json};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Verb {
    Entail,
    Rank,
    Embed,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Request {
    job: Verb,
    model: String,
    #[serde(default)]
    pairs: Vec<(String, String)>,
    #[serde(default)]
    texts: Vec<String>,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let mut settings: Settings = serde_json::from_str(env::args().nth(1).as_deref().unwrap_or("{}"))?;
    let home = env::var_os("HF_HOME").map(|home| PathBuf::from(home).join("hub"));
    settings.cache_dir = settings.cache_dir.or(env::var_os("HF_HUB_CACHE").map(PathBuf::from)).or(home);
    settings.hub_url = settings.hub_url.or(env::var("HF_ENDPOINT").ok());
    let proxy = env::var("HTTPS_PROXY").or_else(|_| env::var("https_proxy")).ok();
    let net = assize_net::Client::new(assize_net::Settings { proxy, ..Default::default() })?;
    let models = Models::new(settings, net, Arc::new(drop));

    let mut output = io::stdout().lock();
    for line in io::stdin().lock().lines() {
        let started = Instant::now();
        let reply = match answer(&models, &line?).await {
            Ok(results) => json!({"results": results, "seconds": started.elapsed().as_secs_f64()}),
            Err(error) => json!({"error": error.to_string()}),
        };
        writeln!(output, "{reply}")?;
        output.flush()?;
    }
    Ok(())
}

async fn answer(models: &Models, line: &str) -> Result<Value> {
    let Request { job, model, pairs, mut texts } = serde_json::from_str(line)?;
    Ok(match job {
        Verb::Entail => {
            let readings = models.entail(&model, pairs).await?;
            readings.iter().map(|read| json!([read.entails, read.neutral, read.contradicts])).collect()
        }
        Verb::Rank => {
            let mut logits = Vec::new();
            for run in pairs.chunk_by(|one, next| one.0 == next.0) {
                let passages = run.iter().map(|(_, passage)| passage.clone()).collect();
                logits.extend(models.rank(&model, &run[0].0, passages).await?);
            }
            json!(logits)
        }
        Verb::Embed => {
            texts.extend(pairs.into_iter().map(|(first, _)| first));
            json!(models.embed(&model, texts).await?)
        }
    })
}
