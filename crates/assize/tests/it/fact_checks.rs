//! Published fact-checks in the library: which claims they decide, and which way.

use serde_json::{Value, json};

use crate::{harness::Home, samples::items};

fn home() -> Home {
    let home = Home::new();
    let checks = [
        ("Drinking nettle tea cures measles.", "False"),
        ("The Harlow Bridge opened in 1950.", "Pants on Fire"),
        ("Westmere council does not fund the ferry.", "Incorrect"),
        ("The mayor of Orwick doubled parking fines.", "Misleading"),
        ("Lake Tane holds a sunken village.", "Unproven"),
    ];
    let marked_up = checks.iter().zip(1..).map(|((claim, rating), number)| {
        json!({"@type": "ClaimReview", "url": format!("https://checks.example/{number}"), "claimReviewed": claim,
               "author": {"@type": "Organization", "name": "Tane Checks"}, "datePublished": "2024-03-01",
               "reviewRating": {"alternateName": rating}})
    });
    home.write("checks.json", Value::from_iter(marked_up).to_string());
    home.json(&["library", "add", "checks.json"]);
    home
}

#[test]
fn a_fact_check_decides_its_own_claim_and_the_opposite_but_not_a_neighbour() {
    let expected = [
        ("Nettle tea cures measles.", "false"),
        ("Drinking nettle tea does not cure measles.", "true"),
        ("Westmere council funds the ferry.", "true"),
        ("The mayor of Orwick doubled parking fines.", "missing_context"),
        ("Drinking nettle tea causes measles.", "unverifiable"),
        ("The Harlow Bridge opened in 1932.", "unverifiable"),
        ("The mayor of Orwick did not double parking fines.", "unverifiable"),
        ("Lake Tane holds a sunken village.", "unverifiable"),
    ];
    let home = home();
    home.write("claims.txt", expected.map(|(claim, _)| claim).join("\n"));
    let rows = home.json(&["batch", "claims.txt", "--depth", "quick"]);
    let found: Vec<_> = items(&rows)
        .iter()
        .map(|row| (row["claim"].as_str().unwrap(), row["verdict"].as_str().unwrap()))
        .collect();
    assert_eq!(found, expected);
}

#[test]
fn a_matching_fact_check_is_quoted_and_nobody_argues() {
    let report = home().json(&["check", "Drinking nettle tea cures measles.", "--depth", "deep"]);
    let claim = &report["claims"][0];
    assert_eq!((&claim["rule"], &claim["transcript"]), (&json!("published_fact_check"), &json!([])));
    assert_eq!(
        claim["exhibits"][0]["quote"],
        "Claim reviewed: Drinking nettle tea cures measles.\nRating: False"
    );
    assert!(claim["summary"].as_str().unwrap().starts_with("Tane Checks (2024-03-01) rated"), "{claim}");
}
