//! A paced trial as its teacher runs it. It is told from a copy of a recording, so no step waits for a model.

use assize_community::{
    classes::{ClassTrialStage, Pace},
    game::truth_of,
};
use assize_record::{ClaimId, Debrief, Error, Guess, Language, Result, Technique, Topic};
use assize_store::{Reader, Update, classes::StoredClassTrial};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::{attended, calls, given, replay, room_for, taught, teachable};
use crate::{
    Caller, Service, game, secret,
    sets::{self, OpenSet, SetCase, Taken},
    state::{decode, encode, now},
};

/// A trial that its teacher left running is ended after this long.
const LONGEST_TRIAL_MS: i64 = 24 * 3_600_000;
const MOST_TRIALS: usize = 1000;
/// A longer message does not fit the projector.
const LONGEST_MESSAGE_CHARS: usize = 400;

/// The trial to put before a class.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ClassTrialRequest {
    /// The set that the case belongs to. Without it, the case is a finished one of the teacher's own.
    set_id: Option<String>,
    case_id: String,
    /// Which claim of their own case. By default, the first that was decided.
    claim_id: Option<ClaimId>,
}

/// Where the teacher takes a trial.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ClassTrialChange {
    /// The next step, or during the hearing any up to the first after it. One that was passed changes nothing.
    step: u32,
}

/// What is kept of a trial beside its step.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Brief {
    pub claim: String,
    /// Only a set's case has a message and a debrief. The teacher's own text is not the class's to read.
    pub message: Option<String>,
    pub debrief: Option<Debrief>,
    pub language: Language,
    pub source: Source,
    /// What the game scores it as.
    pub subject: String,
    /// The answer as it stood at the start.
    pub answer: Option<Guess>,
    pub explanation: Option<String>,
    pub is_calibrated: bool,
    pub is_model_labelled: bool,
    pub pace: Pace,
}

/// Where a trial comes from, and so how it is scored.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum Source {
    Set { set: String, case: String },
    Own { topic: Topic, techniques: Vec<Technique> },
}

pub(super) struct Trial {
    pub id: String,
    pub step: u32,
    pub brief: Brief,
}

impl Trial {
    pub fn of(stored: StoredClassTrial) -> Result<Self> {
        Ok(Self { id: stored.id, step: stored.step as u32, brief: decode(&stored.brief)? })
    }

    /// The class's running trial, if it is the one with this id.
    pub async fn running(reader: &mut Reader, class: &str, id: &str) -> Result<Self> {
        let found = reader.running_class_trial(class).await?.filter(|trial| trial.id == id);
        Self::of(found.ok_or_else(|| Error::not_found("That trial is over, or never was."))?)
    }

    pub fn stage(&self) -> ClassTrialStage {
        self.brief.pace.stage(self.step)
    }

    /// One that never reached its verdict has no results, so nothing is kept of it.
    async fn end(&self, update: &mut Update) -> Result<()> {
        match self.stage() {
            ClassTrialStage::Revealed => update.end_class_trial(&self.id, now()).await,
            _ => update.delete_class_trial(&self.id).await,
        }
    }
}

/// Whether a pupil's class is hearing this case of a set, with its verdict still to come.
pub(crate) async fn is_hearing(reader: &mut Reader, person: &str, set_case: &str) -> Result<bool> {
    for class in reader.classes_of(person).await?.iter().filter(|class| class.teacher != person) {
        if let Some(trial) = reader.running_class_trial(&class.id).await?.map(Trial::of).transpose()?
            && matches!(&trial.brief.source, Source::Set { case, .. } if case == set_case)
            && trial.stage() != ClassTrialStage::Revealed
        {
            return Ok(true);
        }
    }
    Ok(false)
}

fn undecided() -> Error {
    Error::conflict("The court decided no such claim in that case, so there is no trial to show.")
}

impl Brief {
    async fn of_set(
        reader: &mut Reader,
        set: &str,
        case: &str,
        language: Language,
    ) -> Result<(Self, Vec<Value>)> {
        let set = teachable(reader, set, language).await?;
        let case = &set.cases[set.place(case)?];
        let recording = sets::recording(reader, case).await?;
        let (message, debrief) = (recording.message(&case.text), recording.lesson());
        let events = replay::of_claim(recording.events, &case.text);
        let brief = Self {
            claim: case.text.clone(),
            message: message.filter(|text| text.chars().count() <= LONGEST_MESSAGE_CHARS),
            debrief,
            language: case.language,
            source: Source::Set { set: set.id.clone(), case: case.id.clone() },
            subject: case.subject.clone(),
            answer: case.answer,
            explanation: case.explanation.clone(),
            is_calibrated: recording.is_calibrated,
            is_model_labelled: set.home.is_practice,
            pace: replay::pace(&events),
        };
        Ok((brief, events))
    }

    /// The set's case that the trial tells, unless it is the teacher's own or was deleted.
    pub async fn curated(&self, reader: &mut Reader) -> Result<Option<(OpenSet, SetCase)>> {
        let Source::Set { set, case } = &self.source else { return Ok(None) };
        let set = given(reader, set, self.language).await?;
        Ok(set
            .and_then(|set| set.cases.iter().find(|each| each.id == *case).cloned().map(|case| (set, case))))
    }

    /// The answer, which a curator may have corrected since.
    pub async fn current_answer(&self, reader: &mut Reader) -> Result<Option<Guess>> {
        Ok(self.curated(reader).await?.map_or(self.answer, |(_, case)| case.answer))
    }
}

impl Service {
    async fn brief_of_own_case(
        &self,
        caller: &Caller,
        key: &str,
        wanted: Option<ClaimId>,
    ) -> Result<(Brief, Vec<Value>)> {
        let decided = self.take_claims(&self.find(caller, key).await?).await?;
        let found = decided.into_iter().find(|taken| wanted.is_none_or(|id| id == taken.claim.id));
        let Taken { claim, case, recording } = found.ok_or_else(undecided)?;
        let techniques = game::techniques_of(&recording.flags());
        let events = replay::of_claim(recording.events, &claim.text);
        let brief = Brief {
            claim: claim.text,
            message: None,
            debrief: None,
            language: claim.language,
            source: Source::Own { topic: claim.topic, techniques },
            subject: case.subject,
            answer: claim.verdict.and_then(truth_of),
            explanation: None,
            is_calibrated: recording.is_calibrated,
            is_model_labelled: false,
            pace: replay::pace(&events),
        };
        Ok((brief, events))
    }

    /// Begins a trial, and ends the one that was running.
    pub async fn start_class_trial(
        &self,
        caller: &Caller,
        class: &str,
        request: ClassTrialRequest,
        language: Language,
    ) -> Result<()> {
        taught(&mut self.parts.store.read().await?, caller, class).await?;
        let (brief, events) = match (&request.set_id, request.claim_id) {
            (Some(set), None) => {
                Brief::of_set(&mut self.parts.store.read().await?, set, &request.case_id, language).await?
            }
            (None, claim) => self.brief_of_own_case(caller, &request.case_id, claim).await?,
            (Some(_), Some(_)) => {
                return Err(Error::validation("A set's case has one claim. Leave out `claim_id`."));
            }
        };
        let mut update = self.parts.store.update().await?;
        let class = taught(&mut update, caller, class).await?.id;
        if let Some(earlier) = update.running_class_trial(&class).await? {
            Trial::of(earlier)?.end(&mut update).await?;
        }
        room_for(update.class_trials(&class).await?.len(), MOST_TRIALS, "trials in a class")?;
        let trial = StoredClassTrial {
            id: secret::fresh()?,
            class,
            step: 0,
            started_at: now(),
            brief: encode(&brief),
        };
        update.add_class_trial(&trial, &encode(&events)).await?;
        update.commit().await
    }

    /// Takes a trial forward. Its last step scores the predictions.
    pub async fn advance_class_trial(
        &self,
        caller: &Caller,
        class: &str,
        id: &str,
        change: ClassTrialChange,
    ) -> Result<()> {
        let mut update = self.parts.store.update().await?;
        let class = taught(&mut update, caller, class).await?;
        let trial = Trial::running(&mut update, &class.id, id).await?;
        let step = trial.brief.pace.advance(trial.step, change.step)?;
        if step > trial.step && trial.brief.pace.stage(step) == ClassTrialStage::Revealed {
            calls::settle(&mut update, &class.teacher, &trial).await?;
        }
        update.advance_class_trial(id, step.into()).await?;
        update.commit().await
    }

    /// Ends a trial, at whatever step.
    pub async fn end_class_trial(&self, caller: &Caller, class: &str, id: &str) -> Result<()> {
        let mut update = self.parts.store.update().await?;
        taught(&mut update, caller, class).await?;
        Trial::running(&mut update, class, id).await?.end(&mut update).await?;
        update.commit().await
    }

    /// What the class has heard of a trial so far.
    pub async fn class_trial_events(&self, caller: &Caller, class: &str, id: &str) -> Result<Vec<Value>> {
        let mut reader = self.parts.store.read().await?;
        attended(&mut reader, caller, class).await?;
        let trial = Trial::running(&mut reader, class, id).await?;
        let events = reader.class_replay(id).await?.as_deref().map(decode).transpose()?.unwrap_or_default();
        Ok(match trial.brief.pace.shown(trial.step) {
            Some(shown) => replay::sealed(events, shown),
            None => events,
        })
    }

    pub(crate) async fn end_stale_class_trials(&self) -> Result<()> {
        let before = now() - LONGEST_TRIAL_MS;
        if self.parts.store.read().await?.stale_class_trials(before).await?.is_empty() {
            return Ok(());
        }
        let mut update = self.parts.store.update().await?;
        for stale in update.stale_class_trials(before).await? {
            Trial::of(stale)?.end(&mut update).await?;
        }
        update.commit().await
    }
}
