//! Points, boards, badges and the literacy score.
//!
//! All of it follows from a person's attempts, in order, and from nothing else. So a correction changes one
//! attempt's truth, and the rest is reckoned again.

mod badges;
mod boards;
mod literacy;
mod points;
mod practice;
#[cfg(test)]
mod tests;

pub use self::{
    badges::{Badge, BadgeKind, BadgeProgress, Deeds, badges},
    boards::{BoardOrder, BoardPeriod, Standing, standings},
    literacy::{Calibration, Literacy, MonthlyLiteracy, literacy, literacy_by_month},
    points::{
        Attempt, AttemptOrigin, Hits, OWN_CASES_A_DAY, Reckoned, Unranked, own_cases_left, reckon, truth_of,
    },
    practice::{TechniqueResult, TopicResult, WeakSpot, WeakSpotKind, by_technique, by_topic, weak_spots},
};
