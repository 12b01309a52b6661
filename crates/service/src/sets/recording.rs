//! The recorded trial of one claim, and how much of it each stage of a play is shown.

use assize_community::{
    game::truth_of,
    sets::{PlayStage, SetKind},
};
use assize_record::{
    ClaimId, ClaimReport, Debrief, Flag, Guess, Language, Prediction, Report, Result, Verdict, named_enum,
};
use assize_store::{Reader, StoredCase, sets::StoredSetCase};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::{
    no_such_case,
    opening::{OpenSet, SetCase, Source},
    practice,
};
use crate::{
    CaseEvent, Service, game,
    reports::{for_the_public, is_too_long},
    secret,
    state::{State, decode},
};

/// The events of a trial that come before any ballot. A type that is not listed is never replayed.
const HEARING: &[&str] = &[
    "called",
    "searched",
    "admitted",
    "advised",
    "argued",
    "scored",
    "leaned",
    "intervened",
    "debate_ended",
    "deepened",
];
const ENDING: &[&str] = &["warned", "ballot", "juror_absent", "concluded"];

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Recording {
    pub events: Vec<Value>,
    debrief: Option<Debrief>,
    pub is_calibrated: bool,
}

named_enum! {
    /// Who gave a case its answer.
    AnswerGiver {
        /// A language model, for a practice set.
        Model = "model",
        Curator = "curator",
        /// The court, or a later correction of its verdict.
        Court = "court",
    }
}

/// A case, as far as it may be seen at one stage.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct RecordedTrial {
    claim: String,
    language: Language,
    /// The text in which the claim came, if that says more than the claim.
    #[schema(required)]
    message: Option<String>,
    stage: PlayStage,
    /// None before `predict`. Those of `done` begin with those of `predict`.
    #[schema(value_type = Vec<CaseEvent>)]
    events: Vec<Value>,
    /// Only at `done`.
    #[schema(required)]
    reveal: Option<SetReveal>,
}

/// What a case turns out to be.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct SetReveal {
    /// What calls are scored against. A friend's claim has none if it was found neither true nor false.
    #[schema(required)]
    answer: Option<Guess>,
    answered_by: AnswerGiver,
    #[schema(required)]
    explanation: Option<String>,
    /// What the recorded jury found.
    #[schema(required)]
    verdict: Option<Verdict>,
    jury_agrees: bool,
    is_calibrated: bool,
    /// The published report of a community case.
    #[schema(required)]
    report_path: Option<String>,
    /// Its parts that hold whatever the verdict is.
    #[schema(required)]
    debrief: Option<Debrief>,
}

fn is(event: &Value, types: &[&str]) -> bool {
    event["type"].as_str().is_some_and(|name| types.contains(&name))
}

fn first_task(event: &Value) -> &str {
    event["tasks"][0]["task"].as_str().unwrap_or_default()
}

impl Recording {
    fn new(events: Vec<Value>, report: Report) -> Self {
        // The debrief of several claims would tell of the others' verdicts.
        let debrief = report.debrief.filter(|_| report.claims.len() == 1);
        Self { events, debrief, is_calibrated: report.method.calibrated }
    }

    /// Only the trial of this claim, with nothing of the pauses and the calls of whoever watched it.
    pub fn of_claim(&self, claim: ClaimId) -> Self {
        let id = json!(claim);
        let opening = self.events.iter().filter(|event| is(event, &["examined", "opened"]));
        let is_start = |event: &Value| is(event, &["trial_opened"]) && event["claim"]["id"] == id;
        let mut events: Vec<Value> = opening.cloned().collect();
        for event in self.events.iter().skip_while(|event| !is_start(event)) {
            let is_kept = is_start(event) || is(event, HEARING) || is(event, ENDING);
            if is_kept && !first_task(event).starts_with("await") {
                events.push(event.clone());
            }
            if is(event, &["concluded"]) {
                break;
            }
        }
        for event in &mut events {
            if let Some(Value::Array(claims)) = event.pointer_mut("/opening/submission/matter/claims") {
                claims.retain(|other| other["id"] == id);
            }
            if let Some(call) = event.pointer_mut("/report/prediction") {
                *call = Value::Null;
            }
        }
        Self { events, debrief: self.debrief.clone(), is_calibrated: self.is_calibrated }
    }

    fn part<T: serde::de::DeserializeOwned>(&self, name: &str, pointer: &str) -> Option<T> {
        let event = self.events.iter().find(|event| is(event, &[name]))?;
        T::deserialize(event.pointer(pointer)?).ok()
    }

    pub fn report(&self) -> Option<ClaimReport> {
        self.part("concluded", "/report")
    }

    pub fn flags(&self) -> Vec<Flag> {
        self.part("examined", "/flags").unwrap_or_default()
    }

    /// The text in which the claim came, if that says more than the claim.
    pub fn message(&self, claim: &str) -> Option<String> {
        let text = self.part::<String>("opened", "/opening/submission/text");
        text.filter(|text| !text.is_empty() && text.trim() != claim)
    }

    /// The parts of the debrief that hold whatever the verdict is.
    pub fn lesson(&self) -> Option<Debrief> {
        let Debrief { noticed, techniques, next_time, written_by, .. } = self.debrief.clone()?;
        Some(Debrief { noticed, techniques, next_time, written_by, ..Debrief::default() })
    }

    /// The events before the jury retires, and the rest.
    fn halves(self) -> (Vec<Value>, Vec<Value>) {
        let is_late = |event: &Value| {
            is(event, &["ballot", "juror_absent", "concluded"])
                || ["vote", "sum_up"].contains(&first_task(event))
        };
        let mut early = self.events;
        let late = early.split_off(early.iter().position(is_late).unwrap_or(early.len()));
        let (warnings, early): (Vec<_>, Vec<_>) = early.into_iter().partition(|event| is(event, &["warned"]));
        (early, [warnings, late].concat())
    }
}

impl RecordedTrial {
    /// Shows the player's own prediction where the court would have waited for it.
    pub(super) fn with_prediction(mut self, prediction: Option<Prediction>) -> Self {
        if let Some(locked) = self.events.iter_mut().find(|event| is(event, &["prediction_locked"])) {
            locked["prediction"] = json!(prediction);
        }
        self
    }
}

pub(crate) async fn recording(reader: &mut Reader, case: &SetCase) -> Result<Recording> {
    #[derive(Deserialize)]
    struct Published {
        report: Report,
    }
    match &case.source {
        Source::Practice(message) => {
            Ok(practice::recording(message).ok_or_else(no_such_case)?.of_claim(ClaimId(1)))
        }
        Source::Stored => decode(&reader.set_recording(&case.id).await?.ok_or_else(no_such_case)?),
        Source::Report(report, claim) => {
            let (body, replay) = reader.first_revision(report).await?.ok_or_else(no_such_case)?;
            Ok(Recording::new(decode(&replay)?, decode::<Published>(&body)?.report).of_claim(*claim))
        }
    }
}

/// A case as somebody at that stage may see it.
pub(crate) async fn recorded_trial(
    reader: &mut Reader,
    set: &OpenSet,
    case: &SetCase,
    stage: PlayStage,
) -> Result<RecordedTrial> {
    let recording = recording(reader, case).await?;
    let message = recording.message(&case.text);
    let reveal = (stage == PlayStage::Done).then(|| reveal(set, case, &recording));
    let (early, late) = recording.halves();
    let events = match stage {
        PlayStage::Guess | PlayStage::Wait => Vec::new(),
        PlayStage::Predict => early,
        PlayStage::Done => {
            let locked = json!({"type": "prediction_locked", "prediction": null});
            [early, vec![locked], late, vec![json!({"type": "closed", "status": "finished"})]].concat()
        }
    };
    Ok(RecordedTrial { claim: case.text.clone(), language: case.language, message, stage, events, reveal })
}

fn reveal(set: &OpenSet, case: &SetCase, recording: &Recording) -> SetReveal {
    let verdict = recording.report().and_then(|report| report.verdict);
    SetReveal {
        answer: case.answer,
        answered_by: match set.home.kind {
            _ if set.home.is_practice => AnswerGiver::Model,
            SetKind::Friend | SetKind::Community => AnswerGiver::Court,
            SetKind::Weekly | SetKind::Themed | SetKind::Class => AnswerGiver::Curator,
        },
        explanation: case.explanation.clone(),
        verdict,
        jury_agrees: verdict.and_then(truth_of) == case.answer,
        is_calibrated: recording.is_calibrated,
        report_path: if let Source::Report(id, _) = &case.source { Some(format!("/r/{id}")) } else { None },
        debrief: recording.lesson(),
    }
}

/// A decided claim of a finished case, ready to be kept in a set. Its answer is the court's.
pub(crate) struct Taken {
    pub claim: ClaimReport,
    pub case: StoredSetCase,
    pub recording: Recording,
}

impl Service {
    /// The decided claims of a case, with no more in them than a published report would have.
    pub(crate) async fn take_claims(&self, case: &StoredCase) -> Result<Vec<Taken>> {
        State::of(case)?.require_finished(case)?;
        let file = self.file(case).await?;
        let shown: Vec<String> =
            self.parts.store.shown(&case.id, 0).await?.into_iter().map(|it| it.1).collect();
        let taking = self.chore(&self.rendering, async move |_| {
            let events = for_the_public(&format!("[{}]", shown.join(",")), is_too_long(&file.submission))?;
            let (claims, report_id) = (file.report.claims.clone(), file.report.id.clone());
            let whole = Recording::new(decode(&events)?, file.report);
            let take = |claim: ClaimReport| -> Result<Taken> {
                let case = StoredSetCase {
                    id: secret::fresh()?,
                    subject: game::subject_of(&report_id, claim.id),
                    answer: claim.verdict.and_then(truth_of).map(|answer| answer.to_string()),
                    language: claim.language.code().into(),
                    topic: claim.topic.to_string(),
                    claim: claim.text.clone(),
                    explanation: String::new(),
                };
                Ok(Taken { recording: whole.of_claim(claim.id), claim, case })
            };
            claims.into_iter().filter(|claim| claim.verdict.is_some()).map(take).collect()
        });
        taking.await
    }
}
