//! The challenge hub: practice sets, friends, the community's cases and curators.

mod curating;
mod friends;
mod playing;

use std::sync::LazyLock;

use serde_json::{Value, json};

use super::site::Client;
use crate::samples::{each, items};

const ROOMY: &str = "[server]\ncases_per_minute = 10000";

static PRACTICE: LazyLock<Value> =
    LazyLock::new(|| toml::from_str(include_str!("../../../../../service/data/practice.toml")).unwrap());

/// A case's path under the API, and its claim.
struct Case {
    path: String,
    claim: String,
}

impl Case {
    /// The answer of a practice case, as its author gave it.
    fn answer(&self) -> &'static str {
        let mut cases = items(&PRACTICE["sets"]).iter().flat_map(|set| items(&set["cases"]));
        cases.find(|case| case["claim"]["en"] == self.claim).unwrap()["answer"].as_str().unwrap()
    }

    #[track_caller]
    fn guess(&self, who: &Client, verdict: &str) -> Value {
        who.post(&format!("{}/first-guess", self.path), call(verdict)).is(200).json()
    }

    #[track_caller]
    fn predict(&self, who: &Client, verdict: &str) -> Value {
        who.post(&format!("{}/prediction", self.path), call(verdict)).is(200).json()
    }

    #[track_caller]
    fn play(&self, who: &Client, verdict: &str) -> Value {
        self.guess(who, verdict);
        self.predict(who, verdict)
    }
}

fn call(verdict: &str) -> Value {
    json!({"verdict": verdict, "confidence": "medium"})
}

#[track_caller]
fn cases(who: &Client, set: &str) -> Vec<Case> {
    let listed = who.get(set).is(200).json();
    let (ids, claims) = (each(items(&listed["cases"]), "/id"), each(items(&listed["cases"]), "/claim"));
    ids.iter()
        .zip(claims)
        .map(|(id, claim)| Case { path: format!("{set}/cases/{id}"), claim: claim.into() })
        .collect()
}

/// The path of the set that a reply describes.
fn path_of(set: &Value) -> String {
    format!("sets/{}", set["summary"]["id"].as_str().unwrap())
}

/// Guesses at every case of a set, and then predicts each.
#[track_caller]
fn play_all(who: &Client, set: &str, verdict: impl Fn(&Case) -> &'static str) {
    let cases = cases(who, set);
    cases.iter().for_each(|case| drop(case.guess(who, verdict(case))));
    cases.iter().for_each(|case| drop(case.predict(who, verdict(case))));
}

fn reputation(who: &Client) -> f64 {
    who.get("sets").is(200).json()["reputation"].as_f64().unwrap()
}

fn points(who: &Client) -> i64 {
    who.get("me/dashboard").is(200).json()["points"].as_i64().unwrap()
}
