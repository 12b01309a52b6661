//! Files as people save them, through the crate's public functions.

#![allow(clippy::unwrap_used, reason = "a failed unwrap is a failed test")]

mod decoding;
mod docx;
mod feeds;
mod files;
mod kinds;
mod pages;
mod parsing;
mod pdf;
mod reviews;
#[cfg(feature = "sheets")]
mod sheets;
mod subtitles;
mod walls;
mod zim;

use std::{io::Write, process::Command};

use assize_documents::Options;

/// Up to `most` of the pieces, joined at random.
fn jumble(rng: &mut fastrand::Rng, pieces: &[&str], most: usize) -> String {
    (0..rng.usize(..=most)).map(|_| pieces[rng.usize(..pieces.len())]).collect()
}

/// Copies of a file, each cut short or with one byte changed.
fn damaged(file: &[u8], count: usize) -> impl Iterator<Item = Vec<u8>> {
    let mut rng = fastrand::Rng::with_seed(4);
    (0..count).map(move |_| {
        let (mut bytes, at) = (file.to_vec(), rng.usize(8..file.len()));
        if rng.bool() {
            bytes.truncate(at)
        } else {
            bytes[at] ^= rng.u8(1..)
        }
        bytes
    })
}

/// Whether a program is installed. If it is not, the test is skipped where that is allowed.
fn has_program(program: &str, package: &str) -> bool {
    let found = Command::new(program).arg("-v").output().is_ok();
    if !found {
        let how = format!("install it with `apt install {package}`");
        assert!(std::env::var_os("ASSIZE_TEST_NO_SKIP").is_none(), "{program} is missing; {how}");
        // The test runner would swallow `eprintln!`.
        let _ = writeln!(std::io::stderr(), "skipped a test that needs {program}: {how}");
    }
    found
}

fn without_tesseract() -> Options {
    let mut options = Options::default();
    options.ocr.program = "/nowhere/tesseract".into();
    options
}
