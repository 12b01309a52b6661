//! A loopback server that records its requests.

use std::sync::{Arc, Mutex};

use assize_net::{Client, Settings};
use axum::{
    Router,
    body::Bytes,
    http::request::Parts,
    response::{IntoResponse, Response},
};
use tokio::net::TcpListener;

pub struct Server {
    pub host: String,
    seen: Arc<Mutex<Vec<(Parts, Bytes)>>>,
}

impl Server {
    /// `answer` gets the number of earlier requests, and the path.
    pub async fn start<R: IntoResponse>(answer: impl Fn(usize, &str) -> R + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let server = Self { host: listener.local_addr().unwrap().to_string(), seen: Arc::default() };
        let (seen, answer) = (server.seen.clone(), Arc::new(answer));
        let app = Router::new().fallback(move |parts: Parts, body: Bytes| {
            let mut seen = seen.lock().unwrap();
            let response: Response = answer(seen.len(), parts.uri.path()).into_response();
            seen.push((parts, body));
            std::future::ready(response)
        });
        tokio::spawn(axum::serve(listener, app).into_future());
        server
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.host)
    }

    pub fn seen(&self) -> Vec<(Parts, Bytes)> {
        self.seen.lock().unwrap().clone()
    }
}

pub fn client() -> Client {
    Client::new(Settings::default()).unwrap()
}
