//! The verdict that stands on a published claim.

use assize_record::{ClaimId, ClaimReport, Topic, Verdict, named_enum};
use jiff::Timestamp;

named_enum! {
    /// What set a verdict, or gave a report a revision.
    RevisionCause {
        /// The trial that was published.
        Trial = "trial",
        /// A jury that heard new evidence.
        Appeal = "appeal",
        /// The vote on a challenge.
        Vote = "vote",
        /// A reviewer.
        Review = "review",
    }
}

/// The verdict that stands on a published claim. It outlasts the report's withdrawal.
#[derive(Debug, Clone, PartialEq)]
pub struct Standing {
    /// The report's public id.
    pub report: String,
    /// The claim.
    pub claim: ClaimId,
    /// The revision that set this verdict. One that upholds it does not count.
    pub revision: u32,
    /// The verdict.
    pub verdict: Verdict,
    /// The court's confidence. A verdict that people set has none.
    pub confidence: Option<f32>,
    /// The claim's field.
    pub topic: Topic,
    /// Whether believing a wrong verdict could do great harm.
    pub is_high_harm: bool,
    /// Whether a reviewer set it or confirmed it.
    pub is_reviewed: bool,
    /// When it was published or corrected.
    pub decided_at: Timestamp,
    /// What set it.
    pub cause: RevisionCause,
    /// The id of the person who published the report.
    pub publisher: Option<String>,
    /// Whether it rests on evidence that was handed in.
    pub is_supplied: bool,
    /// Whether the report was withdrawn or hidden.
    pub is_withdrawn: bool,
    /// The claim's words, unless it was.
    pub text: Option<String>,
}

/// Whether voters or a reviewer set a claim's verdict. Every verdict of the court names its rule.
pub fn is_by_people(claim: &ClaimReport) -> bool {
    claim.verdict.is_some() && claim.rule.is_none()
}
