//! A person's ranked results in each period. Periods are in UTC, and a week starts on Monday.

use std::collections::BTreeMap;

use assize_record::named_enum;
use jiff::{Timestamp, ToSpan, civil::Date, tz::Offset};

use super::points::{Hits, Reckoned, day_of};

named_enum! {
    /// The time that a board covers.
    #[derive(Default)]
    BoardPeriod {
        #[default]
        All = "all",
        Month = "month",
        Week = "week",
    }
}

named_enum! {
    /// What a board ranks by.
    #[derive(Default)]
    BoardOrder {
        #[default]
        Points = "points",
        Accuracy = "accuracy",
        /// The longest run of right predictions within the period.
        Streak = "streak",
    }
}

impl BoardPeriod {
    /// Its first day, and the day after its last.
    fn days(self, moment: Timestamp) -> Option<(Date, Date)> {
        let day = day_of(moment);
        let (first, length) = match self {
            Self::All => return None,
            Self::Month => (day.first_of_month(), 1.month()),
            Self::Week => {
                (day.saturating_sub(i64::from(day.weekday().to_monday_zero_offset()).days()), 1.week())
            }
        };
        Some((first, first.saturating_add(length)))
    }

    /// When the period that holds this moment starts, and when the next one does.
    pub fn bounds(self, moment: Timestamp) -> Option<(Timestamp, Timestamp)> {
        let (first, next) = self.days(moment)?;
        let midnight = |day: Date| Offset::UTC.to_timestamp(day.into()).ok();
        midnight(first).zip(midnight(next))
    }

    /// The name of the period that holds this moment, such as `week 2026-12-28`.
    pub fn key(self, moment: Timestamp) -> String {
        self.days(moment).map_or_else(|| self.to_string(), |(first, _)| format!("{self} {first}"))
    }

    /// How many ranked cases it takes to be ranked by accuracy.
    pub fn least_cases(self) -> u32 {
        if self == Self::Week { 5 } else { 10 }
    }
}

/// What a person has in one period.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Standing {
    /// The sum of their ranked points.
    pub points: i64,
    /// Their ranked predictions.
    pub hits: Hits,
    /// Their longest run of right ones.
    pub streak: u32,
    /// In thousandths, once they have enough cases.
    pub accuracy: Option<u32>,
}

/// A standing for each period, by its key, in which the person has a ranked attempt.
pub fn standings(history: &[Reckoned]) -> BTreeMap<String, Standing> {
    let mut periods = BTreeMap::<String, (Standing, u32)>::new();
    for Reckoned { attempt, .. } in history.iter().filter(|it| it.is_ranked()) {
        let is_right = attempt.is_right() == Some(true);
        for period in BoardPeriod::ALL {
            let (standing, run) = periods.entry(period.key(attempt.at)).or_default();
            *run = if is_right { *run + 1 } else { 0 };
            standing.streak = standing.streak.max(*run);
            standing.points += attempt.points();
            standing.hits.add(is_right);
            let Hits { right, cases } = standing.hits;
            standing.accuracy = (cases >= period.least_cases()).then(|| right * 1000 / cases);
        }
    }
    periods.into_iter().map(|(key, (standing, _))| (key, standing)).collect()
}
