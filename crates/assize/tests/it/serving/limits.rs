//! Bad requests, too many of them, and those from the wrong place.

use std::sync::{Arc, Mutex};

use serde_json::json;

use super::{
    scripted_site, site,
    site::{Client, Response, bare, pausing},
    types,
};
use crate::samples::STEEL;

#[track_caller]
fn waits(response: Response, status: u16, code: &str) {
    assert!(response.header("retry-after").is_some_and(|seconds| seconds.parse::<u8>().unwrap() > 0));
    response.fails(status, code);
}

#[test]
fn every_refusal_has_one_shape_and_names_its_cause() {
    let site = site("[server]\nupload_bytes = 1000");
    let guest = &site.visitor;
    for (body, cause) in [
        (json!({}), "`input` is required"),
        (json!({"input": " "}), "empty"),
        (json!({"input": 7}), "input"),
        (json!({"input": STEEL, "depth": "thorough"}), "`quick`"),
        (json!({"input": STEEL, "evidance": []}), "evidance"),
        (json!({"input": STEEL, "evidence": [{"url": "https://example.org"}]}), "item 1"),
        (json!({"input": STEEL, "as_of": "yesterday"}), "as_of"),
        (json!({"claims": [STEEL, "…"]}), "Claim 2"),
        (pausing(STEEL), "/api/v1/cases"),
    ] {
        let said = guest.post("verify", body).fails(400, "VALIDATION_ERROR");
        assert!(said.contains(cause), "{said}");
    }
    let typed = guest.with("content-type", "application/json; charset=utf-8");
    typed.open("POST", "verify", b"{\"input\": ").fails(400, "VALIDATION_ERROR");
    typed.open("POST", "verify", format!("\u{feff}{}", bare(STEEL)).as_bytes()).is(200);
    guest.open("POST", "verify", b"input=x").fails(415, "VALIDATION_ERROR");
    guest.post("uploads", json!({})).fails(415, "VALIDATION_ERROR");
    guest.get("verify").fails(405, "VALIDATION_ERROR");
    guest.get("nothing").fails(404, "NOT_FOUND");
    guest.get("cases/x/events?after=soon").fails(400, "VALIDATION_ERROR");
    guest.get("cases/x/export/doc").fails(400, "VALIDATION_ERROR");
    guest.post("cases", bare(&"word ".repeat(60_000))).fails(413, "INPUT_TOO_LARGE");
    typed.open("POST", "cases", &vec![b' '; (8 << 20) + 1]).fails(413, "INPUT_TOO_LARGE");
    guest.form("uploads", &[("file", "big.txt", &[b'a'; 1001])]).fails(413, "INPUT_TOO_LARGE");
    guest.form("uploads", &[("file", "empty.txt", b"")]).fails(400, "VALIDATION_ERROR");
}

#[test]
fn each_client_has_its_own_allowance_and_a_classroom_a_larger_one() {
    let site = site("[server]\ncases_per_minute = 1\nclients_per_address = 3\nproxies = ['127.0.0.1']");
    let start = |who: &Client| who.post("cases", bare(STEEL));
    let school = site.visitor.with("x-forwarded-for", "198.51.100.7");
    school.post("cases", json!({})).is(400);
    start(&school).is(201);
    waits(start(&school), 429, "RATE_LIMITED");
    start(&site.visitor.with("x-forwarded-for", "203.0.113.9, 198.51.100.7")).is(429);
    start(&site.visitor.with("x-forwarded-for", "203.0.113.9")).is(201);

    let pupil = || {
        school.with("cookie", school.get("install").header("set-cookie").unwrap().split(';').next().unwrap())
    };
    assert_eq!([pupil(), pupil(), pupil()].map(|pupil| start(&pupil).status), [201, 201, 429]);
    assert_eq!([1, 2].map(|_| start(&site.operator()).status), [201, 201]);
}

#[test]
fn the_queue_is_bounded_and_shows_each_case_its_place() {
    let gate = Arc::new(Mutex::new(()));
    let (closed, inner) = (gate.lock().unwrap(), gate.clone());
    let (site, _server) = scripted_site("[cases]\nslots = 1\nqueue = 2", move |_| {
        drop(inner.lock());
        None
    });
    let guest = &site.visitor;
    let [first, second, third] = [1, 2, 3].map(|_| guest.start(bare(STEEL)));
    waits(guest.post("cases", bare(STEEL)), 503, "BUSY");
    waits(guest.post("verify", bare(STEEL)), 503, "BUSY");
    assert_eq!(
        json!([&first, &second, &third].map(|case| guest.get(case).json()["place"].take())),
        json!([null, 1, 2])
    );

    let mut stream = guest.events(&third);
    assert_eq!(types(&stream.through("queued")), ["accepted", "queued"]);
    guest.delete(&second).is(204);
    assert!(stream.by_ref().any(|(_, event)| event["place"] == 1));
    drop(closed);
    assert!(stream.by_ref().any(|(_, event)| event["place"] == 0));
    stream.through("closed");
}

#[test]
fn one_address_holds_only_its_share_of_the_streams() {
    let site = site("[server]\nstreams = 4");
    let case = site.visitor.start(pausing(STEEL));
    let open = [1, 2].map(|_| site.visitor.events(&case));
    let another = || site.visitor.get(&format!("{case}/events"));
    waits(another(), 429, "RATE_LIMITED");
    drop(open);
    super::site::until(|| (another().status == 200).then_some(()));
}

#[test]
fn other_sites_and_names_are_refused_unless_they_are_listed() {
    let site = site("[server]\norigins = ['https://desk.example']");
    let from = |origin: &str| site.visitor.with("origin", origin);
    for foreign in ["https://other.example", "null", "http://127.0.0.1:1"] {
        let refused = from(foreign).post("cases", bare(STEEL));
        assert_eq!(refused.header("access-control-allow-origin"), None);
        refused.fails(403, "FORBIDDEN");
    }
    from(&format!("http://{}", site.visitor.address)).post("cases", bare(STEEL)).is(201);
    let listed = from("https://desk.example").post("cases", bare(STEEL)).is(201);
    assert_eq!(listed.header("access-control-allow-origin"), Some("https://desk.example"));
    assert_eq!(listed.header("access-control-allow-credentials"), None);
    site.visitor.with("host", "other.example").get("install").fails(403, "FORBIDDEN");
    site.visitor.with("host", "localhost:1").get("install").is(200);

    for (path, status) in [("/", 200), ("/case/x/trial", 200), ("/missing.js", 404), ("/health", 200)] {
        let response = site.visitor.get(path).is(status);
        let policy = response.header("content-security-policy").unwrap();
        assert!(policy.contains("script-src 'self';") && !policy.contains("unsafe"), "{path}");
    }
    assert_eq!(&site.visitor.get("openapi.json").json(), assize_server::openapi());
}
