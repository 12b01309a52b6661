//! Wikipedia on a loopback server, and the starter notes when it is down.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use axum::{
    Json, Router,
    extract::{Path, Query},
    routing::get,
};
use serde_json::{Value, json};
use tokio::{net::TcpSocket, runtime::Runtime};

use crate::{
    harness::Home,
    samples::{each, items, warns},
};

const ARTICLES: [(&str, &str, &str); 2] = [
    ("en", "Harlow Bridge", "The Harlow Bridge crosses the river Tane.\nIt opened in 1932."),
    ("it", "Faro di Capo Lunare", "Il faro di Capo Lunare si trova in Sardegna.\nFu costruito nel 1887."),
];

/// Like the real search, it wants every word on the page.
fn answer(edition: &str, asked: &HashMap<String, String>) -> Value {
    let mut articles = ARTICLES.iter().filter(|(language, ..)| *language == edition);
    if let Some(words) = asked.get("srsearch") {
        let hits =
            articles.filter(|(.., text)| words.split(' ').all(|word| text.to_lowercase().contains(word)));
        return json!({"search": hits.map(|(_, title, _)| json!({"title": title})).collect::<Vec<_>>()});
    }
    let article = articles.find(|(_, title, _)| *title == asked["titles"]);
    json!({"pages": [article.map_or(json!({"missing": true}), |(_, title, text)| json!({"title": title, "extract": text}))]})
}

/// The report of a quick check, and each search as its edition and words.
fn checked(claim: &str) -> (Value, Vec<(String, String)>) {
    let searches = Arc::<Mutex<Vec<_>>>::default();
    let log = searches.clone();
    let api = async move |Path(edition): Path<String>, Query(asked): Query<HashMap<String, String>>| {
        log.lock().unwrap().extend(asked.get("srsearch").map(|words| (edition.clone(), words.clone())));
        Json(json!({"query": answer(&edition, &asked)}))
    };
    let runtime = Runtime::new().unwrap();
    let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
    let url = format!("http://{}/{{lang}}/w/api.php", listener.local_addr().unwrap());
    runtime.spawn(axum::serve(listener, Router::new().route("/{edition}/w/api.php", get(api))).into_future());
    let home = Home::new();
    let run = home.assize(&["check", claim, "--depth", "quick", "--json"]).env("ASSIZE_WIKIPEDIA_URL", url);
    (run.run().ok().json(), searches.lock().unwrap().clone())
}

/// A port that refuses connections, and that nobody else can take while the socket lives.
fn closed_port() -> (TcpSocket, String) {
    let socket = TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let url = format!("http://{}/w/api.php", socket.local_addr().unwrap());
    (socket, url)
}

#[test]
fn an_english_claim_is_searched_with_ever_fewer_words() {
    let (report, searches) = checked("The Harlow Bridge was inaugurated in 1975.");
    let claim = &report["claims"][0];
    assert_eq!(claim["verdict"], "false", "{report}");
    let source = &claim["exhibits"][0]["source"];
    assert!(source["url"].as_str().unwrap().ends_with("/en/wiki/Harlow_Bridge"), "{source}");
    assert_eq!(json!([source["tier"], source["supplied"]]), json!([2, false]));
    assert!(searches[1].1.split(' ').count() < searches[0].1.split(' ').count(), "{searches:?}");
    assert!(!warns(&report, "STARTER_NOTES"));
    assert_eq!(items(&report["usage"]["hosts_contacted"]).len(), 1);
}

#[test]
fn an_italian_claim_asks_both_editions() {
    let (report, searches) = checked("Il faro di Capo Lunare si trova in Sardegna.");
    assert_eq!(json!([report["language"], report["claims"][0]["verdict"]]), json!(["it", "true"]));
    assert!(
        ["it", "en"].iter().all(|edition| searches.iter().any(|search| search.0 == *edition)),
        "{searches:?}"
    );
}

#[test]
fn finding_nothing_does_not_bring_in_the_starter_notes() {
    let (report, _) = checked("Goldfish have a three-second memory.");
    assert_eq!(report["claims"][0]["verdict"], "unverifiable");
    assert!(!warns(&report, "STARTER_NOTES"));
}

#[test]
fn a_closed_port_falls_back_on_the_starter_notes_and_says_so() {
    let (home, (_socket, url)) = (Home::new(), closed_port());
    let run = home.assize(&["check", "Goldfish have a three-second memory.", "--json"]);
    let report = run.env("ASSIZE_WIKIPEDIA_URL", url).run().ok().json();
    let claim = &report["claims"][0];
    assert_eq!(json!([claim["verdict"], claim["band"]]), json!(["false", "likely_false"]));
    assert!(claim["confidence"].as_f64().unwrap() <= 0.75);
    assert!(items(&claim["exhibits"]).iter().all(|exhibit| exhibit["source"]["tier"] == 4));
    assert!(warns(&report, "STARTER_NOTES") && warns(&report, "SOURCE_UNAVAILABLE"), "{report}");
    let messages = each(items(&report["warnings"]), "/message").concat();
    assert!(messages.contains("assize library add") && messages.contains("--evidence"), "{messages}");
}
