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
        Chances::from_weights([odds(0, supported), odds(1, refuted), odds(2, supported && refuted), 1.0])
    }
}
