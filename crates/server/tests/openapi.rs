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

/// Every value in the document, however deep.
fn parts() -> impl Iterator<Item = &'static Value> {
    let mut unseen = vec![assize_server::openapi()];
    std::iter::from_fn(move || {
        let value = unseen.pop()?;
        unseen.extend(value.as_array().into_iter().flatten());
        unseen.extend(value.as_object().into_iter().flat_map(|fields| fields.values()));
        Some(value)
    })
}

#[test]
fn every_reference_leads_somewhere() {
    let targets: Vec<_> = parts().filter_map(|value| value["$ref"].as_str()).collect();
    assert!(targets.len() > 100);
    for target in targets {
        assert!(assize_server::openapi().pointer(&target[1..]).is_some(), "{target}");
    }
}

#[test]
fn an_optional_part_of_an_object_is_described_as_optional_fields() {
    // No object is null, so such a part would be required.
    for part in parts().filter_map(|value| value["allOf"].as_array()).flatten() {
        assert!(part["oneOf"].as_array().into_iter().flatten().all(|form| form["type"] != "null"), "{part}");
    }
    let report = &assize_server::openapi()["components"]["schemas"]["Report"];
    for (field, is_required) in [("claims", true), ("question", false), ("seat", false)] {
        assert!(report["properties"][field].is_object(), "{field}");
        assert_eq!(report["required"].as_array().unwrap().contains(&field.into()), is_required, "{field}");
    }
}

#[test]
fn a_stream_is_described_as_events_with_json_in_their_data() {
    let streams: Vec<_> = parts().filter_map(|value| value.get("text/event-stream")).collect();
    assert!(!streams.is_empty());
    for stream in streams {
        assert!(stream["schema"]["properties"]["data"]["contentSchema"]["$ref"].is_string(), "{stream}");
    }
}
