//! The steps by which a teacher takes a class through a recorded trial.

use assize_record::{Error, Result, named_enum};
use serde::{Deserialize, Serialize};

named_enum! {
    /// Where a paced trial stands.
    ClassTrialStage {
        /// Pupils see the claim alone, and make a first guess.
        Guessing = "guessing",
        /// The evidence and the speeches are shown, a step at a time.
        Hearing = "hearing",
        /// Pupils predict the verdict.
        Predicting = "predicting",
        /// The predictions are closed and counted. The verdict is still sealed.
        Tallied = "tallied",
        /// Everything is shown.
        Revealed = "revealed",
    }
}

/// What an event of a trial means for its pace.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Beat {
    /// Exhibits become public.
    Exhibits,
    /// Somebody speaks.
    Speech,
    /// The jury retires, or something is decided.
    Decision,
    /// Anything else.
    Other,
}

/// A trial cut into steps: the first guess is step 0, then come the hearing's, and one for each later stage.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pace {
    /// How many events are shown by the end of each step of the hearing.
    ends: Vec<usize>,
}

impl Pace {
    /// One step for the investigation, and one for each speech with the exhibits that come just before it.
    pub fn of(beats: &[Beat]) -> Self {
        let decision = beats.iter().position(|beat| *beat == Beat::Decision).unwrap_or(beats.len());
        let (mut ends, mut brought) = (Vec::new(), false);
        let told = beats[..decision].iter().enumerate().filter(|(_, beat)| **beat != Beat::Other);
        for (order, (at, beat)) in told.enumerate() {
            if order == 0 && *beat == Beat::Exhibits {
                continue;
            }
            if !brought {
                ends.push(at);
            }
            brought = *beat == Beat::Exhibits;
        }
        ends.push(decision);
        Self { ends }
    }

    /// How many steps the hearing has.
    pub fn hearing_steps(&self) -> u32 {
        self.ends.len() as u32
    }

    /// The stage that a step belongs to.
    pub fn stage(&self, step: u32) -> ClassTrialStage {
        match step.checked_sub(self.hearing_steps()) {
            _ if step == 0 => ClassTrialStage::Guessing,
            None | Some(0) => ClassTrialStage::Hearing,
            Some(1) => ClassTrialStage::Predicting,
            Some(2) => ClassTrialStage::Tallied,
            Some(_) => ClassTrialStage::Revealed,
        }
    }

    /// How many events a step shows, or `None` for all.
    pub fn shown(&self, step: u32) -> Option<usize> {
        let reached = self.ends.iter().take(step as usize).next_back();
        (self.stage(step) != ClassTrialStage::Revealed).then(|| reached.copied().unwrap_or(0))
    }

    /// The step after the teacher asked for `wanted`. Asking twice moves once, and only speeches can be skipped.
    pub fn advance(&self, step: u32, wanted: u32) -> Result<u32> {
        let furthest = match self.stage(step) {
            ClassTrialStage::Hearing => self.hearing_steps() + 1,
            ClassTrialStage::Revealed => step,
            _ => step + 1,
        };
        if wanted > furthest {
            let message = format!("The trial is at step {step}, and can go no further than {furthest} now.");
            return Err(Error::conflict(message));
        }
        Ok(step.max(wanted))
    }
}

#[cfg(test)]
mod tests {
    use super::{
        Beat::{Decision, Exhibits, Other, Speech},
        *,
    };

    #[test]
    fn each_speech_is_a_step_with_the_exhibits_that_it_brings() {
        let pace =
            Pace::of(&[Other, Exhibits, Other, Speech, Other, Exhibits, Speech, Other, Decision, Speech]);
        let shown: Vec<_> = (0..7).map(|step| pace.shown(step)).collect();
        assert_eq!(shown, [Some(0), Some(3), Some(5), Some(8), Some(8), Some(8), None]);
        assert_eq!(Pace::of(&[Other, Decision]).hearing_steps(), 1);
        assert_eq!(Pace::of(&[Other, Speech, Decision]).ends, [1, 2]);
    }

    #[test]
    fn no_way_through_skips_a_stage_goes_back_or_shows_a_decision_early() {
        let mut random = fastrand::Rng::with_seed(28);
        for _ in 0..500 {
            let beats: Vec<_> = (0..random.usize(..30))
                .map(|_| [Exhibits, Speech, Speech, Other, Other, Other, Decision][random.usize(..7)])
                .collect();
            let pace = Pace::of(&beats);
            let (mut step, mut stages) = (0, vec![pace.stage(0)]);
            while let Some(shown) = pace.shown(step) {
                assert!(!beats[..shown].contains(&Decision));
                let next = pace.advance(step, random.u32(..40)).unwrap_or(step);
                assert!(next >= step);
                step = next;
                stages.push(pace.stage(step));
            }
            stages.dedup();
            assert_eq!(stages, ClassTrialStage::ALL);
            assert!(pace.advance(step, step + 1).is_err());
        }
    }
}
