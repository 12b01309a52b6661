//! All that is fixed when a case opens. It is the first event of the log.

use std::collections::BTreeMap;

use assize_record::{Claim, Depth, Language, Matter, Nature, Personality, Side, Submission};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// How a case is to be run.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Settings {
    /// `None` is `auto`: start where triage suggests, and go deeper when the evidence conflicts.
    pub depth: Option<Depth>,
    /// The language of the court's own words.
    pub language: Language,
    /// Whether a person is watching, so that the court waits for interventions and a prediction.
    pub interactive: bool,
    /// Whether the advocates speak, at the depths that have a debate.
    pub debate: bool,
    /// Try every statement, past the limit and whatever triage thinks.
    pub all_claims: bool,
    /// How many claims are tried at most.
    pub claim_limit: usize,
    /// The prosecutor's tone.
    pub prosecution: Personality,
    /// The defence's tone.
    pub defence: Personality,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            depth: None,
            language: Language::EN,
            interactive: false,
            debate: true,
            all_claims: false,
            claim_limit: 10,
            prosecution: Personality::default(),
            defence: Personality::default(),
        }
    }
}

impl Settings {
    pub(crate) fn personality(&self, side: Side) -> Personality {
        match side {
            Side::Prosecution => self.prosecution,
            Side::Defence => self.defence,
        }
    }
}

/// One seat of a jury.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Juror {
    /// Unique within its panel.
    pub name: String,
    /// Its share in the mean of the ballots.
    pub weight: f32,
}

/// The jurors who read one language, best first. A trial seats as many as its depth asks.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Panel {
    /// The jury.
    pub jurors: Vec<Juror>,
    /// A second jury, which sits only if no majority of the first answers.
    pub reserves: Vec<Juror>,
}

/// A submission, and the court that will hear it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Opening {
    /// How it is to be run.
    pub settings: Settings,
    /// What was submitted.
    pub submission: Submission,
    /// A panel for each language in which a claim is written.
    pub panels: BTreeMap<Language, Panel>,
}

/// How many claims get the depth asked for. The others get a quick check.
const FULL_TRIALS: usize = 3;

/// What the court will do with a claim.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Listing {
    Trial { depth: Depth, may_deepen: bool },
    NotFact,
    PastLimit,
}

impl Opening {
    /// Every claim with its listing, the most pressing first.
    pub(crate) fn docket(&self) -> Vec<(&Claim, Listing)> {
        let Matter::Claims(claims) = &self.submission.matter else { return Vec::new() };
        let settings = &self.settings;
        let (mut triable, others): (Vec<_>, Vec<_>) =
            claims.iter().partition(|claim| settings.all_claims || claim.nature == Nature::Fact);
        triable.sort_by(|a, b| b.priority.total_cmp(&a.priority).then(a.id.cmp(&b.id)));
        let listed = triable.into_iter().enumerate().map(|(rank, claim)| {
            let listing = if rank >= settings.claim_limit && !settings.all_claims {
                Listing::PastLimit
            } else if rank >= FULL_TRIALS {
                Listing::Trial { depth: Depth::Quick, may_deepen: false }
            } else {
                let depth = settings.depth.unwrap_or(claim.suggested_depth);
                Listing::Trial { depth, may_deepen: settings.depth.is_none() }
            };
            (claim, listing)
        });
        listed.chain(others.into_iter().map(|claim| (claim, Listing::NotFact))).collect()
    }
}

/// The most rounds of debate at a depth.
pub fn round_limit(depth: Depth) -> u8 {
    match depth {
        Depth::Quick => 0,
        Depth::Standard => 2,
        Depth::Deep => 5,
    }
}

/// The fewest and the most jurors that a depth asks for.
pub(crate) fn jury_size(depth: Depth) -> (usize, usize) {
    match depth {
        Depth::Quick => (1, 1),
        Depth::Standard => (3, 3),
        Depth::Deep => (3, 5),
    }
}
