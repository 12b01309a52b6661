//! How a class called a claim.

use assize_record::{Guess, Prediction, Sureness};
use serde::Serialize;
use utoipa::ToSchema;

/// A class's calls, without names.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, ToSchema)]
pub struct ClassTally {
    /// How many called the claim real.
    pub real: u32,
    /// How many called it fake.
    pub fake: u32,
    /// How many of those who called it real had high confidence.
    pub surely_real: u32,
    /// How many of those who called it fake had high confidence.
    pub surely_fake: u32,
}

impl FromIterator<Prediction> for ClassTally {
    fn from_iter<Calls: IntoIterator<Item = Prediction>>(calls: Calls) -> Self {
        let mut tally = Self::default();
        for call in calls {
            let (all, sure) = match call.verdict {
                Guess::Real => (&mut tally.real, &mut tally.surely_real),
                Guess::Fake => (&mut tally.fake, &mut tally.surely_fake),
            };
            *all += 1;
            *sure += u32::from(call.confidence == Sureness::High);
        }
        tally
    }
}
