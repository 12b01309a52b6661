//! The `court` crate.
