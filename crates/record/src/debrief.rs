//! What a person can learn from a case. None of it is evidence, and none of it moves a verdict.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{ClaimId, ExhibitId, Span, Technique};

/// The lesson of a case, in the language of its report. Any list may be empty.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default)]
pub struct Debrief {
    /// What the person could have noticed without a trial, the most telling first.
    pub noticed: Vec<Clue>,
    /// The techniques used, each once.
    pub techniques: Vec<TechniqueUsed>,
    /// The signs that a true claim, or an answer, can be relied on.
    pub reliability: Vec<String>,
    /// The exhibit that weighed most for each claim that the evidence settled.
    pub decided_by: Vec<Decider>,
    /// How the person's own calls compare with the verdicts.
    pub predictions: Vec<String>,
    /// What to try next time.
    pub next_time: Vec<String>,
    /// Two sentences to send back to whoever passed the message on.
    pub reply: String,
    /// The language model that wrote a part of it. `None` where all the wording is Assize's own.
    pub written_by: Option<String>,
}

/// Something in a submission's words or provenance that could have been noticed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Clue {
    /// What it is and why it matters, as a whole sentence that quotes the words concerned.
    pub text: String,
    /// Where those words stand in the submission. `None` for a clue that is in no one place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub span: Option<Span>,
}

/// A technique of persuasion that a submission uses.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct TechniqueUsed {
    /// Which one.
    pub technique: Technique,
    /// Its name for a reader.
    pub name: String,
    /// How it works on a reader.
    pub explanation: String,
}

/// The exhibit that settled a claim or a question.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Decider {
    /// The claim. `None` for an answer.
    pub claim_id: Option<ClaimId>,
    /// The exhibit.
    pub exhibit: ExhibitId,
    /// Why it weighed most.
    pub why: String,
}

/// A language model's part of the debrief of one claim, as the court let it stand.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Lesson {
    /// What in the claim could have made a reader stop and check.
    pub noticed: Vec<String>,
    /// How a reader could check such a claim alone.
    pub next_time: Vec<String>,
}
