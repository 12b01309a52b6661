//! A person's own results.

use assize_community::game::{
    self as rules, AttemptOrigin, BadgeProgress, BoardPeriod, Deeds, Hits, Literacy, MonthlyLiteracy,
    Reckoned, TechniqueResult, TopicResult, Unranked, WeakSpot,
};
use assize_record::{Result, Topic};
use assize_store::game::Board;
use jiff::Timestamp;
use serde::Serialize;
use utoipa::ToSchema;

use super::{FRIEND, SHARE, boards::rank, history};
use crate::{Caller, Service, state::time};

const RECENT: usize = 20;
pub(super) const WEAK_SPOTS: usize = 3;

/// What one attempt scored.
#[derive(Debug, Serialize, ToSchema)]
pub struct PointsEntry {
    at: Timestamp,
    origin: AttemptOrigin,
    topic: Topic,
    points: i64,
    #[schema(required)]
    is_right: Option<bool>,
    #[schema(required)]
    unranked: Option<Unranked>,
}

/// How a person is doing.
#[derive(Debug, Serialize, ToSchema)]
pub struct Dashboard {
    /// The sum of all their attempts.
    points: i64,
    /// The part of it that is ranked.
    ranked_points: i64,
    /// Their rank by points of all time, or the one that they would have.
    #[schema(required)]
    rank: Option<i64>,
    /// Whether they appear on the boards.
    is_listed: bool,
    /// How many more of their own cases can be ranked today, in UTC.
    ranked_cases_left: u32,
    /// Their predictions, without repeats, cases on their own evidence and those past the day's limit.
    accuracy: Hits,
    streak: u32,
    best_streak: u32,
    badges: Vec<BadgeProgress>,
    /// By first guess, or by prediction where there was none.
    topics: Vec<TopicResult>,
    /// As `topics`.
    techniques: Vec<TechniqueResult>,
    /// Over all time.
    literacy: Literacy,
    /// The oldest first.
    months: Vec<MonthlyLiteracy>,
    /// What to practise next.
    weak_spots: Vec<WeakSpot>,
    /// The latest 20 attempts, the newest first.
    recent: Vec<PointsEntry>,
}

fn entry(Reckoned { attempt, unranked, .. }: &Reckoned) -> PointsEntry {
    PointsEntry {
        at: attempt.at,
        origin: attempt.origin,
        topic: attempt.topic,
        points: attempt.points(),
        is_right: attempt.is_right(),
        unranked: *unranked,
    }
}

impl Service {
    /// The caller's own results.
    pub async fn dashboard(&self, caller: &Caller) -> Result<Dashboard> {
        let (person, now) = (&caller.player()?.id, Timestamp::now());
        let mut reader = self.parts.store.read().await?;
        let history = history::load(&mut reader, person).await?;
        let deeds = Deeds {
            shares: reader.deeds(person, SHARE).await?.into_iter().map(time).collect(),
            friends: reader.deeds(person, FRIEND).await?.into_iter().map(time).collect(),
        };
        let (ranked_points, rank) = match reader.standing_in(person, &BoardPeriod::All.key(now)).await? {
            Some(standing) => (standing.points, rank(&mut reader, Board::Points, &standing).await?),
            None => (0, None),
        };
        Ok(Dashboard {
            points: history.iter().map(|it| it.attempt.points()).sum(),
            ranked_points,
            rank,
            is_listed: reader.is_on_boards(person).await?,
            ranked_cases_left: rules::own_cases_left(&history, now),
            accuracy: history.iter().filter_map(Reckoned::result).collect(),
            streak: history.last().map_or(0, |it| it.streak),
            best_streak: history.iter().map(|it| it.streak).max().unwrap_or(0),
            badges: rules::badges(&history, &deeds),
            topics: rules::by_topic(&history),
            techniques: rules::by_technique(&history),
            literacy: rules::literacy(&history),
            months: rules::literacy_by_month(&history),
            weak_spots: rules::weak_spots(&history).into_iter().take(WEAK_SPOTS).collect(),
            recent: history.iter().rev().take(RECENT).map(entry).collect(),
        })
    }
}
