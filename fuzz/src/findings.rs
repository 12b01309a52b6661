//! Keeps the shortest input for each place that panics, and goes on. So one run finds many faults.
//!
//! The product turns some panics into errors. One in its own code is a finding all the same. One in a library counts
//! only if nothing caught it.

use std::{
    collections::BTreeMap,
    fs, panic,
    sync::{Mutex, MutexGuard, PoisonError},
};

use crate::{Target, folder};

struct Panic {
    place: String,
    message: String,
}

/// Those of the input that is being read, on any thread.
static PANICS: Mutex<Vec<Panic>> = Mutex::new(Vec::new());
static SHORTEST: Mutex<BTreeMap<String, usize>> = Mutex::new(BTreeMap::new());

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn listen() {
    std::sync::LazyLock::force(&crate::TARGET);
    // The first document that is read installs a hook, which would hide a panic from this one.
    assize_documents::parse(b"Words.", "first.txt").expect("plain text is read");
    panic::set_hook(Box::new(|info| {
        let place = info.location().map(|at| format!("{}:{}", at.file(), at.line())).unwrap_or_default();
        lock(&PANICS).push(Panic { place, message: info.payload_as_str().unwrap_or_default().to_owned() });
    }));
}

pub fn run(target: Target, input: &[u8]) {
    static TAKEN: std::sync::Once = std::sync::Once::new();
    let outcome = panic::catch_unwind(|| target(input));
    if let Ok(Some(())) = outcome {
        TAKEN.call_once(|| fs::write(folder("FUZZ_SCRATCH").join("taken"), "").expect("it can be written"));
    }
    let panics = std::mem::take(&mut *lock(&PANICS));
    for found in panics.iter().filter(|found| outcome.is_err() || !found.place.contains("/registry/")) {
        keep(found, input);
    }
}

fn keep(Panic { place, message }: &Panic, input: &[u8]) {
    let mut shortest = lock(&SHORTEST);
    if shortest.get(place).is_none_or(|length| input.len() < *length) {
        shortest.insert(place.clone(), input.len());
        let name = place.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        let file = folder("FUZZ_FINDINGS").join(name);
        let written = fs::write(&file, input).and(fs::write(file.with_extension("why"), message));
        written.expect("a finding can be written");
    }
}
