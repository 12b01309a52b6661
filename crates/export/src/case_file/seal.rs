//! The signature of a case file.
//!
//! It is made over the JSON's meaning (RFC 8785) and not its bytes, so indenting a file does not break it. The
//! hash of the whole proves the file. The short hashes of its parts only serve to name what was altered.

use std::collections::BTreeMap;

use assize_record::sha256_hex;
use ed25519_dalek::{Signature, VerifyingKey};
use hex::FromHex;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Key;

const ALGORITHM: &str = "ed25519";
/// Keeps the signature of a case file from standing for anything else.
const PURPOSE: &str = "assize case file\n";
const SHORT_HASH: usize = 16;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seal {
    algorithm: String,
    pub public_key: String,
    value: String,
    pub sha256: String,
    pub parts: BTreeMap<String, String>,
}

impl Seal {
    /// Signs a file that has no signature yet.
    pub fn over(file: &Value, key: &Key) -> Self {
        let seal = Self {
            algorithm: ALGORITHM.to_owned(),
            public_key: key.public(),
            value: String::new(),
            sha256: hash(file),
            parts: parts(file),
        };
        Self { value: key.sign(seal.message().as_bytes()), ..seal }
    }

    /// Whether its key made it, whatever the file now holds.
    pub fn is_genuine(&self) -> bool {
        let verify = || {
            let key = VerifyingKey::from_bytes(&<[u8; 32]>::from_hex(&self.public_key).ok()?).ok()?;
            let signature = Signature::from_slice(&hex::decode(&self.value).ok()?).ok()?;
            key.verify_strict(self.message().as_bytes(), &signature).ok()
        };
        self.algorithm == ALGORITHM && verify().is_some()
    }

    fn message(&self) -> String {
        let Self { algorithm, public_key, sha256, parts, value: _ } = self;
        let signed =
            json!({"algorithm": algorithm, "public_key": public_key, "sha256": sha256, "parts": parts});
        PURPOSE.to_owned() + &canonical(&signed)
    }
}

fn canonical(value: &Value) -> String {
    serde_json_canonicalizer::to_string(value).expect("a JSON value holds only finite numbers")
}

pub fn hash(value: &Value) -> String {
    sha256_hex(&canonical(value))
}

/// The short hash of each part, by a name such as `claim C1: verdict`, `exhibit E2` or `report: checked_at`.
pub fn parts(file: &Value) -> BTreeMap<String, String> {
    let mut parts = BTreeMap::new();
    gather(file, "", &mut parts);
    parts
}

fn gather(holder: &Value, prefix: &str, parts: &mut BTreeMap<String, String>) {
    let add = |parts: &mut BTreeMap<String, String>, name: String, part: &Value| {
        // Two versions of one source share an id, and so a hash.
        let hash = sha256_hex(&(parts.remove(&name).unwrap_or_default() + &canonical(part)));
        parts.insert(name, hash[..SHORT_HASH].to_owned());
    };
    let id = |item: &Value| item["id"].as_str().unwrap_or("?").to_owned();
    for (name, part) in holder.as_object().into_iter().flatten() {
        match (name.as_str(), part) {
            ("report", Value::Object(_)) => gather(part, "report: ", parts),
            ("claims", Value::Array(claims)) => {
                claims.iter().for_each(|claim| gather(claim, &format!("claim {}: ", id(claim)), parts));
            }
            ("exhibits" | "sources", Value::Array(items)) => {
                let noun = name.trim_end_matches('s');
                items.iter().for_each(|item| add(parts, format!("{noun} {}", id(item)), item));
            }
            _ => add(parts, format!("{prefix}{name}"), part),
        }
    }
}
