//! Models in the user's own folders, sound and broken.

use assize_infer::Settings;
use assize_record::ErrorCode;
use serde_json::json;
use tempfile::TempDir;

use crate::{hub::WEIGHTS, offline, pair, strings, tiny};

#[tokio::test]
async fn the_folder_setting_is_used_before_the_hub() {
    for subfolder in ["cross-encoder/ms-marco-MiniLM-L6-v2", "ms-marco-MiniLM-L6-v2"] {
        let folder = TempDir::new().unwrap();
        tiny::write(&folder.path().join(subfolder), &tiny::files(tiny::RERANKER));
        let (models, _) = offline(Settings { folder: Some(folder.path().into()), ..Settings::default() });
        let status = &models.list()[0];
        assert_eq!((status.present, &status.path), (true, &Some(folder.path().join(subfolder))));
        assert_eq!(models.embed(&status.name, strings(&["cats"])).await.unwrap()[0].len(), 16);
    }
}

#[tokio::test]
async fn labels_are_read_from_the_configuration_and_precision_from_the_weights() {
    let folder = TempDir::new().unwrap();
    let (models, _) = offline(Settings::default());
    let mut other = tiny::files(&["CONTRADICTION", "NEUTRAL", "ENTAILMENT"]);
    other.insert(WEIGHTS, tiny::weights(3, "BF16"));
    let usual = tiny::write(&folder.path().join("usual"), &tiny::files(tiny::READER));
    let other = tiny::write(&folder.path().join("other"), &other);

    let usual = models.entail(&usual, vec![pair("cats purr", "dogs bark")]).await.unwrap()[0];
    let other = models.entail(&other, vec![pair("cats purr", "dogs bark")]).await.unwrap()[0];
    assert!((usual.entails - usual.contradicts).abs() > 0.01);
    assert!((usual.entails - other.contradicts).abs() < 1e-6);
    assert!((usual.contradicts - other.entails).abs() < 1e-6);
}

#[tokio::test]
async fn a_model_that_cannot_be_used_says_why() {
    type Change = fn(&mut tiny::Files);
    let cases: [(Change, &str); 11] = [
        (|files| drop(files.remove("tokenizer.json")), "has no tokenizer.json"),
        (|files| files.get_mut("tokenizer.json").unwrap().truncate(40), "tokenizer.json is damaged"),
        (|files| files.get_mut("config.json").unwrap().truncate(40), "config.json is damaged"),
        (|files| files.get_mut(WEIGHTS).unwrap().truncate(9000), "model.safetensors is damaged"),
        (|files| files.get_mut(WEIGHTS).unwrap().clear(), "model.safetensors"),
        (|files| files.get_mut(WEIGHTS).unwrap()[9000..].fill(0xff), "not numbers"),
        (|files| tiny::configure(files, "model_type", json!("gpt2")), "\"gpt2\""),
        (|files| tiny::configure(files, "hidden_act", json!("relu")), "hidden_act"),
        (|files| tiny::configure(files, "hidden_size", json!(32)), "has the shape"),
        (|files| tiny::configure(files, "num_attention_heads", json!(0)), "num_attention_heads"),
        (|files| *files = tiny::files(tiny::READER), "a reranker gives one score"),
    ];
    for (change, expected) in cases {
        let folder = TempDir::new().unwrap();
        let mut files = tiny::files(tiny::RERANKER);
        change(&mut files);
        let model = tiny::write(folder.path(), &files);
        let error =
            offline(Settings::default()).0.rank(&model, "cats", strings(&["dogs"])).await.unwrap_err();
        assert_eq!(error.code, ErrorCode::Model);
        assert!(error.message.contains(expected) && error.message.contains(&model), "{expected}: {error}");
    }
}

#[tokio::test]
async fn a_failure_is_not_remembered() {
    let folder = TempDir::new().unwrap();
    let (models, _) = offline(Settings::default());
    let path = folder.path().join("later");
    let ask = || models.entail(path.to_str().unwrap(), vec![pair("cats", "dogs")]);
    assert!(ask().await.unwrap_err().message.contains("does not exist"));
    tiny::write(&path, &tiny::files(tiny::READER));
    assert_eq!(ask().await.unwrap().len(), 1);
}
