//! Exports and audits of cases that are put together by hand, so that no model is needed.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod audit;
mod card;
mod contents;
mod outside_text;
mod samples;
