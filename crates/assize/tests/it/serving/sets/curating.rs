//! Sets that reviewers and teachers make.

use serde_json::{Value, json};

use super::{Case, ROOMY, cases, path_of, play_all, points, reputation};
use crate::serving::{
    people::PASSWORD,
    site,
    site::{Client, Response, bare},
};

const CLAIMS: [(&str, &str); 4] = [
    ("The Harlow Bridge is made of steel.", "real"),
    ("The Orwick Tunnel is 900 metres long.", "real"),
    ("The lighthouse at Westmere was built in 1702.", "fake"),
    ("Ingrid Solberg designed the town hall of Tane.", "fake"),
];

fn answer(case: &Case) -> &'static str {
    CLAIMS.iter().find(|(claim, _)| *claim == case.claim).unwrap().1
}

#[track_caller]
fn begin(who: &Client, kind: &str) -> String {
    path_of(&who.post("sets", json!({"kind": kind, "title": " Local\u{0}  lore "})).is(201).json())
}

fn add(who: &Client, set: &str, (claim, answer): (&str, &str)) -> Response {
    let case = who.start(bare(claim));
    who.when(&case, "finished");
    let added = who.post(&format!("{set}/cases"), json!({"case_id": &case[6..], "answer": answer}));
    who.delete(&case).is(204);
    added
}

fn publish(who: &Client, set: &str, how: Value) -> Response {
    who.post(&format!("{set}/publication"), how)
}

#[test]
fn a_reviewer_s_weekly_set_must_balance_and_its_corrections_reach_points_and_reputation() {
    let site = site(ROOMY);
    let (rita, player) = (site.person("Rita", &["reviewer"]), site.guest());
    let set = begin(&rita, "weekly");
    CLAIMS[..3].iter().for_each(|claim| drop(add(&rita, &set, *claim).is(201)));
    add(&rita, &set, CLAIMS[0]).fails(409, "CONFLICT");
    assert!(publish(&rita, &set, json!({})).fails(400, "VALIDATION_ERROR").contains("2 true and 1 false"));
    add(&rita, &set, CLAIMS[3]).is(201);
    player.get(&set).fails(404, "NOT_FOUND");
    assert_eq!(publish(&rita, &set, json!({})).is(200).json()["summary"]["status"], "queued");
    player.get(&set).fails(404, "NOT_FOUND");
    publish(&rita, &set, json!({"starts_now": true})).is(200);
    let hub = player.get("sets").json();
    assert_eq!(json!([hub["weekly"]["title"], hub["earlier"][0]["id"]]), json!(["Local lore", "practice-1"]));
    site.person("Other", &["admin"]).get(&format!("{set}/draft")).fails(404, "NOT_FOUND");

    play_all(&player, &set, answer);
    play_all(&rita, &set, answer);
    assert_eq!((points(&player), reputation(&player), reputation(&rita)), (40, 2.0, 0.0));
    let case = cases(&player, &set).into_iter().find(|case| answer(case) == "real").unwrap();
    let reveal = &player.get(&case.path).json()["trial"]["reveal"];
    assert_eq!(json!([reveal["verdict"], reveal["jury_agrees"]]), json!(["unverifiable", false]));
    assert_eq!(rita.get(&case.path).json()["award"]["is_ranked"], false);
    rita.delete(&case.path).fails(409, "CONFLICT");
    rita.send("PATCH", &case.path, json!({"answer": "fake"})).is(200);
    assert_eq!((points(&player), reputation(&player)), (25, 0.5));

    rita.delete(&set).is(204);
    assert_eq!(player.get("sets").json()["weekly"]["id"], "practice-1");
    assert_eq!((points(&player), reputation(&player)), (25, 0.5));
}

#[test]
fn a_teacher_s_set_is_unlisted_earns_no_reputation_and_goes_with_their_account() {
    let site = site(ROOMY);
    let (tom, pupil) = (site.person("Tom", &["teacher"]), site.guest());
    for (who, kind) in [(&tom, "themed"), (&tom, "weekly"), (&site.member("Mia"), "class")] {
        who.post("sets", json!({"kind": kind, "title": "Mine"})).fails(403, "FORBIDDEN");
    }
    for (kind, title) in
        [("friend", "Mine".to_owned()), ("class", "\u{200b} ".into()), ("class", "é".repeat(81))]
    {
        tom.post("sets", json!({"kind": kind, "title": title})).fails(400, "VALIDATION_ERROR");
    }
    let set = begin(&tom, "class");
    CLAIMS[1..3].iter().for_each(|claim| drop(add(&tom, &set, *claim).is(201)));
    publish(&tom, &set, json!({})).is(200);
    assert!(!pupil.get("sets").text().contains(&set[5..]));
    play_all(&pupil, &set, answer);
    assert_eq!((points(&pupil), reputation(&pupil)), (20, 0.0));
    tom.post("me/deletion", json!({"confirm": true, "password": PASSWORD})).is(204);
    pupil.get(&set).fails(404, "NOT_FOUND");
}
