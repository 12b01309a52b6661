//! Appeals, corrections and reviews.

mod disputes;
mod hearing;
mod limits;
mod reviews;

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use axum::{Router, extract::Path, response::Html, routing::get};
use serde_json::{Value, json};
use tokio::{net::TcpListener, runtime::Runtime, sync::Semaphore};

use super::site::{Client, Site, until};
use crate::{harness::Home, samples::BRIDGE};

/// Sites on loopback. Pages under `/register` are rated as official, and no page is served while `gate` is shut.
struct Web {
    url: String,
    asked: Arc<AtomicUsize>,
    gate: Arc<Semaphore>,
    _runtime: Runtime,
}

impl Web {
    fn serving(text: &'static str, is_open: bool) -> Self {
        let (asked, gate) = (Arc::new(AtomicUsize::new(0)), Arc::new(Semaphore::new(is_open.into())));
        let (count, passage) = (asked.clone(), gate.clone());
        let page = async move |Path(path): Path<String>| {
            count.fetch_add(1, Ordering::SeqCst);
            drop(passage.acquire().await);
            Html(format!(
                "<!doctype html><html lang=en><title>{path}</title><article><p>{text}</p></article>"
            ))
        };
        let runtime = Runtime::new().unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        runtime.spawn(axum::serve(listener, Router::new().route("/{*path}", get(page))).into_future());
        Self { url, asked, gate, _runtime: runtime }
    }

    fn asked(&self) -> usize {
        self.asked.load(Ordering::SeqCst)
    }
}

/// A site that asks no outside service but fetches links, with a document on the bridge in the operator's library.
fn fetching_site(config: &str) -> Site {
    let home = Home::new();
    home.write("bridge.md", BRIDGE);
    home.json(&["library", "add", "bridge.md"]);
    let sources = "[sources]\nonly = []\n[sources.tiers]\n'127.0.0.1/register' = 1";
    Site::start(home.fetching(), &format!("{config}\n{sources}"))
}

/// The paths of a finished case and of its published report.
fn publish(who: &Client, request: Value) -> (String, String) {
    let case = who.start(request);
    who.when(&case, "finished");
    let publication = who.post(&format!("{case}/publication"), json!({})).is(201).json();
    (case, format!("reports/{}", publication["id"].as_str().unwrap()))
}

/// Makes an appeal, and gives its path.
#[track_caller]
fn appeal(who: &Client, report: &str, request: Value) -> String {
    format!(
        "retrials/{}",
        who.post(&format!("{report}/appeals"), request).is(201).json()["id"].as_str().unwrap()
    )
}

fn ended(who: &Client, appeal: &str) -> Value {
    until(|| Some(who.get(appeal).is(200).json()).filter(|appeal| !appeal["ended_at"].is_null()))
}
