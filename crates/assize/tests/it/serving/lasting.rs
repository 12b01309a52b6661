//! A case outlasts its server.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use super::{
    scripted_site, site,
    site::{pausing, until},
    stored,
};
use crate::{
    language_models::{CLAIM, FACT},
    samples::{BRIDGE, STEEL},
};

#[test]
fn a_trial_that_is_killed_again_and_again_ends_like_one_that_never_was() {
    let mut site = site("");
    let request =
        json!({"input": STEEL, "depth": "standard", "interactive": true, "evidence": [{"text": BRIDGE}]});
    let mut hear = |mut kills: Vec<&str>| {
        let (case, mut seen) = (site.visitor.start(request.clone()), Vec::new());
        let mut stream = site.visitor.events(&case);
        while let Some((id, mut event)) = stream.next() {
            if kills.first().is_some_and(|kind| event["type"] == *kind) {
                kills.remove(0);
                site.crash();
                stream = site.visitor.with("last-event-id", &id.unwrap().to_string()).events(&case);
            }
            match event["awaiting"].as_str() {
                Some("intervention") => {
                    drop(site.visitor.post(&format!("{case}/interventions"), json!({"kind": "pass"})).is(200))
                }
                Some(_) => drop(site.visitor.delete(&format!("{case}/prediction")).is(200)),
                None => {}
            }
            event.as_object_mut().unwrap().remove("deadline");
            seen.push((id, event));
        }
        assert!(kills.is_empty(), "{kills:?}");
        let file = site.visitor.get(&format!("{case}/export/case")).is(200).text();
        assert!(file.contains("Ingrid Solberg"), "a source's text was lost");
        stored(seen)
    };
    let killed = hear(vec!["accepted", "admitted", "paused", "prediction_locked"]);
    assert_eq!(killed.last(), Some(&json!({"type": "closed", "status": "finished"})));
    assert_eq!(killed, hear(vec![]));
}

#[test]
fn a_speech_that_was_cut_off_is_made_again_and_what_was_spent_still_counts() {
    let gate = Arc::new(Mutex::new(()));
    let (closed, inner) = (gate.lock().unwrap(), gate.clone());
    let (mut site, server) = scripted_site("", move |call| {
        drop((call.seat == "defence").then(|| inner.lock()));
        None
    });
    let case = site.visitor.start(json!({"input": CLAIM, "depth": "standard", "evidence": [FACT]}));
    let speeches =
        || server.calls().iter().filter(|call| ["prosecution", "defence"].contains(&call.seat)).count();
    until(|| (speeches() == 2).then_some(()));
    site.crash();
    drop(closed);

    let report = site.visitor.when(&case, "finished")["report"].take();
    let argued =
        stored(site.visitor.events(&case)).into_iter().filter(|event| event["type"] == "argued").count();
    assert_eq!(speeches(), argued + 2);
    // The calls of the stage that was lost are the only ones that go uncounted.
    assert_eq!(report["usage"]["model_calls"], server.calls().len() - 2);
}

#[test]
fn a_model_that_is_missing_is_told_and_fails_the_case_that_needs_it() {
    let site = site("[models]\nreranker = './absent'");
    assert_eq!(site.visitor.get("install").json()["models"]["state"], "missing");
    let case = site.visitor.start(json!({"input": STEEL, "evidence": [BRIDGE]}));
    assert_eq!(site.visitor.when(&case, "failed")["error"]["error_code"], "MODEL_ERROR");
    let events: Vec<_> = site.visitor.events(&case).collect();
    assert_eq!(super::types(&events)[events.len() - 3..], ["failed", "purged", "closed"]);
    site.visitor.get(&format!("{case}/export/md")).fails(409, "CONFLICT");
}

#[cfg(unix)]
#[test]
fn a_signal_ends_the_streams_and_the_process_and_the_case_goes_on_later() {
    let mut site = site("");
    let (case, key) = (site.visitor.start(pausing(STEEL)), site.key.clone());
    let mut stream = site.visitor.events(&case);
    stream.through("paused");
    let second = site.home.run(&["serve", "--listen", "0"]).exits(2);
    assert!(second.stderr.contains("another `assize serve`"), "{second:?}");

    std::process::Command::new("sh").args(["-c", &format!("kill {}", site.process.id())]).status().unwrap();
    assert_eq!(stream.next(), None);
    assert!(site.process.wait().unwrap().success());
    site.crash();
    site.visitor.post(&format!("{case}/prediction"), json!({"verdict": "fake", "confidence": "low"})).is(200);
    assert_ne!(site.visitor.when(&case, "finished")["report"]["claims"][0]["prediction"], Value::Null);
    assert_eq!(site.key, key);
}
