//! Standings, and the boards that list them. A page reads its own rows of an index, and a rank reads the counts.

use assize_record::Result;
use sqlx::{Row, any::AnyRow};

use crate::{Reader, Update};

/// Stands for no accuracy, so that the column sorts alike in both dialects.
const NO_ACCURACY: i64 = -1;

/// What a board ranks by.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Board {
    /// Ranked points.
    Points,
    /// Accuracy, among those who have one.
    Accuracy,
    /// The longest streak.
    Streak,
}

/// What a person has in one period.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StoredStanding {
    /// The period's key.
    pub period: String,
    /// Whether it is on the public boards.
    pub is_listed: bool,
    /// The ranked points.
    pub points: i64,
    /// In thousandths. There is none with too few cases.
    pub accuracy: Option<i64>,
    /// The longest streak.
    pub streak: i64,
    /// The ranked predictions.
    pub cases: i64,
    /// The right ones.
    pub right: i64,
}

/// One row of a board.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StoredPlace {
    /// Whose it is.
    pub person: String,
    /// What they are called.
    pub name: Option<String>,
    /// What they have.
    pub standing: StoredStanding,
}

macro_rules! page_by {
    ($column:literal) => {
        concat!(
            "SELECT page.*, people.name FROM (SELECT * FROM standings WHERE period = $1 AND is_listed = 1 AND ",
            $column,
            " >= $2 ORDER BY ",
            $column,
            " DESC, cases DESC, person LIMIT $3 OFFSET $4) AS page LEFT JOIN people ON people.id = page.person ",
            "ORDER BY ",
            $column,
            " DESC, cases DESC, person"
        )
    };
}

impl Board {
    /// Every board.
    pub const ALL: [Self; 3] = [Self::Points, Self::Accuracy, Self::Streak];

    fn name(self) -> &'static str {
        match self {
            Self::Points => "points",
            Self::Accuracy => "accuracy",
            Self::Streak => "streak",
        }
    }

    /// What it ranks this standing by, if it can.
    pub fn value(self, standing: &StoredStanding) -> Option<i64> {
        match self {
            Self::Points => Some(standing.points),
            Self::Accuracy => standing.accuracy,
            Self::Streak => Some(standing.streak),
        }
    }
}

impl StoredStanding {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        Ok(Self {
            period: row.try_get("period")?,
            is_listed: row.try_get::<i64, _>("is_listed")? != 0,
            points: row.try_get("points")?,
            accuracy: Some(row.try_get("accuracy")?).filter(|accuracy| *accuracy != NO_ACCURACY),
            streak: row.try_get("streak")?,
            cases: row.try_get("cases")?,
            right: row.try_get("right_cases")?,
        })
    }
}

impl Reader {
    /// Whether a person belongs on the public boards.
    pub async fn is_on_boards(&mut self, person: &str) -> Result<bool> {
        let sql = "SELECT COUNT(*) FROM people WHERE id = $1 AND kind = 'member' AND banned_at IS NULL \
                   AND hidden_name IS NULL";
        Ok(self.number(sqlx::query(sql).bind(person)).await? > 0)
    }

    /// A person's standing in one period.
    pub async fn standing_in(&mut self, person: &str, period: &str) -> Result<Option<StoredStanding>> {
        let query = sqlx::query("SELECT * FROM standings WHERE person = $1 AND period = $2");
        self.one(query.bind(person).bind(period), StoredStanding::from_row).await
    }

    /// Some rows of a board, the best first. Of equals, whoever has more cases is first.
    pub async fn board_page(
        &mut self,
        period: &str,
        board: Board,
        offset: i64,
        limit: i64,
    ) -> Result<Vec<StoredPlace>> {
        let (sql, least) = match board {
            Board::Points => (page_by!("points"), i64::MIN),
            Board::Accuracy => (page_by!("accuracy"), 0),
            Board::Streak => (page_by!("streak"), 0),
        };
        self.all(sqlx::query(sql).bind(period).bind(least).bind(limit).bind(offset), |row| {
            let standing = StoredStanding::from_row(row)?;
            Ok(StoredPlace { person: row.try_get("person")?, name: row.try_get("name")?, standing })
        })
        .await
    }

    /// How many players on a board have more than `value`.
    pub async fn players_above(&mut self, period: &str, board: Board, value: i64) -> Result<i64> {
        let query = sqlx::query(
            "SELECT CAST(SUM(players) AS BIGINT) FROM board_counts WHERE period = $1 AND board = $2 AND value > $3",
        );
        self.number(query.bind(period).bind(board.name()).bind(value)).await
    }
}

impl Update {
    /// Replaces all of a person's standings, and writes only those that differ.
    pub async fn put_standings(&mut self, person: &str, standings: &[StoredStanding]) -> Result<()> {
        let query = sqlx::query("SELECT * FROM standings WHERE person = $1").bind(person);
        let stored = self.all(query, StoredStanding::from_row).await?;
        for old in stored.iter().filter(|old| !standings.contains(old)) {
            let query = sqlx::query("DELETE FROM standings WHERE person = $1 AND period = $2");
            self.run(query.bind(person).bind(&old.period)).await?;
            self.count_standing(old, -1).await?;
        }
        for new in standings.iter().filter(|new| !stored.contains(new)) {
            let query = sqlx::query(
                "INSERT INTO standings (person, period, is_listed, points, accuracy, streak, cases, right_cases) \
                 VALUES ($1, $2, $3, $4, $5, $6, $7, $8)",
            );
            let query = query.bind(person).bind(&new.period).bind(i64::from(new.is_listed)).bind(new.points);
            let query = query.bind(new.accuracy.unwrap_or(NO_ACCURACY)).bind(new.streak);
            self.run(query.bind(new.cases).bind(new.right)).await?;
            self.count_standing(new, 1).await?;
        }
        Ok(())
    }

    async fn count_standing(&mut self, standing: &StoredStanding, players: i64) -> Result<()> {
        for board in Board::ALL {
            let Some(value) = board.value(standing).filter(|_| standing.is_listed) else { continue };
            let query = sqlx::query(
                "INSERT INTO board_counts (period, board, value, players) VALUES ($1, $2, $3, $4) \
                 ON CONFLICT (period, board, value) DO UPDATE SET players = board_counts.players + $4",
            );
            self.run(query.bind(&standing.period).bind(board.name()).bind(value).bind(players)).await?;
        }
        Ok(())
    }
}
