//! The `seats` crate.
