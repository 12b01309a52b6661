//! What each pupil made of the class's sets and paced trials.

use assize_community::classes::ClassTrialStage;
use assize_record::{Guess, Language, Prediction, Result};
use serde::Serialize;
use utoipa::ToSchema;

use super::{calls::Call, given, pupils, taught, trials::Trial};
use crate::{Caller, Service, sets};

/// A class's results.
#[derive(Debug, Serialize, ToSchema)]
pub struct ClassResults {
    /// The assigned sets, and then the paced trials that reached their verdict, if there are any.
    pub(super) activities: Vec<ClassActivity>,
    /// By name.
    pub(super) pupils: Vec<PupilResults>,
}

#[derive(Debug, Serialize, ToSchema)]
pub(super) struct ClassActivity {
    /// The paced trials have none.
    #[schema(required)]
    set_id: Option<String>,
    /// The set's title.
    #[schema(required)]
    pub title: Option<String>,
    pub claims: Vec<String>,
}

#[derive(Debug, Serialize, ToSchema)]
pub(super) struct PupilResults {
    id: String,
    pub name: String,
    /// One for each of the class's activities.
    pub activities: Vec<PupilActivity>,
}

#[derive(Debug, Serialize, ToSchema)]
pub(super) struct PupilActivity {
    /// How many first guesses they made.
    pub guessed: usize,
    /// How many of them were right.
    pub guessed_right: usize,
    /// How many predictions they made.
    pub played: usize,
    /// How many of them were right.
    pub right: usize,
    /// One for each of the activity's claims.
    pub calls: Vec<ClassCall>,
}

/// What a pupil said of one claim.
#[derive(Debug, Clone, Copy, Default, Serialize, ToSchema)]
pub(super) struct ClassCall {
    #[schema(required)]
    pub first_guess: Option<Prediction>,
    #[schema(required)]
    pub prediction: Option<Prediction>,
    /// The same as `is_right`, for the first guess.
    #[schema(required)]
    pub is_guess_right: Option<bool>,
    /// Whether the prediction was right. Unknown before the verdict, and where the claim was found neither true nor false.
    #[schema(required)]
    pub is_right: Option<bool>,
}

impl ClassCall {
    pub fn new(
        first_guess: Option<Prediction>,
        prediction: Option<Prediction>,
        answer: Option<Guess>,
    ) -> Self {
        let judge = |call: Option<Prediction>| call.zip(answer).map(|(call, answer)| call.verdict == answer);
        Self { first_guess, prediction, is_guess_right: judge(first_guess), is_right: judge(prediction) }
    }
}

impl PupilActivity {
    fn of(calls: Vec<ClassCall>) -> Self {
        let count = |has: fn(&ClassCall) -> bool| calls.iter().filter(|call| has(call)).count();
        Self {
            guessed: count(|call| call.first_guess.is_some()),
            guessed_right: count(|call| call.is_guess_right == Some(true)),
            played: count(|call| call.prediction.is_some()),
            right: count(|call| call.is_right == Some(true)),
            calls,
        }
    }
}

impl Service {
    /// A class's results, for its teacher.
    pub async fn class_results(&self, caller: &Caller, id: &str, language: Language) -> Result<ClassResults> {
        let mut reader = self.parts.store.read().await?;
        taught(&mut reader, caller, id).await?;
        let register = pupils::by_name(&mut reader, id).await?.into_iter();
        let mut pupils: Vec<_> = register
            .map(|pupil| PupilResults { id: pupil.person, name: pupil.name, activities: Vec::new() })
            .collect();
        let (assigned, trials) = (reader.class_sets(id).await?, reader.class_trials(id).await?);

        let mut activities = Vec::new();
        for set in assigned {
            let Some(set) = given(&mut reader, &set, language).await? else { continue };
            for pupil in &mut pupils {
                let plays = sets::results(&mut reader, &pupil.id, &set).await?;
                let calls = plays.into_iter().zip(&set.cases).map(|(play, case)| {
                    play.map(|play| ClassCall::new(play.first_guess, play.prediction, case.answer))
                        .unwrap_or_default()
                });
                pupil.activities.push(PupilActivity::of(calls.collect()));
            }
            let claims = set.cases.iter().map(|case| case.text.clone()).collect();
            activities.push(ClassActivity { set_id: Some(set.id), title: Some(set.title), claims });
        }

        let (mut claims, mut heard) = (Vec::new(), Vec::new());
        for trial in trials {
            let trial = Trial::of(trial)?;
            if trial.stage() == ClassTrialStage::Revealed {
                let answer = trial.brief.current_answer(&mut reader).await?;
                heard.push((Call::all(&mut reader, &trial.id).await?, answer));
                claims.push(trial.brief.claim);
            }
        }
        if !claims.is_empty() {
            for pupil in &mut pupils {
                let calls = heard.iter().map(|(calls, answer)| {
                    let own = calls.iter().find(|call| call.person == pupil.id);
                    own.map(|own| ClassCall::new(own.first_guess, own.prediction, *answer))
                        .unwrap_or_default()
                });
                let activity = PupilActivity::of(calls.collect());
                pupil.activities.push(activity);
            }
            activities.push(ClassActivity { set_id: None, title: None, claims });
        }
        Ok(ClassResults { activities, pupils })
    }
}
