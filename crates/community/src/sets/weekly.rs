//! Which set a week gets. A week in which the server never ran uses none up.

use jiff::Timestamp;

use crate::game::BoardPeriod;

/// The last time that a set became the set of the week.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Run {
    /// The set's id.
    pub set: String,
    /// When.
    pub started_at: Timestamp,
}

/// The set that is to start now, unless this week has one: the first of `fresh` that has never run, or else the one
/// that ran longest ago.
pub fn next_weekly<'a>(now: Timestamp, runs: &'a [Run], fresh: &[&'a str]) -> Option<&'a str> {
    let (monday, _) = BoardPeriod::Week.bounds(now)?;
    if runs.iter().any(|run| run.started_at >= monday) {
        return None;
    }
    let unused = fresh.iter().copied().find(|set| runs.iter().all(|run| run.set != *set));
    unused.or_else(|| runs.iter().min_by_key(|run| run.started_at).map(|run| run.set.as_str()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_week_gets_one_set_the_new_ones_first_and_then_the_oldest_again() {
        let mut runs: Vec<Run> = Vec::new();
        for (now, fresh, expected) in [
            ("2026-12-25T19:00:00Z", &["a", "b"][..], Some("a")),
            ("2026-12-27T23:59:59.999Z", &["a", "b"], None),
            ("2026-12-28T00:00:00Z", &["curated", "a", "b"], Some("curated")),
            ("2027-01-03T12:00:00Z", &["a", "b"], None),
            ("2027-06-01T12:00:00Z", &["a", "b"], Some("b")),
            ("2027-06-08T12:00:00Z", &["a", "b"], Some("a")),
            ("2027-06-15T12:00:00Z", &["a", "b"], Some("curated")),
        ] {
            let started_at = now.parse().expect("a time");
            let next = next_weekly(started_at, &runs, fresh).map(str::to_owned);
            assert_eq!(next.as_deref(), expected, "{now}");
            runs.retain(|run| Some(&run.set) != next.as_ref());
            runs.extend(next.map(|set| Run { set, started_at }));
        }
    }
}
