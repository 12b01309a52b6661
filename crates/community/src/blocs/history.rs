//! Votes, arranged so that two voters are quickly compared.

use std::collections::BTreeMap;

/// One vote: a challenge's number, and whether it was for the challenger.
pub(super) type Vote = (usize, bool);

/// Some votes, at most one in each challenge.
#[derive(Debug, Clone)]
pub(super) struct Votes {
    /// By challenge.
    pub list: Vec<Vote>,
    /// A bit for each challenge: whether there is a vote, and whether it is for the challenger.
    bits: Vec<(u128, u128)>,
}

/// How two lists of votes compare.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Overlap {
    /// The challenges that are in both.
    pub shared: usize,
    /// Those of them in which the votes differ.
    pub differing: usize,
}

impl Votes {
    /// Keeps the first vote in each challenge.
    pub fn new(mut list: Vec<Vote>) -> Self {
        list.sort_by_key(|vote| vote.0);
        list.dedup_by_key(|vote| vote.0);
        let mut bits = vec![(0, 0); list.last().map_or(0, |vote| vote.0 / 128 + 1)];
        for &(challenge, side) in &list {
            bits[challenge / 128].0 |= 1 << (challenge % 128);
            bits[challenge / 128].1 |= u128::from(side) << (challenge % 128);
        }
        Self { list, bits }
    }

    pub fn only(&self, is_kept: impl Fn(Vote) -> bool) -> Self {
        Self::new(self.list.iter().copied().filter(|&vote| is_kept(vote)).collect())
    }

    pub fn side(&self, challenge: usize) -> Option<bool> {
        let (voted, sides) = self.bits.get(challenge / 128)?;
        let bit = 1 << (challenge % 128);
        (voted & bit != 0).then_some(sides & bit != 0)
    }

    pub fn overlap(&self, other: &Self) -> Overlap {
        let mut overlap = Overlap::default();
        for (mine, theirs) in self.bits.iter().zip(&other.bits) {
            let both = mine.0 & theirs.0;
            overlap.shared += both.count_ones() as usize;
            overlap.differing += (both & (mine.1 ^ theirs.1)).count_ones() as usize;
        }
        overlap
    }
}

/// The weight of the votes on each side of one challenge.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Tally {
    pub for_challenger: f64,
    pub total: f64,
}

impl Tally {
    /// A tally for each of so many challenges.
    pub fn of<'a>(challenges: usize, voters: impl IntoIterator<Item = (&'a Votes, f64)>) -> Vec<Self> {
        let mut tallies = vec![Self::default(); challenges];
        for (votes, weight) in voters {
            for &(challenge, side) in &votes.list {
                tallies[challenge] = tallies[challenge].with(side, weight);
            }
        }
        tallies
    }

    pub fn with(self, side: bool, weight: f64) -> Self {
        let for_challenger = self.for_challenger + if side { weight } else { 0.0 };
        Self { for_challenger, total: self.total + weight }
    }

    /// The heavier side, unless they tie.
    pub fn majority(self) -> Option<bool> {
        let lead = 2.0 * self.for_challenger - self.total;
        (lead.abs() > 1e-9).then_some(lead > 0.0)
    }
}

/// Who voted how, in some challenges.
#[derive(Debug, Clone)]
pub struct History {
    /// The voters' ids, sorted. A voter's number is their place here.
    pub(super) ids: Vec<String>,
    pub(super) voters: Vec<Votes>,
    /// The challenges' numbers by id. They count up with time.
    pub(super) challenges: BTreeMap<String, usize>,
}

impl History {
    /// Takes votes, those of the oldest challenge first: a voter's id, a challenge's id, and whether the vote was for the challenger.
    ///
    /// Give everybody's votes in each challenge, since the others show which answers were plain. Of two votes by one
    /// voter in one challenge, the first counts.
    pub fn new<V: AsRef<str>, C: AsRef<str>>(votes: impl IntoIterator<Item = (V, C, bool)>) -> Self {
        let votes: Vec<(V, C, bool)> = votes.into_iter().collect();
        let mut challenges: BTreeMap<&str, usize> = BTreeMap::new();
        let mut by_voter: BTreeMap<&str, Vec<Vote>> = BTreeMap::new();
        for (voter, challenge, side) in &votes {
            let next = challenges.len();
            let challenge = *challenges.entry(challenge.as_ref()).or_insert(next);
            by_voter.entry(voter.as_ref()).or_default().push((challenge, *side));
        }
        Self {
            ids: by_voter.keys().map(ToString::to_string).collect(),
            voters: by_voter.into_values().map(Votes::new).collect(),
            challenges: challenges.into_iter().map(|(id, number)| (id.into(), number)).collect(),
        }
    }

    pub(super) fn number_of(&self, challenge: &str) -> Option<usize> {
        self.challenges.get(challenge).copied()
    }
}
