//! A case from its start to its report, and its events.

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite;

use super::{
    scripted_site, site,
    site::{bare, pausing},
    stored, types,
};
use crate::{
    language_models::{CLAIM, FACT},
    samples::{BRIDGE, STEEL, each, items, spanned, warns},
};

#[test]
fn verify_gives_the_report_and_an_exhibit_opens_in_its_context() {
    let site = site("");
    let request = json!({"input": STEEL, "depth": "quick", "evidence": [{"text": BRIDGE, "title": "Guide"}]});
    let report = site.visitor.post("verify", request.clone()).is(200).json();
    assert_eq!(report["claims"][0]["verdict"], "true", "{report}");

    let case = site.visitor.start(request);
    let finished = site.visitor.when(&case, "finished");
    assert_eq!(finished["report"]["claims"], report["claims"]);
    let exhibit = &report["claims"][0]["exhibits"][0];
    let shown =
        site.visitor.get(&format!("{case}/exhibits/{}", exhibit["id"].as_str().unwrap())).is(200).json();
    let parts =
        ["/before", "/exhibit/quote", "/after"].map(|part| shown.pointer(part).unwrap().as_str().unwrap());
    assert_eq!(parts.concat().trim(), BRIDGE.trim());

    let file = site.visitor.get(&format!("{case}/export/case")).is(200).text();
    site.home.write("case.json", file);
    site.home.run(&["audit", "case.json"]).ok();
}

#[test]
fn the_person_takes_part_and_arguments_come_word_by_word() {
    let (site, server) = scripted_site("", |_| None);
    let guest = &site.visitor;
    let case =
        guest.start(json!({"input": CLAIM, "depth": "standard", "interactive": true, "evidence": [FACT]}));
    let (mut stream, at) = (guest.events(&case), |route: &str| format!("{case}/{route}"));
    let mut events = stream.through("paused");
    assert_eq!(types(&events)[..3], ["accepted", "examined", "opened"]);
    let paused = guest.when(&case, "awaiting_intervention");
    assert_eq!(json!([paused["pause"]["claim_id"], paused["pause"]["round"]]), json!(["C1", 1]));

    let call = json!({"verdict": "real", "confidence": "high"});
    guest.post(&at("prediction"), call.clone()).fails(409, "CONFLICT");
    guest.post(&at("interventions"), json!({"kind": "question", "text": " "})).fails(400, "VALIDATION_ERROR");
    let question = json!({"kind": "question", "to": "defence", "text": "Who says so?"});
    guest.post(&at("interventions"), question.clone()).is(200);
    events.extend(stream.through("paused"));
    assert!(server.calls().iter().any(|call| call.seat == "defence" && call.task().contains("Who says so?")));
    assert!(events.iter().any(|(id, event)| id.is_none() && event["type"] == "words"));

    guest.post(&at("interventions"), question).fails(409, "CONFLICT");
    guest.post(&at("prediction"), json!({"verdict": "fake", "confidence": "low", "claim_id": "C2"})).is(409);
    guest.post(&at("prediction"), call.clone()).is(200);
    guest.post(&at("prediction"), call.clone()).fails(409, "CONFLICT");
    events.extend(stream);
    assert_eq!(types(&events)[events.len() - 2..], ["purged", "closed"]);
    assert_eq!(stored(events), stored(guest.events(&case)));
    let report = guest.get(&case).json()["report"].take();
    assert_eq!(
        json!([report["claims"][0]["prediction"], report["claims"][0]["verdict"]]),
        json!([call, "true"])
    );
    assert_eq!(report["usage"]["model_calls"], server.calls().len());
}

#[test]
fn both_kinds_of_stream_resume_after_any_event() {
    let site = site("");
    let (guest, case) = (&site.visitor, site.visitor.start(pausing(STEEL)));
    let over_socket = |after: usize| {
        let address = format!("ws://{}/api/v1/{case}/socket?after={after}", guest.address);
        let mut socket = tungstenite::connect(address).unwrap().0;
        let texts = std::iter::from_fn(move || socket.read().ok()).filter(tungstenite::Message::is_text);
        texts.map(|text| serde_json::from_str::<Value>(text.to_text().unwrap()).unwrap())
    };
    guest.when(&case, "awaiting_prediction");
    let live = over_socket(0);
    guest.delete(&format!("{case}/prediction")).is(200);
    let live: Vec<Value> = live.collect();

    let all: Vec<_> = guest.events(&case).collect();
    assert_eq!(live, all.iter().map(|(id, event)| json!({"id": id, "event": event})).collect::<Vec<_>>());
    let after =
        |id: usize| guest.with("last-event-id", &id.to_string()).get(&format!("{case}/events?after=1"));
    for id in 0..all.len() {
        assert_eq!(after(id).is(200).collect::<Vec<_>>(), all[id..]);
        assert_eq!(over_socket(id).collect::<Vec<_>>(), live[id..]);
    }
    after(all.len()).is(204);
}

#[test]
fn a_pause_that_nobody_answers_passes() {
    let site = site("[cases]\npause_seconds = 1");
    let finished = site.visitor.when(&site.visitor.start(pausing(STEEL)), "finished");
    assert_eq!(finished["report"]["claims"][0]["prediction"], Value::Null);
}

#[test]
fn a_pause_can_be_extended() {
    let site = site("");
    let case = site.visitor.start(pausing(STEEL));
    let mut stream = site.visitor.events(&case);
    let first = stream.through("paused").pop().unwrap().1["deadline"].take();
    let later = super::site::until(|| {
        let deadline =
            site.visitor.post(&format!("{case}/extension"), json!({})).is(200).json()["pause"]["deadline"]
                .take();
        (deadline != first).then_some(deadline)
    });
    assert_eq!(stream.next().unwrap().1["deadline"], later);
}

#[test]
fn chosen_claims_are_tried_in_place_of_those_found_and_fill_a_table() {
    let site = site("[cases]\nclaims = 3");
    let text = "Però! The Orwick Tunnel is 900 metres long. The Harlow Bridge is made of steel.";
    let claims = [STEEL, "=1+1 is the best formula ever", "The Orwick Tunnel is 800 metres long."];
    let case = site.visitor.start(json!({"input": text, "claims": claims, "evidence": [], "depth": "quick"}));
    let tried = site.visitor.when(&case, "finished")["report"]["claims"].take();
    assert_eq!(each(items(&tried), "/status"), ["decided"; 3]);
    assert!(STEEL.starts_with(&spanned(text, &tried[0]["span"])) && tried[0]["span"][0] == 44, "{tried}");
    assert_eq!(tried[2]["span"], json!([0, 0]));
    let table = site.visitor.get(&format!("{case}/export/csv")).is(200).text();
    assert!(table.lines().count() == 4 && !table.contains(",="), "{table}");

    site.visitor.post("cases", json!({"claims": [STEEL, STEEL, STEEL, STEEL]})).fails(413, "INPUT_TOO_LARGE");
    let mut request = bare(&format!("{text} The tunnel opened in 1968. Orwick has 4,000 inhabitants."));
    request["all_claims"] = true.into();
    let report = site.visitor.post("verify", request).is(200).json();
    assert!(items(&report["claims"]).len() == 3 && warns(&report, "CLAIM_LIMIT"), "{report}");
}

#[test]
fn a_table_names_its_source_as_a_report_does() {
    let site = site("");
    for (url, shown) in [
        ("https://example.org/guide", "https://example.org/guide"),
        ("javascript:alert(1)", ""),
        ("http://localhost/guide", ""),
    ] {
        let evidence = json!([{"text": BRIDGE, "title": "Guide", "url": url}]);
        let case = site.visitor.start(json!({"input": STEEL, "depth": "quick", "evidence": evidence}));
        let report = site.visitor.when(&case, "finished")["report"].take();
        let (tier, date) =
            (&report["claims"][0]["exhibits"][0]["source"]["tier"], report["checked_at"].as_str().unwrap());
        let table = site.visitor.get(&format!("{case}/export/csv")).is(200).text();
        let ending = format!(",Guide,{shown},{tier},\"handed in, unconfirmed\",{date}\r\n");
        assert!(table.ends_with(&ending), "{table}");
    }
}

#[test]
fn the_kit_is_that_of_the_command_line() {
    let site = site("");
    let kit = site.visitor.post("kit", json!({"claim_text": STEEL, "platform": "X", "user_confidence": 70}));
    assert_eq!(kit.is(200).json(), site.home.json(&["kit", STEEL, "--platform", "X", "--confidence", "70"]));
    let said = site.visitor.post("kit", json!({"claim_text": STEEL})).fails(400, "VALIDATION_ERROR");
    assert!(said.contains("platform"), "{said}");
}
