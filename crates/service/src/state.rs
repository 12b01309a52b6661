//! What is stored beside a case's events, and its stored form.

use std::time::Duration;

use assize_court::{EffectId, Outcome};
use assize_record::{ClaimId, Error, ErrorCode, Result, Usage, Verdict, named_enum};
use assize_seats::Handover;
use assize_store::{Store, StoredCase};
use jiff::Timestamp;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use utoipa::ToSchema;

use crate::game::live::Playing;

/// The part that holds a case's request, while it is open.
pub(crate) const ORDER: &str = "order";
/// The part that holds what intake made of the request.
pub(crate) const BRIEF: &str = "brief";
/// The part that holds the warnings as they stood when the case opened.
pub(crate) const WARNINGS: &str = "warnings";
/// The part that holds a finished case's file, without its sources' texts.
pub(crate) const FILE: &str = "file";

/// The part that holds a source's text.
pub(crate) fn text_part(sha256: &str) -> String {
    format!("text:{sha256}")
}

named_enum! {
    /// Where a case stands.
    CaseStatus {
        Running = "running",
        AwaitingFirstGuess = "awaiting_first_guess",
        AwaitingIntervention = "awaiting_intervention",
        AwaitingPrediction = "awaiting_prediction",
        Finished = "finished",
        Failed = "failed",
    }
}

named_enum! {
    /// What the court waits for.
    Awaiting { FirstGuess = "first_guess", Intervention = "intervention", Prediction = "prediction" }
}

named_enum! {
    /// What an open case is doing in a cluster.
    Phase { Waiting = "waiting", Working = "working", Paused = "paused" }
}

/// A wait for the person.
#[derive(Debug, Clone, Copy, Serialize, Deserialize, ToSchema)]
pub struct Pause {
    /// What for.
    pub awaiting: Awaiting,
    /// The claim on trial.
    pub claim_id: ClaimId,
    /// The round that an intervention would follow.
    #[schema(required)]
    pub round: Option<u8>,
    /// When the court goes on without the person.
    pub deadline: Timestamp,
}

impl Pause {
    pub(crate) fn time_left(&self) -> Duration {
        Duration::from_millis((self.deadline.as_millisecond() - now()).try_into().unwrap_or(0))
    }
}

/// Where a case stands. A field that is added must have a default.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct State {
    pub title: String,
    pub library_only: bool,
    pub pause: Option<(EffectId, Pause)>,
    /// The person's answer to the last pause, which is stored before the court hears it.
    pub answer: Option<(EffectId, Outcome)>,
    pub error: Option<Error>,
    pub verdicts: Vec<Verdict>,
    pub editor_note: Option<String>,
    /// The published report's id and token. It may have been withdrawn since.
    pub publication: Option<(String, String)>,
    /// How often it was resumed since it last got any further.
    pub attempts: u8,
    /// How often a worker of a cluster has taken it up.
    pub shifts: u32,
    pub spent: Spent,
    /// It is purged with the record.
    pub handover: Option<Handover>,
    pub playing: Playing,
}

/// What a case has used, in this process and those before it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Spent {
    pub usage: Usage,
    pub models: Vec<String>,
}

impl Default for Spent {
    fn default() -> Self {
        Self { usage: Usage { cost_usd: Some(0.0), ..Usage::default() }, models: Vec::new() }
    }
}

impl Spent {
    /// The sum of this and what came `later`, whose time stands.
    pub fn and(&self, later: Self) -> Self {
        let Self { mut usage, mut models } = later;
        usage.model_calls += self.usage.model_calls;
        usage.repairs += self.usage.repairs;
        usage.tokens += self.usage.tokens;
        usage.cost_usd = usage.cost_usd.zip(self.usage.cost_usd).map(|(a, b)| ((a + b) * 1e6).round() / 1e6);
        usage.hosts_contacted.extend(self.usage.hosts_contacted.iter().cloned());
        usage.hosts_contacted.sort();
        usage.hosts_contacted.dedup();
        models.retain(|model| !self.models.contains(model));
        Self { usage, models: [self.models.clone(), models].concat() }
    }
}

impl State {
    pub fn of(case: &StoredCase) -> Result<Self> {
        decode(&case.state)
    }

    pub fn status(&self, case: &StoredCase) -> CaseStatus {
        match (case.is_open, self.pause.map(|(_, pause)| pause.awaiting)) {
            (true, None) => CaseStatus::Running,
            (true, Some(Awaiting::FirstGuess)) => CaseStatus::AwaitingFirstGuess,
            (true, Some(Awaiting::Intervention)) => CaseStatus::AwaitingIntervention,
            (true, Some(Awaiting::Prediction)) => CaseStatus::AwaitingPrediction,
            (false, _) if self.error.is_some() => CaseStatus::Failed,
            (false, _) => CaseStatus::Finished,
        }
    }

    pub fn phase(&self) -> Phase {
        match (self.pause, self.shifts) {
            (Some(_), _) => Phase::Paused,
            (None, 0) => Phase::Waiting,
            (None, _) => Phase::Working,
        }
    }

    pub fn require_finished(&self, case: &StoredCase) -> Result<()> {
        match self.status(case) {
            CaseStatus::Finished => Ok(()),
            CaseStatus::Failed => {
                Err(Error::new(ErrorCode::Conflict, "The case failed, so it has no report."))
            }
            _ => Err(Error::new(
                ErrorCode::Conflict,
                "The case has no report yet. Wait until it has finished.",
            )),
        }
    }
}

/// Milliseconds since 1970.
pub(crate) fn now() -> i64 {
    Timestamp::now().as_millisecond()
}

pub(crate) fn in_seconds(seconds: u32) -> i64 {
    now() + i64::from(seconds) * 1000
}

pub(crate) fn time(milliseconds: i64) -> Timestamp {
    Timestamp::from_millisecond(milliseconds).unwrap_or_default()
}

pub(crate) fn encode(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every stored map has text for keys")
}

pub(crate) fn decode<T: DeserializeOwned>(stored: &str) -> Result<T> {
    // The parser's own message may quote the case.
    serde_json::from_str(stored).map_err(|_| {
        Error::new(ErrorCode::Internal, "What is stored of this cannot be read by this version of Assize.")
    })
}

pub(crate) async fn part<T: DeserializeOwned>(store: &Store, case: &str, name: &str) -> Result<Option<T>> {
    store.part(case, name).await?.as_deref().map(decode).transpose()
}

/// The variant that a stored name stands for.
pub(crate) fn named<T: std::str::FromStr<Err = String>>(name: &str) -> Result<T> {
    name.parse()
        .map_err(|cause| Error::new(ErrorCode::Internal, format!("What is stored cannot be read: {cause}.")))
}
