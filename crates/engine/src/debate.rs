//! Whether a case is worth a debate.

use assize_record::Depth;
use assize_seats::Sitting;

/// What the caller wants of the advocates.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Debate {
    /// Somebody will follow or read their arguments.
    Wanted,
    /// Only the verdict is wanted.
    IfUseful,
    /// They are left out, to measure what they add.
    Unwanted,
}

impl Debate {
    /// Whether they speak in this sitting. `depth` is the one that was asked for, if any.
    pub fn is_held(self, sitting: &Sitting, depth: Option<Depth>) -> bool {
        match self {
            Self::Wanted => true,
            // Over the user's own documents, local advocates were measured to add nothing to the verdict.
            Self::IfUseful => depth.is_some() || !sitting.is_self_contained(),
            Self::Unwanted => false,
        }
    }
}
