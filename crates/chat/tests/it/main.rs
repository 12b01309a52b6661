//! The providers against servers that the tests start on loopback. No test reads the environment.
#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod failures;
mod json;
mod models;
mod recorded;
mod requests;
mod server;
mod setup;
mod wire;
