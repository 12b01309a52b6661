//! The examiner and the debrief: what the wording of a claim shows, and what to learn from a case.

mod context;
mod debrief;
mod examiner;

pub use context::Context;
pub use debrief::{examine_submission, first_few, holds_address, published, search_words, teach};
pub use examiner::{examine, features, is_about_health, is_medically_dangerous};
