//! Long, odd and many texts.

use assize_infer::{Models, Settings};
use tempfile::TempDir;

use crate::{offline, pair, strings, tiny};

fn scene(labels: &[&str]) -> (Models, String, TempDir) {
    let folder = TempDir::new().unwrap();
    (offline(Settings::default()).0, tiny::write(folder.path(), &tiny::files(labels)), folder)
}

#[tokio::test]
async fn the_premise_is_cut_first_but_never_to_nothing() {
    let (models, model, _folder) = scene(tiny::READER);
    let (cats, dogs) = (|n| "cats ".repeat(n), |n| "dogs ".repeat(n));
    let pairs = vec![
        pair(&cats(100_000), &dogs(9)),
        pair(&cats(500), &dogs(9)),
        pair(&cats(499), &dogs(9)),
        pair(&cats(900), &dogs(900)),
        pair(&cats(254), &dogs(255)),
        pair(&cats(9), &dogs(900)),
        pair(&cats(9), &dogs(500)),
    ];
    let read = models.entail(&model, pairs).await.unwrap();
    assert_eq!((read[0], read[3], read[5]), (read[1], read[4], read[6]));
    assert_ne!(read[1], read[2]);
}

#[tokio::test]
async fn a_reranker_cuts_the_passage_and_keeps_the_query() {
    let (models, model, _folder) = scene(tiny::RERANKER);
    let passages = [900, 250, 249].map(|n| "dogs ".repeat(n)).to_vec();
    let scores = models.rank(&model, "cats eat fish", passages).await.unwrap();
    assert!(scores[0] == scores[1] && scores[1] != scores[2], "{scores:?}");
}

#[tokio::test]
async fn odd_texts_get_an_answer() {
    let (models, model, _folder) = scene(tiny::RERANKER);
    let huge = "€".repeat(100_000);
    let vectors = models.embed(&model, strings(&["", "\0\u{1b}", &huge, "[SEP]", "[ sep ]"])).await.unwrap();
    assert!(vectors.iter().all(|vector| (vector.iter().map(|x| x * x).sum::<f32>() - 1.0).abs() < 1e-5));
    assert_eq!(vectors[3], vectors[4]);
    assert!(models.embed(&model, Vec::new()).await.unwrap().is_empty());
}

#[tokio::test]
async fn company_never_changes_a_result() {
    let (models, model, _folder) = scene(tiny::READER);
    let mut random = fastrand::Rng::with_seed(1);
    let mut text = || -> String {
        (0..random.usize(0..60))
            .map(|_| random.choice(["cats ", "dogs ", "purr ", "eat "]).unwrap())
            .collect()
    };
    let pairs: Vec<_> = (0..70).map(|_| (text(), text())).collect();
    let together = models.entail(&model, pairs.clone()).await.unwrap();
    let alone = pairs.into_iter().map(|pair| {
        let (models, model) = (models.clone(), model.clone());
        tokio::spawn(async move { models.entail(&model, vec![pair]).await.unwrap()[0] })
    });
    assert_eq!(futures::future::try_join_all(alone).await.unwrap(), together);
}
