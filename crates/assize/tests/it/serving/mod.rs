//! `assize serve`, over HTTP.

mod access;
mod accounts;
mod appeals;
mod classes;
#[cfg(all(unix, feature = "temporal"))]
mod cluster;
mod game;
mod lasting;
mod limits;
mod operating;
mod people;
mod privacy;
mod publishing;
mod reading;
mod sets;
mod site;
mod solana;
mod stakes;
mod trial;
mod watching;

use serde_json::Value;

use self::site::{Sent, Site};
use crate::{
    harness::Home,
    language_models::honest,
    scripted::{Call, Say, Server},
};

fn site(config: &str) -> Site {
    Site::start(Home::new(), config)
}

/// A site whose seats a scripted provider fills. `script` answers the calls that it cares about.
fn scripted_site(
    config: &str,
    script: impl Fn(&Call) -> Option<Say> + Send + Sync + 'static,
) -> (Site, Server) {
    let server = Server::start(move |call| script(call).unwrap_or_else(|| honest(call)));
    (site(&format!("{config}\n[providers.office]\nbase_url = '{}/v1'\nmodel = 'big'", server.url)), server)
}

fn types(events: &[Sent]) -> Vec<&str> {
    events.iter().map(|(_, event)| event["type"].as_str().unwrap()).collect()
}

/// The stored events, whose ids must run from 1 with no gap.
#[track_caller]
fn stored(events: impl IntoIterator<Item = Sent>) -> Vec<Value> {
    let (ids, events): (Vec<usize>, Vec<Value>) =
        events.into_iter().filter_map(|(id, event)| Some((id?, event))).unzip();
    assert_eq!(ids, (1..=ids.len()).collect::<Vec<_>>());
    events
}
