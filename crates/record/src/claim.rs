//! What a person submitted, and the claims found in it.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{ClaimId, Language, Span, named_enum};

named_enum! {
    /// How much work a trial gets.
    Depth {
        /// No debate, one juror.
        Quick = "quick",
        /// Up to two rounds, three jurors.
        Standard = "standard",
        /// Up to five rounds, a specialist and closing statements.
        Deep = "deep",
    }
}

named_enum! {
    /// What sort of statement a sentence is. Only facts are tried, unless the person insists.
    Nature {
        /// Evidence could settle it.
        Fact = "fact",
        /// A matter of taste or values.
        Opinion = "opinion",
        /// About a future that nobody has announced.
        Prediction = "prediction",
        /// About private life, where no public record reaches.
        Hearsay = "hearsay",
    }
}

named_enum! {
    /// The field that a claim belongs to.
    Topic {
        Health = "health",
        Science = "science",
        Finance = "finance",
        Politics = "politics",
        Technology = "technology",
        Law = "law",
        General = "general",
    }
}

/// Who made a statement and when, as far as the submission tells.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Utterance {
    /// Who said or wrote it.
    pub speaker: Option<String>,
    /// Its place in a recording, as `HH:MM:SS`.
    pub time: Option<String>,
    /// The day on which it was said.
    pub said_on: Option<Date>,
}

/// One statement that can be checked alone.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Claim {
    /// Its number in the submission.
    pub id: ClaimId,
    /// The statement, readable without its neighbours.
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
    /// The people, places and things that it names.
    pub entities: Vec<String>,
    /// From 0 to 1; 0.5 and above is worth checking.
    pub checkworthiness: f32,
    /// From 0 to 1, by verifiability, harm and likely spread. The highest are tried first.
    pub priority: f32,
    /// The depth that its complexity suggests.
    pub suggested_depth: Depth,
}

/// A question, or a comparison, that asks for an answer and not a verdict.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Question {
    /// The question without greetings or decoration.
    pub text: String,
    /// The things compared, each of which the answer must cover. Empty for a plain question.
    pub subjects: Vec<String>,
    /// Its field.
    pub topic: Topic,
}

/// What a submission asks of the court.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Matter {
    /// Verdicts on these statements, in the order of the submission.
    Claims(Vec<Claim>),
    /// An answer.
    Question(Question),
}

/// A person's text after intake and triage.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Submission {
    /// The text in which claims' spans count.
    pub text: String,
    /// The language that it is written in.
    pub language: Language,
    /// What it asks.
    pub matter: Matter,
}
