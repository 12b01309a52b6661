//! The rate limit: requests to one host take turns.

use std::{collections::HashMap, pin::Pin, time::Duration};

use tokio::time::Instant;

/// A rate limit that other processes share.
pub trait Turns: Send + Sync {
    /// Books the host's next turn, and gives the wait for it. A turn further off than `longest` is not booked.
    fn book<'a>(
        &'a self,
        host: &'a str,
        interval: Duration,
        longest: Option<Duration>,
    ) -> Pin<Box<dyn Future<Output = assize_record::Result<Option<Duration>>> + Send + 'a>>;
}

/// When each busy host is next free.
#[derive(Default)]
pub(crate) struct Pace(HashMap<String, Instant>);

impl Pace {
    /// Books the host's next turn, and returns when it starts. A turn further off than `queue` is not booked.
    pub fn reserve(
        &mut self,
        host: &str,
        interval: Duration,
        queue: Option<Duration>,
        now: Instant,
    ) -> Option<Instant> {
        self.0.retain(|_, free| *free > now);
        let free = self.0.entry(host.to_owned()).or_insert(now);
        queue.is_none_or(|queue| *free - now <= queue).then(|| std::mem::replace(free, *free + interval))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_host_has_its_own_queue_and_idle_time_earns_no_burst() {
        let (mut pace, now, step) = (Pace::default(), Instant::now(), Duration::from_secs(1));
        assert_eq!(
            ["a", "a", "b", "a"].map(|host| pace.reserve(host, step, None, now)),
            [now, now + step, now, now + 2 * step].map(Some)
        );
        let later = now + 60 * step;
        assert_eq!(
            ["a", "a"].map(|host| pace.reserve(host, step, None, later)),
            [later, later + step].map(Some)
        );
        assert_eq!(pace.reserve("a", step, Some(step), later), None, "the queue is too long");
        assert_eq!(pace.reserve("a", step, None, later), Some(later + 2 * step), "and has not grown");
    }
}
