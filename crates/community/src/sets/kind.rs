//! The kinds of set, and what each must hold.

use assize_record::{Error, Guess, Result, named_enum};

use crate::Role;

/// The most cases in a curator's set.
pub const MOST_CASES: usize = 30;
const FEWEST_PUBLIC_CASES: usize = 4;

named_enum! {
    /// Where a set comes from, and whom it is for.
    SetKind {
        /// Public from its week on, with as many true cases as false.
        Weekly = "weekly",
        /// Public, on one subject.
        Themed = "themed",
        /// A teacher's, for whoever has its link.
        Class = "class",
        /// A challenge between friends, for whoever has its link.
        Friend = "friend",
        /// The newest published verdicts.
        Community = "community",
    }
}

named_enum! {
    /// Whether a set can be played.
    SetStatus {
        /// Its curator is still at work.
        Draft = "draft",
        /// A weekly set whose week has not come.
        Queued = "queued",
        /// A friend challenge whose trial is still being heard.
        Preparing = "preparing",
        /// A friend challenge whose trial gave no verdict.
        Failed = "failed",
        Open = "open",
    }
}

impl SetKind {
    /// Whether it is listed for everybody, and earns reputation.
    pub fn is_public(self) -> bool {
        matches!(self, Self::Weekly | Self::Themed)
    }

    /// Who makes such sets. Nobody curates the other kinds.
    pub fn curator(self) -> Option<Role> {
        match self {
            Self::Weekly | Self::Themed => Some(Role::Reviewer),
            Self::Class => Some(Role::Teacher),
            Self::Friend | Self::Community => None,
        }
    }

    /// Refuses to publish a set whose cases have these answers, if it is not fit to play.
    pub fn check(self, answers: &[Guess]) -> Result<()> {
        let real = answers.iter().filter(|answer| **answer == Guess::Real).count();
        let fake = answers.len() - real;
        let need = match self {
            _ if answers.is_empty() => "A set needs a case".to_owned(),
            Self::Weekly if real != fake => "A weekly set needs as many true cases as false".to_owned(),
            Self::Themed if real.min(fake) == 0 => "A themed set needs both true and false cases".to_owned(),
            _ if self.is_public() && answers.len() < FEWEST_PUBLIC_CASES => {
                format!("A public set needs at least {FEWEST_PUBLIC_CASES} cases")
            }
            _ => return Ok(()),
        };
        Err(Error::validation(format!("{need}. This one has {real} true and {fake} false.")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_is_published_only_with_the_answers_that_it_needs() {
        for (kind, real, fake, is_fit) in [
            (SetKind::Weekly, 2, 2, true),
            (SetKind::Weekly, 3, 2, false),
            (SetKind::Weekly, 1, 1, false),
            (SetKind::Themed, 3, 1, true),
            (SetKind::Themed, 0, 5, false),
            (SetKind::Class, 0, 1, true),
            (SetKind::Class, 0, 0, false),
        ] {
            let answers = [vec![Guess::Real; real], vec![Guess::Fake; fake]].concat();
            assert_eq!(kind.check(&answers).is_ok(), is_fit, "{kind} {real} {fake}");
        }
    }
}
