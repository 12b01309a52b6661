//! The vocabulary that every other crate speaks. It holds data and its invariants, and does no I/O.

mod argument;
mod chances;
mod claim;
mod error;
mod exhibit;
mod id;
mod language;
mod likeness;
mod medium;
mod name;
mod picture;
mod provenance;
mod report;
mod review;
mod source;
mod span;
mod sum;
mod verdict;

pub use argument::*;
pub use chances::*;
pub use claim::*;
pub use error::*;
pub use exhibit::*;
pub use id::*;
pub use language::*;
pub use likeness::{HASH_COLUMNS, HASH_ROWS};
pub use medium::*;
pub use picture::*;
pub use provenance::*;
pub use report::*;
pub use review::*;
pub use source::*;
pub use span::*;
pub use sum::*;
pub use verdict::*;
