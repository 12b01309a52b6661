//! A scripted provider that records its requests.

use std::{
    io,
    sync::{Arc, Mutex},
};

use assize_chat::{Chat, Delta, Failure, ModelRef, ProviderSettings, Reply, Request, Settings};
use axum::{
    Router,
    body::{Body, Bytes},
    http::{HeaderMap, request::Parts},
    response::Response,
};
use futures::{StreamExt, stream};
use serde_json::Value;
use tokio::net::TcpListener;

pub const KEY: &str = "zz-0123456789abcdefXYZ";

#[derive(Clone)]
pub struct Script {
    pub status: u16,
    pub headers: Vec<(&'static str, &'static str)>,
    pub body: String,
    /// Whether the connection stays open and silent after the body.
    pub stalls: bool,
}

impl Script {
    pub fn status(status: u16, body: impl ToString) -> Self {
        Self { status, headers: Vec::new(), body: body.to_string(), stalls: false }
    }

    pub fn ok(body: impl ToString) -> Self {
        Self::status(200, body)
    }

    pub fn header(mut self, name: &'static str, value: &'static str) -> Self {
        self.headers.push((name, value));
        self
    }

    pub fn stalling(self) -> Self {
        Self { stalls: true, ..self }
    }

    fn response(&self) -> Response {
        // Small chunks cut events and characters apart.
        let chunks: Vec<io::Result<_>> =
            self.body.as_bytes().chunks(61).map(|chunk| Ok(chunk.to_vec())).collect();
        let body = stream::iter(chunks).chain(stream::pending().take(self.stalls.into()));
        let response = Response::builder().status(self.status);
        let response =
            self.headers.iter().fold(response, |response, (name, value)| response.header(*name, *value));
        response.body(Body::from_stream(body)).unwrap()
    }
}

#[derive(Clone)]
pub struct Seen {
    pub line: String,
    pub headers: HeaderMap,
    pub body: Value,
}

pub struct Server {
    pub url: String,
    seen: Arc<Mutex<Vec<Seen>>>,
}

impl Server {
    /// Plays the scripts in order, and then repeats the last.
    pub async fn start(scripts: impl Into<Vec<Script>>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let server = Self { url: format!("http://{}", listener.local_addr().unwrap()), seen: Arc::default() };
        let (seen, scripts) = (server.seen.clone(), scripts.into());
        let app = Router::new().fallback(move |parts: Parts, body: Bytes| {
            let mut seen = seen.lock().unwrap();
            let response = scripts[seen.len().min(scripts.len() - 1)].response();
            let body = serde_json::from_slice(&body).unwrap_or_default();
            seen.push(Seen { line: format!("{} {}", parts.method, parts.uri), headers: parts.headers, body });
            std::future::ready(response)
        });
        tokio::spawn(axum::serve(listener, app).into_future());
        server
    }

    pub fn seen(&self) -> Vec<Seen> {
        self.seen.lock().unwrap().clone()
    }

    /// Settings that make this server the given provider, with two quick retries.
    pub fn settings(&self, provider: &str, change: impl FnOnce(&mut ProviderSettings)) -> Settings {
        let mut own = ProviderSettings {
            api_key: Some(KEY.into()),
            base_url: Some(self.url.clone()),
            ..Default::default()
        };
        change(&mut own);
        let providers = [(provider.to_owned(), own)].into();
        Settings { providers, retries: Some(2), retry_delay_ms: Some(0), ..Settings::default() }
    }

    pub fn chat(&self, provider: &str) -> Chat {
        chat(self.settings(provider, |_| {}))
    }

    pub async fn ask(&self, provider: &str) -> Result<Reply, Failure> {
        self.chat(provider).ask(&ModelRef::new(provider, "m"), &request(), None).await
    }

    /// The outcome and the deltas, in which a restart is written `|`.
    pub async fn stream(&self, provider: &str) -> (Result<Reply, Failure>, String) {
        let shown = Mutex::new(String::new());
        let show = |delta: Delta<'_>| match delta {
            Delta::Text(text) => shown.lock().unwrap().push_str(text),
            Delta::Restart => shown.lock().unwrap().push('|'),
        };
        let outcome = self.chat(provider).ask(&ModelRef::new(provider, "m"), &request(), Some(&show)).await;
        (outcome, shown.into_inner().unwrap())
    }
}

pub fn chat(settings: Settings) -> Chat {
    // Offline, a mistake in a test cannot reach a real provider.
    let net = assize_net::Client::new(assize_net::Settings { offline: true, ..Default::default() }).unwrap();
    Chat::new(settings, net).unwrap()
}

pub fn request() -> Request {
    Request { system: "Be fair.".into(), user: "È vero?".into(), max_tokens: 100, ..Request::default() }
}
