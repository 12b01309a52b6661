//! Camps: people who tend to vote alike, each making up their own mind.
//!
//! Accounts whose votes are all but the same share one voice, so copies cannot make a camp of their own.

use super::history::{Tally, Votes};

/// With fewer votes than this, a voter is in no camp.
const MIN_VOTES: usize = 5;
/// Two accounts share a voice if they differ in at most one vote of this many.
const VOTES_PER_DIFFERENCE: usize = 20;
/// A camp has at least this many voices,
const MIN_VOICES: f64 = 3.0;
/// and this share of the accounts.
pub(super) const MIN_SHARE: f64 = 0.1;
/// The votes' worth of pull that a wider group has on a camp's line, where few of the camp voted.
const PULL: f64 = 2.0;
const ROUNDS: usize = 8;

/// For each challenge, the chance that one of a group votes for the challenger. It is never 0 or 1.
pub(super) type Line = Vec<f64>;

/// A voter with enough votes to be placed in a camp.
#[derive(Debug, Clone, Copy)]
pub(super) struct Seat<'a> {
    pub voter: usize,
    pub votes: &'a Votes,
    /// One, divided among the accounts that share it.
    pub voice: f64,
}

/// Some voters, and how they vote.
#[derive(Debug)]
pub(super) struct Camp<'a> {
    pub seats: Vec<Seat<'a>>,
    pub line: Line,
}

impl<'a> Camp<'a> {
    /// Everybody. Each account counts in full for this line, so that a majority is never unusual.
    pub fn everybody(voters: &'a [Votes], challenges: usize) -> Self {
        let tallies = Tally::of(challenges, voters.iter().map(|votes| (votes, 1.0)));
        let line = tallies.iter().map(|tally| (tally.for_challenger + 0.5) / (tally.total + 1.0)).collect();
        let placed = voters.iter().enumerate().filter(|(_, votes)| votes.list.len() >= MIN_VOTES);
        let mut seats: Vec<Seat> = placed.map(|(voter, votes)| Seat { voter, votes, voice: 1.0 }).collect();
        let mut sharers = vec![1.0; seats.len()];
        for (a, first) in seats.iter().enumerate() {
            for (b, second) in seats[..a].iter().enumerate() {
                let (one, other) = (first.votes.list.len(), second.votes.list.len());
                if one > 2 * other || other > 2 * one {
                    continue;
                }
                let overlap = first.votes.overlap(second.votes);
                if 2 * overlap.shared >= one.max(other)
                    && overlap.differing * VOTES_PER_DIFFERENCE <= overlap.shared
                {
                    sharers[a] += 1.0;
                    sharers[b] += 1.0;
                }
            }
        }
        for (seat, sharers) in seats.iter_mut().zip(sharers) {
            seat.voice = 1.0 / sharers;
        }
        Self { seats, line }
    }

    fn part(&self, seats: Vec<Seat<'a>>) -> Self {
        let tallies = Tally::of(self.line.len(), seats.iter().map(|seat| (seat.votes, seat.voice)));
        let line = tallies.iter().zip(&self.line);
        let line = line.map(|(tally, wider)| (tally.for_challenger + PULL * wider) / (tally.total + PULL));
        Self { seats, line: line.collect() }
    }

    /// Whether this is a camp at all, among so many accounts.
    pub fn is_broad(&self, accounts: usize) -> bool {
        let voices: f64 = self.seats.iter().map(|seat| seat.voice).sum();
        voices > MIN_VOICES - 1e-9 && self.seats.len() as f64 >= MIN_SHARE * accounts as f64
    }

    /// Splits the voters along their first principal component, then lets each move to the half that suits them.
    pub fn halves(&self) -> [Self; 2] {
        let mut direction = self.main_direction();
        let mut halves = self.divided(|seat| self.along(seat, &direction));
        for _ in 0..ROUNDS / 2 {
            let [first, second] = &halves;
            let middle: Line = first.line.iter().zip(&second.line).map(|(a, b)| (a + b) / 2.0).collect();
            direction = first.line.iter().zip(&second.line).map(|(a, b)| a - b).collect();
            halves = self.divided(|seat| project(seat.votes, &middle, &direction));
        }
        halves
    }

    fn divided(&self, position: impl Fn(&Seat) -> f64) -> [Self; 2] {
        let (first, second) = self.seats.iter().partition(|seat| position(seat) > 0.0);
        [self.part(first), self.part(second)]
    }

    fn along(&self, seat: &Seat, direction: &[f64]) -> f64 {
        project(seat.votes, &self.line, direction)
    }

    /// Power iteration. It starts from an irregular direction, to which no pattern of votes is at right angles.
    fn main_direction(&self) -> Vec<f64> {
        let mut direction: Vec<f64> =
            (1..=self.line.len()).map(|place| (place as f64).powi(2).sin()).collect();
        for _ in 0..ROUNDS {
            let mut next = vec![0.0; direction.len()];
            for seat in &self.seats {
                let position = seat.voice * self.along(seat, &direction);
                for &(challenge, side) in &seat.votes.list {
                    next[challenge] += position * (f64::from(side) - self.line[challenge]);
                }
            }
            let length = next.iter().map(|part| part * part).sum::<f64>().sqrt().max(f64::MIN_POSITIVE);
            direction = next.iter().map(|part| part / length).collect();
        }
        direction
    }
}

/// How far some votes stray from a line, in a direction.
fn project(votes: &Votes, line: &[f64], direction: &[f64]) -> f64 {
    let mut distance = 0.0;
    for &(challenge, side) in &votes.list {
        distance += (f64::from(side) - line[challenge]) * direction[challenge];
    }
    distance
}
