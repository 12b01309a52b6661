//! The review queue, its log, and what follows from a reviewer's correction.

use serde_json::{Value, json};

use super::publish;
use crate::{
    samples::{STEEL, each, items, warns},
    serving::{
        people::Somebody,
        site,
        site::{Client, bare},
    },
};

const CURE: &str = "The drug Velmora cures diabetes in 30 days.";
const REASONS: &str = "The maker's own trial found no effect.";

fn queue(reviewer: &Client) -> Vec<Value> {
    items(&reviewer.get("reviews").is(200).json()["reviews"]).to_vec()
}

fn decision_of(item: &Value) -> String {
    format!("reviews/{}/decision", item["id"].as_str().unwrap())
}

fn give_topics(admin: &Client, reviewer: &Somebody, topics: &[&str]) {
    admin.send("PUT", &format!("reviewers/{}/topics", reviewer.id), json!({"topics": topics})).is(200);
}

#[test]
fn a_reviewer_of_the_topic_who_has_no_part_in_it_decides_and_that_is_signed() {
    let site = site("");
    let [admin, ada, bo] = [("Root", "admin"), ("Ada", "reviewer"), ("Bo", "reviewer")]
        .map(|(name, role)| site.person(name, &[role]));
    let (_, report) = publish(&ada, bare(CURE));
    let (_, other) = publish(&ada, bare("Vaccines cause autism in children."));
    publish(&ada, bare(STEEL));
    give_topics(&admin, &ada, &["health"]);
    give_topics(&admin, &bo, &["law"]);
    let waiting = queue(&admin);
    assert_eq!(each(&waiting, "/kind"), ["high_harm"; 2]);
    let (decision, correct) =
        (decision_of(&waiting[0]), json!({"outcome": "correct", "verdict": "false", "reasons": REASONS}));
    for (reviewer, cause) in [(&ada, "another reviewer"), (&bo, "reviewer of health")] {
        assert!(queue(reviewer).is_empty());
        assert!(reviewer.post(&decision, correct.clone()).fails(403, "FORBIDDEN").contains(cause));
    }

    give_topics(&admin, &bo, &["health", "law"]);
    for bad in [
        json!({"outcome": "correct", "reasons": REASONS}),
        json!({"outcome": "confirm", "verdict": "true", "reasons": REASONS}),
        json!({"outcome": "refund", "reasons": REASONS}),
        json!({"outcome": "confirm", "reasons": REASONS, "manipulators": [ada.id]}),
        json!({"outcome": "confirm", "reasons": "No."}),
    ] {
        bo.post(&decision, bad).fails(400, "VALIDATION_ERROR");
    }
    bo.post(&decision, correct.clone()).is(201);
    admin.post(&decision, correct).fails(404, "NOT_FOUND");
    bo.post(&decision_of(&waiting[1]), json!({"outcome": "confirm", "reasons": REASONS})).is(201);
    assert!(queue(&admin).is_empty() && warns(&bo.get(&other).json()["report"], "VERDICT_REVIEWED"));

    let claim = site.visitor.get(&report).json()["report"]["claims"][0].clone();
    assert_eq!(
        json!([claim["verdict"], claim["confidence"], claim["rule"], claim["ballots"]]),
        json!(["false", null, null, []])
    );
    let text = site.visitor.get(&format!("{report}/export/md")).text();
    assert!(
        text.contains("No jury found this")
            && text.contains("by a reviewer")
            && !text.contains("no person reviewed")
    );

    site.operator().delete(&report).is(204);
    let log = site.visitor.get("decisions").json();
    assert_eq!(each(items(&log["decisions"]), "/reasons"), [REASONS, "-"]);
    let [first, second] =
        [1, 2].map(|number| site.visitor.get(&format!("decisions/{number}")).is(200).json());
    assert_eq!(second["previous"], first["signature"]["sha256"]);
    let key = site.visitor.get("install").json()["signing_key"].as_str().unwrap().to_owned();
    for (document, status) in
        [(first.to_string(), 0), (first.to_string().replace(r#":"false""#, r#":"true""#), 1)]
    {
        site.home.write("decision.json", document);
        site.home.run(&["audit", "decision.json", "--key", &key]).exits(status);
    }
}

#[test]
fn a_close_claim_gets_a_deep_trial_in_which_the_correction_counts_the_right_way() {
    let site = site("");
    let admin = site.person("Root", &["admin"]);
    publish(&site.visitor, bare(CURE));
    admin
        .post(
            &decision_of(&queue(&admin)[0]),
            json!({"outcome": "correct", "verdict": "false", "reasons": REASONS}),
        )
        .is(201);
    let tried = |text: &str| {
        let report = site.visitor.post("verify", json!({"input": text, "depth": "quick"})).is(200).json();
        let claim = &report["claims"][0];
        let correction =
            items(&claim["exhibits"]).iter().find(|exhibit| exhibit["source"]["publisher"] == "Assize");
        json!([
            warns(&report, "CLOSE_TO_CORRECTION"),
            claim["depth"],
            correction.map(|it| &it["stance"]),
            claim["verdict"]
        ])
    };
    assert_eq!(tried(CURE), json!([true, "deep", "refutes", "false"]));
    assert_eq!(
        tried("The drug Velmora does not cure diabetes in 30 days."),
        json!([true, "deep", "supports", "true"])
    );
    assert_eq!(
        tried("The drug Velmora cures diabetes in 90 days."),
        json!([true, "deep", null, "unverifiable"])
    );
    assert_eq!(tried("The drug Velmora is made in Orwick."), json!([false, "quick", null, "unverifiable"]));
}
