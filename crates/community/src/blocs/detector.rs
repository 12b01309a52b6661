//! Finds accounts whose votes are far better explained by copying each other than by their own habits.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::camps::{Camp, Line, MIN_SHARE};
use super::habits::Habit;
use super::history::{History, Tally, Votes};
use super::turnout::{Turnout, stay};
use crate::stakes::Settings;

/// How often a copy differs from its model: hardly ever, or now and then.
const SLIPS: [f64; 2] = [0.01, 0.1];
/// A member differs from the bloc at most this share as often as their habit would have them.
/// Without it, any small likeness that the habits miss would add up to proof in a long history.
const MAX_DIFFERENCE: f64 = 1.0 / 3.0;
/// A member has cast at least this many unusual votes with the bloc.
const MIN_UNUSUAL: usize = 2;
/// Somebody who strays from a group's attendance more often than this may be excused by a leaning.
const MAX_STRAYING: f64 = 0.25;
/// A mirror differs from its group in at most this share of its votes, and of its attendance.
const MAX_MIRROR_DIFFERENCE: f64 = 0.1;
/// Fewer people than this may well share a subject or a timetable.
const MIN_MIRRORS: usize = 5;
/// An answer is plain if more than this share of the voters gave it.
const PLAIN: f64 = 0.75;
/// A mirror has given at least this many answers with the bloc that were not plain.
const MIN_CONTESTED: usize = 3;
/// The share of a bloc's members that may be there by chance.
const FALSE_MEMBERS: f64 = 0.1;
/// The chance of finding a bloc among voters who all follow their habits.
const FALSE_BLOC: f64 = 0.001;
/// A member may be this many times as far from the bloc as its middle member is, and `MAX_STRAYING` more.
const MAX_SPREAD: f64 = 2.0;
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

impl From<&Settings> for BlocRules {
    fn from(settings: &Settings) -> Self {
        Self {
            min_accounts: settings.bloc_min_accounts as usize,
            min_shared_votes: settings.bloc_min_shared_votes as usize,
        }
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

/// What gives a copy away.
#[derive(Clone, Copy, PartialEq)]
enum Sign {
    /// It casts the group's unusual votes.
    Votes,
    /// It is a mirror: it casts the group's votes, and sits out just the challenges that the group does.
    Attendance,
}

/// How a group votes.
struct Pattern<'a> {
    group: &'a [usize],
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
    /// Everybody's line.
    line: Line,
    turnout: Turnout,
    habits: Vec<Habit>,
    /// For each voter, the habit of following that explains them best, and the best of all habits.
    habits_of: Vec<[usize; 2]>,
    /// For each voter, their votes against the line that they follow.
    unusual: Vec<Votes>,
}

/// The log likelihood of a copy's agreeing with its model so often, and differing so often.
fn fit_of_copying(same: f64, differing: f64) -> f64 {
    let [rare, often] = SLIPS.map(|slip| same * (1.0 - slip).ln() + differing * slip.ln());
    rare.max(often) + ((1.0 + (-(rare - often).abs()).exp()) / 2.0).ln()
}

impl<'a> Detector<'a> {
    fn new(history: &'a History, rules: BlocRules) -> Self {
        let (voters, challenges) = (&history.voters, history.challenges.len());
        let everybody = Camp::everybody(voters, challenges);
        let mut habits = Habit::of_following(&everybody);
        let of_following = habits.len();
        habits.extend(Habit::of_leaning(&everybody));
        let best = |votes: &Votes| {
            let fits: Vec<f64> = habits.iter().map(|habit| habit.fit(votes)).collect();
            [of_following, fits.len()]
                .map(|end| (0..end).max_by(|&a, &b| fits[a].total_cmp(&fits[b])).unwrap_or(0))
        };
        let habits_of: Vec<[usize; 2]> = voters.iter().map(best).collect();
        let unusual = voters.iter().zip(&habits_of).map(|(votes, best)| habits[best[0]].unusual(votes));
        Self {
            history,
            rules: BlocRules { min_accounts: rules.min_accounts.max(2), ..rules },
            line: everybody.line,
            turnout: Turnout::new(voters, challenges),
            unusual: unusual.collect(),
            habits,
            habits_of,
        }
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
            if !free.contains(&seed) {
                continue;
            }
            let grown = [Sign::Votes, Sign::Attendance].map(|sign| self.grow(seed, &free, sign));
            if let Some(group) = grown.into_iter().flatten().max_by_key(Vec::len) {
                free.retain(|voter| !group.contains(voter));
                groups.push(group);
            }
        }
        groups
    }

    fn grow(&self, seed: usize, free: &[usize], sign: Sign) -> Option<Vec<usize>> {
        let accounts = self.history.voters.len();
        let sizes = match sign {
            Sign::Votes if self.unusual[seed].list.len() < MIN_UNUSUAL => return None,
            Sign::Votes => self.rules.min_accounts..=accounts,
            // As many as would make a camp may be a class, or a shift.
            Sign::Attendance => {
                self.rules.min_accounts.max(MIN_MIRRORS)..=(MIN_SHARE * accounts as f64) as usize
            }
        };
        // Two copies differ from each other twice as often as from their model.
        let mut group = self.following(&[seed], free, sign, 2.0);
        group.members.push(seed);
        for _ in 0..ROUNDS {
            if group.members.len() < *sizes.start() {
                return None;
            }
            group = self.following(&group.members, free, sign, 1.0);
        }
        let is_bloc = group.is_beyond_chance && sizes.contains(&group.members.len());
        is_bloc.then(|| self.without_bystanders(group.members))
    }

    /// Leaves out those who differ from a bloc, in votes and attendance, far more than its members usually do.
    fn without_bystanders(&self, mut group: Vec<usize>) -> Vec<usize> {
        let core = self.pattern(&group).core;
        let distance = |voter: usize| {
            let votes = &self.history.voters[voter];
            let overlap = votes.overlap(&core);
            let apart = votes.list.len() + core.list.len() - 2 * overlap.shared + overlap.differing;
            apart as f64 / core.list.len().max(1) as f64
        };
        group.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        let farthest = MAX_SPREAD * distance(group[group.len() / 2]) + MAX_STRAYING;
        group.truncate(
            group.partition_point(|&voter| distance(voter) <= farthest).max(self.rules.min_accounts),
        );
        group.sort_unstable();
        group
    }

    fn pattern<'g>(&self, group: &'g [usize]) -> Pattern<'g> {
        let votes = group.iter().map(|&voter| (&self.history.voters[voter], 1.0));
        let tallies = Tally::of(self.history.challenges.len(), votes);
        let attended =
            tallies.iter().enumerate().filter(|(_, tally)| 2.0 * tally.total >= group.len() as f64);
        let core = attended.filter_map(|(challenge, tally)| Some((challenge, tally.majority()?)));
        Pattern { group, core: Votes::new(core.collect()), tallies }
    }

    /// Those of `free` who follow the group, by the e-value form of the Benjamini-Hochberg procedure.
    /// The candidates are the voters who took part in at least half of what the group did.
    fn following(&self, group: &[usize], free: &[usize], sign: Sign, latitude: f64) -> Following {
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
            let (shared, core) = (overlap.shared as f64, pattern.core.list.len() as f64);
            let straying = (self.history.voters[voter].list.len() as f64 + core - 2.0 * shared) / core;
            let differing = overlap.differing as f64 / shared;
            let evidence = match sign {
                // No habit differs from a pattern that it fits in more than half of the votes.
                Sign::Votes if differing <= latitude * MAX_DIFFERENCE / 2.0 => {
                    self.by_votes(voter, &pattern, straying > MAX_STRAYING, latitude)
                }
                Sign::Attendance if differing.max(straying) <= latitude * MAX_MIRROR_DIFFERENCE => {
                    self.by_attendance(voter, &pattern)
                }
                _ => None,
            };
            scored.extend(evidence.map(|evidence| (voter, evidence)));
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
    fn by_votes(&self, voter: usize, pattern: &Pattern, may_lean: bool, latitude: f64) -> Option<f64> {
        let unusual = self.unusual[voter].overlap(&pattern.core);
        if unusual.shared - unusual.differing < MIN_UNUSUAL {
            return None;
        }
        let (evidence, difference) =
            self.compare(voter, pattern, self.habits_of[voter][usize::from(may_lean)])?;
        (difference <= latitude * MAX_DIFFERENCE).then_some(evidence)
    }

    /// The same ratio for the voter's attendance and votes together, unless the answers were plain.
    fn by_attendance(&self, voter: usize, pattern: &Pattern) -> Option<f64> {
        let votes = &self.history.voters[voter];
        let contested = votes.list.iter().filter(|&&(challenge, side)| {
            let share = if side { self.line[challenge] } else { 1.0 - self.line[challenge] };
            share <= PLAIN && pattern.core.side(challenge) == Some(side)
        });
        if contested.count() < MIN_CONTESTED {
            return None;
        }
        let is_alike =
            |&challenge: &usize| votes.side(challenge).is_some() == pattern.core.side(challenge).is_some();
        let same = stay(votes).filter(is_alike).count();
        let attendance =
            fit_of_copying(same as f64, (stay(votes).len() - same) as f64) - self.turnout.fit(votes);
        Some(attendance + self.compare(voter, pattern, self.habits_of[voter][0])?.0)
    }

    /// The log likelihood ratio of a voter's votes, and how often they differ from the group, as a share of how often
    /// the habit would. A member is compared with the other members, and never with their own vote.
    fn compare(&self, voter: usize, pattern: &Pattern, habit: usize) -> Option<(f64, f64)> {
        let own_weight = f64::from(pattern.group.contains(&voter));
        let (mut same, mut differing, mut expected_differing, mut by_habit) = (0.0, 0.0, 0.0, 0.0);
        for &(challenge, side) in &self.history.voters[voter].list {
            let Some(theirs) = pattern.tallies[challenge].with(side, -own_weight).majority() else {
                continue;
            };
            let chances = self.habits[habit].chances[challenge];
            *(if side == theirs { &mut same } else { &mut differing }) += 1.0;
            expected_differing += 1.0 - chances[usize::from(theirs)];
            by_habit += chances[usize::from(side)].ln();
        }
        let is_comparable = same + differing >= self.rules.min_shared_votes.max(1) as f64;
        is_comparable.then(|| (fit_of_copying(same, differing) - by_habit, differing / expected_differing))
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
