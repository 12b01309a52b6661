//! The client against servers that the tests start on loopback.
#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod limits;
mod redirects;
mod requests;
mod server;
