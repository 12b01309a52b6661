//! `assize models`, and where models come from.

use crate::harness::Home;

#[test]
fn lists_the_models_and_whether_each_is_present() {
    let home = Home::new();
    let models = home.json(&["models", "list"]);
    assert!(models.as_array().unwrap().iter().all(|model| model["present"] == true), "{models}");
    let bare = home.assize(&["models", "list"]).env("HF_HUB_CACHE", home.path("none")).run().ok();
    assert_eq!(bare.stdout.matches("missing").count(), models.as_array().unwrap().len());
}
