//! Ballots, and what the judge makes of them.

use std::{collections::BTreeMap, ops::RangeInclusive};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Chances, ExhibitId, Fault, Language, Lesson, SeatKind, Side, Speaker, Stance, named_enum};

named_enum! {
    /// The court's finding on a claim.
    Verdict {
        True = "true",
        PartlyTrue = "partly_true",
        MissingContext = "missing_context",
        False = "false",
        Unverifiable = "unverifiable",
    }
}

impl Verdict {
    /// The scores whose band does not contradict this verdict.
    pub fn scores(self) -> RangeInclusive<u8> {
        match self {
            Self::True => 60..=100,
            Self::False => 0..=39,
            Self::PartlyTrue | Self::MissingContext | Self::Unverifiable => 40..=59,
        }
    }

    /// The stance of the exhibits that a true or false verdict rests on.
    pub fn stance(self) -> Option<Stance> {
        match self {
            Self::True => Some(Stance::Supports),
            Self::False => Some(Stance::Refutes),
            Self::PartlyTrue | Self::MissingContext | Self::Unverifiable => None,
        }
    }

    /// The verdict's name for a reader, in lower case.
    pub fn label(self, language: Language) -> &'static str {
        match self {
            Self::True => language.pick("true", "vero"),
            Self::PartlyTrue => language.pick("partly true", "vero in parte"),
            Self::MissingContext => language.pick("missing context", "manca il contesto"),
            Self::False => language.pick("false", "falso"),
            Self::Unverifiable => language.pick("unverifiable", "non verificabile"),
        }
    }
}

named_enum! {
    /// Where a score lies on the scale.
    Band {
        ConfirmedMisinformation = "confirmed_misinformation",
        LikelyFalse = "likely_false",
        Uncertain = "uncertain",
        LikelyTrue = "likely_true",
        VerifiedTrue = "verified_true",
    }
}

impl Band {
    /// The band of a score. The outer two need `corroborated`: two independent origins of tier 1 or 2.
    pub fn of(score: u8, corroborated: bool) -> Self {
        match score {
            ..20 if corroborated => Self::ConfirmedMisinformation,
            ..40 => Self::LikelyFalse,
            40..60 => Self::Uncertain,
            80.. if corroborated => Self::VerifiedTrue,
            60.. => Self::LikelyTrue,
        }
    }
}

named_enum! {
    /// The fixed rule by which the judge reached a verdict.
    Rule {
        /// Nothing was admitted, so the case stays where it started.
        NoExhibits = "no_exhibits",
        /// An established fact-checker had ruled on this very claim, so there was no debate and no jury.
        PublishedFactCheck = "published_fact_check",
        /// A majority of the jury agreed, and the mean score lies on its side.
        JuryMajority = "jury_majority",
        /// The jurors' chances, taken together, favour this verdict.
        PooledChances = "pooled_chances",
        /// No majority, and credible origins stand on both sides.
        OriginsConflict = "origins_conflict",
        /// The exhibits did not carry a majority either way.
        NotProven = "not_proven",
    }
}

/// What a local juror noticed, as named numbers. They serve to fit jurors, and are no part of a report's JSON.
pub type Signals = BTreeMap<String, f32>;

/// One juror's sealed vote.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Ballot {
    /// The juror's name.
    pub juror: String,
    /// What filled the seat.
    pub seat: SeatKind,
    /// The model that really answered.
    pub model: String,
    /// Its finding.
    pub verdict: Verdict,
    /// From 0 (false) to 100 (true).
    pub score: u8,
    /// How sure it is of its finding, from 0 to 1.
    pub confidence: f32,
    /// How likely it holds each finding. Only a local juror gives these.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chances: Option<Chances>,
    /// What `chances` were worked out from.
    #[serde(skip)]
    pub signals: Signals,
    /// Its share in the mean.
    pub weight: f32,
    /// Three at most.
    pub reasons: Vec<String>,
    /// The exhibit that weighed most.
    pub decisive_exhibit: Option<ExhibitId>,
    /// Its disagreement, where the court found otherwise.
    pub dissent: Option<String>,
    /// One fault for each reason that was struck.
    pub struck: Vec<Fault>,
    /// Whether the court counted it as an abstention: no exhibit backed it, or it contradicted itself.
    pub set_aside: bool,
}

/// A juror who did not answer.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Absence {
    /// The juror's name.
    pub juror: String,
    /// What went wrong.
    pub reason: String,
}

/// How well one side argued.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Rating {
    /// The side.
    pub side: Side,
    /// The mean of its arguments' totals, from 0 to 100.
    pub score: u8,
}

/// The judge's account of a trial.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Judgement {
    /// Who spoke.
    #[serde(flatten)]
    pub speaker: Speaker,
    /// What each side showed.
    pub summing_up: String,
    /// How well each side argued. Empty with no debate.
    pub ratings: Vec<Rating>,
    /// What nobody contested.
    pub agreed_facts: Vec<String>,
    /// What was contested.
    pub disputed_points: Vec<String>,
    /// Jurors who found otherwise, and why.
    pub dissent: Vec<String>,
    /// Set where the verdict leans on a single origin or on weak sources alone.
    pub one_sided_sourcing: Option<String>,
    /// What evidence would change the verdict.
    pub would_change: String,
    /// For an unverifiable claim, what to try next.
    pub next_steps: Vec<String>,
    /// A language model's part of the debrief.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lesson: Option<Lesson>,
    /// One fault for each sentence that was struck.
    pub struck: Vec<Fault>,
}
