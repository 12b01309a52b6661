//! Whether people who usually disagree agree on one challenge. It is shown, and decides nothing.

use assize_record::named_enum;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::camps::Camp;
use super::history::{History, Tally, Votes};

/// The fewest voters of each camp for whom a side is told.
const MIN_VOTERS: u32 = 3;
/// Camps usually disagree if their majorities differed in at least one challenge of this many.
const CHALLENGES_PER_DISPUTE: u32 = 5;
/// By how many standard deviations camps must differ in votes that played no part in drawing them.
const MIN_DEVIATIONS: f64 = 4.0;

named_enum! {
    /// What two camps that usually disagree make of a challenge.
    BridgingFinding {
        /// The other challenges show no such camps, or too few of one have voted.
        Unknown = "unknown",
        /// Most of each are for the challenger.
        AgreeWithChallenger = "agree_with_challenger",
        /// Most of each are for the verdict.
        AgreeWithVerdict = "agree_with_verdict",
        /// Their majorities differ, or one is tied.
        Divided = "divided",
    }
}

/// How one camp voted in a challenge.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct BridgingCamp {
    /// How many of it voted.
    pub voters: u32,
    /// How many of those were for the challenger.
    pub for_challenger: u32,
}

/// Whether people who usually disagree agree on a challenge.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Bridging {
    /// The answer.
    pub finding: BridgingFinding,
    /// The two camps, the one with more voters first. Empty if the finding is `unknown`.
    pub camps: Vec<BridgingCamp>,
    /// The other challenges in which both camps voted.
    pub compared: u32,
    /// Those of them in which their majorities took opposite sides.
    pub opposed: u32,
}

impl Default for Bridging {
    fn default() -> Self {
        Self { finding: BridgingFinding::Unknown, camps: Vec::new(), compared: 0, opposed: 0 }
    }
}

impl History {
    /// Draws two camps from the votes in all other challenges, and tells how each voted in this one.
    pub fn bridging(&self, challenge: &str) -> Bridging {
        self.number_of(challenge).and_then(|challenge| self.bridge(challenge)).unwrap_or_default()
    }

    fn bridge(&self, challenge: usize) -> Option<Bridging> {
        let [first, second] = self.camp_tallies(|other| other != challenge)?;
        let others = first.iter().zip(&second).enumerate().filter(|(other, _)| *other != challenge);
        let both: Vec<_> =
            others.map(|(_, pair)| pair).filter(|(a, b)| a.total > 0.0 && b.total > 0.0).collect();
        let is_opposed = |a: &Tally, b: &Tally| a.majority().zip(b.majority()).is_some_and(|(a, b)| a != b);
        let opposed = both.iter().filter(|(a, b)| is_opposed(a, b)).count() as u32;
        let compared = both.len() as u32;

        let here = [first[challenge], second[challenge]];
        let mut camps = here.map(|tally| BridgingCamp {
            voters: tally.total as u32,
            for_challenger: tally.for_challenger as u32,
        });
        camps.sort_by_key(|camp| std::cmp::Reverse((camp.voters, camp.for_challenger)));
        let finding = match here.map(Tally::majority) {
            [Some(true), Some(true)] => BridgingFinding::AgreeWithChallenger,
            [Some(false), Some(false)] => BridgingFinding::AgreeWithVerdict,
            _ => BridgingFinding::Divided,
        };
        let is_known = camps[1].voters >= MIN_VOTERS
            && opposed * CHALLENGES_PER_DISPUTE >= compared
            && self.are_camps_real(challenge);
        is_known.then(|| Bridging { finding, camps: camps.to_vec(), compared, opposed })
    }

    /// Draws camps from some challenges, and counts their heads in every challenge.
    fn camp_tallies(&self, is_used: impl Fn(usize) -> bool) -> Option<[Vec<Tally>; 2]> {
        let used: Vec<Votes> = self.voters.iter().map(|votes| votes.only(|vote| is_used(vote.0))).collect();
        let everybody = Camp::everybody(&used, self.challenges.len());
        let camps = everybody.halves();
        let count = |camp: &Camp| {
            Tally::of(self.challenges.len(), camp.seats.iter().map(|seat| (&self.voters[seat.voter], 1.0)))
        };
        camps.iter().all(|camp| !camp.seats.is_empty()).then(|| camps.each_ref().map(count))
    }

    /// Any voters can be cut in two. The cut is real if camps drawn from half of the challenges differ in the rest,
    /// by a chi-squared test.
    fn are_camps_real(&self, without: usize) -> bool {
        let (mut squares, mut tested) = (0.0, 0.0);
        for half in 0..2 {
            let is_used = |challenge: usize| challenge != without && challenge % 2 == half;
            let Some([first, second]) = self.camp_tallies(is_used) else { continue };
            for challenge in (0..first.len()).filter(|&challenge| challenge != without && !is_used(challenge))
            {
                let (a, b) = (first[challenge], second[challenge]);
                let share = (a.for_challenger + b.for_challenger) / (a.total + b.total);
                if a.total > 0.0 && b.total > 0.0 && share > 0.0 && share < 1.0 {
                    let gap = a.for_challenger / a.total - b.for_challenger / b.total;
                    squares += gap * gap / (share * (1.0 - share) * (1.0 / a.total + 1.0 / b.total));
                    tested += 1.0;
                }
            }
        }
        squares > tested + MIN_DEVIATIONS * f64::sqrt(2.0 * tested)
    }
}
