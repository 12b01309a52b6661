//! A report as people read it.
//!
//! Terminal text carries colour codes of its own, which the caller's stream strips in a pipe. All other
//! text passes through [`assize_text::one_line`] first, so no control code from a source can get through.

mod debrief;
mod exhibit;
mod page;
mod parts;
mod provenance;
mod report;
mod words;

pub use page::{Page, Tone};
pub use report::{leading_exhibits, report, verdict};
pub use words::{Words, by_origin, joined};
