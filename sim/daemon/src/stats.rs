//! How well the tick keeps time. The tick thread writes with no lock.

use std::num::NonZeroU32;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::time::Duration;

use tipstall_os::Granted;
use tipstall_protocol::{Spread, Timing};

use crate::schedule::Outcome;

/// One for each microsecond. The last holds everything later.
const BINS: usize = 10_000;
/// Whoever looks at least this often sees every long tick among the recent ones.
pub(crate) const RECENT: Duration = Duration::from_millis(250);

pub(crate) struct Stats {
    rate_hz: AtomicU32,
    /// With the time of the first tick.
    granted: OnceLock<(Granted, Duration)>,
    ticks: AtomicU64,
    overruns: AtomicU64,
    lost_us: AtomicU64,
    lateness: Histogram,
    work: Histogram,
    /// The longest work in this span of [`RECENT`], and in the one before, by the parity of their numbers.
    recent_work_us: [AtomicU64; 2],
    span: AtomicU64,
}

struct Histogram {
    bins: Box<[AtomicU64]>,
    longest_us: AtomicU64,
}

impl Stats {
    pub(crate) fn new(rate_hz: NonZeroU32) -> Self {
        Self {
            rate_hz: rate_hz.get().into(),
            granted: OnceLock::new(),
            ticks: AtomicU64::new(0),
            overruns: AtomicU64::new(0),
            lost_us: AtomicU64::new(0),
            lateness: Histogram::new(),
            work: Histogram::new(),
            recent_work_us: Default::default(),
            span: AtomicU64::new(0),
        }
    }

    pub(crate) fn begin(&self, granted: Granted, now: Duration) {
        self.granted.get_or_init(|| (granted, now));
    }

    pub(crate) fn set_rate(&self, rate_hz: NonZeroU32) {
        self.rate_hz.store(rate_hz.get(), Relaxed);
    }

    /// Of the tick that ended at `now`.
    pub(crate) fn record(&self, tick: &Outcome, now: Duration) {
        self.ticks.fetch_add(1, Relaxed);
        self.overruns.fetch_add(tick.overran.into(), Relaxed);
        self.lost_us.fetch_add(microseconds(tick.lost), Relaxed);
        self.lateness.add(microseconds(tick.lateness));
        self.work.add(microseconds(tick.work));
        let span = microseconds(now) / microseconds(RECENT);
        let recent_us = &self.recent_work_us[span as usize % 2];
        if self.span.swap(span, Relaxed) != span {
            recent_us.store(0, Relaxed);
        }
        recent_us.fetch_max(microseconds(tick.work), Relaxed);
    }

    pub(crate) fn report(&self) -> Timing {
        let mut timing = Timing::default();
        if let Some((granted, began)) = self.granted.get() {
            (timing.realtime_priority, timing.memory_locked) = (granted.priority, granted.locked_memory);
            timing.uptime_s = tipstall_os::now().saturating_sub(*began).as_secs_f64();
        }
        (timing.rate_hz, timing.ticks) = (self.rate_hz.load(Relaxed), self.ticks.load(Relaxed));
        (timing.overruns, timing.lost_s) =
            (self.overruns.load(Relaxed), self.lost_us.load(Relaxed) as f64 / 1e6);
        (timing.lateness_us, timing.work_us) = (self.lateness.spread(), self.work.spread());
        timing.recent_work_us = self.recent_work_us.iter().map(|it| it.load(Relaxed)).fold(0, u64::max);
        timing.cpu_s = tipstall_os::process_time().as_secs_f64();
        timing.memory_mb = memory_stats::memory_stats().map_or(0.0, |it| it.physical_mem as f64 / 1e6);
        timing
    }
}

impl Histogram {
    fn new() -> Self {
        Self { bins: (0..BINS).map(|_| AtomicU64::new(0)).collect(), longest_us: AtomicU64::new(0) }
    }

    fn add(&self, us: u64) {
        self.bins[(us as usize).min(BINS - 1)].fetch_add(1, Relaxed);
        self.longest_us.fetch_max(us, Relaxed);
    }

    fn spread(&self) -> Spread {
        let counts: Vec<u64> = self.bins.iter().map(|bin| bin.load(Relaxed)).collect();
        let (total, max) = (counts.iter().sum::<u64>(), self.longest_us.load(Relaxed));
        let percentile = |percent: u64| {
            let mut seen = 0;
            let bin = counts[..BINS - 1].iter().position(|count| {
                seen += count;
                seen * 100 >= total * percent
            });
            bin.map_or(max, |us| us as u64)
        };
        let mut spread = Spread::default();
        (spread.p50, spread.p99, spread.max) = (percentile(50), percentile(99), max);
        spread
    }
}

fn microseconds(time: Duration) -> u64 {
    time.as_micros() as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_of_every_tick_so_far() {
        let stats = Stats::new(NonZeroU32::MIN);
        let late =
            |us, overran| Outcome { lateness: Duration::from_micros(us), overran, ..Outcome::default() };
        (1..=199).for_each(|us| stats.record(&late(us, false), Duration::ZERO));
        stats.record(&late(1_000_000, true), Duration::ZERO);
        let Timing { lateness_us: Spread { p50, p99, max, .. }, overruns, ticks, .. } = stats.report();
        assert_eq!([p50, p99, max, overruns, ticks], [100, 198, 1_000_000, 1, 200]);
    }

    #[test]
    fn a_long_tick_is_recent_for_at_least_one_span_and_at_most_two() {
        let stats = Stats::new(NonZeroU32::MIN);
        let recent = [(249, 900), (250, 10), (499, 20), (500, 10)].map(|(now_ms, work_us)| {
            let tick = Outcome { work: Duration::from_micros(work_us), ..Outcome::default() };
            stats.record(&tick, Duration::from_millis(now_ms));
            stats.report().recent_work_us
        });
        assert_eq!(recent, [900, 900, 900, 20]);
    }
}
