//! `assize eval`, and the claims on which the local court must not go back. They are model-labelled.

use serde_json::{Value, json};

use crate::harness::Home;

const CLAIMS: &str = include_str!("regression.jsonl");

#[test]
fn the_regression_set_is_decided_rightly() {
    let home = Home::new();
    home.write("claims.jsonl", CLAIMS);
    home.write("config.toml", "[sources.tiers]\n\"press.example\" = 3\n");
    let args =
        ["eval", "claims.jsonl", "--depth", "standard", "--config", "config.toml", "--cache", "answers"];
    let summary = home.json(&[&args[..], &["--out", "rows.jsonl", "--diagram", "reliability.svg"]].concat());

    let rows: Vec<Value> =
        home.read("rows.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let is_wrong = |row: &&Value| {
        let mixed =
            if row["text"].as_str().unwrap().contains(" and ") { "partly_true" } else { "missing_context" };
        row["verdict"] != if row["label"] == "mixed" { json!(mixed) } else { row["label"].clone() }
    };
    let wrong: Vec<String> =
        rows.iter().filter(is_wrong).map(|row| format!("{}: {}", row["verdict"], row["text"])).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert_eq!((&summary["claims"], &summary["accuracy"]), (&json!(CLAIMS.lines().count()), &json!(1.0)));
    assert_eq!(
        rows[1]["exhibits"][0]["sum"],
        json!({"claimed": "more than 3 km", "found": "2.4 miles", "converted": "3.86 km", "agrees": true})
    );
    let bins = summary["reliability"].as_array().unwrap().len();
    assert_eq!(home.read("reliability.svg").matches("<circle").count(), bins);

    // The kept answers hold no text, and stand in for the models.
    assert!(!home.read("answers").contains("Harlow"));
    let again = home.assize(&[&args[..], &["--json"]].concat()).env("HF_HUB_CACHE", home.path("none")).run();
    assert_eq!(again.ok().json(), summary);
}

#[test]
fn bad_labels_and_a_foreign_cache_are_refused_before_any_trial() {
    let home = Home::new();
    home.write("odd.csv", "claim,label\nOwls hunt at night.,TRUE\nBats are blind.,maybe\n");
    home.write("bare.csv", "claim,answer\nOwls hunt at night.,true\n");
    home.write("notes.txt", "Mine.\n");
    for (args, cause) in [
        (&["eval", "odd.csv"][..], "Row 3 has the label \"maybe\""),
        (&["eval", "bare.csv"], "--labels"),
        (&["eval", "bare.csv", "--labels", "answer", "--cache", "notes.txt"], "some other file"),
    ] {
        let error = home.run(&[args, &["--json"]].concat()).json();
        assert!(error["error_message"].as_str().unwrap().contains(cause), "{error}");
    }
    assert_eq!(home.read("notes.txt"), "Mine.\n");
}
