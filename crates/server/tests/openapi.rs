//! The API's description: every change to it shows in review.

use serde_json::Value;

const SNAPSHOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/openapi.json");

#[test]
fn the_copy_in_the_docs_is_what_the_server_serves() {
    let served = format!("{:#}\n", assize_server::openapi());
    if std::env::var_os("ASSIZE_UPDATE_SNAPSHOTS").is_some() {
        std::fs::write(SNAPSHOT, &served).unwrap();
    }
    let copy = std::fs::read_to_string(SNAPSHOT).unwrap();
    assert!(
        copy == served,
        "the API changed; run this test with ASSIZE_UPDATE_SNAPSHOTS=1, and review the diff"
    );
}

#[test]
fn every_reference_leads_somewhere() {
    let document = assize_server::openapi();
    let (mut unseen, mut references) = (vec![document], 0);
    while let Some(value) = unseen.pop() {
        if let Some(target) = value.get("$ref").and_then(Value::as_str) {
            assert!(document.pointer(&target[1..]).is_some(), "{target}");
            references += 1;
        }
        unseen.extend(value.as_array().into_iter().flatten());
        unseen.extend(value.as_object().into_iter().flat_map(|fields| fields.values()));
    }
    assert!(references > 100);
}
