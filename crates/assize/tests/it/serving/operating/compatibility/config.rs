//! Old configuration files, which together hold every key.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
};

use serde_json::{Value, json};

use super::{NO_FIXTURE, assert_kept, fixtures};
use crate::{
    harness::{Home, Outcome},
    samples::{each, items},
    serving::site,
};

fn texts() -> Vec<String> {
    fixtures("config").iter().map(|path| fs::read_to_string(path).unwrap()).collect()
}

fn parsed(text: &str) -> Value {
    toml::from_str(text).unwrap()
}

/// Runs a command that reads the configuration, and opens nothing that it names.
fn load(home: &Home, text: &str) -> Outcome {
    home.write("config.toml", text);
    home.run(&["ratings", "show", "daily.example", "--json", "--config", "config.toml"])
}

#[track_caller]
fn refusal(home: &Home, text: &str) -> String {
    load(home, text).json()["error_message"].as_str().unwrap_or_default().to_owned()
}

/// Each table in `value`, with the start of a dotted key that leads into it.
fn tables(value: &Value, prefix: &str) -> Vec<(String, BTreeSet<String>)> {
    let Some(table) = value.as_object() else { return Vec::new() };
    let inner = table.iter().flat_map(|(name, value)| tables(value, &format!("{prefix}'{name}'.")));
    inner.chain([(prefix.to_owned(), table.keys().cloned().collect())]).collect()
}

#[test]
fn every_old_key_is_taken_and_every_key_that_is_taken_has_a_fixture() {
    let (home, mut used) = (Home::new(), BTreeMap::<Vec<String>, BTreeSet<String>>::new());
    for text in texts() {
        load(&home, &text).ok();
        for (prefix, keys) in tables(&parsed(&text), "") {
            // The refusal of an unknown key lists the known ones. Tables of one kind have the same list.
            let told = refusal(&home, &format!("{prefix}no_such_key = []"));
            let Some((_, known)) = told.split_once("`no_such_key`") else { continue };
            used.entry(known.split('`').skip(1).step_by(2).map(String::from).collect())
                .or_default()
                .extend(keys);
        }
    }
    assert!(used.len() > 20, "{used:?}");
    let missing: Vec<_> =
        used.iter().flat_map(|(known, used)| known.iter().filter(|key| !used.contains(*key))).collect();
    assert!(missing.is_empty(), "add {missing:?} to the newest file of tests/fixtures/config");
}

#[test]
fn old_settings_take_effect() {
    for text in texts().iter().filter(|text| text.contains("[stakes]")) {
        let (home, mut config) = (Home::new(), parsed(text));
        assert_kept(&config["sources"]["tiers"]["daily.example"], &load(&home, text).ok().json(), "tiers");
        let models = home.json(&["models", "list", "--config", "config.toml"]);
        assert!(each(items(&models), "/name").contains(&"example/lettore"), "{models}");

        let is_served =
            |section: &&str| ["[server]", "[cases]", "[stakes]"].iter().any(|it| section.starts_with(it));
        let site = site(&text.split("\n\n").filter(is_served).collect::<Vec<_>>().join("\n"));
        config["stakes"].as_object_mut().unwrap().remove("preset");
        assert_kept(&config["stakes"], &site.visitor.get("stakes/rules").is(200).json(), "stakes");
        let (server, cases) = (&config["server"], &config["cases"]);
        let offer = json!({
            "public_url": server["public_url"],
            "publishing": cases["visitors"]["publish"],
            "saving": cases["visitors"]["save"],
            "limits": {"upload_bytes": server["upload_bytes"], "claims": cases["claims"], "keep_seconds": cases["keep_seconds"]},
        });
        assert_kept(&offer, &site.visitor.get("install").is(200).json(), "install");
    }
}

#[test]
fn the_format_after_the_newest_fixture_is_refused_before_any_key() {
    let format = texts().iter().filter_map(|text| parsed(text)["format"].as_u64()).max().unwrap() + 1;
    let told = refusal(&Home::new(), &format!("a_later_key = 1\nformat = {format}"));
    assert!(told.contains(&format!("format {format}")) && told.contains("upgrade"), "{NO_FIXTURE}: {told}");
}
