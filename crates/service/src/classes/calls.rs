//! Pupils' calls in a paced trial: taking them, counting them, and scoring them at the verdict.

use assize_community::{
    classes::{ClassTally, ClassTrialStage},
    game::{AttemptOrigin, Unranked},
};
use assize_record::{Debrief, Error, Guess, Language, Prediction, Result, Sureness};
use assize_store::{Reader, Update, classes::StoredClassCall};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    attended,
    results::ClassCall,
    trials::{Brief, Source, Trial},
};
use crate::{
    Caller, Service,
    game::{self, Award},
    sets,
    state::{decode, encode},
};

/// A pupil's first guess or prediction.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ClassCallRequest {
    verdict: Guess,
    confidence: Sureness,
}

/// What a class is hearing.
#[derive(Debug, Serialize, ToSchema)]
pub struct ClassTrialNow {
    #[schema(required)]
    trial: Option<ClassTrial>,
}

/// A paced trial, with no more than its stage gives away.
#[derive(Debug, Serialize, ToSchema)]
struct ClassTrial {
    id: String,
    claim: String,
    /// The short text in which a set's claim came, if that says more than the claim.
    #[schema(required)]
    message: Option<String>,
    language: Language,
    stage: ClassTrialStage,
    /// 0 for the first guess, then the hearing's steps, then one for each later stage.
    step: u32,
    hearing_steps: u32,
    /// How many pupils the class has.
    pupils: i64,
    /// How many have made a first guess.
    guessed: usize,
    /// How many have made a prediction.
    predicted: usize,
    /// Once the first guesses are closed.
    #[schema(required)]
    first_guesses: Option<ClassTally>,
    /// Once the predictions are closed.
    #[schema(required)]
    predictions: Option<ClassTally>,
    /// Once the verdict is revealed.
    #[schema(required)]
    outcome: Option<ClassTrialOutcome>,
    /// The caller's own calls, if they are a pupil.
    #[schema(required)]
    own: Option<ClassCall>,
}

#[derive(Debug, Serialize, ToSchema)]
struct ClassTrialOutcome {
    /// What predictions are scored against. There is none for a claim that is neither true nor false.
    #[schema(required)]
    answer: Option<Guess>,
    /// Whether that is a curator's answer, from which the jury's verdict may differ.
    is_curated: bool,
    /// Whether a language model gave that answer, as in the practice sets.
    is_model_labelled: bool,
    /// The curator's reason.
    #[schema(required)]
    explanation: Option<String>,
    /// What there was to notice, for a set's case.
    #[schema(required)]
    debrief: Option<Debrief>,
    /// Whether the court's confidence was measured for its seats.
    is_calibrated: bool,
    /// What the caller won. A case that they had played before wins nothing.
    #[schema(required)]
    award: Option<Award>,
}

#[derive(Default)]
pub(super) struct Call {
    pub person: String,
    pub first_guess: Option<Prediction>,
    pub prediction: Option<Prediction>,
    is_counted: bool,
}

impl Call {
    pub async fn all(reader: &mut Reader, trial: &str) -> Result<Vec<Self>> {
        let read = |call: Option<String>| call.as_deref().map(decode).transpose();
        let calls = reader.class_calls(trial).await?.into_iter().map(|stored| {
            let StoredClassCall { person, first_guess, prediction, is_counted } = stored;
            Ok(Self { person, first_guess: read(first_guess)?, prediction: read(prediction)?, is_counted })
        });
        calls.collect()
    }

    fn stored(self) -> StoredClassCall {
        let (first_guess, prediction) =
            (self.first_guess.as_ref().map(encode), self.prediction.as_ref().map(encode));
        StoredClassCall { person: self.person, first_guess, prediction, is_counted: self.is_counted }
    }
}

impl Service {
    /// The trial that a class is hearing.
    pub async fn class_trial(&self, caller: &Caller, class: &str) -> Result<ClassTrialNow> {
        let mut reader = self.parts.store.read().await?;
        let (_, pupil) = attended(&mut reader, caller, class).await?;
        let Some(trial) = reader.running_class_trial(class).await?.map(Trial::of).transpose()? else {
            return Ok(ClassTrialNow { trial: None });
        };
        let (pupils, calls) = (reader.count_pupils(class).await?, Call::all(&mut reader, &trial.id).await?);
        let own = pupil.as_ref().and_then(|pupil| calls.iter().find(|call| call.person == pupil.person));
        let award = match own.filter(|own| own.is_counted) {
            Some(own) => game::award(&mut reader, &own.person, &trial.brief.subject).await?,
            None => None,
        };

        let (stage, Trial { id, step, brief }) = (trial.stage(), trial);
        let outcome = match stage {
            ClassTrialStage::Revealed => Some(ClassTrialOutcome {
                answer: brief.current_answer(&mut reader).await?,
                is_curated: matches!(brief.source, Source::Set { .. }),
                explanation: brief.explanation,
                debrief: brief.debrief,
                is_calibrated: brief.is_calibrated,
                is_model_labelled: brief.is_model_labelled,
                award,
            }),
            _ => None,
        };
        let answer = outcome.as_ref().and_then(|outcome| outcome.answer);
        let own = own.map(|own| ClassCall::new(own.first_guess, own.prediction, answer));
        let guesses: Vec<_> = calls.iter().filter_map(|call| call.first_guess).collect();
        let predictions: Vec<_> = calls.iter().filter_map(|call| call.prediction).collect();
        let trial = ClassTrial {
            claim: brief.claim,
            message: brief.message,
            language: brief.language,
            hearing_steps: brief.pace.hearing_steps(),
            guessed: guesses.len(),
            predicted: predictions.len(),
            first_guesses: (stage > ClassTrialStage::Guessing).then(|| guesses.into_iter().collect()),
            predictions: (stage > ClassTrialStage::Predicting).then(|| predictions.into_iter().collect()),
            own: pupil.map(|_| own.unwrap_or_default()),
            id,
            stage,
            step,
            pupils,
            outcome,
        };
        Ok(ClassTrialNow { trial: Some(trial) })
    }

    /// Locks a pupil's first guess.
    pub async fn guess_in_class(
        &self,
        caller: &Caller,
        class: &str,
        trial: &str,
        call: ClassCallRequest,
    ) -> Result<()> {
        self.call_in_class(caller, class, trial, ClassTrialStage::Guessing, call).await
    }

    /// Locks a pupil's prediction. One who came too late for a first guess may still make it.
    pub async fn predict_in_class(
        &self,
        caller: &Caller,
        class: &str,
        trial: &str,
        call: ClassCallRequest,
    ) -> Result<()> {
        self.call_in_class(caller, class, trial, ClassTrialStage::Predicting, call).await
    }

    async fn call_in_class(
        &self,
        caller: &Caller,
        class: &str,
        trial: &str,
        stage: ClassTrialStage,
        ClassCallRequest { verdict, confidence }: ClassCallRequest,
    ) -> Result<()> {
        let mut update = self.parts.store.update().await?;
        let pupil = attended(&mut update, caller, class).await?.1;
        let person = pupil.ok_or_else(|| Error::forbidden("The teacher makes no calls."))?.person;
        let trial = Trial::running(&mut update, class, trial).await?;
        let earlier = Call::all(&mut update, &trial.id).await?.into_iter().find(|call| call.person == person);
        let mut own = earlier.unwrap_or(Call { person, ..Call::default() });
        let place =
            if stage == ClassTrialStage::Guessing { &mut own.first_guess } else { &mut own.prediction };
        let call = Prediction { verdict, confidence };
        let refusal = match place.replace(call) {
            // The answer to their first request may have been lost.
            Some(locked) if locked == call => return Ok(()),
            Some(_) => "Your call is locked, and cannot be changed.",
            None if trial.stage() < stage => "It is too early for that. Wait for your teacher.",
            None if trial.stage() > stage => "The time for that call is over.",
            None => {
                update.put_class_call(&trial.id, &own.stored()).await?;
                return update.commit().await;
            }
        };
        Err(Error::conflict(refusal))
    }
}

/// Scores a prediction as that pupil's play of the case, and says whether it was their first.
async fn score(update: &mut Update, brief: &Brief, call: &Call, prediction: Prediction) -> Result<bool> {
    let (person, first_guess) = (call.person.as_str(), call.first_guess);
    let Source::Own { topic, techniques } = &brief.source else {
        let Some((set, case)) = brief.curated(update).await? else { return Ok(false) };
        if let Some(guess) = first_guess {
            sets::lock_first_guess(update, person, &set, &case, guess).await?;
        }
        return sets::lock_prediction(update, person, &set, &case, prediction).await;
    };
    if game::award(update, person, &brief.subject).await?.is_some() {
        return Ok(false);
    }
    let play = game::Play {
        person,
        subject: &brief.subject,
        origin: AttemptOrigin::Community,
        claim: &brief.claim,
        language: brief.language,
        first_guess,
        prediction,
        truth: brief.answer,
        topic: *topic,
        techniques: techniques.clone(),
        is_cited: false,
        // The teacher chose the claim, and may know its verdict.
        unranked: Some(Unranked::Practice),
        invited_by: None,
    };
    game::score(update, play).await.map(|_| true)
}

/// Scores a trial that has reached its verdict. Whoever watched without predicting now knows the answer.
pub(super) async fn settle(
    update: &mut Update,
    teacher: &str,
    Trial { id, brief, .. }: &Trial,
) -> Result<()> {
    for call in Call::all(update, id).await? {
        match call.prediction {
            Some(prediction) if score(update, brief, &call, prediction).await? => {
                update.put_class_call(id, &Call { is_counted: true, ..call }.stored()).await?;
            }
            _ => game::mark_seen(update, &call.person, &brief.claim, brief.language).await?,
        }
    }
    game::mark_seen(update, teacher, &brief.claim, brief.language).await
}
