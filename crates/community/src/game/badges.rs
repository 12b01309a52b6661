//! Badges. None is stored, so one that rested on a wrong verdict goes with its correction.

use assize_record::{Guess, Topic, named_enum};
use jiff::Timestamp;
use serde::Serialize;
use utoipa::ToSchema;

use super::points::{Hits, Reckoned};

const MASTERY_RIGHT: u32 = 10;
const MASTERY_SHARE: f64 = 0.8;
/// Of true claims and of false ones, so that one answer to everything masters nothing.
const MASTERY_OF_EACH: u32 = 2;
const CITED_TRIALS: u32 = 3;
const SHARED_REPORTS: u32 = 3;
const FRIENDS: u32 = 3;

named_enum! {
    /// What a badge is for.
    BadgeKind {
        Streak5 = "streak_5",
        Streak10 = "streak_10",
        Streak25 = "streak_25",
        /// Being right on one topic.
        Mastery = "mastery",
        /// Interventions that ballots cited.
        ActiveJuror = "active_juror",
        /// Reports published.
        FactFighter = "fact_fighter",
        /// Friends who finished a first trial.
        CommunityChampion = "community_champion",
    }
}

/// A badge.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
pub struct Badge {
    /// What it is for.
    pub kind: BadgeKind,
    /// The topic of a mastery.
    #[schema(required)]
    pub topic: Option<Topic>,
}

/// How near a person is to a badge.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
pub struct BadgeProgress {
    /// The badge.
    #[serde(flatten)]
    pub badge: Badge,
    /// It reaches `goal` when the badge is earned.
    pub progress: u32,
    /// What it takes.
    pub goal: u32,
    /// When it was earned.
    #[schema(required)]
    pub earned_at: Option<Timestamp>,
}

/// When a person did what earns a badge and no points, the oldest first.
#[derive(Debug, Clone, Default)]
pub struct Deeds {
    /// Each report published.
    pub shares: Vec<Timestamp>,
    /// Each friend's first trial.
    pub friends: Vec<Timestamp>,
}

/// `steps` gives the progress at each moment at which it changed.
fn track(badge: Badge, goal: u32, steps: impl Iterator<Item = (u32, Timestamp)>) -> BadgeProgress {
    let mut standing = BadgeProgress { badge, progress: 0, goal, earned_at: None };
    for (progress, at) in steps {
        if progress >= goal {
            return BadgeProgress { progress: goal, earned_at: Some(at), ..standing };
        }
        standing.progress = progress;
    }
    standing
}

fn mastery(history: &[Reckoned], topic: Topic) -> BadgeProgress {
    let (mut hits, mut right_on_true) = (Hits::default(), 0);
    let steps = history.iter().filter(|it| it.attempt.topic == topic).filter_map(|it| {
        let is_right = it.result()?;
        hits.add(is_right);
        right_on_true += u32::from(is_right && it.attempt.truth == Some(Guess::Real));
        let is_sound =
            hits.share() >= MASTERY_SHARE && right_on_true.min(hits.right - right_on_true) >= MASTERY_OF_EACH;
        Some((hits.right.min(MASTERY_RIGHT - u32::from(!is_sound)), it.attempt.at))
    });
    track(Badge { kind: BadgeKind::Mastery, topic: Some(topic) }, MASTERY_RIGHT, steps)
}

/// Every badge, earned or not.
pub fn badges(history: &[Reckoned], deeds: &Deeds) -> Vec<BadgeProgress> {
    let plain = |kind| Badge { kind, topic: None };
    let streaks = [(BadgeKind::Streak5, 5), (BadgeKind::Streak10, 10), (BadgeKind::Streak25, 25)]
        .map(|(kind, goal)| track(plain(kind), goal, history.iter().map(|it| (it.streak, it.attempt.at))));
    let cited = history.iter().filter(|it| it.attempt.is_cited && it.result().is_some());
    let counted = [
        track(plain(BadgeKind::ActiveJuror), CITED_TRIALS, (1..).zip(cited.map(|it| it.attempt.at))),
        track(plain(BadgeKind::FactFighter), SHARED_REPORTS, (1..).zip(deeds.shares.iter().copied())),
        track(plain(BadgeKind::CommunityChampion), FRIENDS, (1..).zip(deeds.friends.iter().copied())),
    ];
    let topics = Topic::ALL.iter().filter(|topic| **topic != Topic::General);
    streaks.into_iter().chain(counted).chain(topics.map(|topic| mastery(history, *topic))).collect()
}
