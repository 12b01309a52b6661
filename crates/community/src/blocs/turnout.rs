//! How surprising it is that somebody took part in just the challenges that they did.
//!
//! Only the time between their first and last vote counts, so people who arrived together are no surprise.

use std::ops::Range;

use super::history::Votes;

/// How often the range of a voter's diligence is halved in search of it.
const STEPS: usize = 12;

/// For each challenge, the odds that somebody who was around voted in it.
#[derive(Debug)]
pub(super) struct Turnout(Vec<f64>);

/// The challenges after somebody's first vote and before their last.
pub(super) fn stay(votes: &Votes) -> Range<usize> {
    votes.list.first().zip(votes.list.last()).map_or(0..0, |(first, last)| first.0 + 1..last.0)
}

impl Turnout {
    pub fn new(voters: &[Votes], challenges: usize) -> Self {
        let mut counts = vec![[0.5; 2]; challenges];
        for votes in voters {
            for challenge in stay(votes) {
                counts[challenge][usize::from(votes.side(challenge).is_some())] += 1.0;
            }
        }
        Self(counts.iter().map(|[absent, present]| present / absent).collect())
    }

    /// The log likelihood of a voter's presences and absences, at the diligence that explains them best.
    pub fn fit(&self, votes: &Votes) -> f64 {
        let chance =
            |challenge: usize, diligence: f64| 1.0 - 1.0 / (1.0 + self.0[challenge] * diligence.exp());
        let present = votes.list.len().saturating_sub(2) as f64;
        let (mut low, mut high) = (-16.0, 16.0);
        for _ in 0..STEPS {
            let middle = (low + high) / 2.0;
            let expected: f64 = stay(votes).map(|challenge| chance(challenge, middle)).sum();
            *(if expected < present { &mut low } else { &mut high }) = middle;
        }
        let as_it_was = |challenge| match votes.side(challenge) {
            Some(_) => chance(challenge, low),
            None => 1.0 - chance(challenge, low),
        };
        stay(votes).map(|challenge| as_it_was(challenge).ln()).sum()
    }
}
