//! Uploads and readings, and the cases that begin from them.

use serde_json::json;

use super::site;
use crate::samples::{STEEL, each, items, warns};

#[test]
fn what_was_read_in_an_image_can_be_corrected_and_a_wordless_one_needs_a_claim() {
    let site = site("");
    let upload = |name, bytes| site.visitor.form("uploads", &[("file", name, bytes)]).is(201).json();
    let reading = upload("post.png", include_bytes!("../files/screenshot.png"));
    assert!(reading["provenance"]["medium"] == "image" && !items(&reading["claims"]).is_empty(), "{reading}");
    let request = json!({"reading": reading["id"], "input": STEEL, "evidence": [], "depth": "quick"});
    let report = site.visitor.post("verify", request).is(200).json();
    assert_eq!(json!([report["claims"][0]["text"], report["submitted"]["medium"]]), json!([STEEL, "image"]));

    let photo = upload("photo.jpg", include_bytes!("../files/photo.jpg"));
    assert!(photo["text"] == "" && warns(&photo, "NO_TEXT_IN_IMAGE"), "{photo}");
    site.visitor.post("verify", json!({"reading": photo["id"]})).fails(400, "VALIDATION_ERROR");
    let request = json!({"reading": photo["id"], "claims": [STEEL], "evidence": [], "depth": "quick"});
    let report = site.visitor.post("verify", request).is(200).json();
    assert!(warns(&report, "IMAGE_NOT_JUDGED") && !warns(&report, "NO_TEXT_IN_IMAGE"), "{report}");
}

#[test]
fn a_sheet_gives_a_claim_for_each_row_and_only_the_chosen_ones_enter_the_case() {
    let site = site("");
    let sheet = b"\xef\xbb\xbfwho;said\r\nAda;\"The Orwick Tunnel is\r\n900 metres long.\"\r\nBo;???\r\nCy;The Harlow Bridge is made of steel.\r\n";
    let upload =
        |column: &[u8]| site.visitor.form("uploads", &[("file", "talk.csv", sheet), ("column", "", column)]);
    let said = upload(b"quote").fails(400, "VALIDATION_ERROR");
    assert!(said.contains("said") && !said.contains("--column"), "{said}");
    let reading = upload(b"said").is(201).json();
    assert_eq!(each(items(&reading["claims"]), "/text"), ["The Orwick Tunnel is 900 metres long.", STEEL]);
    assert!(reading["kind"] == "rows" && warns(&reading, "ROWS_SKIPPED"), "{reading}");

    let case = site.visitor.start(json!({"reading": reading["id"], "claims": [STEEL], "evidence": []}));
    assert_eq!(site.visitor.when(&case, "finished")["submission"], STEEL);
    let all =
        site.visitor.post("verify", json!({"reading": reading["id"], "evidence": [], "depth": "quick"}));
    assert_eq!(each(items(&all.is(200).json()["claims"]), "/status"), ["decided"; 2]);
}

#[test]
fn what_a_phone_shares_becomes_a_reading() {
    let site = site("");
    let phone = site.visitor.with("origin", "null").with("sec-fetch-site", "none");
    let shared = phone.form(
        "/share",
        &[("title", "", b"Look"), ("text", "", b"Is tea better than coffee?"), ("file", "", b"")],
    );
    let reading =
        format!("readings/{}", shared.header("location").unwrap().strip_prefix("/#reading=").unwrap());
    assert_eq!(site.visitor.get(&reading).is(200).json()["text"], "Is tea better than coffee?");
    site.visitor.delete(&reading).is(204);
    site.visitor.get(&reading).is(404);
    assert_eq!(
        phone.form("/share", &[("text", "", b" ")]).header("location"),
        Some("/#share_error=VALIDATION_ERROR")
    );
}

#[test]
fn an_offline_server_refuses_a_link_and_blames_no_source() {
    let site = site("");
    for (route, link) in
        [("readings", "https://news.example/story"), ("verify", "https://x.com/ada/status/20")]
    {
        let said = site.visitor.post(route, json!({"input": link})).fails(400, "VALIDATION_ERROR");
        assert!(said.contains("offline"), "{said}");
    }
}
