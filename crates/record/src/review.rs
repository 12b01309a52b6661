//! A published fact-check, as its publisher words it.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// What a fact-checker reviewed, and how it rated that.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Review {
    /// The statement that was rated. It may be the opposite of the claim on trial.
    pub claim: String,
    /// The rating in the publisher's own words, such as `Pants on Fire`.
    pub rating: String,
    /// Who made the statement.
    pub claimant: Option<String>,
    /// When they made it.
    pub claimed_on: Option<Date>,
}

impl Review {
    /// The words with which the text of a fact-check's document opens, so that they can be quoted.
    pub fn statement(&self) -> String {
        format!("Claim reviewed: {}\nRating: {}", self.claim, self.rating)
    }
}
