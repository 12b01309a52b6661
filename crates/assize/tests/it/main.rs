//! The product as its users meet it: the real binary, with the real models.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod harness;
mod models;
