//! Whole batches on real files, before a fake judge.

#![allow(clippy::unwrap_used, reason = "a failed unwrap is a failed test")]

mod bench;
mod feeds;
mod reading;
mod resuming;
mod running;
mod writing;
