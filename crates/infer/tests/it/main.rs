//! The local models, through their public interface.
#![allow(clippy::unwrap_used, reason = "a failed step of a test is a failed test")]

mod download;
mod folders;
mod hub;
mod pytorch;
mod settings;
mod texts;
mod tiny;

use std::sync::{Arc, Mutex};

use assize_infer::{Download, Models, Settings};

type Events = Arc<Mutex<Vec<Download>>>;

/// Models that can reach nothing but a hub on this machine.
fn offline(settings: Settings) -> (Models, Events) {
    let net = assize_net::Client::new(assize_net::Settings { offline: true, ..Default::default() }).unwrap();
    let events = Events::default();
    let heard = events.clone();
    (Models::new(settings, net, Arc::new(move |event| heard.lock().unwrap().push(event))), events)
}

fn strings(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.to_owned()).collect()
}

fn pair(premise: &str, hypothesis: &str) -> (String, String) {
    (premise.to_owned(), hypothesis.to_owned())
}
