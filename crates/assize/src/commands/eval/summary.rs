//! What `eval` reports.

use std::collections::BTreeMap;

use assize_record::{Ballot, ClaimReport};
use assize_render::{Page, Tone};
use serde::Serialize;

use super::{
    Tried, diagram,
    scores::{Accuracy, Calibration, Call, Label},
};

#[derive(Serialize)]
pub(super) struct Summary {
    claims: usize,
    pub failed: usize,
    #[serde(flatten)]
    accuracy: Accuracy,
    #[serde(flatten)]
    pub calibration: Calibration,
    /// For each label, how often it was called what.
    confusion: BTreeMap<Label, BTreeMap<Label, usize>>,
    /// On the same evidence, had the first juror decided alone.
    one_juror: Accuracy,
    /// On the same evidence, had a plain majority of the ballots decided.
    plain_vote: Accuracy,
}

fn majority(ballots: &[Ballot]) -> Label {
    let votes = |label: &Label| ballots.iter().filter(|ballot| Label::from(ballot.verdict) == *label).count();
    Label::ALL.iter().copied().find(|label| votes(label) * 2 > ballots.len()).unwrap_or(Label::Unverifiable)
}

impl Summary {
    pub fn of(tried: &[Tried]) -> Self {
        // Where no jury sat, every way of deciding gives the court's verdict.
        let calls = |decide: fn(&[Ballot]) -> Option<Label>| -> Vec<Call> {
            let called = |claim: &ClaimReport| {
                Some(&claim.ballots[..])
                    .filter(|ballots| !ballots.is_empty())
                    .and_then(decide)
                    .or(claim.verdict.map(Label::from))
            };
            let call = |Tried { label, outcome, .. }: &Tried| Call {
                label: *label,
                called: outcome.as_ref().ok().and_then(called),
                confidence: outcome.as_ref().ok().and_then(|claim| claim.confidence).unwrap_or(0.0),
            };
            tried.iter().map(call).collect()
        };
        let (court, mut confusion) = (calls(|_| None), BTreeMap::<_, BTreeMap<_, _>>::new());
        for (label, called) in court.iter().filter_map(|call| Some((call.label, call.called?))) {
            *confusion.entry(label).or_default().entry(called).or_default() += 1;
        }
        Self {
            claims: tried.len(),
            failed: tried.iter().filter(|it| it.outcome.is_err()).count(),
            accuracy: Accuracy::of(&court),
            calibration: Calibration::of(&court),
            confusion,
            one_juror: Accuracy::of(&calls(|ballots| Some(ballots.first()?.verdict.into()))),
            plain_vote: Accuracy::of(&calls(|ballots| Some(majority(ballots)))),
        }
    }

    pub fn set(&self, page: &mut Page) {
        // With two more right and two more wrong, a few claims that are all right do not look certain.
        let count = self.claims as f64 + 4.0;
        let share = (self.accuracy.accuracy * self.claims as f64 + 2.0) / count;
        let error = (share * (1.0 - share) / count).sqrt();
        let heading = format!(
            "Claims: {}. Failed: {}. The standard error of accuracy is about {error:.2}.",
            self.claims, self.failed
        );
        page.line(0, Tone::Quiet, &heading).gap();
        for (name, scores) in [
            ("Full trial:", &self.accuracy),
            ("Plain vote:", &self.plain_vote),
            ("Lone juror:", &self.one_juror),
        ] {
            let Accuracy { accuracy, macro_f1, reversed } = scores;
            let figures = format!("accuracy {accuracy:.3} · macro-F1 {macro_f1:.3} · reversed {reversed:.3}");
            page.labelled(0, (Tone::Strong, name), (Tone::Plain, &figures));
        }
        page.gap();
        for (label, called) in &self.confusion {
            let counts: Vec<String> =
                called.iter().map(|(called, count)| format!("{count} {called}")).collect();
            page.line(0, Tone::Plain, &format!("Labelled {label}, called: {}", counts.join(", ")));
        }
        let Calibration { sure, sure_right, ece: Some(ece), reliability } = &self.calibration else { return };
        diagram::set(page, reliability);
        let right =
            sure_right.map(|right| format!(", {:.1}% of them right", right * 100.0)).unwrap_or_default();
        let sure = format!(
            "Sure verdicts (0.8 or more): {:.1}% of claims{right}. Calibration error {ece:.3}.",
            sure * 100.0
        );
        page.gap().line(0, Tone::Plain, &sure);
    }
}
