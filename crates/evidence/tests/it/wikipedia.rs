//! Wikipedia, played by loopback servers.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use assize_evidence::{Findings, Query, Sources};
use assize_record::{Channel, Language, Tier};
use axum::{
    Json, Router, extract,
    http::{HeaderMap, StatusCode, Uri},
    response::{IntoResponse, Response},
};
use serde_json::{Value, json};

use crate::support::{Shelf, client, codes, english, serve, wikipedia_at};

const OCTOPUS: &str = "An octopus is a mollusc.\nIt has three hearts.\n\n\n== See also ==\nSquid\n=== More ===\n\
    Cuttlefish\n\n== Diet ==\nIt eats crabs.\n\n== References ==\nSmith, 2001.";
const PAGES: [(&str, &str, &str); 4] = [
    ("en", "Octopus (disambiguation)", "An octopus is an animal with three hearts."),
    ("en", "Octopus Two", "Octopus Two, or three hearts, may refer to:\nA band"),
    ("en", "Octopus? 100%", OCTOPUS),
    ("it", "Polpo", "Il polpo ha tre cuori."),
];

type Parameters = HashMap<String, String>;

struct Server {
    origin: String,
    requests: Arc<Mutex<Vec<(String, Parameters)>>>,
}

impl Server {
    /// `reply` is given the path, the parameters and the number of earlier requests.
    async fn start(
        reply: impl Fn(&str, &Parameters, usize) -> Response + Clone + Send + Sync + 'static,
    ) -> Self {
        let requests = Arc::<Mutex<Vec<_>>>::default();
        let log = requests.clone();
        let handler = move |uri: Uri,
                            headers: HeaderMap,
                            extract::Query(asked): extract::Query<Parameters>| async move {
            assert!(headers["user-agent"].to_str().unwrap().to_lowercase().contains("assize"));
            let mut log = log.lock().unwrap();
            log.push((uri.path().to_owned(), asked.clone()));
            reply(uri.path(), &asked, log.len() - 1)
        };
        Self { origin: serve(Router::new().fallback(handler)).await, requests }
    }

    fn sources(&self, path: &str) -> Sources {
        Sources::open(&wikipedia_at(&format!("{}{path}", self.origin)), None, client())
    }

    fn asked(&self, name: &str) -> Vec<String> {
        self.requests.lock().unwrap().iter().filter_map(|(_, asked)| asked.get(name).cloned()).collect()
    }
}

/// Like the real search, it wants every word. The Italian edition answers in format version 2.
fn wiki(path: &str, asked: &Parameters, _: usize) -> Response {
    let edition = if path.starts_with("/it/") { "it" } else { "en" };
    let pages = PAGES.iter().filter(|(language, ..)| *language == edition);
    let query = if let Some(words) = asked.get("srsearch") {
        let hits =
            pages.filter(|(_, _, text)| words.split(' ').all(|word| text.to_lowercase().contains(word)));
        json!({"search": hits.map(|(_, title, _)| json!({"title": title})).collect::<Vec<_>>()})
    } else {
        let mut page =
            pages.filter(|(_, title, _)| *title == asked["titles"]).map(
                |(_, title, text)| match &*asked["prop"] {
                    "langlinks" => {
                        json!({"title": title, "langlinks": [{"lang": "en", "title": PAGES[2].1}]})
                    }
                    _ => json!({"title": title, "extract": text}),
                },
            );
        let page: Value = page.next().unwrap_or(json!({"missing": ""}));
        json!({"pages": if edition == "it" { json!([page]) } else { json!({"7": page}) }})
    };
    Json(json!({"warnings": {"main": {"*": "A notice."}}, "query": query})).into_response()
}

fn titles(found: &Findings) -> Vec<&str> {
    found.documents.iter().map(|document| document.source.title.as_str()).collect()
}

#[tokio::test]
async fn an_article_comes_with_its_address_and_without_its_lists() {
    let server = Server::start(wiki).await;
    let sources = server.sources("/{lang}/w/api.php");
    let found = sources.search(&english("An octopus has three hearts")).await.unwrap();

    assert_eq!((titles(&found), &*found.warnings), (vec!["Octopus? 100%"], &[][..]));
    let (source, text) = (&found.documents[0].source, &*found.documents[0].text);
    assert_eq!(text, "An octopus is a mollusc.\n\nIt has three hearts.\n\n== Diet ==\n\nIt eats crabs.");
    assert_eq!(source.url, Some(format!("{}/en/wiki/Octopus%3F_100%25", server.origin)));
    assert_eq!((source.tier, source.channel, source.supplied), (Tier::REFERENCE, Channel::Wikipedia, false));
    assert_eq!(
        (&*found.searches[0].source, &*found.searches[0].query),
        ("Wikipedia (en)", "octopus three hearts")
    );

    sources.search(&english("An octopus has three hearts")).await.unwrap();
    assert_eq!(server.asked("action").len(), 3, "one search and two pages, and then the cache");
}

#[tokio::test]
async fn an_address_may_be_a_bare_origin_or_have_no_language() {
    for path in ["", "/", "/w", "/w/api.php"] {
        let server = Server::start(wiki).await;
        let found = server.sources(path).search(&Query::new("octopus", Language::IT)).await.unwrap();
        assert_eq!((titles(&found), found.searches.len()), (vec!["Octopus? 100%"], 1));
        assert!(server.requests.lock().unwrap().iter().all(|(path, _)| path == "/w/api.php"));
    }
}

#[tokio::test]
async fn words_are_loosened_and_finding_nothing_is_no_failure() {
    let server = Server::start(wiki).await;
    let sources = server.sources("/{lang}");
    let keywords =
        ["-juggles", "intitle:\"daily", "OR", "flaming", "torches", "unused"].map(String::from).to_vec();
    let query = Query { keywords, entities: vec!["Octopus".into()], ..english("") };
    assert_eq!(titles(&sources.search(&query).await.unwrap()), ["Octopus? 100%"]);
    assert_eq!(
        server.asked("srsearch"),
        ["juggles intitle daily or flaming torches", "juggles intitle daily or", "octopus"]
    );

    let nothing = sources.search(&english("goldfish memory")).await.unwrap();
    assert!(nothing.documents.is_empty() && nothing.warnings.is_empty());
    assert_eq!((nothing.searches[0].found, &nothing.searches[0].failure), (0, &None));
}

#[tokio::test]
async fn an_italian_claim_also_gets_english_by_links_or_by_names() {
    let server = Server::start(wiki).await;
    let sources = server.sources("/{lang}/w/api.php");
    let found = sources.search(&Query::new("Il polpo ha tre cuori", Language::IT)).await.unwrap();
    assert_eq!(titles(&found), ["Polpo", "Octopus? 100%"]);
    assert_eq!(
        found.documents.iter().map(|d| d.source.language).collect::<Vec<_>>(),
        [Language::IT, Language::EN]
    );
    assert_eq!(server.asked("action").len(), 4);

    let query = Query { entities: vec!["Octopus".into()], ..Query::new("Octopus vola", Language::IT) };
    assert_eq!(titles(&sources.search(&query).await.unwrap()), ["Octopus? 100%"]);
}

#[tokio::test]
async fn whatever_is_not_the_apis_answer_is_a_failure() {
    let replies = [
        (
            200,
            r#"{"error": {"code": "maxlag", "info": "Waiting\u001b[2J for a server."}}"#,
            "Waiting for a server",
        ),
        (200, "<html>Blocked by policy</html>", "block page"),
        (200, "{}", "not the API's"),
        (200, "[1]", "not the API's"),
        (200, r#"{"query": 3}"#, "not the API's"),
        (403, "Forbidden", "HTTP 403"),
        (503, "", "HTTP 503"),
    ];
    for (status, body, cause) in replies {
        let server =
            Server::start(move |_, _, _| (StatusCode::from_u16(status).unwrap(), body).into_response()).await;
        let found = server.sources("").search(&english("An octopus has three hearts")).await.unwrap();
        assert!(found.searches[0].failure.as_ref().unwrap().contains(cause), "{:?}", found.searches);
        assert_eq!(codes(&found.warnings), ["STARTER_NOTES", "SOURCE_UNAVAILABLE"]);
    }
}

#[tokio::test]
async fn articles_that_cannot_be_read_are_reported() {
    for (broken, warnings) in
        [("Octopus", vec!["STARTER_NOTES", "SOURCE_UNAVAILABLE"]), ("Two", vec!["SOURCE_INCOMPLETE"])]
    {
        let server = Server::start(move |path, asked, n| match asked.get("titles") {
            Some(title) if title.contains(broken) => StatusCode::FORBIDDEN.into_response(),
            _ => wiki(path, asked, n),
        })
        .await;
        assert_eq!(codes(&server.sources("").search(&english("octopus")).await.unwrap().warnings), warnings);
    }
}

#[tokio::test]
async fn a_short_rate_limit_is_waited_out_and_a_long_one_stops_all_requests() {
    let limited = |seconds: &'static str| {
        Server::start(move |path, asked, n| match n {
            0 => (StatusCode::TOO_MANY_REQUESTS, [("retry-after", seconds)]).into_response(),
            _ => wiki(path, asked, n),
        })
    };
    let found = limited("0").await.sources("").search(&english("octopus")).await.unwrap();
    assert_eq!(titles(&found), ["Octopus? 100%"]);

    let server = limited("300").await;
    let sources = server.sources("/{lang}");
    for query in [english("octopus"), Query::new("polpo", Language::IT)] {
        let found = sources.search(&query).await.unwrap();
        let cause = query.language.pick("rate limit", "limite di richieste");
        assert!(found.searches[0].failure.as_ref().unwrap().contains(cause));
    }
    assert_eq!(server.asked("action").len(), 1);
}

#[tokio::test]
async fn it_is_not_asked_when_switched_off_or_offline_and_a_bad_address_is_named() {
    let server = Server::start(wiki).await;
    let mut off = wikipedia_at(&server.origin);
    off.wikipedia.enabled = false;
    for settings in [off, wikipedia_at("https://{lang}.wiki.invalid")] {
        let net = client();
        let found = Sources::open(&settings, None, net.clone()).search(&english("octopus")).await.unwrap();
        assert_eq!((codes(&found.warnings), net.hosts_contacted()), (vec!["STARTER_NOTES"], vec![]));
    }
    let found =
        Sources::open(&wikipedia_at("nowhere"), None, client()).search(&english("octopus")).await.unwrap();
    assert!(found.searches[0].failure.as_ref().unwrap().contains("not a web address"));
}

#[tokio::test]
async fn the_library_and_wikipedia_take_turns() {
    let server = Server::start(wiki).await;
    let shelf =
        Shelf::holding(&["A", "B"].map(|id| json!({"id": id, "title": id, "text": "An octopus."}))).await;
    let sources = Sources::open(&wikipedia_at(&server.origin), Some(shelf.library.clone()), client());
    assert_eq!(titles(&sources.search(&english("octopus")).await.unwrap()), ["A", "Octopus? 100%", "B"]);
}

#[tokio::test]
async fn a_passing_error_is_not_served_again_from_the_cache() {
    let server = Server::start(|path, asked, n| match n {
        0 => Json(json!({"error": {"info": "Search is busy."}})).into_response(),
        _ => wiki(path, asked, n),
    })
    .await;
    let sources = server.sources("");
    assert!(sources.search(&english("octopus")).await.unwrap().searches[0].failure.is_some());
    assert_eq!(titles(&sources.search(&english("octopus")).await.unwrap()), ["Octopus? 100%"]);
}
