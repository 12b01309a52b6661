//! The court's rules, driven by scripted seats.
#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod harness;
mod origins;
mod procedure;
mod properties;
mod verdicts;
mod vetting;
