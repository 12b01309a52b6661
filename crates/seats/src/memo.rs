//! The local models' answers, kept in a file so that a measurement can be repeated in seconds.
//!
//! A line holds the hash of a model's name and a pair of texts, then the model's numbers. No text is written.

use std::{
    collections::HashMap,
    fs::{File, OpenOptions},
    io::{Read, Write},
    path::Path,
};

use assize_record::{Error, ErrorCode, Result, sha256_hex};
use parking_lot::Mutex;

/// The first line of every such file, so that no other file is ever written to.
const HEADING: &str = "assize model answers 1\n";

/// What a model says of a pair: a logit and two zeros, or the three probabilities of an entailment.
pub(crate) type Numbers = [f32; 3];

/// A file of the local models' answers.
pub struct Memo {
    /// Stands for all that an answer depends on besides the model's name and the pair.
    setup: String,
    kept: Mutex<(HashMap<String, Numbers>, File)>,
}

impl Memo {
    /// Opens or creates the file. Answers that were kept under another `setup` are not used.
    pub fn open(path: &Path, setup: &str) -> Result<Self> {
        let unusable = |cause: &dyn std::fmt::Display| {
            Error::validation(format!("cannot keep answers in {}: {cause}", path.display()))
        };
        let mut file = OpenOptions::new()
            .read(true)
            .append(true)
            .create(true)
            .open(path)
            .map_err(|error| unusable(&error))?;
        let mut text = String::new();
        file.read_to_string(&mut text).map_err(|error| unusable(&error))?;
        if !text.is_empty() && !text.starts_with(HEADING) {
            return Err(unusable(&"it is some other file; name a new one"));
        }
        // A line that a stop cut short lacks its last mark, and is passed over.
        file.write_all(if text.is_empty() { HEADING } else { "\n" }.as_bytes())
            .map_err(|error| unusable(&error))?;
        let entry = |line: &str| {
            let mut parts = line.strip_suffix(';')?.split(' ');
            let key = parts.next()?.to_owned();
            let numbers: Vec<f32> = parts.map(|part| part.parse().ok()).collect::<Option<_>>()?;
            Some((key, numbers.try_into().ok()?))
        };
        Ok(Self {
            setup: setup.to_owned(),
            kept: Mutex::new((text.lines().filter_map(entry).collect(), file)),
        })
    }

    fn key(&self, model: &str, (first, second): &(String, String)) -> String {
        sha256_hex(&[&*self.setup, model, first, second].join("\0"))[..32].to_owned()
    }

    pub(crate) fn get(&self, model: &str, pair: &(String, String)) -> Option<Numbers> {
        self.kept.lock().0.get(&self.key(model, pair)).copied()
    }

    pub(crate) fn keep(&self, model: &str, pair: &(String, String), numbers: Numbers) -> Result<()> {
        let (key, [a, b, c], mut kept) = (self.key(model, pair), numbers, self.kept.lock());
        let written = kept.1.write_all(format!("{key} {a} {b} {c};\n").as_bytes());
        kept.0.insert(key, numbers);
        written.map_err(|error| {
            Error::new(ErrorCode::Storage, format!("cannot keep the models' answers: {error}"))
        })
    }
}
