//! What a history of votes says about the voters: who votes as a bloc, and whether people who usually disagree agree.
//!
//! Agreement is evidence of copying only as far as it is a surprise. Going with the crowd, or with a camp of
//! like-minded people, is none. `docs/blocs.md` gives the method and its limits.

mod bridging;
mod camps;
mod detector;
mod habits;
mod history;
#[cfg(test)]
mod tests;
mod turnout;

pub use bridging::{Bridging, BridgingCamp, BridgingFinding};
pub use detector::{Bloc, BlocRules};
pub use history::History;
