//! What is said in a debate: arguments, their scores, and the person's part in it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{ExhibitId, Finder, Language, Stance, named_enum};

named_enum! {
    /// One of the two advocates.
    Side {
        /// Argues that the claim is false.
        Prosecution = "prosecution",
        /// Argues that the claim is true.
        Defence = "defence",
    }
}

impl Side {
    /// The other side.
    pub fn opponent(self) -> Self {
        match self {
            Self::Prosecution => Self::Defence,
            Self::Defence => Self::Prosecution,
        }
    }

    /// The stance of the exhibits that help this side.
    pub fn stance(self) -> Stance {
        match self {
            Self::Prosecution => Stance::Refutes,
            Self::Defence => Stance::Supports,
        }
    }

    /// The side's name for a reader.
    pub fn label(self, language: Language) -> &'static str {
        match self {
            Self::Prosecution => language.pick("Prosecution", "Accusa"),
            Self::Defence => language.pick("Defence", "Difesa"),
        }
    }
}

impl From<Side> for Finder {
    fn from(side: Side) -> Self {
        match side {
            Side::Prosecution => Self::Prosecution,
            Side::Defence => Self::Defence,
        }
    }
}

named_enum! {
    /// An advocate's tone. It changes the words and nothing else.
    #[derive(Default)]
    Personality {
        Cautious = "cautious",
        #[default]
        Assertive = "assertive",
        Aggressive = "aggressive",
    }
}

named_enum! {
    /// What fills a seat.
    SeatKind {
        /// Encoders run in process, with words from templates.
        Local = "local",
        /// A language model, in its own words.
        LanguageModel = "language_model",
    }
}

/// Who spoke.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Speaker {
    /// The name of the character.
    #[serde(rename = "speaker")]
    pub name: String,
    /// What filled the seat.
    pub seat: SeatKind,
    /// The model that really answered.
    pub model: String,
}

named_enum! {
    /// The kind of one step in an argument.
    MoveKind {
        /// Puts an exhibit before the court.
        Present = "present",
        /// Replies to the person.
        Answer = "answer",
        /// The other side's source is of a low tier.
        AttackTier = "attack_tier",
        /// The other side's source is older than one that says otherwise.
        AttackDate = "attack_date",
        /// The other side's sources are one origin.
        AttackIndependence = "attack_independence",
        /// A figure in the exhibit is not the claim's.
        FigureDiffers = "figure_differs",
        /// The exhibit is about something else.
        OffTopic = "off_topic",
        /// Gives up a point, or the case.
        Concede = "concede",
        /// Reasoning that brings no exhibit.
        Remark = "remark",
    }
}

/// One step in an argument, apart from its words.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Move {
    /// Its kind.
    pub kind: MoveKind,
    /// The exhibits that it rests on or attacks.
    pub cites: Vec<ExhibitId>,
}

named_enum! {
    /// Why the court struck a sentence. The sentence itself is not kept.
    Fault {
        UnknownExhibit = "unknown_exhibit",
        QuotationNotInRecord = "quotation_not_in_record",
        /// A number or a date.
        FigureNotInRecord = "figure_not_in_record",
        /// An address, or an authority named as a source.
        SourceNotInRecord = "source_not_in_record",
        /// The cited exhibits do not say what the sentence says.
        Unsupported = "unsupported",
    }
}

/// An argument's marks, each from 0 to 100.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Rubric {
    /// Whether it rests on the record: 35% of the total.
    pub grounding: u8,
    /// Whether it follows and meets the other side: 25%.
    pub logic: u8,
    /// Whether the exhibits say what it says: 25%.
    pub accuracy: u8,
    /// The tiers of its sources: 15%.
    pub source_quality: u8,
    /// The weighted sum.
    pub total: u8,
}

/// One advocate's turn, as the court let it stand.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Argument {
    /// The round, from 1.
    pub round: u8,
    /// Whose turn it was.
    pub side: Side,
    /// What was said.
    pub text: String,
    /// The exhibits that it cites.
    pub cites: Vec<ExhibitId>,
    /// The advocate's confidence in its own side, from 0 to 100.
    pub confidence: u8,
    /// Who spoke.
    #[serde(flatten)]
    pub speaker: Speaker,
    /// Whether it is a closing statement.
    pub closing: bool,
    /// Its steps.
    pub moves: Vec<Move>,
    /// One fault for each sentence that was struck.
    pub struck: Vec<Fault>,
    /// The highest cosine with an earlier argument of the same side.
    pub repetition: f32,
    /// Its marks, once scored.
    pub rubric: Option<Rubric>,
}

/// A topic specialist's word to the court, in a deep trial.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Advice {
    /// What was said.
    pub text: String,
    /// Who spoke.
    #[serde(flatten)]
    pub speaker: Speaker,
    /// One fault for each sentence that was struck.
    pub struck: Vec<Fault>,
}

named_enum! {
    /// What the person does between rounds.
    InterventionKind {
        Question = "question",
        Evidence = "evidence",
        Objection = "objection",
        Pass = "pass",
    }
}

/// The person's turn between two rounds.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Intervention {
    /// What they do.
    pub kind: InterventionKind,
    /// The side addressed. With none, both are.
    #[serde(default)]
    pub to: Option<Side>,
    /// Their words, or the evidence.
    #[serde(default)]
    pub text: String,
    /// The round that it followed. The court sets it.
    #[serde(default)]
    pub after_round: u8,
}

impl Intervention {
    /// Lets the trial go on.
    pub fn pass() -> Self {
        Self { kind: InterventionKind::Pass, to: None, text: String::new(), after_round: 0 }
    }
}

named_enum! {
    /// What the person takes the claim to be.
    Guess {
        Real = "real",
        Fake = "fake",
    }
}

named_enum! {
    /// How sure the person is.
    Sureness {
        Low = "low",
        Medium = "medium",
        High = "high",
    }
}

/// The person's call, locked before any ballot is cast.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Prediction {
    /// Real or fake.
    pub verdict: Guess,
    /// How sure.
    pub confidence: Sureness,
}

named_enum! {
    /// Why a debate ended.
    Ending {
        RoundLimit = "round_limit",
        /// Both sides repeated themselves.
        Repetition = "repetition",
        NoNewEvidence = "no_new_evidence",
        /// One side's confidence fell under 15.
        Concession = "concession",
    }
}
