//! Points from live trials, and what follows from them.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use super::{
    scripted_site, site,
    site::{Client, Site, pausing},
    stored, types,
};
use crate::{
    language_models::{CLAIM, FACT},
    scripted::{Call, Say, Server},
};

/// A site whose library bears out [`CLAIM`].
fn stocked(script: impl Fn(&Call) -> Option<Say> + Send + Sync + 'static) -> (Site, Server) {
    let (site, server) = scripted_site("[cases.visitors]\nlibrary = true", script);
    site.home.write("bridge.txt", format!("{FACT}."));
    site.home.run(&["library", "add", "bridge.txt"]).ok();
    (site, server)
}

fn trial() -> Value {
    json!({"input": CLAIM, "depth": "quick", "interactive": true, "library_only": true})
}

fn call(verdict: &str, confidence: &str) -> Value {
    json!({"verdict": verdict, "confidence": confidence})
}

fn begin(player: &Client, request: Value, prediction: Value) -> String {
    let case = player.start(request);
    player.when(&case, "awaiting_prediction");
    player.post(&format!("{case}/prediction"), prediction).is(200);
    case
}

/// The points of a whole trial, and why they are not ranked.
fn play(player: &Client, request: Value, prediction: Value) -> Value {
    let award = player.when(&begin(player, request, prediction), "finished")["awards"][0].take();
    json!([award["points"], award["unranked"]])
}

fn fields(object: &Value, names: &[&str]) -> Value {
    names.iter().map(|name| object[name].clone()).collect()
}

fn totals(player: &Client) -> Value {
    fields(&player.get("me/dashboard").is(200).json(), &["points", "ranked_points", "streak"])
}

fn board(client: &Client, query: &str) -> Value {
    let page = client.get(&format!("leaderboard?{query}")).is(200).json();
    page["entries"]
        .as_array()
        .unwrap()
        .iter()
        .map(|entry| fields(entry, &["rank", "name", "points"]))
        .collect()
}

fn impact(site: &Site) -> Value {
    fields(
        &site.visitor.get("impact").is(200).json(),
        &["verdicts", "false_verdicts", "players", "predictions"],
    )
}

#[test]
fn nothing_is_shown_before_the_first_guess_and_a_trial_scores_once_across_a_crash() {
    let (mut site, _server) = stocked(|_| None);
    assert_eq!(impact(&site), json!([0, 0, 0, 0]));
    let mut ada = site.member("Ada").client;
    let mut request = trial();
    request["first_guess"] = true.into();
    let case = ada.start(request);
    let (guess, prediction) = (format!("{case}/first-guess"), format!("{case}/prediction"));
    ada.when(&case, "awaiting_first_guess");
    ada.post(&prediction, call("real", "high")).fails(409, "CONFLICT");

    site.crash();
    ada.address.clone_from(&site.visitor.address);
    ada.post(&guess, call("fake", "low")).is(200);
    ada.post(&guess, call("real", "low")).fails(409, "CONFLICT");
    ada.when(&case, "awaiting_prediction");
    let statuses: Vec<u16> = std::thread::scope(|scope| {
        let requests = [(); 8].map(|()| scope.spawn(|| ada.post(&prediction, call("real", "high")).status));
        requests.into_iter().map(|request| request.join().unwrap()).collect()
    });
    assert_eq!(statuses.iter().filter(|status| **status == 200).count(), 1, "{statuses:?}");
    let award = ada.when(&case, "finished")["awards"][0].take();
    let told = fields(&award, &["claim_id", "points", "is_ranked", "first_guess"]);
    assert_eq!(told, json!(["C1", 25, true, call("fake", "low")]));
    let events: Vec<_> = ada.events(&case).collect();
    let before: Vec<_> =
        types(&events).into_iter().take_while(|kind| *kind != "first_guess_locked").collect();
    assert_eq!(before, ["accepted", "examined", "opened", "trial_opened", "called", "paused"]);
    stored(events);

    site.crash();
    ada.address.clone_from(&site.visitor.address);
    assert_eq!((totals(&ada), impact(&site)), (json!([25, 25, 1]), json!([1, 0, 1, 1])));
    for query in ["", "period=month", "period=week&order=streak"] {
        assert_eq!(board(&site.visitor, query), json!([[1, "Ada", 25]]));
    }
    assert_eq!(board(&site.visitor, "order=accuracy"), json!([]), "one case is under the minimum");
}

#[test]
fn a_grinder_gains_no_rank() {
    let judge = Arc::new(Mutex::new(()));
    let held = judge.clone();
    let (site, _server) = stocked(move |call| {
        if call.seat == "judgement" {
            drop(held.lock());
        }
        None
    });
    let right = || call("real", "medium");
    let ada = site.member("Ada");
    assert_eq!(play(&ada, trial(), right()), json!([10, null]));
    let mut again = trial();
    again["input"] = "In 1932 the Kestrel bridge opened!".into();
    assert_eq!(play(&ada, again, right()), json!([10, "seen"]));
    assert_eq!(totals(&ada), json!([20, 10, 1]));

    let handed_in = json!({"input": CLAIM, "depth": "quick", "interactive": true, "evidence": [FACT]});
    assert_eq!(play(&site.guest(), handed_in, right()), json!([10, "own_evidence"]));

    let (asker, ask) = (site.guest(), json!({"input": CLAIM, "depth": "quick", "library_only": true}));
    let case = asker.start(ask);
    asker.when(&case, "finished");
    assert_eq!(play(&asker, trial(), right()), json!([10, "seen"]));
    let published = asker.post(&format!("{case}/publication"), json!({})).is(201).json();
    let badges = asker.get("me/dashboard").json()["badges"].take();
    assert!(badges.as_array().unwrap().iter().any(|it| it["kind"] == "fact_fighter" && it["progress"] == 1));
    let reader = site.guest();
    reader.get(&format!("reports/{}", published["id"].as_str().unwrap())).is(200);
    assert_eq!(play(&reader, trial(), right()), json!([10, "seen"]));

    let [downloader, onlooker, newcomer] = [(); 3].map(|()| site.guest());
    downloader.get(&format!("reports/{}/export/md", published["id"].as_str().unwrap())).is(200);
    onlooker.get(&case).is(200);
    newcomer.post("me/cases", json!({"ids": [&case[6..]]})).is(204);
    for player in [downloader, onlooker, newcomer] {
        assert_eq!(play(&player, trial(), right()), json!([10, "seen"]));
    }

    let _summing_up = judge.lock();
    for (verdict, points) in [("fake", -15), ("real", 0)] {
        let quitter = site.guest();
        let case = begin(&quitter, trial(), call(verdict, "high"));
        quitter.events(&case).through("ballot");
        quitter.delete(&case).is(204);
        assert_eq!(totals(&quitter), json!([points, points, 0]));
    }
}

#[test]
fn neither_a_stranger_s_call_nor_a_banned_player_s_scores() {
    let (site, _server) = stocked(|_| None);
    let guest = site.guest();
    let case = guest.start(trial());
    guest.when(&case, "awaiting_prediction");
    site.visitor.post(&format!("{case}/prediction"), call("fake", "high")).is(200);
    assert_eq!(guest.when(&case, "finished")["awards"], json!([]));
    assert_eq!(totals(&guest), json!([0, 0, 0]));

    let bo = site.member("Bo");
    site.home.json(&["admin", "ban", "Bo"]);
    bo.when(&begin(&bo, trial(), call("real", "high")), "finished");
    site.home.json(&["admin", "unban", "Bo"]);
    assert_eq!(totals(&bo), json!([0, 0, 0]));
}

#[test]
fn evidence_that_a_ballot_cites_earns_a_bonus() {
    const OWN: &str = "A plaque says that the Kestrel Bridge opened in 1932.";
    let (site, _server) = stocked(|call| {
        let id = call.exhibit("plaque").filter(|_| call.seat == "ballot")?;
        let reasons = [format!("The bridge opened in 1932 [{id}].")];
        Some(json!({"reasons": reasons, "decisive_exhibit": id, "verdict": "true", "score": 90, "confidence": 90}).into())
    });
    let (ada, mut request) = (site.member("Ada"), trial());
    request["depth"] = "standard".into();
    let case = ada.start(request);
    ada.when(&case, "awaiting_intervention");
    ada.post(&format!("{case}/interventions"), json!({"kind": "evidence", "text": OWN})).is(200);
    ada.when(&case, "awaiting_prediction");
    ada.post(&format!("{case}/prediction"), call("real", "low")).is(200);
    let award = ada.when(&case, "finished")["awards"][0].take();
    assert_eq!(fields(&award, &["points", "bonus", "is_ranked"]), json!([20, 10, true]));
}

#[test]
fn a_verdict_that_a_reviewer_corrects_corrects_its_points() {
    let site = site("");
    let (ada, reviewer) = (site.member("Ada"), site.person("Root", &["admin"]));
    let case = begin(&ada, pausing("The drug Velmora cures diabetes in 30 days."), call("fake", "high"));
    assert_eq!(ada.when(&case, "finished")["awards"][0]["is_right"], Value::Null);
    assert_eq!((totals(&ada), impact(&site)), (json!([0, 0, 0]), json!([1, 0, 1, 1])));

    ada.post(&format!("{case}/publication"), json!({})).is(201);
    let review = reviewer.get("reviews").is(200).json()["reviews"][0]["id"].take();
    let decision = json!({"outcome": "correct", "verdict": "false", "reasons": "The maker's own trial found no effect."});
    reviewer.post(&format!("reviews/{}/decision", review.as_str().unwrap()), decision).is(201);
    assert_eq!(fields(&ada.get(&case).json()["awards"][0], &["points", "is_right"]), json!([25, true]));
    assert_eq!((totals(&ada)[0].take(), impact(&site)), (json!(25), json!([1, 1, 1, 1])));
}

#[test]
fn only_members_in_good_standing_are_on_the_boards() {
    let (site, _server) = stocked(|_| None);
    let (guest, bo, admin) = (site.guest(), site.member("Bo"), site.person("Root", &["admin"]));
    play(&guest, trial(), call("real", "high"));
    play(&bo, trial(), call("real", "low"));
    assert_eq!(board(&site.visitor, ""), json!([[1, "Bo", 10]]));
    assert_eq!(fields(&guest.get("leaderboard").json()["you"], &["rank", "is_listed"]), json!([1, false]));

    let ada = guest.sign_up("Ada");
    let both = json!([[1, "Ada", 25], [2, "Bo", 10]]);
    assert_eq!((board(&bo, ""), board(&bo, "offset=1&limit=1")), (both.clone(), json!([both[1]])));
    assert_eq!(board(&bo, "order=streak&offset=1")[0][0], 1, "equals share a rank across pages");
    for (is_off, listed) in [(true, json!([[1, "Bo", 10]])), (false, both.clone())] {
        admin
            .post("admin/moderation", json!({"kind": "name", "subject": ada.id, "is_hidden": is_off}))
            .is(204);
        assert_eq!(board(&bo, ""), listed);
    }
    for (is_off, listed) in [(true, json!([[1, "Bo", 10]])), (false, both)] {
        admin.send("PATCH", &format!("admin/people/{}", ada.id), json!({"is_banned": is_off})).is(200);
        assert_eq!(board(&bo, ""), listed);
    }

    let scout = site.guest();
    play(&scout, trial(), call("real", "high"));
    assert_eq!(totals(&scout.sign_in("Root")), json!([25, 25, 1]), "an account that never played keeps them");
    let scout = site.guest();
    for step in ["first-guess", "prediction"] {
        let case = scout.get("sets/nature").json()["cases"][0]["id"].take();
        scout
            .post(&format!("sets/nature/cases/{}/{step}", case.as_str().unwrap()), call("real", "low"))
            .is(200);
    }
    let brought = totals(&scout)[0].as_i64().unwrap();
    let joined = totals(&scout.sign_in("Root"));
    assert_eq!(json!([joined[0], joined[1]]), json!([25 + brought, 25]), "any other takes them unranked");

    let ada = site.visitor.sign_in("Ada");
    ada.post("me/deletion", json!({"confirm": true, "password": super::people::PASSWORD})).is(204);
    let page = bo.get("leaderboard").json();
    assert_eq!(json!([page["players"], page["you"]["rank"]]), json!([2, 2]));
}

#[test]
fn an_unanswered_first_guess_passes_and_bad_requests_name_their_fault() {
    let site = site("[cases]\npause_seconds = 1");
    let request =
        json!({"input": CLAIM, "evidence": [], "depth": "quick", "interactive": true, "first_guess": true});
    let case = site.visitor.start(request);
    let locked = site.visitor.events(&case).through("first_guess_locked").pop().unwrap().1;
    assert_eq!(locked["guess"], Value::Null);
    site.visitor.post(&format!("{case}/first-guess"), call("real", "low")).fails(409, "CONFLICT");

    let refusal = site
        .visitor
        .post("cases", json!({"input": CLAIM, "first_guess": true}))
        .fails(400, "VALIDATION_ERROR");
    assert!(refusal.contains("`interactive`"), "{refusal}");
    for query in
        ["period=year", "order=luck", "limit=0", "limit=101", "offset=-1", "offset=1001", "sort=points"]
    {
        let refusal = site.visitor.get(&format!("leaderboard?{query}")).fails(400, "VALIDATION_ERROR");
        assert!(refusal.contains(query.split('=').next().unwrap()), "{query}: {refusal}");
    }
}
