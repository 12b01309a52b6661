//! HTTP and event streams, and nothing else.

mod assets;

pub use assets::Asset;
