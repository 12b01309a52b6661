//! Appeals that are refused, or that fail before any model reads them.

use serde_json::json;

use super::{Web, appeal, ended, fetching_site, publish};
use crate::{
    samples::STEEL,
    serving::{site, site::bare},
};

#[test]
fn a_link_into_this_machine_is_not_fetched_and_appeals_are_counted() {
    let web = Web::serving(STEEL, true);
    let site = fetching_site("[appeals]\nper_person = 2\nper_address = 4");
    let (guest, other) = (site.guest(), site.guest());
    let (_, report) = publish(&guest, bare(STEEL));
    let (appeals, request) =
        (format!("{report}/appeals"), json!({"links": [format!("{}/register/a", web.url)]}));
    for _ in 0..2 {
        let failed = ended(&guest, &appeal(&guest, &report, request.clone()));
        assert_eq!(
            json!([failed["status"], failed["error"]["error_code"]]),
            json!(["failed", "SOURCE_ERROR"])
        );
        assert!(failed["sources"][0]["failure"].is_string());
    }
    assert_eq!((web.asked(), &guest.get(&report).json()["revision"]), (0, &json!(1)));
    assert!(guest.post(&appeals, request.clone()).fails(429, "RATE_LIMITED").contains("2 appeals"));
    ended(&other, &appeal(&other, &report, request.clone()));
    other.post(&appeals, request).fails(429, "RATE_LIMITED");
    assert_eq!(guest.get("record").json()["appeals"]["failed"], 3);
}

#[test]
fn bad_appeals_are_refused_with_their_cause() {
    let site = site("[appeals]\nmax_text_chars = 50\nmax_links = 2");
    let guest = site.guest();
    let (_, report) =
        publish(&guest, json!({"claims": [STEEL, "The tunnel opened in 1968."], "evidence": []}));
    let appeals = format!("{report}/appeals");
    site.visitor.post(&appeals, json!({"text": "It is wood."})).fails(401, "UNAUTHORIZED");
    guest.post("reports/none/appeals", json!({"text": "It is wood."})).fails(404, "NOT_FOUND");
    for (request, status, cause) in [
        (json!({"text": " \u{200b}\n", "links": [""]}), 400, "needs new evidence"),
        (json!({"text": "It is wood."}), 400, "several verdicts"),
        (json!({"text": "It is wood.", "claim_id": "C9"}), 400, "no such verdict"),
        (json!({"text": "é".repeat(51)}), 413, "51 characters"),
        (json!({"links": ["bridge.md"]}), 400, "not a web address"),
        (json!({"links": ["javascript:alert(1)"]}), 400, "not a web address"),
        (json!({"links": ["a", "b", "c"]}), 413, "3 links"),
        (json!({"links": [format!("http://{}/health", guest.address)], "claim_id": "C1"}), 400, "offline"),
    ] {
        let error = guest.post(&appeals, request).is(status).json();
        assert!(error["error_message"].as_str().unwrap().contains(cause), "{error}");
    }
    assert_eq!(guest.get(&appeals).json()["appeals"], json!([]));
}
