//! Links, posts, images and files, with every service on a loopback server.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod evidence;
mod images;
mod posts;
mod sites;
mod support;
