//! The outside services, played by loopback servers.

mod adapters;
mod kiwix;
mod pages;
mod papers;
mod plan;

use std::sync::{Arc, Mutex};

use assize_evidence::{Findings, Query, Service, Settings, Sources};
use assize_net::Client;
use assize_record::Topic;
use axum::{
    Router,
    http::{HeaderMap, StatusCode, Uri},
    response::{IntoResponse, Response},
};
use serde_json::{Value, json};

use crate::support::{client, english, serve};

const CLAIM: &str = "The Harlow Bridge opened in 1932";
const KEY: &str = "s3cret-key";

/// A request as a server saw it.
#[derive(Clone)]
struct Seen {
    origin: String,
    path: String,
    /// The parameters and the body, decoded.
    asked: String,
    headers: HeaderMap,
}

struct Server {
    origin: String,
    seen: Arc<Mutex<Vec<Seen>>>,
}

impl Server {
    async fn start(reply: impl Fn(&Seen) -> Response + Clone + Send + Sync + 'static) -> Self {
        let seen = Arc::<Mutex<Vec<_>>>::default();
        let log = seen.clone();
        let handler = move |uri: Uri, headers: HeaderMap, body: String| async move {
            let raw = format!("{}&{body}", uri.query().unwrap_or_default());
            let asked =
                url::form_urlencoded::parse(raw.as_bytes()).map(|(name, value)| format!("{name}={value};"));
            let origin = format!("http://{}", headers["host"].to_str().unwrap());
            let seen = Seen { origin, path: uri.path().into(), asked: asked.collect(), headers };
            log.lock().unwrap().push(seen.clone());
            reply(&seen)
        };
        Self { origin: serve(Router::new().fallback(handler)).await, seen }
    }

    /// The requests whose path opens so.
    fn seen(&self, path: &str) -> Vec<Seen> {
        self.seen.lock().unwrap().iter().filter(|seen| seen.path.starts_with(path)).cloned().collect()
    }

    /// These services alone, each under its name on this server, and with a key.
    fn settings(&self, services: &[Service]) -> Settings {
        let names: Vec<_> = services.iter().map(|service| service.as_str()).collect();
        let var = |name: &str| match name.strip_prefix("ASSIZE_").map(|rest| rest.strip_suffix("_URL")) {
            Some(Some(service)) => Some(format!(
                "{}/{}/",
                self.origin,
                service.to_lowercase().replace("wikipedia", "wikipedia/w")
            )),
            Some(None) => Some(names.join(",")),
            None => Some(KEY.into()),
        };
        Settings::default().with_environment(&var).unwrap()
    }

    /// Offline, so that no page is fetched.
    fn sources(&self, services: &[Service]) -> Sources {
        Sources::open(&self.settings(services), None, client())
    }
}

/// A client that fetches pages. Every address that it is given must be on loopback.
fn fetching_client() -> Client {
    Client::new(assize_net::Settings { allow_private_addresses: true, ..Default::default() }).unwrap()
}

fn reply(status: u16, body: impl ToString) -> Response {
    (StatusCode::from_u16(status).unwrap(), body.to_string()).into_response()
}

/// Search results as SearXNG and Tavily give them, from addresses and snippets.
fn results(hits: &[(&str, &str)]) -> Response {
    let hits: Vec<Value> =
        hits.iter().map(|(url, text)| json!({"url": url, "title": "A page", "content": text})).collect();
    reply(200, json!({"results": hits}))
}

/// What a service sends when it finds nothing.
fn nothing(service: Service) -> &'static str {
    match service {
        Service::Wikipedia => r#"{"query": {"search": []}}"#,
        Service::NewsApi => r#"{"status": "ok", "totalResults": 0, "articles": []}"#,
        Service::Searxng | Service::Tavily => r#"{"results": [], "unresponsive_engines": []}"#,
        Service::Brave => r#"{"type": "search", "query": {"original": "x"}}"#,
        Service::DuckDuckGo => r#"<div id="links"><div class="no-results">No results.</div></div>"#,
        Service::Bluesky => r#"{"posts": []}"#,
        Service::EuropePmc => r#"{"hitCount": 0, "resultList": {"result": []}}"#,
        Service::SemanticScholar => r#"{"total": 0, "offset": 0}"#,
        Service::Arxiv => r#"<feed xmlns="http://www.w3.org/2005/Atom"/>"#,
        Service::Kiwix => r#"<rss><channel/></rss>"#,
        _ => "{}",
    }
}

fn about(topic: Topic) -> Query {
    Query { topic: Some(topic), ..english(CLAIM) }
}

fn failures(findings: &Findings) -> Vec<&str> {
    findings.searches.iter().filter_map(|search| search.failure.as_deref()).collect()
}
