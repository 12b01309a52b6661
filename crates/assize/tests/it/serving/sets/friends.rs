//! Friend challenges, and the cases of published reports.

use serde_json::{Value, json};

use super::{ROOMY, call, cases, path_of, points, reputation};
use crate::{
    samples::{STEEL, furnished},
    serving::{
        site,
        site::{Client, Site, pausing, until},
    },
};

const OCTOPUS: &str = "An octopus has three hearts.";

#[track_caller]
fn challenge(who: &Client, request: Value) -> String {
    path_of(&who.post("friend-challenges", request).is(201).json())
}

/// What somebody is shown of their first rival's call on the first case.
fn rival(who: &Client, set: &str) -> Value {
    who.get(set).is(200).json()["challenge"]["rivals"][0]["calls"][0].clone()
}

/// The summary of a challenge, once its text has been tried.
fn ended(who: &Client, set: &str) -> Value {
    until(|| Some(who.get(set).is(200).json()["summary"].take()).filter(|it| it["status"] != "preparing"))
}

#[test]
fn neither_friend_sees_the_other_s_prediction_until_both_are_locked() {
    let site = site(ROOMY);
    let (ada, friend, stranger) = (site.member("Ada"), site.guest(), site.guest());
    let set = challenge(&ada, json!({"set_id": "nature"}));
    let case = &cases(&ada, &set)[0];
    case.play(&ada, "real");
    assert_eq!(friend.get(&set).json()["challenge"]["challenger"], "Ada");
    friend.post(&format!("{set}/players"), json!({})).is(200);
    assert_eq!(rival(&ada, &set), json!({"is_locked": false, "prediction": null}));
    let guessed = case.guess(&friend, "fake");
    assert_eq!(
        guessed["set"]["challenge"]["rivals"][0]["calls"][0],
        json!({"is_locked": true, "prediction": null})
    );
    case.predict(&friend, "fake");
    assert_eq!(
        [&rival(&friend, &set)["prediction"], &rival(&ada, &set)["prediction"]],
        [&call("real"), &call("fake")]
    );
    assert_eq!(points(&ada) + points(&friend), 5);

    // It is the same case as in its own set, and somebody who played it there has not joined.
    assert_eq!(friend.get("sets/nature").json()["summary"]["played"], 1);
    cases(&stranger, "sets/nature")[0].play(&stranger, "real");
    assert_eq!(stranger.get(&set).json()["challenge"]["rivals"], json!([]));
    friend.delete(&set).fails(403, "FORBIDDEN");
    ada.delete(&set).is(204);
    friend.get(&set).fails(404, "NOT_FOUND");
    for request in [
        json!({}),
        json!({"input": " "}),
        json!({"set_id": "sky", "input": STEEL}),
        json!({"set_id": "community"}),
        json!({"set_id": "practice-1", "set_case_id": "any"}),
    ] {
        ada.post("friend-challenges", request).fails(400, "VALIDATION_ERROR");
    }
    ada.post("friend-challenges", json!({"set_id": "practice-2"})).fails(404, "NOT_FOUND");
}

#[test]
fn a_finished_case_becomes_a_challenge_with_its_owner_s_prediction() {
    let site = site(ROOMY);
    let (ada, friend) = (site.member("Ada"), site.guest());
    let case = ada.start(pausing(STEEL));
    ada.when(&case, "awaiting_prediction");
    let request = json!({"case_id": &case[6..]});
    ada.post("friend-challenges", request.clone()).fails(409, "CONFLICT");
    ada.post(&format!("{case}/prediction"), call("real")).is(200);
    ada.when(&case, "finished");
    friend.post("friend-challenges", request.clone()).fails(404, "NOT_FOUND");
    let set = challenge(&ada, request);
    let played = &cases(&friend, &set)[0];
    assert!(!played.guess(&friend, "fake").to_string().contains(r#""verdict":"real""#));
    let done = played.predict(&friend, "fake");
    assert_eq!(json!([done["trial"]["reveal"]["answer"], done["award"]["points"]]), json!([null, 0]));
    assert_eq!(rival(&friend, &set)["prediction"], call("real"));
}

#[test]
fn a_friend_s_text_and_a_published_claim_are_scored_against_the_court_and_earn_no_reputation() {
    let site = site(ROOMY);
    let (ada, bea) = (site.member("Ada"), site.member("Bea"));
    let set = challenge(&ada, json!({"input": OCTOPUS}));
    assert_eq!(ada.post("cases/lookup", json!({"ids": []})).json(), json!([]));
    assert_eq!(ended(&ada, &set)["status"], "open");
    let done = cases(&ada, &set)[0].play(&ada, "real");
    assert_eq!(json!([done["award"]["points"], done["award"]["is_ranked"]]), json!([10, false]));
    let failed = ended(&ada, &challenge(&ada, json!({"input": "Good morning!"})));
    assert!(failed["status"] == "failed" && failed["description"] != "", "{failed}");

    assert!(cases(&bea, "sets/community").is_empty());
    let case = ada.start(json!({"input": OCTOPUS, "depth": "quick"}));
    ada.when(&case, "finished");
    let published = ada.post(&format!("{case}/publication"), json!({})).is(201).json();
    let listed = &cases(&bea, "sets/community")[0];
    assert!(!listed.guess(&bea, "real").to_string().contains(published["id"].as_str().unwrap()));
    let done = listed.predict(&bea, "real");
    assert_eq!(done["trial"]["reveal"]["report_path"], published["path"]);
    assert_eq!(json!([done["award"]["points"], done["award"]["is_ranked"]]), json!([10, false]));
    assert_eq!(reputation(&bea), 0.0);
    ada.delete(&format!("{case}/publication")).is(204);
    bea.get(&listed.path).fails(404, "NOT_FOUND");
}

#[test]
fn a_friend_s_text_is_tried_on_the_library_only_if_its_sender_may_search_it() {
    let home = furnished();
    home.run(&["library", "add", "docs"]).ok();
    let site = Site::start(home, ROOMY);
    let cookies =
        [site.visitor.get(&format!("/operator/{}", site.key)), site.visitor.post("guests", json!({}))];
    let operator = site.visitor.with("cookie", &cookies.map(|reply| reply.cookie()).join("; "));
    for (sender, answer) in [(&operator, json!("real")), (&*site.guest(), json!(null))] {
        let set = challenge(sender, json!({"input": STEEL}));
        ended(sender, &set);
        assert_eq!(cases(sender, &set)[0].play(sender, "real")["trial"]["reveal"]["answer"], answer);
    }
}
