//! A juror's fitted head: a logistic regression from its signals to the chance of each finding.
//!
//! `scripts/fit_jurors.py` writes the weights.

use std::{collections::BTreeMap, sync::LazyLock};

use assize_record::{Chances, Signals};
use serde::Deserialize;

/// The head of a model that was never measured. It was fitted to all the others together.
const ANY: &str = "any";

#[derive(Deserialize)]
pub(crate) struct Head {
    /// Its ballot's share in the jury's.
    pub weight: f32,
    /// For true, false and mixed, each against unverifiable: a weight for each signal, and one for `always`.
    findings: [BTreeMap<String, f32>; 3],
}

static HEADS: LazyLock<BTreeMap<String, Head>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../data/jurors.json")).expect("the heads are valid JSON")
});

impl Head {
    /// Whether a model has a head of its own.
    pub fn is_fitted(model: &str) -> bool {
        HEADS.contains_key(model)
    }

    pub fn of(model: &str) -> &'static Self {
        HEADS.get(model).unwrap_or_else(|| &HEADS[ANY])
    }

    /// A finding that no exhibit backs has no chance, so that nothing is false for want of evidence.
    pub fn chances(&self, signals: &Signals) -> Chances {
        let [supported, refuted] = ["first_for", "first_against"].map(|name| signals[name] > 0.0);
        let odds = |finding: usize, open: bool| {
            let term = |(name, weight): (&String, &f32)| {
                weight * signals.get(name).copied().unwrap_or(f32::from(name == "always"))
            };
            if open { self.findings[finding].iter().map(term).sum::<f32>().exp() } else { 0.0 }
        };
        // What credible origins dispute is neither true nor false. But a rumour is repeated by those who rebut it,
        // so the side that calls the other false keeps its chance.
        let kept = |debunked: &str| 1.0 - signals["both"] * (1.0 - signals.get(debunked).unwrap_or(&0.0));
        let (holds, fails) = (odds(0, supported), odds(1, refuted));
        let (still_holds, still_fails) = (holds * kept("debunked_for"), fails * kept("debunked_against"));
        let mixed = odds(2, supported && refuted) + (holds - still_holds) + (fails - still_fails);
        Chances::from_weights([still_holds, still_fails, mixed, 1.0])
    }
}
