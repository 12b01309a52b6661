//! The public boards.

use assize_community::game::{BoardOrder, BoardPeriod};
use assize_record::{Error, Result};
use assize_store::{
    Reader,
    game::{Board, StoredPlace, StoredStanding},
};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::{Caller, Service};

const USUAL_LIMIT: u32 = 25;
const MOST_LIMIT: u32 = 100;
/// A page costs as much as its offset. Whoever is further down has their own rank.
const MOST_OFFSET: u32 = 1000;

/// Which board, and which part of it.
#[derive(Debug, Default, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct LeaderboardQuery {
    /// All time by default.
    period: Option<BoardPeriod>,
    /// Points by default.
    order: Option<BoardOrder>,
    /// How many entries to skip, 1,000 at most.
    offset: Option<u32>,
    /// From 1 to 100, and 25 by default.
    limit: Option<u32>,
}

/// One person's ranked results in a period.
#[derive(Debug, Serialize, ToSchema)]
pub struct LeaderboardEntry {
    /// From 1. Equals share one. There is none with too few cases for the board.
    #[schema(required)]
    rank: Option<i64>,
    /// Their id.
    person: String,
    #[schema(required)]
    name: Option<String>,
    /// Whether others see it. If not, `rank` is the one that they would have.
    is_listed: bool,
    points: i64,
    cases: i64,
    right: i64,
    /// From 0 to 1, once they have `minimum_cases`.
    #[schema(required)]
    accuracy: Option<f64>,
    /// Their longest run of right predictions.
    streak: i64,
}

/// A page of a board.
#[derive(Debug, Serialize, ToSchema)]
pub struct Leaderboard {
    period: BoardPeriod,
    order: BoardOrder,
    #[schema(required)]
    starts_at: Option<Timestamp>,
    #[schema(required)]
    ends_at: Option<Timestamp>,
    /// How many ranked cases it takes to be ranked by accuracy.
    minimum_cases: u32,
    /// How many are on the whole board.
    players: i64,
    entries: Vec<LeaderboardEntry>,
    /// The `offset` of the next page, if there is one.
    #[schema(required)]
    next_offset: Option<u32>,
    /// The caller's own entry, once they have a ranked case in the period.
    #[schema(required)]
    you: Option<LeaderboardEntry>,
}

impl LeaderboardEntry {
    fn new(rank: Option<i64>, StoredPlace { person, name, standing }: StoredPlace) -> Self {
        let StoredStanding { is_listed, points, accuracy, streak, cases, right, .. } = standing;
        let accuracy = accuracy.map(|thousandths| thousandths as f64 / 1000.0);
        Self { rank, person, name, is_listed, points, cases, right, accuracy, streak }
    }
}

pub(super) async fn rank(
    reader: &mut Reader,
    board: Board,
    standing: &StoredStanding,
) -> Result<Option<i64>> {
    let Some(value) = board.value(standing) else { return Ok(None) };
    Ok(Some(reader.players_above(&standing.period, board, value).await? + 1))
}

impl Service {
    /// A page of a board, with the caller's own rank.
    pub async fn leaderboard(&self, caller: &Caller, query: LeaderboardQuery) -> Result<Leaderboard> {
        let (offset, limit) = (query.offset.unwrap_or(0), query.limit.unwrap_or(USUAL_LIMIT));
        if !(1..=MOST_LIMIT).contains(&limit) {
            return Err(Error::validation(format!(
                "`limit` is {limit}, and must be from 1 to {MOST_LIMIT}."
            )));
        } else if offset > MOST_OFFSET {
            return Err(Error::validation(format!(
                "`offset` is {offset}, and must be {MOST_OFFSET} at most."
            )));
        }
        let (period, order, now) =
            (query.period.unwrap_or_default(), query.order.unwrap_or_default(), Timestamp::now());
        let board = match order {
            BoardOrder::Points => Board::Points,
            BoardOrder::Accuracy => Board::Accuracy,
            BoardOrder::Streak => Board::Streak,
        };
        let (key, mut reader) = (period.key(now), self.parts.store.read().await?);
        let page = reader.board_page(&key, board, offset.into(), limit.into()).await?;
        let (mut entries, mut above) = (Vec::new(), None);
        for (place, number) in page.into_iter().zip(i64::from(offset) + 1..) {
            let value = board.value(&place.standing);
            let shared = match above {
                // Its equals may be on the page before.
                None => rank(&mut reader, board, &place.standing).await?,
                Some((other, shared)) if other == value => shared,
                Some(_) => Some(number),
            };
            above = Some((value, shared));
            entries.push(LeaderboardEntry::new(shared, place));
        }
        let mut you = None;
        if let Some(person) = &caller.person
            && let Some(standing) = reader.standing_in(&person.id, &key).await?
        {
            let own = rank(&mut reader, board, &standing).await?;
            let place = StoredPlace { person: person.id.clone(), name: person.name.clone(), standing };
            you = Some(LeaderboardEntry::new(own, place));
        }
        let players = reader.players_above(&key, board, i64::MIN).await?;
        let next_offset =
            Some(offset + limit).filter(|next| i64::from(*next) < players && *next <= MOST_OFFSET);
        let (starts_at, ends_at) = period.bounds(now).unzip();
        let minimum_cases = period.least_cases();
        Ok(Leaderboard {
            period,
            order,
            starts_at,
            ends_at,
            minimum_cases,
            players,
            entries,
            next_offset,
            you,
        })
    }
}
