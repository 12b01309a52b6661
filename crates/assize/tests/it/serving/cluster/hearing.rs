//! A case as a workflow: its pauses, its history, and workers that come and go.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicUsize, Ordering},
};

use serde_json::{Value, json};

use super::Cluster;
use crate::{
    language_models::{CLAIM, FACT},
    samples::STEEL,
    serving::{
        site::{bare, pausing, until},
        stored, types,
    },
};

#[test]
fn any_node_streams_and_answers_a_trial_and_only_its_id_reaches_temporal() {
    let Some(mut cluster) = Cluster::new("") else { return };
    let server = cluster.seat(|_| None);
    let (north, south, worker) = (cluster.node(), cluster.node(), cluster.worker("1"));
    let ada = north.member("Ada");
    let far = ada.at(&south.visitor);
    let request = json!({"input": CLAIM, "depth": "standard", "evidence": [FACT], "interactive": true, "first_guess": true});
    let case = ada.start(request);
    let (call, mut seen) = (json!({"verdict": "real", "confidence": "high"}), Vec::new());
    for (id, event) in far.events(&case) {
        if let Some(awaiting) = event["awaiting"].as_str() {
            // A paused case holds no slot.
            north.visitor.when(&north.visitor.start(bare(STEEL)), "finished");
            match awaiting {
                "first_guess" => ada.post(&format!("{case}/first-guess"), call.clone()),
                "intervention" => far.post(
                    &format!("{case}/interventions"),
                    json!({"kind": "question", "text": "Quenzibar?"}),
                ),
                _ => ada.post(&format!("{case}/prediction"), call.clone()),
            }
            .is(200);
        }
        seen.push((id, event));
    }
    let kinds = types(&seen);
    let place =
        |kind| kinds.iter().position(|it| *it == kind).unwrap_or_else(|| panic!("no {kind} in {kinds:?}"));
    assert!(place("first_guess_locked") < place("admitted") && place("words") < place("argued"), "{kinds:?}");
    assert_eq!(stored(seen), stored(ada.events(&case)));
    let ended = far.when(&case, "finished");
    assert_eq!(
        (&ended["report"]["claims"][0]["verdict"], ended["awards"].as_array().unwrap().len()),
        (&json!("true"), 1)
    );
    let own = server.calls().iter().filter(|call| call.user.contains("Kestrel")).count();
    assert_eq!(ended["report"]["usage"]["model_calls"], own, "a pause repeats no call");

    north.home.json(&["admin", "grant", "Ada", "reviewer", "--config", "config.toml"]);
    let report = far.post(&format!("{case}/publication"), json!({})).is(201).json()["id"].take();
    let appeal = json!({"text": "Quenzibar says that the Kestrel Bridge opened in 1933."});
    let appeal =
        ada.post(&format!("reports/{}/appeals", report.as_str().unwrap()), appeal).is(201).json()["id"]
            .take();
    let appeal = format!("retrials/{}", appeal.as_str().unwrap());
    let heard = until(|| Some(far.get(&appeal).json()).filter(|it| !it["ended_at"].is_null()));
    assert_eq!(heard["status"], "heard", "{heard}");
    assert!(worker.log().contains("retrial="), "{}", worker.log());

    let workflows = until(|| Some(cluster.workflows("Completed")).filter(|ended| ended.len() >= 5));
    let show = |id: &String| cluster.workflow(&["show", "--workflow-id", id, "--detailed"]).to_lowercase();
    let history: String = workflows.iter().map(show).collect();
    let id = cluster.ask("SELECT id FROM cases WHERE owner IS NOT NULL").remove(0);
    assert!(history.contains(&format!("input[0]: {id}")) && history.contains("timercanceled"), "{history}");
    for private in ["kestrel", "quenzibar", &case["cases/".len()..].to_lowercase(), &ada.id.to_lowercase()] {
        assert!(!history.contains(private) && !worker.log().to_lowercase().contains(private), "{private}");
    }
}

#[test]
fn a_timer_ends_a_pause_while_no_node_runs() {
    let Some(cluster) = Cluster::new("[cases]\npause_seconds = 2") else { return };
    let (node, mut request) = (cluster.node(), pausing(STEEL));
    request["first_guess"] = true.into();
    let case = node.visitor.start(request);
    until(|| cluster.workflows("Running").pop());
    drop(node);
    let _worker = cluster.worker("1");
    until(|| cluster.workflows("Completed").pop());
    let node = cluster.node();
    let events = stored(node.visitor.events(&case));
    let locked =
        |kind: &str, field: &str| events.iter().find(|it| it["type"] == kind).unwrap()[field].clone();
    assert_eq!(
        [locked("first_guess_locked", "guess"), locked("prediction_locked", "prediction")],
        [Value::Null, Value::Null]
    );
    assert_eq!(locked("closed", "status"), "finished");
}

#[test]
fn a_case_whose_workflow_was_lost_is_woken_again() {
    let Some(cluster) = Cluster::new("") else { return };
    let mut node = cluster.node();
    let case = node.visitor.start(bare(STEEL));
    cluster.workflow(&["terminate", "--workflow-id", &until(|| cluster.workflows("Running").pop())]);
    let _worker = cluster.worker("1");
    assert_eq!(cluster.ask("UPDATE cases SET wake_at = 0 RETURNING phase"), ["waiting"]);
    // A node sweeps as it starts.
    node.crash();
    node.visitor.when(&case, "finished");
}

#[test]
fn a_worker_that_was_given_up_for_dead_writes_nothing_and_one_that_stops_hands_its_case_on() {
    let Some(mut cluster) = Cluster::new("") else { return };
    let (gate, speeches) = (Arc::new(Mutex::new(())), Arc::new(AtomicUsize::new(0)));
    let (closed, inner, count) = (gate.lock().unwrap(), gate.clone(), speeches.clone());
    let _server = cluster.seat(move |call| {
        if call.seat == "defence" {
            count.fetch_add(1, Ordering::SeqCst);
            drop(inner.lock());
        }
        None
    });
    let begun = |number| until(|| (speeches.load(Ordering::SeqCst) >= number).then_some(()));
    let (node, mut first) = (cluster.node(), cluster.worker("1"));
    let case = node.visitor.start(json!({"input": CLAIM, "depth": "standard", "evidence": [FACT]}));
    begun(1);
    first.signal("TERM");
    assert!(first.process.wait().unwrap().success(), "{}", first.log());

    let second = cluster.worker("1");
    begun(2);
    second.signal("STOP");
    let third = cluster.worker("1");
    begun(3);
    third.signal("STOP");
    // The second has its answers as it wakes, before it can learn from Temporal that it was replaced.
    drop(closed);
    let before = cluster.ask("SELECT shown FROM case_events ORDER BY position");
    second.signal("CONT");
    node.visitor.when(&node.visitor.start(bare(STEEL)), "finished");
    assert_eq!(cluster.ask("SELECT shown FROM case_events e JOIN cases c ON c.id = e.case_id WHERE is_open = 1 ORDER BY position"), before);

    third.signal("CONT");
    let events = stored(node.visitor.events(&case));
    let mut speeches: Vec<String> =
        events.iter().filter(|it| it["type"] == "argued").map(Value::to_string).collect();
    let count = speeches.len();
    speeches.sort();
    speeches.dedup();
    assert!(count >= 2 && speeches.len() == count, "{speeches:?}");
    assert_eq!(events.last().unwrap()["status"], "finished");
}
