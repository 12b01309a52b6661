//! The product as its users meet it: the real binary, with the real models.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod bad_input;
mod batch;
mod check;
mod debrief;
mod evaluating;
mod fact_checks;
mod harness;
mod help;
mod inputs;
mod kit;
mod language_models;
mod library;
mod models;
mod options;
mod privacy;
mod ratings;
mod reading;
mod real_server;
mod reports;
mod samples;
mod scripted;
mod serving;
mod trial;
mod verdicts;
mod wikipedia;
