//! The rate limit: requests to one host take turns.

use std::{collections::HashMap, time::Duration};

use tokio::time::Instant;

/// When each busy host is next free.
#[derive(Default)]
pub(crate) struct Pace(HashMap<String, Instant>);

impl Pace {
    /// Books the host's next turn, and returns when it starts.
    pub fn reserve(&mut self, host: &str, interval: Duration, now: Instant) -> Instant {
        self.0.retain(|_, free| *free > now);
        let free = self.0.entry(host.to_owned()).or_insert(now);
        std::mem::replace(free, *free + interval)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_host_has_its_own_queue_and_idle_time_earns_no_burst() {
        let (mut pace, now, step) = (Pace::default(), Instant::now(), Duration::from_secs(1));
        assert_eq!(
            ["a", "a", "b", "a"].map(|host| pace.reserve(host, step, now)),
            [now, now + step, now, now + 2 * step]
        );
        let later = now + 60 * step;
        assert_eq!(["a", "a"].map(|host| pace.reserve(host, step, later)), [later, later + step]);
    }
}
