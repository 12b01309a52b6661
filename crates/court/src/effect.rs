//! The work that the court asks of its seats and of the person, and what comes back.
//!
//! An outcome carries every model reading that the rules need, so the court never calls back.

use assize_record::{
    Chances, Error, ExhibitId, Intervention, MoveKind, Passage, Prediction, Reading, Search, Side, Signals,
    Speaker, Sum, Verdict, Warning,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{AdvocateView, InvestigatorView, JudgeView, JurorView, PublicRecord};

/// An effect's stable id. It may be performed more than once; its first result wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct EffectId {
    /// The stage of the case, from 1.
    pub stage: u32,
    /// Its place in the stage.
    pub index: usize,
}

/// Which search the investigator is making.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Pass {
    /// The first.
    First,
    /// One more, because the evidence is thin.
    Second,
    /// The topic specialist's, in a deep trial.
    Specialist,
    /// For a question, or for one of the things that it compares.
    Question(Option<String>),
}

/// A piece of work as the log names it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "task", rename_all = "snake_case")]
#[expect(missing_docs, reason = "each variant is described by its twin in `Work`")]
pub enum Task {
    Investigate { pass: Pass },
    Research { side: Side, round: u8 },
    Argue { side: Side, round: u8, closing: bool },
    Score { argument: usize },
    TakeNotes { juror: String, argument: usize },
    AwaitIntervention { round: u8 },
    Examine { intervention: usize },
    AwaitPrediction,
    Vote { juror: String, reserve: bool },
    SumUp,
    Answer,
}

/// A piece of work with the view that its seat may read, and nothing more.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub enum Work {
    /// Search for the public record. Gives [`Outcome::Found`].
    Investigate(InvestigatorView),
    /// Search in private. Gives [`Outcome::Found`].
    Research(AdvocateView),
    /// Take a turn. Gives [`Outcome::Spoke`].
    Argue(AdvocateView),
    /// Mark the last argument of the transcript. Gives [`Outcome::Scored`].
    Score(PublicRecord),
    /// Note the last argument of the transcript. Gives [`Outcome::Noted`].
    TakeNotes(JurorView),
    /// Wait for the person. Gives [`Outcome::Intervened`].
    AwaitIntervention(PublicRecord),
    /// Read evidence that the person handed in. Gives [`Outcome::Found`].
    Examine(PublicRecord, String),
    /// Wait for the person's call. Gives [`Outcome::Predicted`].
    AwaitPrediction(PublicRecord),
    /// Cast a ballot. Gives [`Outcome::Voted`].
    Vote(JurorView),
    /// Explain the ruling. Gives [`Outcome::SummedUp`].
    SumUp(JudgeView),
    /// Answer the question. Gives [`Outcome::Answered`].
    Answer(PublicRecord),
}

/// Work that is due.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Effect {
    /// Its id, which its result must carry.
    pub id: EffectId,
    /// What to do.
    pub work: Work,
}

/// A passage that a seat offers as an exhibit.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Find {
    /// The passage.
    pub passage: Passage,
    /// From 0 to 1: how closely it is about the claim.
    pub relevance: f32,
    /// How it bears on the claim.
    pub reading: Reading,
    /// Whether `reading` is of it and the other finds of its source that are marked so.
    pub read_together: bool,
    /// Where it is a published fact-check of this very claim, the verdict that follows from it.
    pub precedent: Option<Verdict>,
    /// The checker's comparison of its figure with the claim's.
    pub sum: Option<Sum>,
}

/// What a search brought.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Discovery {
    /// The passages, best first.
    pub finds: Vec<Find>,
    /// What was asked of whom.
    pub searches: Vec<Search>,
    /// The specialist's word on what to look for in this field.
    pub advice: Option<(Speaker, Vec<Point>)>,
}

/// One sentence, or one templated move, of a seat's speech.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// What it does.
    pub kind: MoveKind,
    /// Its words.
    pub text: String,
    /// The exhibits that it rests on or attacks.
    pub cites: Vec<ExhibitId>,
    /// How far those exhibits entail it, where a reader checked that.
    pub support: Option<f32>,
}

impl Point {
    /// A point whose citations are the ids in its words.
    pub fn new(kind: MoveKind, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { kind, cites: crate::cited_ids(&text), text, support: None }
    }
}

/// An advocate's turn before the court has checked it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Speech {
    /// Who speaks.
    pub speaker: Speaker,
    /// What is said.
    pub points: Vec<Point>,
    /// Confidence in its own side, from 0 to 100.
    pub confidence: u8,
    /// The highest cosine with an earlier argument of this side.
    pub repetition: f32,
    /// Words that it wants to search for before its next turn. Private to the side.
    pub wants: Option<String>,
}

/// The two marks that need a reader, from 0 to 100. The court works out the others.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marks {
    /// Whether the argument follows and meets the other side.
    pub logic: u8,
    /// Whether the exhibits say what it says.
    pub accuracy: u8,
}

/// A juror's private notes. Only the lean is ever shown.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Notes {
    /// From 0 (false) to 100 (true).
    pub lean: u8,
    /// What swayed it.
    pub swayed_by: Vec<ExhibitId>,
    /// Weaknesses that it saw.
    pub weaknesses: Vec<String>,
    /// What it still wants to know.
    pub open_questions: Vec<String>,
}

/// A ballot before the court has checked it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Vote {
    /// Who votes.
    pub speaker: Speaker,
    /// Its finding.
    pub verdict: Verdict,
    /// From 0 (false) to 100 (true).
    pub score: u8,
    /// How sure it is, from 0 to 1.
    pub confidence: f32,
    /// Why.
    pub reasons: Vec<Point>,
    /// The exhibit that weighed most.
    pub decisive_exhibit: Option<ExhibitId>,
    /// How likely it holds each finding, where it can say.
    pub chances: Option<Chances>,
    /// What `chances` were worked out from.
    #[serde(skip)]
    pub signals: Signals,
}

/// The judge's words before the court has checked them. They cannot change the ruling.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Summing {
    /// Who speaks.
    pub speaker: Speaker,
    /// What each side showed.
    pub summing_up: Vec<Point>,
    /// What nobody contested.
    pub agreed_facts: Vec<Point>,
    /// What was contested.
    pub disputed_points: Vec<Point>,
    /// What evidence would change the verdict.
    pub would_change: Vec<Point>,
    /// For the debrief, what could have made a reader stop and check. Only a language model writes it.
    #[serde(default)]
    pub noticed: Vec<Point>,
    /// For the debrief, how a reader could check such a claim. Only a language model writes it.
    #[serde(default)]
    pub next_time: Vec<Point>,
}

/// An answer before the court has checked it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    /// Who speaks.
    pub speaker: Speaker,
    /// The answer. Its first cited point serves as the summary.
    pub points: Vec<Point>,
    /// What it leaves open.
    pub nuance: Vec<Point>,
    /// Whether there are several sides to it.
    pub is_contentious: bool,
    /// From 0 to 1.
    pub confidence: f32,
}

/// What an effect gave.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "`Work` says which work gives which")]
pub enum Outcome {
    Found(Discovery),
    Spoke(Speech),
    Scored(Marks),
    Noted(Notes),
    Intervened(Intervention),
    Predicted(Option<Prediction>),
    Voted(Vote),
    SummedUp(Summing),
    Answered(Reply),
    /// The seat could not do it. That is never a finding.
    Failed(Error),
}

impl Outcome {
    pub(crate) fn fits(&self, task: &Task) -> bool {
        matches!(
            (self, task),
            (Self::Failed(_), _)
                | (Self::Found(_), Task::Investigate { .. } | Task::Research { .. } | Task::Examine { .. })
                | (Self::Spoke(_), Task::Argue { .. })
                | (Self::Scored(_), Task::Score { .. })
                | (Self::Noted(_), Task::TakeNotes { .. })
                | (Self::Intervened(_), Task::AwaitIntervention { .. })
                | (Self::Predicted(_), Task::AwaitPrediction)
                | (Self::Voted(_), Task::Vote { .. })
                | (Self::SummedUp(_), Task::SumUp)
                | (Self::Answered(_), Task::Answer)
        )
    }
}

/// An outcome, with what went wrong on the way to it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Return {
    /// What the effect gave.
    pub outcome: Outcome,
    /// What the reader of the report should know.
    pub warnings: Vec<Warning>,
}

impl From<Outcome> for Return {
    fn from(outcome: Outcome) -> Self {
        Self { outcome, warnings: Vec::new() }
    }
}
