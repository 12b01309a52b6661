//! Sources outside the library.

mod service;

pub use service::Service;
