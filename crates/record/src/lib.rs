//! The vocabulary that every other crate speaks. It holds data and its invariants, and does no I/O.

mod claim;
mod error;
mod id;
mod language;
mod name;
mod source;
mod span;

pub use claim::*;
pub use error::*;
pub use id::*;
pub use language::*;
pub use source::*;
pub use span::*;
