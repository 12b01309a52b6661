//! Flags, variables, the configuration file and exit statuses.

use serde_json::json;

use crate::{
    harness::Home,
    samples::{NOT_STEEL, STEEL, each, furnished, items, quick, warns},
};

/// Nothing in `docs` is about it, so no juror has anything to read.
const UNTOUCHED: &str = "Penguins sleep for ten hours a day.";

#[test]
fn as_of_leaves_out_later_sources() {
    let home = Home::new();
    let old = json!({"id": "old", "date": "2001-05-01", "text": "The Harlow Bridge is closed to traffic."});
    let new = json!({"id": "new", "date": "2020-05-01", "text": "The Harlow Bridge is open to traffic."});
    home.write("docs/news.jsonl", format!("{old}\n{new}\n"));
    let report = home.json(&quick("The Harlow Bridge is open to traffic.", &["--as-of", "2010-01-01"]));
    assert_eq!(report["claims"][0]["verdict"], "false");
    assert_eq!(each(items(&report["claims"][0]["exhibits"]), "/source/id"), ["old"]);
}

#[test]
fn fail_on_exits_with_3_for_the_named_verdicts_alone() {
    let home = furnished();
    let flagged = home.run(&quick(NOT_STEEL, &["--fail-on", "partly_true,false", "--json"])).exits(3);
    assert_eq!(flagged.json()["claims"][0]["verdict"], "false");
    home.run(&quick(UNTOUCHED, &["--fail-on", "false"])).ok();
}

#[test]
fn fail_on_exits_with_3_for_a_claim_past_the_limit() {
    let home = furnished();
    home.write("one.toml", "claim_limit = 1");
    let text = format!("{UNTOUCHED} Saturn has 146 moons.");
    let flagged = home.run(&quick(&text, &["--config", "one.toml", "--fail-on", "false", "--json"])).exits(3);
    assert!(each(items(&flagged.json()["claims"]), "/status").contains(&"not_tried"));
    home.run(&quick(&text, &["--config", "one.toml", "--fail-on", "false", "--all-claims"])).ok();
}

#[test]
fn lang_changes_the_courts_words_and_not_the_quotations() {
    let shown = furnished().run(&quick(STEEL, &["--lang", "it"])).ok().stdout;
    assert!(shown.starts_with(&format!("VERO: {STEEL}")) && shown.contains("conferma"), "{shown}");
    assert!(shown.contains(&format!("«{STEEL}")), "{shown}");
}

#[test]
fn a_language_that_the_court_does_not_write_is_named() {
    assert!(warns(&furnished().json(&quick(UNTOUCHED, &["--lang", "de"])), "LANGUAGE_UNAVAILABLE"));
}

#[test]
fn flags_beat_the_environment_which_beats_the_file() {
    let home = furnished();
    home.write("assize.toml", "depth = \"deep\"\nlanguage = \"it\"\n");
    let chosen = |flags: &[&str], depth, language| {
        let run =
            home.assize(&[&["check", UNTOUCHED, "--evidence", "docs/tunnel.md", "--json"], flags].concat());
        let run = run.env("ASSIZE_CONFIG", "assize.toml");
        let report = run.env("ASSIZE_DEPTH", depth).env("ASSIZE_LANG", language).run().ok().json();
        json!([report["claims"][0]["depth"], report["language"]])
    };
    assert_eq!(chosen(&[], "", ""), json!(["deep", "it"]));
    assert_eq!(chosen(&[], "standard", "en"), json!(["standard", "en"]));
    assert_eq!(chosen(&["--depth", "quick", "--lang", "it"], "standard", "en"), json!(["quick", "it"]));
}

#[test]
fn the_data_folder_is_chosen_in_the_same_order() {
    let home = furnished();
    home.write("settings/assize.toml", "data_dir = \"from-file\"");
    let add = ["library", "add", "docs/tunnel.md", "--config", "settings/assize.toml"];
    let made = || ["from-flag", "from-variable", "settings/from-file"].map(|name| home.path(name).exists());
    home.assize(&[&add[..], &["--data-dir", "from-flag"]].concat())
        .env("ASSIZE_DATA_DIR", "from-variable")
        .run()
        .ok();
    assert_eq!(made(), [true, false, false]);
    home.assize(&add).env("ASSIZE_DATA_DIR", "from-variable").run().ok();
    assert_eq!(made(), [true, true, false]);
    home.assize(&add).env("ASSIZE_DATA_DIR", "").run().ok();
    assert_eq!(made(), [true, true, true]);
}
