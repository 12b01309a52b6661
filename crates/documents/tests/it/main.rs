//! Files as people save them, through the crate's public functions.

#![allow(clippy::unwrap_used, reason = "a failed unwrap is a failed test")]

mod decoding;
mod feeds;
mod files;
mod pages;
mod parsing;
mod reviews;
#[cfg(feature = "sheets")]
mod sheets;
mod walls;

/// Up to `most` of the pieces, joined at random.
fn jumble(rng: &mut fastrand::Rng, pieces: &[&str], most: usize) -> String {
    (0..rng.usize(..=most)).map(|_| pieces[rng.usize(..pieces.len())]).collect()
}
