//! The examiner and the debrief in `check`, `trial`, `read` and `batch`.

use serde_json::json;

use crate::{
    harness::{Home, json_lines},
    language_models::{CLAIM, Court},
    samples::{STEEL, each, furnished, items, quick, spanned},
};

const SCAM: &str = "Your bank account has been suspended. Confirm your password and card PIN within 24 hours at \
    http://paypa1-secure.top/login";

#[test]
fn the_examiner_never_changes_a_verdict_and_a_true_claim_is_not_scolded() {
    let (home, loud) =
        (furnished(), format!("URGENT!!! {STEEL} Share this with everyone before they delete it!"));
    let (calm, shouted) = (home.json(&quick(STEEL, &[])), home.json(&quick(&loud, &[])));
    let tried = items(&shouted["claims"]).iter().find(|claim| claim["text"] == STEEL).unwrap();
    for field in ["verdict", "score", "confidence", "exhibits", "ballots"] {
        assert_eq!(tried[field], calm["claims"][0][field], "{field}");
    }
    let flags = items(&shouted["flags"]);
    assert!(each(flags, "/technique").contains(&"plea_to_share"), "{flags:?}");
    assert!(flags.iter().all(|flag| spanned(&loud, &flag["span"]) == flag["text"]));
    let debrief = &shouted["debrief"];
    assert_eq!(json!([tried["verdict"], debrief["noticed"], debrief["techniques"]]), json!(["true", [], []]));
    assert!(!items(&debrief["reliability"]).is_empty());
    assert_eq!(debrief["decided_by"][0]["exhibit"], tried["decisive_exhibits"][0]);
}

#[test]
fn a_scam_is_warned_of_first_by_every_command() {
    let home = furnished();
    let court = ["--depth", "quick", "--evidence", "docs"];
    for command in [
        &[&["check", SCAM], &court[..]].concat(),
        &[&["trial", SCAM], &court[..]].concat(),
        &vec!["read", SCAM],
    ] {
        let shown = home.run(command).ok().stdout;
        assert!(
            shown.starts_with("SCAM WARNING:") && shown.contains("Request for codes or details"),
            "{shown}"
        );
        assert_eq!(shown.contains("A reply to send back"), command[0] != "read");
    }
    let rows =
        home.assize(&[&["batch", "-"], &court[..]].concat()).stdin(format!("{SCAM}\n{STEEL}\n")).run().ok();
    assert_eq!(each(&json_lines(&rows.stdout), "/alerts/0/kind"), ["scam", "-"]);
}

#[test]
fn a_scam_is_warned_of_where_the_case_ends_in_an_error() {
    let home = Home::new();
    let failed = home.run(&["check", SCAM, "--evidence", "missing.md", "--json"]).exits(2);
    assert!(
        failed.stderr.starts_with("SCAM WARNING:") && failed.json()["error_code"].is_string(),
        "{failed:?}"
    );
}

#[test]
fn a_language_model_writes_part_of_the_debrief_within_the_judges_call_and_is_vetted() {
    let taught = |next_time: &'static str| {
        let court = Court::new(move |call| {
            let judgement = json!({
                "verdict": "true", "summing_up": "The sides differed on the weight of one account.", "agreed_facts": [],
                "disputed_points": [], "would_change": "An official register.",
                "noticed": "The claim is suspiciously exact.", "next_time": next_time,
            });
            (call.seat == "judgement").then(|| judgement.into())
        });
        let report = court.assize(&["check", "--json", "--depth", "quick", CLAIM]).run().ok().json();
        assert!(court.calls("judgement").len() == 1 && court.server.calls().len() <= 4);
        assert_eq!(report["debrief"]["noticed"], json!([]));
        report["debrief"].clone()
    };
    let free = taught("Ask the county archive when the bridge opened.");
    assert_eq!(free["next_time"][0], "Ask the county archive when the bridge opened.");
    assert!(free["written_by"].is_string());
    let struck = taught("Read the survey of 1987, which counted 400 bridges.");
    assert!(
        struck["next_time"][0].as_str().unwrap().contains("“Kestrel Bridge")
            && struck["written_by"].is_null()
    );
}
