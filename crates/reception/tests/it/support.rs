//! A server with set answers, and a reception that can reach nothing else.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use assize_net::{Client, Trust};
use assize_reception::{Input, Received, Reception, Settings};
use assize_record::{Language, Result};
use axum::{
    Router,
    body::{Bytes, to_bytes},
    extract::Request,
    http::{HeaderMap, StatusCode},
    response::IntoResponse,
};

/// A JPEG with no words, whose EXIF data names a camera and a position.
pub const PHOTO: &[u8] = include_bytes!("../../../assize/tests/it/files/photo.jpg");

type Shared<T> = Arc<Mutex<T>>;

#[derive(Clone, Default)]
pub struct Server {
    pub origin: String,
    answers: Shared<HashMap<String, (u16, Vec<u8>)>>,
    asked: Shared<Vec<(String, HeaderMap, Bytes)>>,
}

impl Server {
    pub async fn start() -> Self {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let server = Self { origin: format!("http://{}", listener.local_addr().unwrap()), ..Self::default() };
        let shared = server.clone();
        let answer = async move |request: Request| {
            let (head, body) = request.into_parts();
            let body = to_bytes(body, usize::MAX).await.unwrap();
            shared.asked.lock().unwrap().push((head.uri.to_string(), head.headers, body));
            let (status, body) =
                shared.answers.lock().unwrap().get(head.uri.path()).cloned().unwrap_or((404, vec![]));
            match StatusCode::from_u16(status).unwrap() {
                status if status.is_redirection() => (status, [("location", body)]).into_response(),
                status => (status, body).into_response(),
            }
        };
        tokio::spawn(axum::serve(listener, Router::new().fallback(answer)).into_future());
        server
    }

    /// Sets the answer at a path, and gives its address. The body of a redirect is its target.
    pub fn answer(&self, path: &str, status: u16, body: impl AsRef<[u8]>) -> String {
        self.answers.lock().unwrap().insert(path.into(), (status, body.as_ref().to_vec()));
        format!("{}{path}", self.origin)
    }

    /// The path and query, the headers and the body of each request so far.
    pub fn asked(&self) -> Vec<(String, HeaderMap, Bytes)> {
        self.asked.lock().unwrap().clone()
    }

    /// A reception whose services are all here.
    pub fn reception(&self) -> Reception {
        let var = |name: &str| match name {
            "GOOGLE_VISION_API_KEY" | "GOOGLE_FACTCHECK_API_KEY" => Some("secret-key".to_owned()),
            _ => (name.starts_with("ASSIZE_") && name.ends_with("_URL")).then(|| self.origin.clone()),
        };
        Reception {
            settings: Settings::default().with_environment(&var),
            sources: assize_evidence::Settings::default().with_environment(&var).unwrap(),
            net: Client::new(assize_net::Settings { offline: true, ..Default::default() }).unwrap(),
            vision: None,
            language: Language::EN,
            tell: Arc::new(|_| {}),
        }
    }

    pub async fn read(&self, address: &str) -> Result<Received> {
        self.reception().read(Input::Address(address.into(), Trust::Configured)).await
    }
}

pub fn codes(received: &Received) -> Vec<String> {
    received.warnings(Language::EN).into_iter().map(|warning| warning.code).collect()
}
