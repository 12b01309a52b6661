//! What the real models must get right.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::{
    harness::{Home, json_lines},
    samples::{BRIDGE, NOT_STEEL, STEEL, each, furnished, items, quick},
};

fn tried(home: &Home, depth: &str, evidence: &str, claims: &[&str]) -> Vec<Value> {
    let run = home.assize(&["batch", "-", "--depth", depth, "--evidence", evidence]);
    json_lines(&run.stdin(claims.join("\n")).run().ok().stdout)
}

#[test]
fn english_claims_follow_the_evidence() {
    let (claims, expected): (Vec<_>, Vec<_>) = [
        (STEEL, "true"),
        (NOT_STEEL, "false"),
        ("The Harlow Bridge opened in 1932.", "true"),
        ("The Harlow Bridge did not open in 1932.", "false"),
        ("Lorries are not allowed on the Harlow Bridge.", "true"),
        ("Lorries are allowed on the Harlow Bridge.", "false"),
        ("The Harlow Bridge is painted green.", "unverifiable"),
        ("The Harlow Bridge is not painted green.", "unverifiable"),
        // The models know this one, and what they remember is no evidence.
        ("Paris is the capital of France.", "unverifiable"),
    ]
    .into_iter()
    .unzip();
    let rows = tried(&furnished(), "quick", "docs", &claims);
    assert_eq!(each(&rows, "/verdict"), expected);
    assert_eq!(json!([rows[8]["score"], rows[8]["band"], rows[8]["exhibits"]]), json!([null, null, []]));
}

#[test]
fn italian_claims_follow_the_evidence() {
    let claims = [
        "Il faro di Capo Lunare si trova in Sardegna.",
        "Il faro di Capo Lunare non si trova in Sardegna.",
        "Il faro di Capo Lunare fu costruito nel 1950.",
        "I pinguini dormono dieci ore al giorno.",
    ];
    let rows = tried(&furnished(), "quick", "docs", &claims);
    assert_eq!(each(&rows, "/verdict"), ["true", "false", "false", "unverifiable"]);
    assert!(rows[0]["summary"].as_str().unwrap().contains("conferma"), "{}", rows[0]);
}

#[test]
fn conflicting_sources_never_make_a_claim_and_its_negation_both_true() {
    let home = Home::new();
    home.write("docs/guide.md", BRIDGE);
    home.write(
        "docs/survey.md",
        "# A survey of Westmere\n\nThe Harlow Bridge is not made of steel. Lorries are allowed on the Harlow Bridge.",
    );
    let lorries =
        ["Lorries are allowed on the Harlow Bridge.", "Lorries are not allowed on the Harlow Bridge."];
    for (depth, pair) in [("quick", lorries), ("quick", [STEEL, NOT_STEEL]), ("standard", [STEEL, NOT_STEEL])]
    {
        let rows = tried(&home, depth, "docs", &pair);
        assert_ne!(each(&rows, "/verdict"), ["true", "true"], "{depth}: {pair:?}");
        let stances = each(items(&rows[0]["exhibits"]), "/stance");
        assert!(stances.contains(&"supports") && stances.contains(&"refutes"), "{depth}: {}", rows[0]);
    }
}

#[test]
fn auto_spares_the_debate_over_own_documents_unless_it_is_asked_for() {
    let home = Home::new();
    home.write("guide.md", BRIDGE);
    let claim = "The Harlow Bridge is made of steel because the council voted for it in the old town hall.";
    for (flags, argued) in [(&[][..], false), (&["--transcript"], true)] {
        let report = home.json(&[&["check", claim, "--evidence", "guide.md"], flags].concat());
        assert_eq!(report["claims"][0]["depth"], "standard");
        assert_eq!(!items(&report["claims"][0]["transcript"]).is_empty(), argued);
    }
}

#[test]
fn a_headline_that_repeats_a_rumour_does_not_confirm_it() {
    let (home, rumour) = (Home::new(), "The Harlow Bridge is made of gold");
    let (title, text) = (format!("Fact check: {rumour}"), format!("{STEEL} It is 300 metres long."));
    home.write("titled.jsonl", json!({"title": title, "text": text}).to_string());
    home.write("headed.md", format!("# {title}\n\n{text}"));
    for evidence in ["titled.jsonl", "headed.md"] {
        let rows = tried(&home, "quick", evidence, &[rumour]);
        assert_eq!(rows[0]["verdict"], "false", "{}", rows[0]);
    }
}

#[test]
fn a_report_that_found_a_claim_false_does_not_confirm_it() {
    let (home, claim) = (furnished(), "The Harlow Bridge opened in 1991.");
    for (stem, text) in [("one", claim.to_owned()), ("two", format!("{claim} {STEEL}"))] {
        let case = format!("{stem}.json");
        let report = home.json(&quick(&text, &["--all-claims", "--save", &case]));
        assert_eq!(report["claims"][0]["verdict"], "false");
        for name in ["pdf", "html", "md"].map(|kind| format!("{stem}.{kind}")) {
            home.run(&["report", &case, "--out", &name]).ok();
            let rows = tried(&home, "quick", &name, &[claim]);
            assert_ne!(rows[0]["verdict"], "true", "{name}: {}", rows[0]);
        }
    }
}

#[test]
fn ten_copies_are_one_origin_and_only_a_second_one_gives_an_outer_band() {
    let home = Home::new();
    for number in 0..10 {
        home.write(&format!("copies/{number}.md"), format!("{BRIDGE}\nReprinted by Gazette {number}.\n"));
    }
    let tried_after_adding = |path| {
        home.run(&["library", "add", path]).ok();
        let claim = home.json(&["check", STEEL, "--depth", "quick"])["claims"][0].take();
        let origins = BTreeSet::from_iter(each(items(&claim["exhibits"]), "/origin")).len();
        (origins, claim["band"].clone())
    };
    assert_eq!(tried_after_adding("copies"), (1, json!("likely_true")));
    home.write(
        "survey.md",
        "# County survey\n\nEngineers who inspected the Harlow Bridge confirm that it is a steel structure.",
    );
    assert_eq!(tried_after_adding("survey.md"), (2, json!("verified_true")));
}
