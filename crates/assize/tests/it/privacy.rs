//! A case leaves nothing on disk, and outside text never drives the terminal.

use std::path::PathBuf;

use serde_json::json;

use crate::{
    harness::{Home, files_with},
    samples::{STEEL, furnished, items, quick, warns},
};

#[test]
fn only_the_output_that_was_asked_for_holds_the_text_of_a_case() {
    let home = furnished();
    home.run(&["library", "add", "docs"]).ok();
    let claim = "The Harlow Bridge was designed by Quenzibar Solberg.";
    let shown = home.run(&["check", claim, "--depth", "quick"]).ok().stdout;
    assert!(shown.contains("Ingrid Solberg"), "{shown}");
    home.run(&["library", "search", "Quenzibar"]).ok();
    assert_eq!(files_with("quenzibar", home.root()), Vec::<PathBuf>::new());

    home.run(&["check", "Quenzibar grows 40 metres tall.", "--depth", "quick", "--save", "case.json"]).ok();
    let row = json!({"claim": claim, "evidence": []}).to_string();
    home.assize(&["batch", "-", "--out", "out.csv"]).stdin(&row).run().ok();
    home.assize(&["batch", "-"]).stdin(&row).run().ok();
    assert_eq!(files_with("quenzibar", home.root()), [home.path("case.json"), home.path("out.csv")]);
}

#[test]
fn control_codes_reach_neither_stream() {
    let (home, codes) = (Home::new(), "\u{1b}[31m\u{1b}]0;title\u{7}\u{9b}2J\u{8}\u{202e}");
    let (claim, name) = (format!("The Harlow Bridge is {codes}made of steel."), format!("gone{codes}.txt"));
    let document = json!({"id": name, "title": format!("Guide {codes}"), "text": claim});
    home.write("docs/guide.jsonl", document.to_string());
    home.write(
        "rows.jsonl",
        format!(
            "{}\n{}\n",
            json!({"claim": claim, &name: codes}),
            json!({"claim": STEEL, "evidence": [{&name: 1}]})
        ),
    );
    home.write("columns.jsonl", json!({&name: "one", "other": "two"}).to_string());
    let commands: [(&[&str], _); 12] = [
        (&quick(&claim, &["--transcript"]), 0),
        (&quick(&claim, &["--json"]), 0),
        (&["batch", "rows.jsonl", "--depth", "quick", "--evidence", "docs"], 1),
        (&["batch", "columns.jsonl"], 2),
        (&["read", &claim], 0),
        (&["read", "docs/guide.jsonl", "--json"], 0),
        (&["library", "add", "docs"], 0),
        (&["library", "list"], 0),
        (&["library", "search", "steel"], 0),
        (&["check", "--file", &name], 2),
        (&["check", "--file", &name, "--json"], 2),
        (&["check", STEEL, "--depth", &name], 2),
    ];
    for (args, status) in commands {
        // Without colour, escape sequences are filtered out at the last moment, which a terminal does not get.
        let ran = home.assize(args).env("CLICOLOR_FORCE", "1").run().exits(status);
        let mut shown = ran.stdout + &ran.stderr;
        shown = shown.replace("\u{1b}[1m\u{1b}[31m", "");
        for style in ["0", "1", "2", "32", "33"] {
            shown = shown.replace(&format!("\u{1b}[{style}m"), "");
        }
        assert!(
            shown.chars().all(|c| c == '\n' || !(c.is_control() || c == '\u{202e}')),
            "{args:?}: {shown:?}"
        );
    }
}

#[test]
fn offline_no_key_makes_a_source_reachable() {
    let home = Home::new();
    let run = |args: &[&str]| {
        let keys = ["TAVILY_API_KEY", "BRAVE_API_KEY", "NEWS_API_KEY", "GOOGLE_FACTCHECK_API_KEY"];
        keys.into_iter().fold(home.assize(args), |run, name| run.env(name, "quenzibar")).run().ok()
    };
    let checked = run(&["check", "Goldfish have a three-second memory.", "--depth", "quick", "--json"]);
    let report = checked.json();
    assert_eq!(report["usage"]["hosts_contacted"], json!([]));
    assert!(!warns(&report, "SOURCE_UNAVAILABLE") && !checked.stderr.contains("Search words"), "{checked:?}");

    let doctor = run(&["doctor", "--json"]);
    let checks = doctor.json()["checks"].take();
    let sources: Vec<_> = items(&checks).iter().filter(|check| check["area"] == "sources").collect();
    assert!(sources.len() == 16 && sources.iter().all(|check| check["state"] == "off"), "{checks}");
    let brave = sources.iter().find(|check| check["name"] == "Brave Search").unwrap();
    assert!(brave["detail"].as_str().unwrap().contains("--offline") && !doctor.stdout.contains("quenzibar"));
}

#[test]
fn a_misspelt_source_is_refused_and_not_taken_for_all_or_none() {
    let said = Home::new().assize(&["check", STEEL]).env("ASSIZE_SOURCES", "wikipedia, bravo").run().exits(2);
    assert!(said.stderr.contains("`bravo` is not one of") && said.stderr.contains("brave"), "{said:?}");
}
