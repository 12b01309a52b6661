//! The report of `assize check`, for programs and for people.

use std::collections::BTreeSet;

use assize_record::sha256_hex;
use serde_json::{Value, json};

use crate::samples::{STEEL, each, furnished, items, quick, spanned};

#[track_caller]
fn has_fields(value: &Value, names: &str) {
    for name in names.split(' ') {
        assert!(value.get(name).is_some(), "no {name} in {value}");
    }
}

#[test]
fn a_standard_report_has_its_fields_and_its_quotations_hold() {
    let home = furnished();
    let text = "🌉 The Harlow Bridge opened in 1975. The Orwick Tunnel is 900 metres long.";
    let report =
        home.json(&["check", text, "--depth", "standard", "--evidence", "docs", "--save", "case.json"]);
    let file: Value = serde_json::from_str(&home.read("case.json")).unwrap();
    assert_eq!(file["report"], report);

    has_fields(&report, "id checked_at warnings");
    has_fields(&report["method"], "version models calibrated");
    has_fields(&report["usage"], "tokens seconds");
    let head = ["/format", "/revision", "/kind", "/language", "/usage/model_calls", "/usage/hosts_contacted"];
    assert_eq!(json!(head.map(|at| report.pointer(at))), json!([1, 1, "verdicts", "en", 0, []]));
    let claims = items(&report["claims"]);
    assert_eq!((each(claims, "/id"), each(claims, "/verdict")), (vec!["C1", "C2"], vec!["false", "true"]));

    let mut ids = BTreeSet::new();
    for claim in claims {
        has_fields(claim, "score band confidence rule summary");
        assert_eq!((&claim["status"], &claim["depth"]), (&json!("decided"), &json!("standard")));
        assert_eq!(spanned(text, &claim["span"]), claim["text"]);
        let exhibits = items(&claim["exhibits"]);
        for exhibit in exhibits {
            has_fields(exhibit, "stance origin");
            has_fields(&exhibit["source"], "id title url tier supplied sha256");
            assert!(ids.insert(exhibit["id"].to_string()), "{exhibit}");
            let source = items(&file["sources"]).iter().find(|kept| kept["id"] == exhibit["source"]["id"]);
            let source = source.unwrap()["text"].as_str().unwrap();
            assert_eq!(sha256_hex(source), exhibit["source"]["sha256"]);
            assert_eq!(spanned(source, &exhibit["span"]), exhibit["quote"]);
        }
        let (transcript, ballots) = (items(&claim["transcript"]), items(&claim["ballots"]));
        assert_eq!(BTreeSet::from_iter(each(transcript, "/side")), ["defence", "prosecution"].into());
        for argument in transcript {
            has_fields(argument, "round text confidence");
            assert!(items(&argument["cites"]).iter().all(|id| exhibits.iter().any(|e| e["id"] == *id)));
        }
        ballots.iter().for_each(|ballot| has_fields(ballot, "juror score reasons decisive_exhibit dissent"));
        assert_eq!((ballots.len(), BTreeSet::from_iter(each(ballots, "/model")).len()), (3, 3));
    }
    assert!(!home.read("case.json").contains("Sardegna"), "a source that nobody cited was saved");
}

#[test]
fn the_same_input_gives_the_same_report_and_personalities_change_only_the_words() {
    let home = furnished();
    let tried = |tone| {
        let court = ["--depth", "standard", "--evidence", "docs", "--prosecution", tone, "--defence", tone];
        let mut report = home.json(&[&["check", STEEL], &court[..]].concat());
        for varying in ["/id", "/checked_at", "/usage/seconds"] {
            report.pointer_mut(varying).unwrap().take();
        }
        report
    };
    let (cautious, aggressive) = (tried("cautious"), tried("aggressive"));
    assert_eq!(cautious, tried("cautious"));

    let (cautious, aggressive) = (&cautious["claims"][0], &aggressive["claims"][0]);
    for field in ["verdict", "score", "confidence", "exhibits", "ballots", "debate_ended"] {
        assert_eq!(cautious[field], aggressive[field], "{field}");
    }
    let (cautious, aggressive) = (items(&cautious["transcript"]), items(&aggressive["transcript"]));
    assert!(!cautious.is_empty() && cautious.len() == aggressive.len());
    for (one, other) in cautious.iter().zip(aggressive) {
        assert!(
            ["side", "moves", "cites", "confidence", "rubric"].iter().all(|f| one[f] == other[f]),
            "{one}"
        );
        assert!(one["text"] != other["text"] && one["speaker"] != other["speaker"], "{one}");
    }
}

#[test]
fn a_paragraph_gives_claims_that_read_alone_and_its_opinion_is_not_tried() {
    let text = "The Harlow Bridge opened in 1932. It was designed by Ingrid Solberg. It is the most beautiful bridge.";
    let report = furnished().assize(&quick("-", &["--json"])).stdin(text).run().ok().json();
    let claims = items(&report["claims"]);
    assert_eq!(each(claims, "/verdict"), ["true", "true", "-"]);
    assert_eq!(claims[1]["text"], "The Harlow Bridge was designed by Ingrid Solberg.");
    assert_eq!(spanned(text, &claims[1]["span"]), "It was designed by Ingrid Solberg.");
    assert_eq!(claims[2]["status"], "not_tried");
    assert!(claims[2]["reason"].as_str().unwrap().contains("--all-claims"));
}

#[test]
fn an_opinion_is_tried_when_the_person_insists() {
    let (home, opinion) = (furnished(), "Jazz is the most beautiful music.");
    assert_eq!(home.json(&quick(opinion, &[]))["claims"][0]["status"], "not_tried");
    assert_eq!(home.json(&quick(opinion, &["--all-claims"]))["claims"][0]["verdict"], "unverifiable");
}

#[test]
fn a_question_gets_a_quoted_answer() {
    let report = furnished().json(&quick("Who designed the Harlow Bridge?", &[]));
    has_fields(&report, "summary nuance is_contentious confidence");
    assert_eq!(report["kind"], "answer");
    assert!(report["answer"].as_str().unwrap().contains("It was designed by Ingrid Solberg."), "{report}");
    assert!(report["exhibits"][0]["quote"].as_str().unwrap().contains("Ingrid Solberg"));
}

#[test]
fn a_comparison_covers_both_sides() {
    let report = furnished().json(&quick("Which is older, the Harlow Bridge or the Orwick Tunnel?", &[]));
    assert_eq!(report["kind"], "answer");
    let titles = BTreeSet::from_iter(each(items(&report["exhibits"]), "/source/title"));
    assert_eq!(titles, ["The Harlow Bridge", "The Orwick Tunnel"].into());
}

#[test]
fn a_person_reads_the_verdict_one_sentence_and_the_quotation() {
    let shown = furnished().run(&quick("The Harlow Bridge opened in 1975.", &[])).ok();
    let lines: Vec<&str> = shown.stdout.lines().filter(|line| !line.is_empty()).collect();
    assert_eq!(lines[0], "FALSE: The Harlow Bridge opened in 1975.");
    assert!(lines[1].contains("contradicts") && lines[2].contains("opened in 1932"), "{lines:?}");
    assert!(!shown.stdout.contains('\u{1b}') && shown.stderr.is_empty(), "{shown:?}");
}
