//! How well verdicts match labels, and confidence matches results.

use std::collections::BTreeMap;

use assize_record::{Verdict, named_enum};
use serde::Serialize;

/// From this confidence a verdict of true or false counts as sure.
const SURE: f32 = 0.8;

named_enum! {
    /// What a claim is labelled, or was called.
    Label {
        True = "true",
        False = "false",
        /// Partly true, or missing context.
        Mixed = "mixed",
        Unverifiable = "unverifiable",
    }
}

impl Label {
    /// Reads the court's own names, those of common data sets, and Italian ones.
    pub fn read(text: &str) -> Option<Self> {
        Some(match &*text.trim().to_lowercase().replace([' ', '-'], "_") {
            "true" | "supported" | "supports" | "real" | "vero" => Self::True,
            "false" | "refuted" | "refutes" | "fake" | "falso" => Self::False,
            "mixed" | "mixture" | "partly_true" | "half_true" | "missing_context" | "vero_in_parte"
            | "manca_il_contesto" => Self::Mixed,
            "unverifiable" | "not_enough_info" | "not_enough_evidence" | "nei" | "non_verificabile" => {
                Self::Unverifiable
            }
            _ => return None,
        })
    }

    fn takes_a_side(self) -> bool {
        matches!(self, Self::True | Self::False)
    }
}

impl From<Verdict> for Label {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::True => Self::True,
            Verdict::False => Self::False,
            Verdict::PartlyTrue | Verdict::MissingContext => Self::Mixed,
            Verdict::Unverifiable => Self::Unverifiable,
        }
    }
}

/// One claim's label and what it was called. A claim that failed was called nothing, and counts as wrong.
#[derive(Debug, Clone, Copy)]
pub struct Call {
    pub label: Label,
    pub called: Option<Label>,
    pub confidence: f32,
}

impl Call {
    fn is_right(&self) -> bool {
        self.called == Some(self.label)
    }

    fn is_decided(&self) -> bool {
        self.called.is_some_and(Label::takes_a_side)
    }
}

fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}

fn rounded(value: f64) -> f64 {
    (value * 1e3).round() / 1e3
}

fn count(calls: &[Call], test: impl Fn(&Call) -> bool) -> usize {
    calls.iter().filter(|call| test(call)).count()
}

#[derive(Debug, Serialize)]
pub struct Accuracy {
    pub accuracy: f64,
    /// Over the labels that the file uses.
    pub macro_f1: f64,
    /// True called false, or false called true, as a share of all claims.
    pub reversed: f64,
}

impl Accuracy {
    pub fn of(calls: &[Call]) -> Self {
        let f1 = |label: &Label| {
            let (labelled, called) =
                (count(calls, |it| it.label == *label), count(calls, |it| it.called == Some(*label)));
            (labelled > 0).then(|| {
                2.0 * share(count(calls, |it| it.is_right() && it.label == *label), labelled + called)
            })
        };
        let each: Vec<f64> = Label::ALL.iter().filter_map(f1).collect();
        let reversed = count(calls, |it| it.is_decided() && it.label.takes_a_side() && !it.is_right());
        Self {
            accuracy: rounded(share(count(calls, Call::is_right), calls.len())),
            macro_f1: rounded(each.iter().sum::<f64>() / each.len().max(1) as f64),
            reversed: rounded(share(reversed, calls.len())),
        }
    }
}

/// The true and false verdicts whose confidence lies in one tenth of the scale.
#[derive(Debug, Serialize)]
pub struct Bin {
    pub from: f64,
    pub verdicts: usize,
    pub confidence: f64,
    pub right: f64,
}

#[derive(Debug, Serialize)]
pub struct Calibration {
    /// The share of all claims that were called true or false with a confidence of 0.8 or more.
    pub sure: f64,
    /// The share of those that were right, if there were any.
    pub sure_right: Option<f64>,
    /// The expected calibration error of the true and false verdicts, if there were any.
    pub ece: Option<f64>,
    pub reliability: Vec<Bin>,
}

impl Calibration {
    pub fn of(calls: &[Call]) -> Self {
        let mut bins: BTreeMap<u8, Vec<Call>> = BTreeMap::new();
        for call in calls.iter().filter(|call| call.is_decided()) {
            bins.entry(((call.confidence * 100.0).round() as u8 / 10).min(9)).or_default().push(*call);
        }
        let bin = |(tenth, calls): (u8, Vec<Call>)| Bin {
            from: f64::from(tenth) / 10.0,
            verdicts: calls.len(),
            confidence: rounded(
                calls.iter().map(|call| f64::from(call.confidence)).sum::<f64>() / calls.len() as f64,
            ),
            right: rounded(share(count(&calls, Call::is_right), calls.len())),
        };
        let reliability: Vec<Bin> = bins.into_iter().map(bin).collect();
        let gaps: f64 =
            reliability.iter().map(|bin| bin.verdicts as f64 * (bin.confidence - bin.right).abs()).sum();
        let is_sure = |call: &Call| call.is_decided() && call.confidence >= SURE;
        let (sure, decided) = (count(calls, is_sure), count(calls, Call::is_decided));
        Self {
            sure: rounded(share(sure, calls.len())),
            sure_right: (sure > 0)
                .then(|| rounded(share(count(calls, |it| is_sure(it) && it.is_right()), sure))),
            ece: (decided > 0).then(|| rounded(gaps / decided as f64)),
            reliability,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Label::*, *};

    #[test]
    fn the_scores_of_a_worked_example() {
        let calls = [
            (True, Some(True), 0.9),
            (True, Some(False), 0.9),
            (False, Some(False), 0.7),
            (Unverifiable, Some(True), 0.7),
            (False, None, 0.0),
        ];
        let calls = calls.map(|(label, called, confidence)| Call { label, called, confidence });
        let Accuracy { accuracy, macro_f1, reversed } = Accuracy::of(&calls);
        assert_eq!([accuracy, macro_f1, reversed], [0.4, 0.333, 0.2]);
        let Calibration { sure, sure_right, ece, reliability } = Calibration::of(&calls);
        assert_eq!((sure, sure_right, ece), (0.4, Some(0.5), Some(0.3)));
        assert_eq!(reliability.iter().map(|bin| bin.from).collect::<Vec<_>>(), [0.7, 0.9]);
    }
}
