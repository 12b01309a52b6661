//! Finds accounts whose votes are far better explained by copying each other than by their own habits.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::habits::Habit;
use super::history::{History, Tally, Votes};

/// How often a copy differs from its model: hardly ever, or now and then.
const SLIPS: [f64; 2] = [0.01, 0.1];
/// A member differs from the bloc at most this share as often as their habit would have them.
/// Without it, any small likeness that the habits miss would add up to proof in a long history.
const MAX_DIFFERENCE: f64 = 1.0 / 3.0;
/// A member has cast at least this many unusual votes with the bloc.
const MIN_UNUSUAL: usize = 2;
/// The share of a bloc's members that may be there by chance.
const FALSE_MEMBERS: f64 = 0.1;
/// The chance of finding a bloc among voters who all follow their habits.
const FALSE_BLOC: f64 = 0.001;
/// How often a group is gathered again around its own majority.
const ROUNDS: usize = 2;

/// What is too little to be called a bloc.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BlocRules {
    /// The fewest accounts. Less than 2 counts as 2.
    pub min_accounts: usize,
    /// The fewest challenges in which an account voted with others of the bloc.
    pub min_shared_votes: usize,
}

impl Default for BlocRules {
    fn default() -> Self {
        Self { min_accounts: 3, min_shared_votes: 5 }
    }
}

/// Accounts that vote as one. It is a reason to look, and no proof of who is behind them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Bloc {
    /// The people's ids, sorted.
    pub members: Vec<String>,
    /// The challenges in which at least half of them voted.
    pub shared_votes: u32,
    /// Those of them in which they went together against what like-minded voters did.
    pub unusual_votes: u32,
}

impl History {
    /// Every bloc in the history. Nobody is in two.
    pub fn blocs(&self, rules: BlocRules) -> Vec<Bloc> {
        let detector = Detector::new(self, rules);
        detector.groups().iter().map(|group| detector.describe(group)).collect()
    }

    /// The blocs that took a side in this challenge, each with the members who took it.
    pub fn blocs_in(&self, challenge: &str, rules: BlocRules) -> Vec<Bloc> {
        let Some(challenge) = self.number_of(challenge) else { return Vec::new() };
        let detector = Detector::new(self, rules);
        let mut blocs = Vec::new();
        for group in detector.groups() {
            for side in [true, false] {
                let took_it = |voter: &usize| self.voters[*voter].side(challenge) == Some(side);
                let members: Vec<usize> = group.iter().copied().filter(took_it).collect();
                if members.len() >= detector.rules.min_accounts {
                    blocs.push(detector.describe(&members));
                }
            }
        }
        blocs
    }
}

/// How a group votes.
struct Pattern {
    tallies: Vec<Tally>,
    /// Its majority's votes, where at least half of it voted.
    core: Votes,
}

/// The voters who follow a pattern.
struct Following {
    /// Sorted.
    members: Vec<usize>,
    /// Whether so many would follow so closely by chance less often than `FALSE_BLOC`.
    is_beyond_chance: bool,
}

struct Detector<'a> {
    history: &'a History,
    rules: BlocRules,
    habits: Vec<Habit>,
    /// For each voter, the habit that explains them best.
    habit_of: Vec<usize>,
    /// For each voter, their votes against that habit's line.
    unusual: Vec<Votes>,
}

impl<'a> Detector<'a> {
    fn new(history: &'a History, rules: BlocRules) -> Self {
        let habits = Habit::all(&history.voters, history.challenges.len());
        let best = |votes: &Votes| {
            let fits = habits.iter().map(|habit| habit.fit(votes)).enumerate();
            fits.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(habit, _)| habit)
        };
        let habit_of: Vec<usize> = history.voters.iter().map(best).collect();
        let unusual =
            history.voters.iter().zip(&habit_of).map(|(votes, &habit)| habits[habit].unusual(votes));
        let rules = BlocRules { min_accounts: rules.min_accounts.max(2), ..rules };
        Self { history, rules, unusual: unusual.collect(), habits, habit_of }
    }

    /// Tries each voter as the one whom others copy, the longest history first.
    fn groups(&self) -> Vec<Vec<usize>> {
        let voters = &self.history.voters;
        let mut free: Vec<usize> = (0..voters.len())
            .filter(|&voter| voters[voter].list.len() >= self.rules.min_shared_votes)
            .collect();
        free.sort_by_key(|&voter| Reverse(voters[voter].list.len()));
        let mut groups = Vec::new();
        for seed in free.clone() {
            let is_possible = self.unusual[seed].list.len() >= MIN_UNUSUAL && free.contains(&seed);
            if let Some(group) = is_possible.then(|| self.grow(seed, &free)).flatten() {
                free.retain(|voter| !group.contains(voter));
                groups.push(group);
            }
        }
        groups
    }

    fn grow(&self, seed: usize, free: &[usize]) -> Option<Vec<usize>> {
        // Two copies differ from each other twice as often as from their model.
        let mut group = self.following(&[seed], free, 2.0 * MAX_DIFFERENCE);
        group.members.push(seed);
        for _ in 0..ROUNDS {
            if group.members.len() < self.rules.min_accounts {
                return None;
            }
            group = self.following(&group.members, free, MAX_DIFFERENCE);
        }
        (group.is_beyond_chance && group.members.len() >= self.rules.min_accounts).then_some(group.members)
    }

    fn pattern(&self, group: &[usize]) -> Pattern {
        let votes = group.iter().map(|&voter| (&self.history.voters[voter], 1.0));
        let tallies = Tally::of(self.history.challenges.len(), votes);
        let attended =
            tallies.iter().enumerate().filter(|(_, tally)| 2.0 * tally.total >= group.len() as f64);
        let core = attended.filter_map(|(challenge, tally)| Some((challenge, tally.majority()?)));
        Pattern { core: Votes::new(core.collect()), tallies }
    }

    /// Those of `free` who follow the group, by the e-value form of the Benjamini-Hochberg procedure.
    /// The candidates are the voters who took part in at least half of what the group did.
    fn following(&self, group: &[usize], free: &[usize], max_difference: f64) -> Following {
        let pattern = self.pattern(group);
        let needed = pattern.core.list.len().div_ceil(2).max(self.rules.min_shared_votes);
        let mut candidates = 0.0;
        let mut scored = Vec::new();
        for &voter in free.iter().take_while(|&&voter| self.history.voters[voter].list.len() >= needed) {
            let overlap = self.history.voters[voter].overlap(&pattern.core);
            if overlap.shared < needed {
                continue;
            }
            candidates += 1.0;
            // No habit differs from a pattern that it fits in more than half of the votes.
            if overlap.differing as f64 > max_difference * overlap.shared as f64 / 2.0 {
                continue;
            }
            let unusual = self.unusual[voter].overlap(&pattern.core);
            if unusual.shared - unusual.differing >= MIN_UNUSUAL {
                let evidence = self.evidence(voter, &pattern, group.contains(&voter), max_difference);
                scored.extend(evidence.map(|evidence| (voter, evidence)));
            }
        }
        scored.sort_by(|a, b| b.1.total_cmp(&a.1));
        let is_enough =
            |count: &usize| scored[count - 1].1 >= (candidates / (FALSE_MEMBERS * *count as f64)).ln();
        scored.truncate((1..=scored.len()).rev().find(is_enough).unwrap_or(0));

        // Somebody is the model, and so no evidence. The rest must outweigh the number of ways to pick such a group.
        let copies = scored.get(1..).unwrap_or_default();
        let ways: f64 = (1..=copies.len()).map(|pick| ((candidates - pick as f64) / pick as f64).ln()).sum();
        let evidence: f64 = copies.iter().map(|copy| copy.1).sum();
        let is_beyond_chance = evidence >= ways + (self.history.voters.len() as f64 / FALSE_BLOC).ln();
        let mut members: Vec<usize> = scored.iter().map(|member| member.0).collect();
        members.sort_unstable();
        Following { members, is_beyond_chance }
    }

    /// The log likelihood ratio of copying against habit, unless the voter differs too much to be a copy.
    /// A member is compared with the other members, and never with their own vote.
    fn evidence(&self, voter: usize, pattern: &Pattern, is_member: bool, max_difference: f64) -> Option<f64> {
        let habit = &self.habits[self.habit_of[voter]];
        let (mut same, mut differing, mut expected_differing, mut by_habit) = (0.0, 0.0, 0.0, 0.0);
        for &(challenge, side) in &self.history.voters[voter].list {
            let others = pattern.tallies[challenge].with(side, -f64::from(is_member));
            let Some(theirs) = others.majority() else { continue };
            let chances = habit.chances[challenge];
            *(if side == theirs { &mut same } else { &mut differing }) += 1.0;
            expected_differing += 1.0 - chances[usize::from(theirs)];
            by_habit += chances[usize::from(side)].ln();
        }
        let [rare, often] = SLIPS.map(|slip| same * (1.0 - slip).ln() + differing * slip.ln());
        let by_copying = rare.max(often) + ((1.0 + (-(rare - often).abs()).exp()) / 2.0).ln();
        let is_comparable = same + differing >= self.rules.min_shared_votes as f64;
        (is_comparable && differing <= max_difference * expected_differing).then_some(by_copying - by_habit)
    }

    fn describe(&self, group: &[usize]) -> Bloc {
        let core = self.pattern(group).core;
        let unusual = core.only(|(challenge, side)| {
            let strayed = group.iter().filter(|&&voter| self.unusual[voter].side(challenge) == Some(side));
            2 * strayed.count() >= group.len()
        });
        Bloc {
            members: group.iter().map(|&voter| self.history.ids[voter].clone()).collect(),
            shared_votes: core.list.len() as u32,
            unusual_votes: unusual.list.len() as u32,
        }
    }
}
