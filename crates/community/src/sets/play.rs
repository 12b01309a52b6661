//! One person's way through one recorded case.

use assize_record::{Prediction, named_enum};

named_enum! {
    /// How far somebody has come with a case, and so what they may see of it.
    PlayStage {
        /// The claim alone, for a first guess.
        Guess = "guess",
        /// Still the claim alone: a weekly set takes all of its first guesses before any trial.
        Wait = "wait",
        /// The exhibits, the debate and the leans, for a prediction.
        Predict = "predict",
        /// Also the ballots, the verdict and the answer.
        Done = "done",
    }
}

/// The calls that somebody has locked on a case.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Play {
    /// On the claim alone.
    pub first_guess: Option<Prediction>,
    /// After the debate.
    pub prediction: Option<Prediction>,
}

impl PlayStage {
    /// The stage of each case of a set. In a set that is known to be balanced, each answer would tell of the others
    /// by counting, so no trial is shown until every first guess is locked.
    pub fn of_each(plays: &[Option<Play>], is_balanced: bool) -> Vec<Self> {
        let is_held = is_balanced && plays.iter().any(Option::is_none);
        let stage = |play: &Option<Play>| match play {
            None => Self::Guess,
            Some(Play { prediction: Some(_), .. }) => Self::Done,
            Some(_) if is_held => Self::Wait,
            Some(_) => Self::Predict,
        };
        plays.iter().map(stage).collect()
    }
}

#[cfg(test)]
mod tests {
    use assize_record::{Guess, Sureness};

    use super::{PlayStage::*, *};

    #[test]
    fn a_balanced_set_shows_no_trial_until_every_first_guess_is_locked() {
        let call = Some(Prediction { verdict: Guess::Fake, confidence: Sureness::Low });
        let guessed = Some(Play { first_guess: call, prediction: None });
        let done = Some(Play { first_guess: call, prediction: call });
        assert_eq!(PlayStage::of_each(&[guessed, None, done], true), [Wait, PlayStage::Guess, Done]);
        assert_eq!(PlayStage::of_each(&[guessed, None, done], false), [Predict, PlayStage::Guess, Done]);
        assert_eq!(PlayStage::of_each(&[guessed, done], true), [Predict, Done]);
    }
}
