//! What earlier releases wrote still opens whole, and what a later one writes is refused. See docs/compatibility.md.

mod config;
mod files;
mod install;

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde_json::Value;
use sha2::{Digest, Sha256};

const NO_FIXTURE: &str = "a format has no fixture, or a newer one is not refused; see docs/compatibility.md";

/// What a folder of `tests/fixtures` holds.
fn fixtures(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(folder));
    let paths: Vec<_> = entries.unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty(), "{folder}");
    paths
}

/// The files that one release wrote.
struct Release(PathBuf);

impl Release {
    fn all() -> impl Iterator<Item = Self> {
        fixtures("releases").into_iter().map(Self)
    }

    fn path(&self, name: &str) -> String {
        self.0.join(name).to_str().unwrap().to_owned()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8_lossy(&self.read(name)).into_owned()
    }

    fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&self.read(name)).unwrap()
    }
}

#[test]
fn a_released_migration_never_changes() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../store/migrations");
    for release in Release::all() {
        let sums = release.text("migrations.sha256");
        assert!(sums.contains("sqlite/0001") && sums.contains("postgres/0001"));
        for (sum, name) in sums.lines().map(|line| line.split_once("  ").unwrap()) {
            let script = fs::read_to_string(folder.join(name)).unwrap().replace("\r\n", "\n");
            assert_eq!(format!("{:x}", Sha256::digest(script)), sum, "{name} has changed; add a new one");
        }
    }
}

/// Whatever `then` holds must be in `now`, which may have gained fields.
#[track_caller]
fn assert_kept(then: &Value, now: &Value, place: &str) {
    match (then, now) {
        (Value::Object(then), Value::Object(now)) => {
            for (name, then) in then {
                let place = format!("{place}/{name}");
                assert_kept(then, now.get(name).unwrap_or_else(|| panic!("{place} is gone")), &place);
            }
        }
        (Value::Array(then), Value::Array(now)) if then.len() == now.len() => {
            for (at, (then, now)) in then.iter().zip(now).enumerate() {
                assert_kept(then, now, &format!("{place}/{at}"));
            }
        }
        (Value::Number(then), Value::Number(now)) => assert_eq!(now.as_f64(), then.as_f64(), "{place}"),
        _ => assert_eq!(now, then, "{place}"),
    }
}
