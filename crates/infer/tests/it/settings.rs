//! Choosing models.

use assize_infer::{Job, Settings};
use assize_record::{ErrorCode, Language};
use serde_json::json;
use tempfile::TempDir;

use crate::offline;

#[test]
fn the_defaults_cover_english_and_italian() {
    let cache = TempDir::new().unwrap();
    let (models, _) = offline(Settings { cache_dir: Some(cache.path().into()), ..Settings::default() });
    let readers = |code: &str| models.readers(code.parse().unwrap()).len();
    assert_eq!([readers("en"), readers("it"), readers("ja"), readers("fi")], [5, 2, 1, 0]);
    assert_ne!(models.reranker(Language::EN), models.reranker(Language::IT));

    let list = models.list();
    assert_eq!(list.iter().filter(|status| status.job == Job::Reader).count(), 5);
    assert!(list.iter().all(|status| !status.present && status.bytes > Some(90_000_000)));
}

#[test]
fn a_reader_is_a_name_or_a_table() {
    let known = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli@main";
    let readers = json!(["acme/plain", {"model": "acme/italian", "languages": ["it"]}, known]);
    let (models, _) = offline(serde_json::from_value(json!({ "readers": readers })).unwrap());
    assert_eq!(models.readers(Language::EN), ["acme/plain", known]);
    assert_eq!(models.readers(Language::IT), ["acme/italian", known]);

    let misspelt = json!({"readers": [{"model": "acme/italian", "language": "it"}]});
    assert!(serde_json::from_value::<Settings>(misspelt).unwrap_err().to_string().contains("`languages`"));
}

#[tokio::test]
async fn a_malformed_name_is_a_bad_setting() {
    let cache = TempDir::new().unwrap();
    let (models, _) = offline(Settings { cache_dir: Some(cache.path().into()), ..Settings::default() });
    for name in ["", "a b", "a/b/c", "a/", "a/..", "a/b@", "a/b@../c", "a/b?c"] {
        assert_eq!(models.fetch(name).await.unwrap_err().code, ErrorCode::Config, "{name}");
    }
    assert_eq!(cache.path().read_dir().unwrap().count(), 0);
}
