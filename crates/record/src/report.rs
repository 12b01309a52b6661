//! What a finished case hands over. These types are the public JSON.

use std::sync::Arc;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    Absence, Advice, Alert, Argument, Ballot, Band, Claim, ClaimId, Debrief, Depth, Ending, ErrorCode,
    Exhibit, ExhibitId, Fault, Flag, Intervention, Judgement, Language, Nature, Prediction, Provenance, Rule,
    Search, Span, Speaker, Topic, Utterance, Verdict, Warning, named_enum,
};

/// The version of the report and of the case file.
pub const FORMAT: u32 = 1;

named_enum! {
    /// Whether a claim got a verdict.
    Status {
        Decided = "decided",
        NotTried = "not_tried",
        Failed = "failed",
    }
}

/// One claim and what became of it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ClaimReport {
    /// Its number in the submission.
    pub id: ClaimId,
    /// The statement that was tried.
    pub text: String,
    /// The words of the submission that it was taken from.
    pub span: Span,
    /// Who made it, and when.
    #[serde(flatten)]
    pub utterance: Utterance,
    /// The language of `text`.
    pub language: Language,
    /// Fact, opinion, prediction or hearsay.
    pub nature: Nature,
    /// Its field.
    pub topic: Topic,
    /// Whether it got a verdict.
    pub status: Status,
    /// Why it got none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The kind of failure, for a failed claim.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error_code: Option<ErrorCode>,
    /// The depth that the trial reached.
    pub depth: Option<Depth>,
    /// The finding.
    pub verdict: Option<Verdict>,
    /// From 0 (false) to 100 (true). `None` with no exhibit.
    pub score: Option<u8>,
    /// The band of `score`.
    pub band: Option<Band>,
    /// The chance that `verdict` is right.
    pub confidence: Option<f32>,
    /// The rule that decided.
    pub rule: Option<Rule>,
    /// The finding in plain words.
    pub summary: Option<String>,
    /// The exhibits that weighed most, the strongest first.
    pub decisive_exhibits: Vec<ExhibitId>,
    /// Every admitted exhibit.
    pub exhibits: Vec<Exhibit>,
    /// The arguments, in the order spoken.
    pub transcript: Vec<Argument>,
    /// The ballots.
    pub ballots: Vec<Ballot>,
    /// Jurors who did not answer.
    pub absent_jurors: Vec<Absence>,
    /// The specialist's word, in a deep trial.
    pub specialist: Option<Advice>,
    /// What the person did between rounds.
    pub interventions: Vec<Intervention>,
    /// Why the debate ended.
    pub debate_ended: Option<Ending>,
    /// The person's call.
    pub prediction: Option<Prediction>,
    /// The judge's account.
    pub judgement: Option<Judgement>,
    /// What was searched, and what could not be asked.
    pub searches: Vec<Search>,
}

impl ClaimReport {
    /// The report of a claim with nothing in it yet.
    pub fn bare(claim: &Claim, status: Status) -> Self {
        Self {
            id: claim.id,
            text: claim.text.clone(),
            span: claim.span,
            utterance: claim.utterance.clone(),
            language: claim.language,
            nature: claim.nature,
            topic: claim.topic,
            status,
            reason: None,
            error_code: None,
            depth: None,
            verdict: None,
            score: None,
            band: None,
            confidence: None,
            rule: None,
            summary: None,
            decisive_exhibits: Vec::new(),
            exhibits: Vec::new(),
            transcript: Vec::new(),
            ballots: Vec::new(),
            absent_jurors: Vec::new(),
            specialist: None,
            interventions: Vec::new(),
            debate_ended: None,
            prediction: None,
            judgement: None,
            searches: Vec::new(),
        }
    }

    /// Whether it is a statement of fact that only the limit on claims kept from trial.
    pub fn left_by_limit(&self) -> bool {
        self.status == Status::NotTried && self.nature == Nature::Fact
    }

    /// Why each struck sentence of any seat was struck.
    pub fn struck(&self) -> impl Iterator<Item = &Fault> {
        let argued = self.transcript.iter().flat_map(|argument| &argument.struck);
        let voted = self.ballots.iter().flat_map(|ballot| &ballot.struck);
        let advised = self.specialist.iter().flat_map(|advice| &advice.struck);
        argued
            .chain(voted)
            .chain(advised)
            .chain(self.judgement.iter().flat_map(|judgement| &judgement.struck))
    }

    /// The exhibit with this id.
    pub fn exhibit(&self, id: ExhibitId) -> Option<&Exhibit> {
        self.exhibits.iter().find(|exhibit| exhibit.id == id)
    }
}

/// The reply to a question or a comparison.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Answer {
    /// The question as the court understood it.
    pub question: String,
    /// The answer, citing its exhibits.
    pub answer: String,
    /// The answer in one sentence.
    pub summary: String,
    /// What the answer leaves open.
    pub nuance: String,
    /// Whether the sources, or people at large, disagree.
    pub is_contentious: bool,
    /// From 0 to 1.
    pub confidence: f32,
    /// The exhibits that it cites.
    pub exhibits: Vec<Exhibit>,
    /// Who answered.
    #[serde(flatten)]
    pub speaker: Speaker,
    /// One fault for each sentence that was struck.
    pub struck: Vec<Fault>,
    /// What was searched, and what could not be asked.
    pub searches: Vec<Search>,
}

named_enum! {
    /// What a report holds.
    ReportKind {
        Verdicts = "verdicts",
        Answer = "answer",
    }
}

/// How a report was made.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Method {
    /// The version of Assize.
    pub version: String,
    /// Every model that took part.
    pub models: Vec<String>,
    /// Whether this court's confidence was fitted to measured results.
    pub calibrated: bool,
}

/// What a case cost.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Usage {
    /// Calls to language models, without repairs.
    pub model_calls: u32,
    /// Second calls for replies that missed their schema.
    pub repairs: u32,
    /// Tokens read and written by language models.
    pub tokens: u64,
    /// Estimated, in US dollars. `None` where a model's price is unknown.
    pub cost_usd: Option<f64>,
    /// From intake to report.
    pub seconds: f64,
    /// Every host that the case sent a request to.
    pub hosts_contacted: Vec<String>,
}

/// The result of a case.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Report {
    /// See [`FORMAT`].
    pub format: u32,
    /// Its own id, which gives access to nothing.
    pub id: String,
    /// From 1.
    pub revision: u32,
    /// Verdicts or an answer.
    pub kind: ReportKind,
    /// The language of the court's own words.
    pub language: Language,
    /// When the case ended.
    pub checked_at: Timestamp,
    /// How it was made.
    pub method: Method,
    /// What is known of the file or the link that was submitted. `None` for a bare text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub submitted: Option<Provenance>,
    /// What the reader should know.
    pub warnings: Vec<Warning>,
    /// Warnings of a scam or of dangerous health advice, to be shown above every verdict.
    #[serde(default)]
    pub alerts: Vec<Alert>,
    /// What the examiner found in the submission's wording. It never bears on a verdict.
    #[serde(default)]
    pub flags: Vec<Flag>,
    /// The claims, in the order of the submission. Empty for an answer.
    pub claims: Vec<ClaimReport>,
    /// The answer's fields, at the top level.
    #[serde(flatten)]
    pub answer: Option<Answer>,
    /// What to learn from it.
    #[serde(default)]
    pub debrief: Option<Debrief>,
    /// What it cost.
    pub usage: Usage,
}

/// The text of a cited source.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceText {
    /// The source's id.
    pub id: String,
    /// The hash of `text`, as in the exhibits.
    pub sha256: String,
    /// The text in which the exhibits' spans count.
    pub text: Arc<str>,
}

/// A report with all that is needed to check its quotations offline.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CaseFile {
    /// See [`FORMAT`].
    pub format: u32,
    /// The text in which the claims' spans count.
    pub submission: String,
    /// The report.
    pub report: Report,
    /// The text of every cited source.
    pub sources: Vec<SourceText>,
}
