//! A limit on how often something may be done.

use std::time::{Duration, Instant};

/// So many at once, and then so many a second: a token bucket.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    burst: f64,
    per_s: f64,
    left: f64,
    as_of: Instant,
}

impl Allowance {
    /// It is full at `now`.
    pub fn new(burst: f64, per_s: f64, now: Instant) -> Self {
        Self { burst, per_s, left: burst, as_of: now }
    }

    /// How long it will be until there is one to spend.
    pub fn wait(&self, now: Instant) -> Duration {
        Duration::from_secs_f64((1.0 - self.left_at(now)).max(0.0) / self.per_s)
    }

    /// Spends `count`, even if that leaves it in debt.
    pub fn spend(&mut self, count: f64, now: Instant) {
        (self.left, self.as_of) = (self.left_at(now) - count, now);
    }

    /// Spends one, if there is one.
    pub fn take(&mut self, now: Instant) -> bool {
        let has_one = self.wait(now).is_zero();
        self.spend(has_one.into(), now);
        has_one
    }

    pub(crate) fn is_full(&self, now: Instant) -> bool {
        self.left_at(now) >= self.burst
    }

    fn left_at(&self, now: Instant) -> f64 {
        (self.left + self.per_s * now.saturating_duration_since(self.as_of).as_secs_f64()).min(self.burst)
    }
}
