//! Waiting for the person. A pause is stored with its deadline, and so is its answer before the court hears it.

use assize_court::{Effect, EffectId, Outcome, Work, check_intervention};
use assize_record::{
    ClaimId, Error, Guess, Intervention, InterventionKind, Prediction, Result, Side, Sureness,
};
use serde::Deserialize;
use utoipa::ToSchema;

use crate::{
    Caller, CaseView, Service,
    docket::Entry,
    edit::Edit,
    events::Notice,
    state::{Awaiting, Pause, in_seconds, time},
};

/// The person's turn between two rounds.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct InterventionRequest {
    kind: InterventionKind,
    /// The side addressed. With none, both are.
    to: Option<Side>,
    /// Their words, or the evidence.
    text: Option<String>,
}

/// The person's call.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PredictionRequest {
    verdict: Guess,
    confidence: Sureness,
    /// The claim that it is meant for, so that a late call never lands on the next one.
    pub(crate) claim_id: Option<ClaimId>,
}

impl From<PredictionRequest> for Prediction {
    fn from(call: PredictionRequest) -> Self {
        Self { verdict: call.verdict, confidence: call.confidence }
    }
}

impl Edit {
    pub(crate) fn pause(&mut self, effect: EffectId, pause: Pause) {
        self.state.pause = Some((effect, pause));
        self.show(&Notice::Paused(pause));
    }

    fn answer(&mut self, outcome: Outcome) {
        self.state.answer = self.state.pause.take().map(|(effect, _)| (effect, outcome));
    }
}

impl Service {
    /// Puts a question, evidence or an objection to the court, or passes.
    pub async fn intervene(&self, caller: &Caller, key: &str, turn: InterventionRequest) -> Result<CaseView> {
        let InterventionRequest { kind, to, text } = turn;
        let text = text.filter(|_| kind != InterventionKind::Pass).unwrap_or_default();
        let intervention = Intervention { kind, to, text, after_round: 0 };
        let case = self.find(caller, key).await?;
        check_intervention(&intervention)?;
        let mut edit = self.edit(&case.id).await?;
        if edit.state.pause.is_none_or(|(_, pause)| pause.awaiting != Awaiting::Intervention) {
            return Err(Error::conflict(
                "The court takes an intervention only when it pauses between two rounds.",
            ));
        }
        edit.answer(Outcome::Intervened(intervention));
        self.view(caller, edit.commit().await?).await
    }

    /// Locks the person's call, or goes on with none.
    pub async fn predict(
        &self,
        caller: &Caller,
        key: &str,
        call: Option<PredictionRequest>,
    ) -> Result<CaseView> {
        let mut edit = self.edit(&self.find(caller, key).await?.id).await?;
        let meant = call.as_ref().and_then(|call| call.claim_id);
        let fits = |pause: Pause| {
            pause.awaiting == Awaiting::Prediction && meant.is_none_or(|id| id == pause.claim_id)
        };
        if !edit.state.pause.is_some_and(|(_, pause)| fits(pause)) {
            return Err(Error::conflict(
                "The court is not waiting for that prediction. One that is locked cannot be changed.",
            ));
        }
        edit.state.playing.called_by(caller);
        edit.answer(Outcome::Predicted(call.map(Prediction::from)));
        self.view(caller, edit.commit().await?).await
    }

    /// Starts the pause's time again.
    pub async fn extend(&self, caller: &Caller, key: &str) -> Result<CaseView> {
        let mut edit = self.edit(&self.find(caller, key).await?.id).await?;
        let (effect, pause) =
            edit.state.pause.ok_or_else(|| Error::conflict("The court is not waiting for you."))?;
        let deadline = time(in_seconds(self.parts.settings.pause_seconds));
        // Each extension is an event that lasts, so one that gains next to nothing is not made.
        if deadline.as_millisecond() - pause.deadline.as_millisecond() >= 1000 {
            edit.pause(effect, Pause { deadline, ..pause });
        }
        self.view(caller, edit.commit().await?).await
    }

    /// The person's answer to a pause, or a pass once its deadline has come.
    pub(crate) async fn await_person(&self, entry: &Entry, effect: &Effect) -> Result<Outcome> {
        let (awaiting, record, silence) = match &effect.work {
            Work::AwaitIntervention(record) => {
                (Awaiting::Intervention, record, Outcome::Intervened(Intervention::pass()))
            }
            Work::AwaitPrediction(record) => (Awaiting::Prediction, record, Outcome::Predicted(None)),
            _ => unreachable!("the engine hands back only a pause"),
        };
        let round =
            record.transcript.last().map(|last| last.round).filter(|_| awaiting == Awaiting::Intervention);
        loop {
            let mut edit = self.edit_for(entry).await?;
            if let Some((_, answer)) = edit.state.answer.take_if(|(id, _)| *id == effect.id) {
                return Ok(answer);
            }
            match edit.state.pause.map(|(_, pause)| pause.time_left()) {
                None => {
                    let deadline = time(in_seconds(self.parts.settings.pause_seconds));
                    edit.pause(effect.id, Pause { awaiting, claim_id: record.claim.id, round, deadline });
                }
                Some(left) if !left.is_zero() => {
                    drop(edit);
                    entry.await_change(left).await?;
                    continue;
                }
                Some(_) => edit.answer(silence.clone()),
            }
            edit.commit().await?;
        }
    }
}
