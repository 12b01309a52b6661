//! Every default model against what PyTorch answered, as recorded by `scripts/record_logits.py`.
//!
//! A model that is missing from the Hugging Face cache is downloaded.

use std::{env, path::PathBuf, sync::Arc};

use assize_infer::{Job, ModelStatus, Models, Precision, Settings};
use serde::Deserialize;
use serde_json::Value;

fn models(precision: Precision) -> Models {
    let home = env::var_os("HF_HOME").map(|home| PathBuf::from(home).join("hub"));
    let settings = Settings {
        cache_dir: env::var_os("HF_HUB_CACHE").map(PathBuf::from).or(home),
        hub_url: env::var("HF_ENDPOINT").ok(),
        precision,
        ..Settings::default()
    };
    let proxy = env::var("HTTPS_PROXY").or_else(|_| env::var("https_proxy")).ok();
    let net = assize_net::Client::new(assize_net::Settings { proxy, ..Default::default() }).unwrap();
    Models::new(settings, net, Arc::new(drop))
}

async fn answers(models: &Models, model: &ModelStatus, pairs: &[(String, String)]) -> Vec<Vec<f32>> {
    let mut rows = Vec::new();
    match model.job {
        Job::Reranker => {
            for (passage, query) in pairs {
                rows.push(models.rank(&model.name, query, vec![passage.clone()]).await.unwrap());
            }
        }
        Job::Embedder => {
            rows =
                models.embed(&model.name, pairs.iter().map(|pair| pair.0.clone()).collect()).await.unwrap();
        }
        Job::Reader => {
            for read in models.entail(&model.name, pairs.to_vec()).await.unwrap() {
                rows.push([read.entails, read.neutral, read.contradicts].map(f32::ln).to_vec());
            }
        }
    }
    rows
}

async fn agrees(job: Job, precision: Precision, tolerance: f32) {
    let record: Value = serde_json::from_str(include_str!("pytorch.json")).unwrap();
    let pairs = Vec::<(String, String)>::deserialize(&record["pairs"]).unwrap();
    for model in models(precision).list().iter().filter(|model| model.job == job) {
        // Fresh each time, so that one model at a time is in memory.
        let models = models(precision);
        let key = format!("{}@{}", model.name, model.revision.as_ref().unwrap());
        let mut expected = Vec::<Vec<f32>>::deserialize(&record[&key]).unwrap();
        if job == Job::Reader {
            for logits in &mut expected {
                let total = logits.iter().map(|logit| logit.exp()).sum::<f32>().ln();
                logits.iter_mut().for_each(|logit| *logit -= total);
            }
        }
        let found = answers(&models, model, &pairs).await;
        assert_eq!(found.concat().len(), expected.concat().len());
        for ((found, expected), pair) in found.iter().zip(&expected).zip(&pairs) {
            let close = found.iter().zip(expected).all(|(a, b)| (a - b).abs() < tolerance);
            assert!(close, "{key} in {precision} on {pair:?}: {found:?} is not {expected:?}");
        }

        let alone = answers(&models, model, &pairs[1..2]).await;
        assert_eq!(alone[0], found[1], "{key} depends on its batch");
    }
}

#[tokio::test]
async fn the_rerankers_agree_with_pytorch() {
    agrees(Job::Reranker, Precision::F32, 3e-4).await;
    agrees(Job::Reranker, Precision::Int8, 0.2).await;
}

#[tokio::test]
async fn the_embedder_agrees_with_pytorch() {
    agrees(Job::Embedder, Precision::F32, 2e-5).await;
    agrees(Job::Embedder, Precision::Int8, 0.01).await;
}

#[tokio::test]
async fn the_readers_agree_with_pytorch() {
    agrees(Job::Reader, Precision::F32, 3e-4).await;
    // Rounding moves a log-probability by about 0.05, but by ten times that on a text that baffles a model.
    agrees(Job::Reader, Precision::Int8, 0.7).await;
}
