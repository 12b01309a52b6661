//! The text tools, through their public functions.
#![allow(clippy::unwrap_used, reason = "a failed test may panic")]

mod copies;
mod meaning;
mod negation;
mod numbers;
mod properties;
mod splitting;
