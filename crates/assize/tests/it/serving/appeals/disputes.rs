//! A staked challenge's retrial, and its way through the review queue.

use assize_store::Store;
use serde_json::json;

use super::{ended, publish};
use crate::{
    samples::{STEEL, each, furnished, items},
    serving::site::Site,
};

/// Finds a bloc of one, as the close of a vote would after a long history of voting.
async fn dispute(site: &Site, challenge: &str, voter: &str) {
    let store = Store::open(&site.home.root().join("data/assize.db")).await.unwrap();
    let mut update = store.update().await.unwrap();
    let mut stored = update.challenge(challenge).await.unwrap().unwrap();
    stored.blocs = Some(json!([{"members": [voter], "shared_votes": 9, "unusual_votes": 9}]).to_string());
    (stored.status, stored.disputed_at) = ("disputed".into(), Some(stored.opened_at));
    stored.review_ends_at = Some(stored.voting_ends_at);
    update.put_challenge(&stored).await.unwrap();
    update.commit().await.unwrap();
}

#[test]
fn a_large_stake_brings_a_deep_retrial_and_a_reviewer_decides_its_dispute() {
    let home = furnished();
    home.json(&["library", "add", "docs/bridge.md"]);
    let site = Site::start(home, "[stakes]\npreset = 'small_group'");
    let (_, report) = publish(&site.operator(), json!({"input": STEEL, "depth": "quick"}));
    let (challenger, voter, admin) =
        (site.member("Ada"), site.person("Bo", &["admin"]), site.person("Cy", &["admin"]));
    let sources = ["one", "two"].map(|page| format!("http://{}/{page}", site.visitor.address));
    let request = json!({
        "report_id": &report[8..], "claim_id": "C1", "stake": 6, "sources": sources,
        "explanation": "The county's register says that it is of granite. ".repeat(3),
    });
    let id = challenger.post("challenges", request).is(201).json()["id"].as_str().unwrap().to_owned();
    voter.post(&format!("challenges/{id}/votes"), json!({"side": "challenger"})).is(201);

    // Offline, the links cannot be read, and the earlier evidence still is.
    let retrial = ended(&site.visitor, &format!("retrials/{id}"));
    let finding = &retrial["finding"];
    assert_eq!(
        json!([finding["verdict"], finding["is_carried"], retrial["trial"]["depth"]]),
        json!(["true", true, "deep"])
    );
    assert!(
        retrial["sources"][1]["failure"].is_string() && site.visitor.get(&report).json()["revision"] == 1
    );

    tokio::runtime::Runtime::new().unwrap().block_on(dispute(&site, &id, &voter.id));
    let decision = format!("reviews/challenge.{id}/decision");
    let request = json!({"outcome": "correct", "reasons": "The register is right, whoever voted.", "manipulators": [voter.id]});
    assert_eq!(voter.get("reviews").json()["reviews"], json!([]));
    voter.post(&decision, request.clone()).fails(403, "FORBIDDEN");
    assert_eq!(
        each(items(&admin.get("reviews").json()["reviews"]), "/dispute/blocs/0/members/0/name"),
        ["Bo"]
    );
    let decided = admin.post(&decision, request).is(201).json();
    assert_eq!(
        json!([decided["kind"], decided["verdict_after"], decided["manipulators"]]),
        json!(["dispute", "false", [voter.id]])
    );

    let published = site.visitor.get(&report).json();
    assert_eq!(json!([published["revision"], published["revisions"][0]["cause"]]), json!([2, "review"]));
    assert_eq!(published["revisions"][0]["reasons"], decided["reasons"]);
    assert_eq!(challenger.get(&format!("challenges/{id}")).json()["status"], "won");
    assert_eq!(voter.get("me/reputation").json()["reputation"], -50.0);
}
