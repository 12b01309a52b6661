//! The events of one claim's trial, and what of them a class may see before the verdict.

use assize_community::classes::{Beat, Pace};
use serde_json::{Value, json};

fn type_of(event: &Value) -> &str {
    event["type"].as_str().unwrap_or_default()
}

/// The recording without the text in which the claim came, which may be the teacher's own.
pub(super) fn of_claim(mut events: Vec<Value>, claim: &str) -> Vec<Value> {
    events.retain(|event| type_of(event) != "examined");
    for text in events.iter_mut().filter_map(|event| event.pointer_mut("/opening/submission/text")) {
        *text = claim.into();
    }
    events
}

pub(super) fn pace(events: &[Value]) -> Pace {
    let beat = |event: &Value| match type_of(event) {
        "admitted" => Beat::Exhibits,
        "argued" | "advised" => Beat::Speech,
        "ballot" | "juror_absent" | "concluded" => Beat::Decision,
        "called" if matches!(event["tasks"][0]["task"].as_str(), Some("vote" | "sum_up")) => Beat::Decision,
        _ => Beat::Other,
    };
    Pace::of(&events.iter().map(beat).collect::<Vec<_>>())
}

/// The first `shown` events, without what the court thinks of them: leans, marks, conviction and each exhibit's side.
pub(super) fn sealed(mut events: Vec<Value>, shown: usize) -> Vec<Value> {
    events.truncate(shown);
    events.retain(|event| !["leaned", "scored", "warned"].contains(&type_of(event)));
    for conviction in events.iter_mut().filter_map(|event| event.pointer_mut("/argument/confidence")) {
        *conviction = 0.into();
    }
    let admitted = events.iter_mut().filter_map(|event| event.get_mut("exhibits")?.as_array_mut());
    for exhibit in admitted.flatten().filter_map(Value::as_object_mut) {
        exhibit.insert("stance".into(), "neutral".into());
        exhibit.insert("reading".into(), json!({"supports": 0, "refutes": 0}));
        exhibit.retain(|field, _| !["precedent", "sum"].contains(&field.as_str()));
    }
    events
}
