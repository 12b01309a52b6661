//! What it takes to change a published verdict, and which verdicts people should look at.

mod outcome;
mod settings;
mod standing;

pub use outcome::{AppealOutcome, RetrialFinding, is_established, new_exhibits, weigh};
pub use settings::Settings;
pub use standing::{RevisionCause, Standing, is_by_people};
