//! How well the tick keeps time. The tick thread writes with no lock.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use serde::Serialize;

/// One for each microsecond. The last holds everything later.
const BINS: usize = 10_000;

pub(crate) struct Stats {
    realtime_priority: AtomicBool,
    lateness: Box<[AtomicU64]>,
    latest_us: AtomicU64,
    overruns: AtomicU64,
}

/// The body of `GET /api/v1/stats`.
#[derive(Serialize)]
pub(crate) struct Report {
    realtime_priority: bool,
    lateness_us: Lateness,
    overruns: u64,
}

#[derive(Debug, PartialEq, Serialize)]
struct Lateness {
    p50: u64,
    p99: u64,
    max: u64,
}

impl Stats {
    pub(crate) fn new() -> Self {
        Self {
            realtime_priority: AtomicBool::new(false),
            lateness: (0..BINS).map(|_| AtomicU64::new(0)).collect(),
            latest_us: AtomicU64::new(0),
            overruns: AtomicU64::new(0),
        }
    }

    pub(crate) fn set_realtime_priority(&self, granted: bool) {
        self.realtime_priority.store(granted, Relaxed);
    }

    pub(crate) fn record(&self, lateness: Duration, overran: bool) {
        let us = lateness.as_micros() as u64;
        self.lateness[(us as usize).min(BINS - 1)].fetch_add(1, Relaxed);
        self.latest_us.fetch_max(us, Relaxed);
        self.overruns.fetch_add(overran.into(), Relaxed);
    }

    pub(crate) fn report(&self) -> Report {
        let counts: Vec<u64> = self.lateness.iter().map(|bin| bin.load(Relaxed)).collect();
        let (total, max) = (counts.iter().sum::<u64>(), self.latest_us.load(Relaxed));
        let percentile = |percent: u64| {
            let mut seen = 0;
            let bin = counts[..BINS - 1].iter().position(|count| {
                seen += count;
                seen * 100 >= total * percent
            });
            bin.map_or(max, |us| us as u64)
        };
        Report {
            realtime_priority: self.realtime_priority.load(Relaxed),
            lateness_us: Lateness { p50: percentile(50), p99: percentile(99), max },
            overruns: self.overruns.load(Relaxed),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_of_every_tick_so_far() {
        let stats = Stats::new();
        (1..=199).for_each(|us| stats.record(Duration::from_micros(us), false));
        stats.record(Duration::from_secs(1), true);
        let report = stats.report();
        assert_eq!(
            (report.lateness_us, report.overruns),
            (Lateness { p50: 100, p99: 198, max: 1_000_000 }, 1)
        );
    }
}
