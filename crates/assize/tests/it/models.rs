//! `assize models`, and where models come from.

use crate::{
    harness::{Home, model_cache},
    samples::{STEEL, each, furnished, items, quick},
};

#[test]
fn lists_the_models_and_whether_each_is_present() {
    let home = Home::new();
    let models = home.json(&["models", "list"]);
    assert!(models.as_array().unwrap().iter().all(|model| model["present"] == true), "{models}");
    let bare = home.assize(&["models", "list"]).env("HF_HUB_CACHE", home.path("none")).run().ok();
    assert_eq!(bare.stdout.matches("missing").count(), models.as_array().unwrap().len());
}

#[cfg(unix)]
#[test]
fn a_folder_of_models_stands_in_for_the_hub() {
    let home = furnished();
    std::fs::create_dir(home.path("models")).unwrap();
    for name in each(items(&home.json(&["models", "list"])), "/name") {
        let cached = model_cache().join(format!("models--{}/snapshots", name.replace('/', "--")));
        let mut snapshots = std::fs::read_dir(cached).unwrap().map(|entry| entry.unwrap().path());
        let whole = |folder: &std::path::PathBuf| {
            ["config.json", "tokenizer.json", "model.safetensors"]
                .iter()
                .all(|file| folder.join(file).exists())
        };
        let place = home.path("models").join(name.split_once('/').unwrap().1);
        std::os::unix::fs::symlink(snapshots.find(whole).unwrap(), place).unwrap();
    }
    let run = home.assize(&quick(STEEL, &["--json"])).env("HF_HUB_CACHE", home.path("none"));
    let report = run.env("ASSIZE_MODELS_DIR", "models").run().ok().json();
    assert_eq!(report["claims"][0]["verdict"], "true");
}
