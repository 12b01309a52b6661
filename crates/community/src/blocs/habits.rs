//! The innocent explanation of each voter: the line that they follow, and how firmly.

use super::camps::{Camp, Line};
use super::history::Votes;

/// What a line's log odds are multiplied by: from tossing a coin to always taking the side of its majority.
const FIRMNESS: [f64; 5] = [0.0, 0.5, 1.0, 2.0, 8.0];
/// What is added to the log odds of somebody who favours the verdict, or the challenger, whatever the case.
const LEANINGS: [f64; 4] = [-3.0, -1.5, 1.5, 3.0];
/// Anybody may cast any vote this often.
const MIN_CHANCE: f64 = 0.02;

/// How somebody would vote if they copied nobody.
#[derive(Debug)]
pub(super) struct Habit {
    /// For each challenge, the chance of a vote for the verdict and of one for the challenger.
    /// Each is at least that side's share of the line, so the two may add up to more than 1.
    pub chances: Vec<[f64; 2]>,
    /// The side that most of the like-minded took.
    majority: Vec<Option<bool>>,
    /// The logarithms of the chances, before they were raised to the line.
    fit: Vec<[f64; 2]>,
}

impl Habit {
    fn new(line: &Line, firmness: f64, leaning: f64) -> Self {
        let mut habit = Self { chances: Vec::new(), majority: Vec::new(), fit: Vec::new() };
        for &share in line {
            let odds = (share / (1.0 - share)).powf(firmness) * leaning.exp();
            let chance = (odds / (1.0 + odds)).clamp(MIN_CHANCE, 1.0 - MIN_CHANCE);
            habit.chances.push([1.0 - chance.min(share), chance.max(share)]);
            habit.majority.push(((share - 0.5).abs() > 1e-9).then_some(share > 0.5));
            habit.fit.push([(1.0 - chance).ln(), chance.ln()]);
        }
        habit
    }

    /// Following everybody, one of two camps, or a wing of a camp.
    pub fn of_following(everybody: &Camp) -> Vec<Self> {
        let camps = everybody.halves();
        let wings = camps.each_ref().map(Camp::halves);
        let broad =
            camps.iter().chain(wings.iter().flatten()).filter(|camp| camp.is_broad(everybody.seats.len()));
        let lines = [everybody].into_iter().chain(broad).map(|camp| &camp.line);
        lines.flat_map(|line| FIRMNESS.map(|firmness| Self::new(line, firmness, 0.0))).collect()
    }

    /// Favouring one side, while following everybody more or less firmly.
    pub fn of_leaning(everybody: &Camp) -> Vec<Self> {
        let lean = |firmness| LEANINGS.map(|leaning| Self::new(&everybody.line, firmness, leaning));
        FIRMNESS.into_iter().flat_map(lean).collect()
    }

    /// The log likelihood of these votes.
    pub fn fit(&self, votes: &Votes) -> f64 {
        let mut fit = 0.0;
        for &(challenge, side) in &votes.list {
            fit += self.fit[challenge][usize::from(side)];
        }
        fit
    }

    /// The votes that went against most of the like-minded.
    pub fn unusual(&self, votes: &Votes) -> Votes {
        votes.only(|(challenge, side)| self.majority[challenge] == Some(!side))
    }
}
