//! A real, very small language model in the seats. `scripts/model-server` starts one and runs a command beside it.

use std::io::Write;

use serde_json::Value;

use crate::{
    harness::Home,
    language_models::{CLAIM, FACT, each},
};

/// The server's address, unless there is none and the test may be skipped.
fn server() -> Option<String> {
    let address = std::env::var("ASSIZE_TEST_MODEL_SERVER").ok().filter(|address| !address.is_empty());
    if address.is_none() {
        let how = "ASSIZE_TEST_MODEL_SERVER is not set; run the tests under scripts/model-server";
        assert!(std::env::var_os("ASSIZE_TEST_NO_SKIP").is_none(), "{how}");
        // The test runner would swallow `eprintln!`.
        let _ = writeln!(std::io::stderr(), "skipped a trial before a real model: {how}");
    }
    address
}

fn check(depth: &str, config: &str) -> Value {
    let home = Home::new();
    home.write("evidence.txt", format!("{FACT}."));
    home.write("config.toml", config);
    home.json(&["check", "--config", "config.toml", "--evidence", "evidence.txt", "--depth", depth, CLAIM])
}

/// Those of a list's items that a language model wrote.
fn by_model(list: &Value) -> Vec<&Value> {
    let items = list.as_array().unwrap().iter();
    items.filter(|item| item["seat"] == "language_model" && item["model"] == "smollm2:latest").collect()
}

/// The record holds one exhibit, one figure, and no address or quotation beyond the claim and the evidence.
fn assert_nothing_invented(claim: &Value) {
    assert_eq!(each(&claim["exhibits"], "quote"), [&format!("{FACT}.")].map(String::as_str));
    let reasons =
        by_model(&claim["ballots"]).into_iter().flat_map(|ballot| ballot["reasons"].as_array().unwrap());
    let arguments = by_model(&claim["transcript"]).into_iter().map(|turn| &turn["text"]);
    let judged = [&claim["judgement"]].into_iter().filter(|judgement| judgement["seat"] == "language_model");
    for text in reasons.chain(arguments).chain(judged.map(|judgement| &judgement["summing_up"])) {
        let text = text.as_str().unwrap();
        for word in text.split(|c: char| !c.is_alphanumeric()) {
            let is_id = word.strip_prefix('E').is_some_and(|number| number.parse::<u32>().is_ok());
            // A single digit may be a round or a tier.
            let is_figure = word.len() > 1 && word.parse::<u64>().is_ok();
            assert!(!(is_id || is_figure) || ["E1", "1932"].contains(&word), "{text}");
        }
        assert!(!text.contains("://") && !text.contains("www."), "{text}");
    }
    assert_ne!(claim["verdict"], "false", "no exhibit refutes the claim");
}

#[test]
fn a_standard_trial_runs_over_the_openai_protocol() {
    let Some(server) = server() else { return };
    let report = check("standard", &format!("[providers.ollama]\nbase_url = '{server}'\ntemperature = 0"));
    let claim = &report["claims"][0];
    // So weak a model may fail in a seat, which a local one then takes. It must not fail in all.
    assert!(!by_model(&claim["transcript"]).is_empty(), "{report:#}");
    assert!(by_model(&claim["ballots"]).len() >= 2, "{report:#}");
    assert!(claim["status"] == "decided" && report["usage"]["tokens"].as_u64() > Some(2000), "{report:#}");
    assert_nothing_invented(claim);
}

#[test]
fn a_quick_check_runs_over_the_anthropic_protocol() {
    let Some(server) = server() else { return };
    // Ollama binds no reply to a schema over this protocol, so the model may answer and still fail to vote.
    let provider = format!("base_url = '{server}/v1'\nprotocol = 'anthropic'\ntemperature = 0");
    let report = check(
        "quick",
        &format!("[seats]\nall = 'local'\njurors = ['own', 'own', 'own']\n[providers.own]\n{provider}"),
    );
    let claim = &report["claims"][0];
    let absences = claim["absent_jurors"].to_string();
    let was_heard = absences.contains("schema") || absences.contains("token limit");
    assert!(by_model(&claim["ballots"]).len() == 1 || was_heard, "{report:#}");
    assert!(claim["status"] == "decided" && report["usage"]["tokens"].as_u64() > Some(300), "{report:#}");
    assert_nothing_invented(claim);
}
