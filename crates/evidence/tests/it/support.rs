//! A library in a temporary folder, and servers on loopback.

use std::{env, fs, path::PathBuf, sync::Arc};

use assize_evidence::{Added, Findings, Library, Query, Settings, WikipediaSettings};
use assize_infer::Models;
use assize_net::Client;
use assize_record::{Language, Tier, Warning};
use serde_json::Value;
use tempfile::TempDir;
use tokio::net::TcpListener;

pub struct Shelf {
    pub root: TempDir,
    pub library: Library,
}

impl Shelf {
    pub async fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        let library = Library::open(root.path().join("data ?#%")).await.unwrap();
        Self { root, library }
    }

    pub async fn holding(records: &[Value]) -> Self {
        let shelf = Self::new().await;
        shelf.add(records).await;
        shelf
    }

    pub fn data(&self) -> PathBuf {
        self.root.path().join("data ?#%")
    }

    /// The same library as another process would have it.
    pub async fn reopened(&self) -> Library {
        Library::open(self.data()).await.unwrap()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.root.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    pub async fn add(&self, records: &[Value]) -> Added {
        let lines: String = records.iter().map(|record| format!("{record}\n")).collect();
        self.library.add(&[self.write("records.jsonl", lines)], Tier::REFERENCE, |_| {}).await.unwrap()
    }

    pub async fn find(&self, text: &str) -> Vec<String> {
        ids(&self.library.search(&english(text)).await.unwrap())
    }
}

pub fn english(text: &str) -> Query {
    Query::new(text, Language::EN)
}

pub fn ids(findings: &Findings) -> Vec<String> {
    findings.documents.iter().map(|document| document.source.id.clone()).collect()
}

pub fn codes(warnings: &[Warning]) -> Vec<&str> {
    warnings.iter().map(|warning| warning.code.as_str()).collect()
}

/// The default models, which are downloaded if they are not in the cache.
pub fn real_models() -> Models {
    let home = env::var_os("HF_HOME").map(|home| PathBuf::from(home).join("hub"));
    let cache_dir = env::var_os("HF_HUB_CACHE").map(PathBuf::from).or(home);
    let settings =
        assize_infer::Settings { cache_dir, hub_url: env::var("HF_ENDPOINT").ok(), ..Default::default() };
    let proxy = env::var("HTTPS_PROXY").or_else(|_| env::var("https_proxy")).ok();
    let net = Client::new(assize_net::Settings { proxy, ..Default::default() }).unwrap();
    Models::new(settings, net, Arc::new(|_| {}))
}

/// Models that are not there and cannot be fetched.
pub fn no_models(shelf: &Shelf) -> Models {
    let cache_dir = Some(shelf.root.path().join("none"));
    Models::new(assize_infer::Settings { cache_dir, ..Default::default() }, client(), Arc::new(|_| {}))
}

/// A client that can reach loopback and nothing else.
pub fn client() -> Client {
    Client::new(assize_net::Settings { offline: true, ..Default::default() }).unwrap()
}

pub fn wikipedia_at(url: &str) -> Settings {
    let wikipedia = WikipediaSettings { url: url.into(), ..Default::default() };
    Settings { wikipedia, ..Settings::default() }
}

pub async fn serve(router: axum::Router) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let origin = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(async { axum::serve(listener, router).await });
    origin
}

/// A port that refuses connections for as long as the socket is held.
pub fn closed_port() -> (tokio::net::TcpSocket, String) {
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let origin = format!("http://{}", socket.local_addr().unwrap());
    (socket, origin)
}
