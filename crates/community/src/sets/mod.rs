//! Sets of recorded trials: what a player may see of a case, which set a week gets, and the reputation that sets earn.

mod kind;
mod play;
mod reputation;
mod weekly;

pub use kind::{MOST_CASES, SetKind, SetStatus};
pub use play::{Play, PlayStage};
pub use reputation::{Judged, LOSS, WIN, reputation};
pub use weekly::{Run, next_weekly};
