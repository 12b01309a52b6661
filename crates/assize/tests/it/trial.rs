//! `assize trial`, with the person's answers piped in.

use serde_json::json;

use crate::{
    language_models::{CLAIM, Court, each},
    samples::{STEEL, furnished},
    scripted::Say,
};

const TRIAL: [&str; 2] = ["trial", CLAIM];

#[test]
fn a_question_is_put_and_the_call_is_locked_before_any_ballot() {
    let court = Court::new(|_| None);
    let run = court.assize(&TRIAL).stdin("what?\nask\n2\nWho says so?\n1\nhigh\n").run().ok();
    let mut rest = run.stdout.as_str();
    for words in [
        "ON TRIAL",
        "E1 “The Kestrel Bridge opened",
        "PROSECUTION round 1",
        "DEFENCE round 1",
        "The bridge opened in 1932 [E1]. Nobody has",
        "The jury leans",
        "DEFENCE round 2",
        "PROSECUTION round 2",
        "Your call is locked",
        "That persuades this juror",
        "You called it right",
    ] {
        rest =
            rest.split_once(words).unwrap_or_else(|| panic!("{words} is not in its place: {}", run.stdout)).1;
    }
    assert_eq!(run.stdout.matches("DEFENCE round").count(), 2);
    assert!(run.stderr.contains("Type one of these"));
    assert!(court.calls("defence")[1].task().contains("<data>Who says so?</data>"));
    assert!(!court.calls("prosecution")[1].task().contains("Who says so?"));
}

#[test]
fn objections_evidence_and_passes_reach_the_report() {
    let court = Court::new(|call| {
        let id = call.exhibit("ribbon").filter(|_| call.seat == "defence")?;
        Some(Say::Text(format!("A ribbon was cut [{id}].")))
    });
    let answers = "2\n\nThat is one source.\n3\nThe Kestrel Bridge opened in 1932, when a ribbon was cut.\n4\npass\n2\n\n";
    let run = court.assize(&["trial", "--json", "--depth", "deep", CLAIM]).stdin(answers).run().ok();
    let claim = &run.json()["claims"][0];
    assert_eq!(each(&claim["interventions"], "kind"), ["objection", "evidence"]);
    assert_eq!(each(&claim["exhibits"], "found_by"), ["investigator", "person"]);
    assert!(court.calls("defence")[2].task().contains("E2"));
    assert_eq!(claim["prediction"], json!({"verdict": "fake", "confidence": "medium"}));
    assert!(run.stderr.contains("The court found otherwise"));
}

#[test]
fn local_jurors_are_called_calibrated_as_check_calls_them() {
    let args = ["trial", "--depth", "quick", "--evidence", "docs", STEEL];
    let run = furnished().assize(&args).stdin("1\nhigh\n").run().ok();
    assert!(run.stdout.contains("confidence 0.") && !run.stdout.contains("not calibrated"), "{}", run.stdout);
}

#[test]
fn evidence_on_something_else_is_turned_away_in_words() {
    let court = Court::new(|_| None);
    let run = court.assize(&TRIAL).stdin("evidence\nMy aunt bakes plum cake on Sundays.\n").run().ok();
    assert_eq!(run.stdout.matches("nothing in your evidence").count(), 1, "{}", run.stdout);
}

#[test]
fn the_end_of_input_passes_every_turn() {
    let court = Court::new(|_| None);
    let report = court.assize(&[&TRIAL[..], &["--json", "--seats", "local"]].concat()).run().ok().json();
    let claim = &report["claims"][0];
    assert_eq!(
        json!([claim["verdict"], claim["interventions"], claim["prediction"]]),
        json!(["true", [], null])
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_at_a_prompt_keeps_nothing() {
    use std::io::{BufRead, BufReader, Read};

    let court = Court::new(|_| None);
    let mut child = court.assize(&[&TRIAL[..], &["--save", "case.json"]].concat()).command().spawn().unwrap();
    let (_open, mut aside) = (child.stdin.take(), BufReader::new(child.stderr.take().unwrap()));
    assert!((&mut aside).lines().any(|line| line.unwrap().contains("Your turn")));
    let signal = format!("kill -INT {}", child.id());
    assert!(std::process::Command::new("sh").args(["-c", &signal]).status().unwrap().success());

    assert!(!child.wait().unwrap().success());
    let mut said = String::new();
    aside.read_to_string(&mut said).unwrap();
    assert!(said.contains("nothing of the case was kept"), "{said}");
    assert_eq!(court.calls("ballot").len(), 0);
    let files = |folder| std::fs::read_dir(court.home.root().join(folder)).map_or(0, Iterator::count);
    // The working folder holds the evidence and the configuration.
    assert_eq!(["home", "tmp", "data", "work"].map(files), [0, 0, 0, 2]);
}
