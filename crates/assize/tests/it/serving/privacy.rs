//! What the court keeps to itself, whose a case is, and that it is forgotten.

use std::{
    net::TcpListener,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use axum::{Json, Router};
use serde_json::{Value, json};

use super::{
    scripted_site, site,
    site::{Site, bare, pausing, until},
    stored,
};
use crate::{
    harness::files_with,
    language_models::CLAIM,
    samples::{STEEL, each, furnished, items},
    scripted::Say,
};

const MARKED: &str = "The Harlow Bridge was designed by Quenzibar Solberg.";

#[test]
fn held_back_exhibits_notes_and_early_ballots_are_on_no_route() {
    // Neither side presents what it found itself.
    let reticent = || Say::Text("The bridge opened in 1932 [E1].\nCONFIDENCE: 50".into());
    let (site, server) =
        scripted_site("", move |call| ["prosecution", "defence"].contains(&call.seat).then(reticent));
    let evidence = [
        "The Kestrel Bridge opened to traffic in 1932.",
        "County records show that the Kestrel Bridge was opened in the spring of 1932.",
        "The Kestrel Bridge did not open until 1947, when its approach roads were paved.",
        "When the Kestrel Bridge opened in 1932, the ferry at Dunmoor lost its custom.",
        "It is a myth that the Kestrel Bridge opened in 1932, says a historian.",
        "Photographs show the Kestrel Bridge on its opening day in 1932, hung with flags.",
        "A brass band played as the mayor opened the Kestrel Bridge in May 1932.",
        "The toll house of the Kestrel Bridge took its first coin on opening in 1932.",
        "Schools closed for the opening of the Kestrel Bridge in 1932.",
        "A plaque says that the Kestrel Bridge opened in 1932.",
        "Buses first crossed the Kestrel Bridge when it opened in 1932.",
        "The Kestrel Bridge was opened in 1932 by the county surveyor.",
        "In 1932 the Kestrel Bridge opened, and fireworks followed.",
        "The vicar blessed the Kestrel Bridge as it opened in 1932.",
    ];
    let guest = &site.visitor;
    let case =
        guest.start(json!({"input": CLAIM, "depth": "deep", "interactive": true, "evidence": evidence}));
    let routes = ["", "/export/md", "/export/csv", "/export/case"].map(str::to_owned);
    let routes: Vec<String> = routes.into_iter().chain((1..=20).map(|n| format!("/exhibits/E{n}"))).collect();
    let on_routes =
        || routes.iter().map(|route| guest.get(&format!("{case}{route}")).text()).collect::<String>();

    let (mut stream, mut events) = (guest.events(&case), Vec::new());
    events.extend(stream.through("paused"));
    let in_debate = format!("{}{}", json!(events), on_routes());
    while events.last().unwrap().1["awaiting"] == "intervention" {
        guest.post(&format!("{case}/interventions"), json!({"kind": "pass"})).is(200);
        events.extend(stream.through("paused"));
    }
    let disclosed = events.iter().filter(|(_, event)| event["disclosed"] == true);
    let held: Vec<&str> =
        disclosed.flat_map(|(_, event)| each(items(&event["exhibits"]), "/quote")).collect();
    assert!(!held.is_empty() && held.iter().all(|quote| !in_debate.contains(quote)), "{held:?}");

    let before_the_call = format!("{}{}", json!(events), on_routes());
    assert!(
        !before_the_call.contains("\"ballot") && !server.calls().iter().any(|call| call.seat == "ballot")
    );
    assert!(site.holds("a private doubt"), "the jurors took no notes");
    guest.post(&format!("{case}/prediction"), json!({"verdict": "real", "confidence": "low"})).is(200);
    events.extend(stream);
    let path = site.operator().post(&format!("{case}/publication"), json!({})).is(201).json()["id"].take();
    let replay = guest.get(&format!("reports/{}/events", path.as_str().unwrap())).is(200).text();
    let everything = format!("{before_the_call}{}{}{replay}", json!(events), on_routes());
    assert!(everything.contains("\"ballot\"") && !everything.contains("A private doubt"));
    assert!(!site.holds("a private doubt"));

    let described = assize_server::openapi().pointer("/components/schemas").unwrap();
    let described = format!("{}{}", described["Event"], described["Notice"]);
    for event in stored(events) {
        assert!(described.contains(&format!("\"enum\":[{}]", event["type"])), "{event}");
    }
}

#[test]
fn nobody_reads_or_changes_another_s_case() {
    let site = site("");
    let (guest, operator) = (&site.visitor, site.operator());
    let (own, open) = (operator.start(bare(STEEL)), operator.start(pausing(STEEL)));
    let report = operator.when(&own, "finished")["report"]["id"].take();
    let reading = operator.post("readings", json!({"input": "Is it so?"})).is(201).json()["id"].take();
    let published = operator.post(&format!("{own}/publication"), json!({})).json()["id"].take();
    let other_ids = [&report, &reading, &published].map(|id| format!("cases/{}", id.as_str().unwrap()));

    let bodies = json!({
        "interventions": {"kind": "pass"}, "prediction": {"verdict": "real", "confidence": "low"}, "{id}": {"saved": true},
        "first-guess": {"verdict": "real", "confidence": "low"},
    });
    let paths = assize_server::openapi()["paths"].as_object().unwrap();
    let routes = paths
        .iter()
        .filter_map(|(path, methods)| Some((path.strip_prefix("/api/v1/cases/{id}")?, path, methods)));
    for (rest, path, methods) in routes.filter(|(rest, ..)| *rest != "/socket") {
        let rest = rest.replace("{exhibit}", "E1").replace("{format}", "md");
        for method in methods.as_object().unwrap().keys().map(|method| method.to_uppercase()) {
            for case in [&own, &open].into_iter().chain(&other_ids) {
                let body = bodies[path.rsplit('/').next().unwrap()].clone();
                let said = guest.send(&method, &format!("{case}{rest}"), body).fails(404, "NOT_FOUND");
                assert!(said.contains("no such case"), "{method} {path}: {said}");
            }
        }
    }
    assert!(
        tokio_tungstenite::tungstenite::connect(format!("ws://{}/api/v1/{own}/socket", guest.address))
            .is_err()
    );
    guest.get(&format!("readings/{}", reading.as_str().unwrap())).is(404);
    guest.post("cases", json!({"reading": reading})).is(404);

    let theirs = guest.start(bare(STEEL));
    let listed =
        |who: &super::site::Client, ids: Value| who.post("cases/lookup", json!({"ids": ids})).is(200).json();
    assert_eq!(each(items(&listed(guest, json!([&own[6..], &theirs[6..], "\0"]))), "/id"), [&theirs[6..]]);
    assert_eq!(each(items(&listed(&operator, json!([]))), "/id"), [&open[6..], &own[6..]]);
    let log = site.home.read("serve.log");
    assert!(!log.contains('\x1b'), "{log:?}");
    assert!(
        log.contains("accepted") && [&own[6..], &theirs[6..], &site.key].iter().all(|key| !log.contains(key))
    );
}

#[test]
fn the_library_is_the_operator_s_until_it_is_shared() {
    let home = furnished();
    home.run(&["library", "add", "docs"]).ok();
    let mut site = Site::start(home, "");
    let (ask, only) = (
        json!({"input": STEEL, "depth": "quick"}),
        json!({"input": STEEL, "library_only": true, "depth": "quick"}),
    );
    assert!(!site.visitor.post("verify", ask.clone()).is(200).text().contains("bridge.md"));
    site.visitor.post("verify", only.clone()).fails(403, "FORBIDDEN");
    site.visitor.with("authorization", "Bearer guess").post("verify", ask).fails(401, "UNAUTHORIZED");
    site.visitor.get("/operator/guess").is(401);

    let signed_in = site.visitor.get(&format!("/operator/{}", site.key)).is(303);
    let (cookie, terms) = signed_in.header("set-cookie").unwrap().split_once(';').unwrap();
    assert!(terms.contains("HttpOnly") && terms.contains("SameSite=Strict"));
    let browser = site.visitor.with("cookie", &format!("theme=dark; {cookie}"));
    let case = browser.start(only.clone());
    let finished = browser.when(&case, "finished");
    assert!(finished.to_string().contains("docs/bridge.md") && finished["library_only"] == true);
    let report = browser.post(&format!("{case}/publication"), json!({})).is(201).json()["id"].take();
    for route in ["", "/events", "/export/md", "/export/html", "/export/claimreview"] {
        let public = site.visitor.get(&format!("reports/{}{route}", report.as_str().unwrap())).is(200).text();
        assert!(public.contains("made of steel") && !public.contains("docs/bridge.md"), "{public}");
    }

    site.home.write("config.toml", "[cases.visitors]\nlibrary = true");
    site.crash();
    assert_eq!(site.visitor.post("verify", only).is(200).json()["claims"][0]["verdict"], "true");
}

#[test]
fn a_deleted_case_is_in_no_file_and_no_log() {
    let mut site = site("");
    site.visitor.post("verify", bare(MARKED)).is(200);
    site.visitor.post("cases", json!({"input": MARKED, "depth": "Quenzibar"})).is(400);
    site.visitor.get("/Quenzibar?quenzibar").text();
    assert!(!site.holds("quenzibar"));

    let reading =
        site.visitor.form("uploads", &[("file", "quenzibar.txt", MARKED.as_bytes())]).is(201).json();
    let finished =
        site.operator().start(json!({"reading": reading["id"], "depth": "quick", "evidence": [MARKED]}));
    site.operator().when(&finished, "finished");
    site.operator().send("PATCH", &finished, json!({"saved": true, "editor_note": MARKED})).is(200);
    site.operator().post(&format!("{finished}/publication"), json!({})).is(201);
    let failed = site.visitor.start(bare(&format!("http://{}/quenzibar", site.visitor.address)));
    site.visitor.when(&failed, "failed");
    let paused = site.visitor.start(pausing(MARKED));
    site.visitor.when(&paused, "awaiting_prediction");
    site.crash();
    let mut stream = site.visitor.events(&paused);
    stream.through("paused");
    let running = site.visitor.start(json!({"input": MARKED, "depth": "deep", "evidence": [MARKED]}));

    for case in [finished, failed, paused, running] {
        assert!(site.holds("quenzibar"));
        site.operator().delete(&case).is(204);
        site.operator().get(&case).is(404);
    }
    assert_eq!(stream.next(), None);
    assert_eq!(files_with("quenzibar", site.home.root()), Vec::<std::path::PathBuf>::new());
}

#[test]
fn an_expired_case_is_in_no_file_and_a_saved_one_stays() {
    let site = site("[cases]\nkeep_seconds = 5");
    let saved = site.visitor.start(bare(STEEL));
    site.visitor.events(&saved).through("closed");
    assert_eq!(
        site.visitor.send("PATCH", &saved, json!({"saved": true})).is(200).json()["expires_at"],
        Value::Null
    );
    site.visitor.post("readings", json!({"input": "Who is Quenzibar?"})).is(201);
    let case = site.visitor.start(bare(MARKED));
    site.visitor.events(&case).through("closed");
    assert!(site.holds("quenzibar"));
    until(|| (!site.holds("quenzibar")).then_some(()));
    site.visitor.get(&case).is(404);
    site.visitor.get(&saved).is(200);
}

#[test]
fn a_link_never_leads_to_this_machine() {
    let (site, own) = (site(""), TcpListener::bind("127.0.0.1:0").unwrap());
    let link = json!({"input": format!("http://{}/notes", own.local_addr().unwrap())});
    for (who, route) in
        [(site.visitor.clone(), "verify"), (site.visitor.clone(), "readings"), (site.operator(), "verify")]
    {
        assert!(who.post(route, link.clone()).status >= 400);
    }
    own.set_nonblocking(true).unwrap();
    assert!(own.accept().is_err(), "the link was followed");

    let path = site.home.write("notes.txt", STEEL).display().to_string();
    let reading = site.visitor.post("readings", json!({"input": path})).is(201).json();
    assert_eq!(reading["text"], path);
}

#[test]
fn a_case_has_its_own_hosts_and_its_own_cache() {
    let (runtime, asked) = (tokio::runtime::Runtime::new().unwrap(), Arc::new(AtomicUsize::new(0)));
    let count = asked.clone();
    let wikipedia = Router::new().fallback(async move || {
        count.fetch_add(1, Ordering::SeqCst);
        Json(json!({"query": {"search": []}}))
    });
    let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
    let host = listener.local_addr().unwrap().to_string();
    runtime.spawn(axum::serve(listener, wikipedia).into_future());
    let site = site(&format!("[sources.wikipedia]\nurl = 'http://{host}/w/api.php'"));

    // The first is still open, and so is its cache, when the second asks the same.
    let cases = [1, 2].map(|_| {
        let case = site.visitor.start(json!({"input": STEEL, "depth": "quick", "interactive": true}));
        site.visitor.when(&case, "awaiting_prediction");
        (case, asked.swap(0, Ordering::SeqCst))
    });
    assert!(cases[0].1 > 0 && cases[0].1 == cases[1].1, "{cases:?}");
    site.visitor.delete(&format!("{}/prediction", cases[1].0)).is(200);
    assert_eq!(
        site.visitor.when(&cases[1].0, "finished")["report"]["usage"]["hosts_contacted"],
        json!([host])
    );
    assert_eq!(site.visitor.post("verify", bare(STEEL)).json()["usage"]["hosts_contacted"], json!([]));
}
