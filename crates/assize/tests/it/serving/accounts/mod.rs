//! Accounts and moderation.

mod admin;
mod own;
mod signing_in;

use serde_json::{Value, json};

use super::site::{Client, bare};

fn me(who: &Client) -> Value {
    who.get("me").is(200).json()["person"].take()
}

fn with_token(who: &Client, made: &Value) -> Client {
    who.with("cookie", "").with("authorization", &format!("Bearer {}", made["token"].as_str().unwrap()))
}

/// The path of a finished case, and the id of its published report.
fn publish(who: &Client, claim: &str) -> (String, String) {
    let case = who.start(bare(claim));
    who.when(&case, "finished");
    let publication = who.post(&format!("{case}/publication"), json!({})).is(201).json();
    (case, publication["id"].as_str().unwrap().to_owned())
}
