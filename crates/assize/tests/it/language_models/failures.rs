//! A provider that misbehaves is reported, and never heard.

use super::*;

#[test]
fn a_bad_key_is_tried_once_and_never_shown() {
    let court = Court::new(|call| {
        (call.seat != "models").then(|| Say::Error(401, format!("Incorrect API key: {KEY}")))
    });
    let run = court.assize(&["check", "--json", "--depth", "quick", CLAIM]).run().ok();
    let report = run.json();
    assert_eq!(court.server.calls().len(), 1);
    assert!(!format!("{run:?}").contains(KEY));
    let warning = warning(&report, "LOCAL_STAND_IN");
    assert!(warning.contains("office") && warning.contains("key"), "{warning}");
    assert_eq!(each(&report["claims"][0]["ballots"], "seat"), ["local"]);
}

#[test]
fn a_cut_stream_is_no_argument_and_a_silent_juror_is_absent() {
    let court = Court::new(|call| match call.seat {
        "defence" => {
            Some(Say::Cut("Half an argument is made here. And the other half is still on its".into()))
        }
        "ballot" if call.system.contains("sceptic") => Some(Say::Text("I would rather not say.".into())),
        _ => None,
    });
    let report = court.check("standard", CLAIM);
    let claim = &report["claims"][0];
    assert!(!report.to_string().contains("Half an"));
    assert_eq!(each(&claim["transcript"], "seat")[..2], ["language_model", "local"]);
    assert!(warning(&report, "LOCAL_STAND_IN").contains("office"));

    assert_eq!((each(&claim["ballots"], "verdict").len(), &claim["verdict"]), (2, &json!("true")));
    assert_eq!(each(&claim["absent_jurors"], "reason").len(), 1);
    warning(&report, "JUROR_ABSENT");
}

#[test]
fn a_lone_word_is_no_reason_and_no_summing_up() {
    let court = Court::new(|call| match call.seat {
        "ballot" => Some(ballot("true", 90, &["true", "E1"])),
        "judgement" => Some(judgement(call, "false")),
        _ => None,
    });
    let report = court.check("quick", CLAIM);
    let claim = &report["claims"][0];
    assert_eq!(json!([claim["ballots"][0]["reasons"], claim["judgement"]["seat"]]), json!([[], "local"]));
    assert!(warning(&report, "LOCAL_STAND_IN").contains("no summing-up"));
}

#[test]
fn without_a_majority_the_local_jury_sits_or_the_claim_fails() {
    let court = Court::new(|call| {
        (call.seat == "ballot" && !call.system.contains("sceptic")).then(|| Say::Error(400, "No.".into()))
    });
    let claim = &court.check("standard", CLAIM)["claims"][0];
    assert_eq!(each(&claim["ballots"], "seat"), ["local"; 3]);
    assert_eq!(each(&claim["absent_jurors"], "reason").len(), 2);

    let court = court.settings("[seats]\nfallback = false");
    let report = court.assize(&["check", "--json", "--depth", "standard", CLAIM]).run().exits(1).json();
    let claim = &report["claims"][0];
    assert_eq!(
        (&claim["status"], &claim["verdict"], &claim["ballots"]),
        (&json!("failed"), &Value::Null, &json!([]))
    );
    assert!(claim["reason"].as_str().unwrap().contains("office"), "{claim}");
}
