//! `assize read`, which needs no model.

use serde_json::json;

use crate::{
    harness::Home,
    samples::{BRIDGE, LIGHTHOUSE, each, items},
};

#[test]
fn a_file_gives_its_title_language_and_claims() {
    let home = Home::new();
    home.write("faro.md", LIGHTHOUSE);
    let read =
        home.assize(&["read", "faro.md", "--json"]).env("HF_HUB_CACHE", home.path("none")).run().ok().json();
    assert_eq!(
        json!([read["title"], read["language"], read["warnings"]]),
        json!(["Il faro di Capo Lunare", "it", []])
    );
    assert!(read["text"].as_str().unwrap().contains("città di Alghero"));
    let built = items(&read["claims"]).last().unwrap();
    assert_eq!(built["text"], "Il faro di Capo Lunare fu costruito nel 1887.");
    assert!(built["checkworthiness"].as_f64().unwrap() >= 0.5);
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    let home = Home::new();
    home.write("clean.md", BRIDGE);
    let windows = format!("\u{feff}{}", BRIDGE.replace('\n', "\r\n"));
    home.write("windows.md", windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(home.json(&["read", "windows.md"]), home.json(&["read", "clean.md"]));
}

#[test]
fn each_line_is_scored_and_kept_in_order() {
    let lines = ["Thank you all for coming.", "Unemployment fell by 4% in 2019.", "What a lovely day."];
    let home = Home::new();
    let read = home.assize(&["read", "-", "--each-line", "--json"]).stdin(lines.join("\n")).run().ok().json();
    let claims = items(&read["claims"]);
    assert_eq!(each(claims, "/text"), lines);
    let worth: Vec<bool> =
        claims.iter().map(|claim| claim["checkworthiness"].as_f64().unwrap() >= 0.5).collect();
    assert_eq!(worth, [false, true, false]);
}
