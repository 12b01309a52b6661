//! Evidence from real SQLite, a real index, loopback servers and the real reranker.
#![allow(clippy::unwrap_used, reason = "a failed step fails the test")]

mod adding;
mod given;
mod index;
mod kinds;
mod meaning;
mod notes;
mod outside;
mod passages;
mod ratings;
mod reranking;
mod searching;
mod support;
mod wikipedia;
