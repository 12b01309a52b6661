//! Quotations admitted to a trial, and how they bear on the claim.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{ExhibitId, OriginId, Source, Span, Sum, Verdict, named_enum};

named_enum! {
    /// How an exhibit bears on the claim.
    Stance {
        Supports = "supports",
        Refutes = "refutes",
        /// On the claim's subject, but it settles nothing.
        Neutral = "neutral",
    }
}

/// How strongly a passage supports and refutes a statement, each from 0 to 1.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Reading {
    /// The strength of its support.
    pub supports: f32,
    /// The strength of its refutation.
    pub refutes: f32,
}

impl Reading {
    /// The least strength at which a passage takes a side.
    pub const TAKES_A_SIDE: f32 = 0.35;

    /// The side that the passage takes, if any.
    pub fn stance(self) -> Stance {
        if self.supports.max(self.refutes) < Self::TAKES_A_SIDE {
            Stance::Neutral
        } else if self.supports > self.refutes {
            Stance::Supports
        } else {
            Stance::Refutes
        }
    }

    /// The strength of one stance. Neutrality is what the other two leave.
    pub fn of(self, stance: Stance) -> f32 {
        match stance {
            Stance::Supports => self.supports,
            Stance::Refutes => self.refutes,
            Stance::Neutral => (1.0 - self.supports - self.refutes).max(0.0),
        }
    }
}

named_enum! {
    /// Who brought an exhibit to the court.
    Finder {
        Investigator = "investigator",
        Prosecution = "prosecution",
        Defence = "defence",
        /// The person watching, in an intervention.
        Person = "person",
    }
}

/// An exact quotation from a source.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Exhibit {
    /// Its id within the case.
    pub id: ExhibitId,
    /// The source's words, unchanged.
    pub quote: String,
    /// Where they stand in the text that `source.sha256` hashes.
    pub span: Span,
    /// How they bear on the claim.
    pub stance: Stance,
    /// The group of copies that the source belongs to.
    pub origin: OriginId,
    /// Where they come from.
    pub source: Source,
    /// The source's words just before, where the quotation needs them.
    pub lead_in: Option<String>,
    /// From 0 to 1: how closely it is about the claim.
    pub relevance: f32,
    /// The reading from which `stance` follows.
    pub reading: Reading,
    /// Whether it takes its stance only beside the other exhibits of its source that are marked so.
    pub read_together: bool,
    /// Where it is a published fact-check of this very claim, the verdict that follows from it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub precedent: Option<Verdict>,
    /// The checker's comparison of its figure with the claim's, where both speak of the same thing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sum: Option<Sum>,
    /// Who brought it.
    pub found_by: Finder,
    /// In a comparison, the thing that it was sought for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
}

impl Exhibit {
    /// How strongly it takes its own stance.
    pub fn strength(&self) -> f32 {
        self.reading.of(self.stance)
    }
}
