//! Every adapter with a result, no result, errors and a rate limit.

use assize_evidence::{Findings, Query, Service, Sources, Status, image_fact_checks, statuses};
use assize_record::{Caution, Channel, Language, Topic};
use axum::{http::StatusCode, response::IntoResponse};
use serde_json::json;

use super::{CLAIM, KEY, Seen, Server, about, failures, nothing, reply};
use crate::support::{client, codes, ids};

const PAGE: &str = "https://www.reuters.com/world/bridge";
const TEXT: &str = "The Harlow Bridge opened in 1932.";
const DAY: &str = "2020-03-05";
const BOOKS: &str =
    r#"<feed><entry><title>Towns</title><link type="text/html" href="/kiwix/towns"/></entry></feed>"#;

struct Case {
    service: Service,
    /// The end of the path of its search.
    path: &'static str,
    body: String,
    /// The id of the document in `body`, or its end.
    id: &'static str,
    /// The header for its key, and how it is told of the last day.
    key: Option<&'static str>,
    until: &'static str,
}

fn google_claim() -> serde_json::Value {
    json!({"text": "The Harlow Bridge opened in 1975", "claimant": "A post", "claimReview": [
        {"publisher": {"name": "Reuters"}, "url": PAGE, "title": TEXT, "reviewDate": "2020-03-05T10:00:00Z",
         "textualRating": "False", "languageCode": "en"}]})
}

fn cases() -> Vec<Case> {
    let case = |service, path, key, until, id, body: &dyn ToString| Case {
        service,
        path,
        key,
        until,
        id,
        body: body.to_string(),
    };
    let marked = "The <b>Harlow</b> Bridge opened in&#32;1932.";
    let duck = format!(
        r#"<div id="links"><div class="result web-result"><h2><a href="https://duckduckgo.com/y.js?ad=1">Buy</a></h2></div>
        <div class="result web-result"><h2><a href="//duckduckgo.com/l/?uddg={}&amp;rut=1">Bridge</a></h2>
        <a class="result__snippet">{marked}</a></div></div>"#,
        PAGE.replace('/', "%2F")
    );
    let arxiv = format!(
        r#"<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>http://arxiv.org/abs/2003.1v1</id><title>Bridges</title>
        <summary> {TEXT}</summary><published>{DAY}T10:00:00Z</published></entry></feed>"#
    );
    let wiki =
        json!({"query": {"search": [{"title": "Bridge"}], "pages": [{"title": "Bridge", "extract": TEXT}]}});
    vec![
        case(
            Service::GoogleFactCheck,
            "/v1alpha1/claims:search",
            Some("x-goog-api-key"),
            "",
            PAGE,
            &json!({"claims": [google_claim()]}),
        ),
        case(Service::Wikipedia, "/w/api.php", None, "", "/wiki/Bridge", &wiki),
        case(
            Service::Kiwix,
            "/search",
            None,
            "",
            "/kiwix/towns/Bridge",
            &"<rss><channel><item><title>Bridge</title><link>/kiwix/towns/Bridge</link></item></channel></rss>",
        ),
        case(
            Service::NewsApi,
            "/v2/everything",
            Some("x-api-key"),
            "to=2021-01-31",
            PAGE,
            &json!({"status": "ok", "articles": [
            {"title": "[Removed]", "url": "https://removed.example", "description": "[Removed]"},
            {"title": "Bridge", "url": PAGE, "description": marked, "publishedAt": "2020-03-05T10:00:00Z"}]}),
        ),
        // A headline is nothing to quote, and offline its page is not read.
        case(
            Service::Gdelt,
            "/api/v2/doc/doc",
            None,
            "enddatetime=20210131",
            "",
            &json!({"articles": [{"url": PAGE, "title": TEXT, "seendate": "20200305T100000Z"}]}),
        ),
        case(
            Service::Searxng,
            "/search",
            None,
            "",
            PAGE,
            &json!({"results": [{"url": PAGE, "title": "Bridge", "content": TEXT, "publishedDate": "2020-03-05T00:00:00"}]}),
        ),
        case(
            Service::Brave,
            "/res/v1/web/search",
            Some("x-subscription-token"),
            "to2021-01-31",
            PAGE,
            &json!({"web": {"results": [{"url": PAGE, "title": "Bridge", "description": marked, "page_age": "2020-03-05T10:00:00"}]}}),
        ),
        case(
            Service::Tavily,
            "/search",
            Some("authorization"),
            r#""end_date":"2021-01-31""#,
            PAGE,
            &json!({"results": [
            {"url": PAGE, "title": "Bridge", "content": TEXT, "published_date": "Thu, 05 Mar 2020 10:00:00 GMT"},
            {"url": "https://example.org/late", "content": TEXT, "published_date": "2022-01-01"},
            {"url": "javascript:alert(1)", "content": TEXT}]}),
        ),
        case(Service::DuckDuckGo, "/html/", None, "", PAGE, &duck),
        case(
            Service::Bluesky,
            "/xrpc/app.bsky.feed.searchPosts",
            None,
            "until=2021-01-31",
            "https://bsky.app/profile/ann.example/post/3k",
            &json!({"posts": [
            {"uri": "at://did:plc:1/app.bsky.feed.post/3k", "author": {"handle": "ann.example"}, "indexedAt": "2020-03-05T10:00:00Z", "record": {"text": TEXT, "createdAt": "1999-01-01T00:00:00Z"}}]}),
        ),
        case(
            Service::EuropePmc,
            "/europepmc/webservices/rest/search",
            None,
            "TO 2021-01-31]",
            "https://doi.org/10.1000/a",
            &json!({"resultList": {"result": [
            {"source": "MED", "id": "1", "doi": "10.1000/A", "title": "Bridges", "abstractText": marked, "firstPublicationDate": DAY}]}}),
        ),
        case(
            Service::SemanticScholar,
            "/graph/v1/paper/search",
            Some("x-api-key"),
            "year=-2021",
            "https://doi.org/10.1000/a",
            &json!({"total": 2, "data": [
            {"title": "No abstract", "abstract": null, "url": "https://example.org/paper"},
            {"title": "Bridges", "abstract": TEXT, "publicationDate": DAY, "externalIds": {"DOI": "10.1000/a"}}]}),
        ),
        case(
            Service::Arxiv,
            "/api/query",
            None,
            "TO 202101312359]",
            "https://arxiv.org/abs/2003.1v1",
            &arxiv,
        ),
    ]
}

/// A service that answers its search so. Kiwix also has a catalogue and an article.
async fn serving(status: u16, body: &str) -> Server {
    let body = body.to_owned();
    Server::start(move |seen| match &*seen.path {
        "/kiwix/catalog/v2/entries" => reply(200, BOOKS),
        "/kiwix/towns/Bridge" => reply(200, format!("<html><body><p>{TEXT}</p></body></html>")),
        _ => reply(status, &body),
    })
    .await
}

/// A claim that every service fits.
async fn ask(sources: &Sources, service: Service) -> Findings {
    let topic = if [Service::NewsApi, Service::Gdelt, Service::Bluesky].contains(&service) {
        Topic::Politics
    } else {
        Topic::Science
    };
    let query = Query { as_of: "2021-01-31".parse().ok(), ..about(topic) };
    match service {
        Service::GoogleFactCheck => sources.fact_checks(&query).await.unwrap(),
        _ => sources.search(&query).await.unwrap(),
    }
}

#[tokio::test]
async fn a_result_becomes_a_document_and_the_key_stays_in_its_header() {
    for Case { service, path, body, id, key, until } in cases() {
        let server = serving(200, &body).await;
        let sources = server.sources(&[service]);
        let found = ask(&sources, service).await;
        assert!(
            found.searches.iter().all(|search| search.failure.is_none() && search.found > 0),
            "{found:?}"
        );
        assert_eq!(found.documents.len(), usize::from(!id.is_empty()), "{found:?}");
        for document in &found.documents {
            let is_undated = [Service::Wikipedia, Service::Kiwix, Service::DuckDuckGo].contains(&service);
            assert_eq!(document.source.date, DAY.parse().ok().filter(|_| !is_undated), "{service}");
            assert!(document.source.id.ends_with(id) && document.text.ends_with(TEXT), "{document:?}");
            let is_snippet = id == PAGE && service != Service::GoogleFactCheck;
            assert_eq!(document.source.cautions.contains(&Caution::Excerpt), is_snippet, "{service}");
        }
        let requests = server.seen("/");
        let Seen { asked, headers, .. } =
            requests.iter().find(|seen| seen.path == format!("/{service}{path}")).unwrap();
        assert!(
            asked.contains("harlow") && asked.contains(until) && !asked.contains(KEY),
            "{service}: {asked}"
        );
        let holders = headers.iter().filter(|(_, value)| value.to_str().unwrap().contains(KEY));
        assert_eq!(holders.map(|(name, _)| name.as_str()).next(), key, "{service}");

        assert_eq!(ids(&ask(&sources, service).await), ids(&found));
        assert_eq!(server.seen("/").len(), requests.len(), "{service} is asked once, and then the cache");
    }
}

#[tokio::test]
async fn finding_nothing_is_no_failure() {
    for Case { service, .. } in cases() {
        let found = ask(&serving(200, nothing(service)).await.sources(&[service]), service).await;
        assert!(!found.searches.is_empty() && failures(&found).is_empty(), "{found:?}");
        assert!(found.documents.is_empty() && found.warnings.is_empty(), "{found:?}");
    }
}

#[tokio::test]
async fn an_error_or_a_block_page_is_never_taken_for_finding_nothing() {
    let echo = json!({"error": {"message": format!("The key {KEY} is not valid.")}}).to_string();
    let replies = [
        (401, &*echo),
        (400, ""),
        (200, &*echo),
        (200, "<html><body><h1>Access denied</h1></body></html>"),
        (200, r#"{"results": [{"url": "#),
        (200, r#"{"message": "Sign in to the hotel's network"}"#),
        (200, ""),
    ];
    let mut all: Vec<_> = cases()
        .iter()
        .flat_map(|case| replies.map(|(status, body)| (case.service, status, body, "")))
        .collect();
    all.extend([
        (Service::Gdelt, 200, "The specified phrase is too short.", "too short"),
        (Service::Gdelt, 200, "Please limit requests to one every 5 seconds.", "rate limit"),
        (
            Service::Searxng,
            200,
            r#"{"results": [], "unresponsive_engines": [["bing", "timeout"]]}"#,
            "bing: timeout",
        ),
        (Service::Searxng, 403, "Forbidden", "search.formats"),
        (Service::DuckDuckGo, 202, r#"<div id="links"></div>"#, "blocked"),
        (Service::DuckDuckGo, 200, r#"<div id="links"><form id="challenge-form"></form></div>"#, "blocked"),
        (
            Service::NewsApi,
            200,
            r#"{"status": "error", "code": "x", "message": "Too far back"}"#,
            "Too far back",
        ),
        (Service::Tavily, 432, r#"{"detail": {"error": "Plan used up"}}"#, "Plan used up"),
        (Service::Brave, 422, r#"{"error": {"detail": "The token is invalid"}}"#, "BRAVE_API_KEY"),
        (Service::EuropePmc, 200, r#"{"errCode": 404, "errMsg": "Bad query"}"#, "Bad query"),
        (
            Service::Arxiv,
            200,
            "<feed><entry><id>http://arxiv.org/api/errors#a</id><summary>Bad id</summary></entry></feed>",
            "Bad id",
        ),
    ]);
    for (service, status, body, cause) in all {
        let found = ask(&serving(status, body).await.sources(&[service]), service).await;
        let told = format!("{found:?}");
        assert!(
            failures(&found).first().is_some_and(|failure| failure.contains(cause)),
            "{service}, {body}: {told}"
        );
        assert!(codes(&found.warnings).contains(&"SOURCE_UNAVAILABLE"), "{told}");
        let has_key = cases().iter().any(|case| case.service == service && case.key.is_some());
        assert!(!(has_key && told.contains(KEY)), "{told}");
    }
}

#[tokio::test]
async fn a_long_rate_limit_is_reported_each_time_and_not_waited_out_or_tested_again() {
    for Case { service, .. } in cases() {
        let server =
            Server::start(|_| (StatusCode::TOO_MANY_REQUESTS, [("retry-after", "900")]).into_response())
                .await;
        let sources = server.sources(&[service]);
        ask(&sources, service).await;
        let requests = server.seen("/").len();
        let found = ask(&sources.for_case(Default::default()), service).await;
        assert!(failures(&found)[0].contains("rate limit"), "{found:?}");
        assert!(codes(&found.warnings).contains(&"SOURCE_UNAVAILABLE"), "{found:?}");
        assert_eq!(server.seen("/").len(), requests, "{service}");
    }
}

#[tokio::test]
async fn without_a_key_a_refusal_falls_to_the_next_engine_and_says_how_to_get_one() {
    let server = Server::start(|seen| match &*seen.path {
        "/tavily/search" => {
            reply(429, json!({"error": {"message": "Trial limit", "retry_after_seconds": 600}}))
        }
        _ => reply(200, nothing(Service::DuckDuckGo)),
    })
    .await;
    let mut settings = server.settings(&[Service::Tavily, Service::DuckDuckGo]);
    settings.tavily.key = None;
    let found =
        Sources::open(&settings, None, client()).fact_checks(&Query::new(CLAIM, Language::IT)).await.unwrap();
    assert_eq!(server.seen("/tavily")[0].headers["x-tavily-access-mode"], "keyless");
    assert!(server.seen("/duckduckgo")[0].asked.contains("site:pagellapolitica.it"));
    assert_eq!(codes(&found.warnings), ["SEARCH_KEY_NEEDED", "SOURCE_UNAVAILABLE"]);
    assert!(found.warnings[0].message.contains("imposta TAVILY_API_KEY"));
    assert_eq!((found.searches.len(), failures(&found).len()), (2, 1));
}

#[tokio::test]
async fn a_fact_check_of_an_image_opens_with_its_rating() {
    let server = serving(200, &json!({"results": [{"claim": google_claim()}]}).to_string()).await;
    let settings = server.settings(&[Service::GoogleFactCheck]);
    let found = image_fact_checks(&client(), &settings, "https://example.org/a.jpg", Language::EN).await;
    let (source, review) = (&found.documents[0].source, found.documents[0].source.review.as_ref().unwrap());
    assert_eq!(
        (&*review.rating, review.claimant.as_deref(), source.channel),
        ("False", Some("A post"), Channel::FactChecks)
    );
    assert_eq!(*found.documents[0].text, format!("{}\n\n{TEXT}", review.statement()));
    assert_eq!(
        server.seen("/google_fact_check/v1alpha1/claims:imageSearch")[0].asked,
        "imageUri=https://example.org/a.jpg;"
    );
}

#[tokio::test]
async fn an_address_may_hold_the_path_and_each_state_is_told() {
    let server = serving(200, nothing(Service::Brave)).await;
    for path in ["", "/", "/res/v1", "/res/v1/web/search"] {
        let mut settings = server.settings(&[Service::Brave, Service::Bluesky]);
        settings.brave.url = Some(format!("{}{path}", server.origin));
        assert!(!format!("{settings:?}").contains(KEY));
        for (service, status) in statuses(&client(), &settings).await {
            match service {
                Service::Brave => assert_eq!(status, Status::Answers),
                Service::Bluesky => assert!(matches!(status, Status::Broken(_))),
                _ => assert!(matches!(status, Status::Off(reason) if reason.contains("ASSIZE_SOURCES"))),
            }
        }
    }
    assert_eq!((server.seen("/res/v1/web/search").len(), server.seen("/").len()), (4, 8));
}
