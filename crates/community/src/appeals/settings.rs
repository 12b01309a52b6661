//! What the operator may configure about appeals, retrials and reviews.

use assize_record::{Error, Result, Topic};
use serde::Deserialize;

/// The numbers of appeals, retrials and reviews.
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The time over which appeals are counted.
    pub period_seconds: u32,
    /// How many appeals one person may make in that time. With 0, nobody may appeal.
    pub per_person: u32,
    /// How many may come from one address.
    pub per_address: u32,
    /// How many may be made against one claim.
    pub per_claim: u32,
    /// How many may wait to be heard.
    pub max_waiting: u32,
    /// The most links in one appeal.
    pub max_links: usize,
    /// The longest text that may be pasted.
    pub max_text_chars: usize,
    /// The share of the jurors who must agree in the retrial of a challenge.
    pub retrial_majority: f32,
    /// The share of its terms from which a claim is close to one that was corrected.
    pub close_share: f32,
    /// A high-harm verdict under this confidence goes to a reviewer.
    pub review_below: f32,
    /// The topics in which every claim counts as high-harm.
    pub high_harm_topics: Vec<Topic>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            period_seconds: 86_400,
            per_person: 3,
            per_address: 30,
            per_claim: 5,
            max_waiting: 50,
            max_links: 5,
            max_text_chars: 20_000,
            retrial_majority: 0.75,
            close_share: 0.7,
            review_below: 0.95,
            high_harm_topics: vec![Topic::Health],
        }
    }
}

impl Settings {
    /// Refuses a number that cannot work.
    pub fn check(&self) -> Result<()> {
        let rules = [
            ("period_seconds", self.period_seconds > 0, "1 or more"),
            ("per_address", self.per_address > 0, "1 or more"),
            ("per_claim", self.per_claim > 0, "1 or more"),
            ("max_waiting", self.max_waiting > 0, "1 or more"),
            (
                "retrial_majority",
                self.retrial_majority > 0.5 && self.retrial_majority <= 1.0,
                "above 0.5, up to 1",
            ),
            ("close_share", self.close_share > 0.0 && self.close_share <= 1.0, "above 0, up to 1"),
            ("review_below", (0.0..=1.0).contains(&self.review_below), "from 0 to 1"),
        ];
        match rules.into_iter().find(|(_, holds, _)| !holds) {
            Some((name, _, range)) => Err(Error::config(format!("appeals.{name} must be {range}"))),
            None => Ok(()),
        }
    }
}
