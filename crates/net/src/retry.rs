//! How often and how long to wait before trying again.

use std::time::Duration;

/// A plan for retries, with exponential back-off.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Retry {
    /// How many attempts may follow the first.
    pub times: u32,
    /// The first wait; each later one is twice as long.
    pub first_delay: Duration,
    /// The longest wait, whatever the server asks for.
    pub max_delay: Duration,
}

impl Retry {
    /// Retries that wait half a second at first, and at most ten.
    pub const fn times(times: u32) -> Self {
        Self { times, first_delay: Duration::from_millis(500), max_delay: Duration::from_secs(10) }
    }

    /// The wait after `retries` earlier retries, given what the server `asked` for.
    pub fn delay(&self, retries: u32, asked: Option<Duration>) -> Duration {
        let back_off = self.first_delay.saturating_mul(2u32.saturating_pow(retries)).min(self.max_delay);
        // Jitter keeps callers who failed together from returning together.
        back_off.mul_f64(0.75 + fastrand::f64() / 4.0).max(asked.unwrap_or_default()).min(self.max_delay)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn delays_double_obey_the_server_and_are_capped() {
        let retry = Retry::times(3);
        assert!((1500..=2000).contains(&retry.delay(2, None).as_millis()));
        assert_eq!(retry.delay(0, Some(Duration::from_secs(3))), Duration::from_secs(3));
        assert_eq!(retry.delay(u32::MAX, Some(Duration::MAX)), retry.max_delay);
    }
}
