//! A member's own cases, reports and data.

use serde_json::{Value, json};

use super::{me, publish};
use crate::{
    samples::{STEEL, each, items},
    serving::{
        people::PASSWORD,
        site,
        site::{bare, pausing},
    },
};

#[test]
fn cases_and_reports_follow_their_owner_to_any_device() {
    let site = site("");
    let (early, early_report) = publish(&site.visitor, STEEL);
    let ada = site.member("Ada");
    let (own, report) = publish(&ada, STEEL);
    let bruno = site.member("Bruno");
    bruno.post("me/cases", json!({"ids": [&own[6..]]})).is(204);
    ada.post("me/cases", json!({"ids": [&early[6..], "\0"]})).is(204);

    let phone = site.visitor.sign_in("Ada");
    let listed = phone.post("cases/lookup", json!({"ids": []})).json();
    assert_eq!(each(items(&listed), "/id"), [&own[6..], &early[6..]]);
    assert_eq!(each(items(&phone.get("me/reports").json()), "/id"), [&report, &early_report]);
    site.visitor.get(&early).is(404);
    bruno.get(&own).is(404);
    bruno.delete(&format!("reports/{report}")).is(401);
    phone.delete(&format!("reports/{report}")).is(204);
}

#[test]
fn only_a_reviewer_publishes_what_rests_on_supplied_evidence() {
    let site = site("");
    let ada = site.person("Ada", &["teacher"]);
    let case = ada.start(json!({"input": STEEL, "depth": "quick", "evidence": [STEEL]}));
    ada.when(&case, "finished");
    ada.post(&format!("{case}/publication"), json!({})).is(403);
    site.home.json(&["admin", "grant", "Ada", "reviewer"]);
    ada.post(&format!("{case}/publication"), json!({})).is(201);
}

#[test]
fn an_export_holds_all_that_deletion_removes() {
    const CLAIM: &str = "The Quenzibar bridge is made of steel.";
    let site = site("");
    let (ada, bruno) = (site.member("Ada Zarvellini"), site.member("Bruno"));
    let (_, report) = publish(&ada, CLAIM);
    let (open, other) = (ada.start(pausing(CLAIM)), bruno.start(bare(STEEL)));
    ada.when(&open, "awaiting_prediction");
    let complaint =
        |id: &str, note: &str| json!({"kind": "name", "subject": id, "reason": "spam", "note": note});
    ada.post("complaints", complaint(&bruno.id, "Ada's own words")).is(204);
    bruno.post("complaints", complaint(&ada.id, "Bruno's own words")).is(204);

    let export = ada.get("me/export").is(200).json();
    assert_eq!(json!([items(&export["cases"]).len(), export["reports"][0]["id"]]), json!([2, report]));
    let text = export.to_string();
    assert!([CLAIM, "Zarvellini", "Ada's own words"].iter().all(|word| text.contains(word)), "{text}");
    assert!(!["argon2", "token_hash", "Bruno's own words"].iter().any(|word| text.contains(word)), "{text}");

    ada.post("me/deletion", json!({"confirm": true, "password": "a guess"})).is(403);
    ada.post("me/deletion", json!({"confirm": false, "password": PASSWORD})).is(400);
    assert!(site.holds("Quenzibar"));
    ada.post("me/deletion", json!({"confirm": true, "password": PASSWORD})).is(204);
    assert_eq!(me(&ada), Value::Null);
    site.visitor.get(&format!("reports/{report}")).is(404);
    for word in ["Quenzibar", "Zarvellini", "own words"] {
        assert!(!site.holds(word), "{word}");
    }
    bruno.get(&other).is(200);
    assert_ne!(site.member("Ada Zarvellini").id, ada.id);
}
