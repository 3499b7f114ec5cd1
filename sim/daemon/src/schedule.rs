//! When each tick is to begin, and what becomes of those that a stall has missed.

use std::num::NonZeroU32;
use std::time::Duration;

/// After a shorter stall the missed ticks are made up. After a longer one, such as a suspend, the
/// flight carries on from where it stopped: the pilot could not have flown the gap.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(100);
/// They are made up at most this many times faster than real time, so that the model does not jump.
const FASTEST_CATCH_UP: u32 = 4;
/// After a tick that is too long for its period, the thread still rests for this part of one. With real-time
/// priority it would otherwise starve those that bring it the sticks.
const RESTS_TO_A_PERIOD: u32 = 10;

/// Deadlines are counted from an epoch, so a rate that does not divide a second cannot drift.
pub(crate) struct Schedule {
    rate_hz: u32,
    epoch: Duration,
    ticks: u64,
    /// While it is behind, the next tick must wait until then.
    not_before: Duration,
}

/// How one tick kept time.
#[derive(Debug, Default)]
pub(crate) struct Outcome {
    pub(crate) lateness: Duration,
    pub(crate) work: Duration,
    /// Whether it ended after the next was due.
    pub(crate) overran: bool,
    /// The time that will not be made up.
    pub(crate) lost: Duration,
}

impl Schedule {
    pub(crate) fn new(rate_hz: NonZeroU32, now: Duration) -> Self {
        Self { rate_hz: rate_hz.get(), epoch: now, ticks: 0, not_before: now }
    }

    /// The moment that the next tick stands for.
    pub(crate) fn deadline(&self) -> Duration {
        self.epoch + Duration::from_secs(self.ticks) / self.rate_hz
    }

    /// When to begin it.
    pub(crate) fn alarm(&self) -> Duration {
        self.deadline().max(self.not_before)
    }

    /// Moves on from a tick that ran between these times.
    pub(crate) fn advance(&mut self, began: Duration, ended: Duration) -> Outcome {
        let (lateness, work) = (began.saturating_sub(self.deadline()), ended.saturating_sub(began));
        self.ticks += 1;
        let (behind, period) = (ended.saturating_sub(self.deadline()), Duration::from_secs(1) / self.rate_hz);
        if !behind.is_zero() {
            let rest = if work > period { period / RESTS_TO_A_PERIOD } else { Duration::ZERO };
            self.not_before = (began + period / FASTEST_CATCH_UP).max(ended + rest);
        }
        let lost = if behind > LONGEST_CATCH_UP { behind } else { Duration::ZERO };
        self.epoch += lost;
        Outcome { lateness, work, overran: !behind.is_zero(), lost }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A tick thread on a clock that only it moves. All times are in microseconds.
    struct Thread {
        schedule: Schedule,
        now: Duration,
        starts_us: Vec<u64>,
        lost_us: u64,
    }

    impl Thread {
        fn at(rate_hz: u32) -> Self {
            let schedule = Schedule::new(rate_hz.try_into().unwrap(), Duration::ZERO);
            Self { schedule, now: Duration::ZERO, starts_us: Vec::new(), lost_us: 0 }
        }

        fn stall(mut self, us: u64) -> Self {
            self.now += Duration::from_micros(us);
            self
        }

        fn tick(mut self, count: usize, work_us: u64) -> Self {
            for _ in 0..count {
                let began = self.now.max(self.schedule.alarm());
                self.now = began + Duration::from_micros(work_us);
                self.starts_us.push(began.as_micros() as u64);
                self.lost_us += self.schedule.advance(began, self.now).lost.as_micros() as u64;
            }
            self
        }

        fn least_gap_us(&self) -> u64 {
            self.starts_us.windows(2).map(|pair| pair[1] - pair[0]).min().unwrap()
        }
    }

    #[test]
    fn an_awkward_rate_does_not_drift() {
        assert_eq!(Thread::at(300).tick(30_000, 20).schedule.alarm(), Duration::from_secs(100));
    }

    #[test]
    fn a_short_stall_is_made_up_at_four_times_real_time() {
        // Each tick gains 750 us, so 30 ms takes forty.
        let thread = Thread::at(1000).stall(30_000).tick(100, 20);
        assert_eq!([0, 20, 40, 99].map(|tick| thread.starts_us[tick]), [30_000, 35_000, 40_000, 99_000]);
        assert_eq!((thread.least_gap_us(), thread.lost_us), (250, 0));
    }

    #[test]
    fn a_long_stall_is_let_go_and_owned_up_to() {
        let thread = Thread::at(1000).stall(60_000_000).tick(100, 20);
        assert_eq!((thread.starts_us[99], thread.lost_us), (60_098_020, 59_999_020));
    }

    #[test]
    fn a_machine_with_little_to_spare_still_catches_up() {
        let thread = Thread::at(1000).stall(5000).tick(200, 950);
        assert_eq!((thread.starts_us[199], thread.lost_us), (199_000, 0));
    }

    #[test]
    fn a_machine_that_is_too_slow_falls_no_farther_behind_and_leaves_time_for_other_threads() {
        let mut thread = Thread::at(1000);
        for _ in 0..1000 {
            thread = thread.tick(1, 3000);
            assert!(thread.now - thread.schedule.deadline() <= LONGEST_CATCH_UP);
        }
        assert_eq!(thread.least_gap_us(), 3100);
        let recovered = thread.tick(140, 20);
        assert!(recovered.schedule.deadline() > recovered.now);
    }
}
