//! The `batch` crate.
