//! The verdicts of published claims, their second trials, and reviewers' decisions.

mod decisions;
mod retrials;
mod verdicts;

pub use decisions::StoredDecision;
pub use retrials::StoredRetrial;
pub use verdicts::{StoredRevision, StoredVerdict};

/// What a withdrawal deletes here, by the report's id. An open retrial keeps its papers until it ends.
pub(crate) const ERASURES: [&str; 3] = [
    "DELETE FROM verdict_claims WHERE report_id = $1",
    "UPDATE retrials SET result = NULL WHERE report_id = $1",
    "UPDATE review_decisions SET reasons = NULL WHERE report_id = $1",
];
