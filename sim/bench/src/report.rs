//! The figures, and the bars that they are held to.

use serde::Serialize;
use tipstall_protocol::Timing;

use crate::club::Club;
use crate::simulation::{Crowd, Tick};
use crate::solo::Solo;

/// Every figure. It displays as tables, and serializes as the JSON of `tipstall bench --json`.
#[derive(Debug, Serialize)]
pub struct Report {
    pub(crate) tick: Tick,
    pub(crate) crowd: Crowd,
    pub(crate) solo: Solo,
    pub(crate) club: Club,
    pub(crate) bars: Vec<Bar>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Bar {
    pub(crate) key: &'static str,
    /// What falls short, if this does.
    pub(crate) purpose: Purpose,
    #[serde(skip)]
    pub(crate) title: &'static str,
    #[serde(skip)]
    pub(crate) unit: Unit,
    pub(crate) value: f64,
    pub(crate) limit: Limit,
    pub(crate) holds: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Purpose {
    Solo,
    Club,
    Crowd,
}

/// Its sign, and how many decimals it is shown with.
pub(crate) type Unit = (&'static str, usize);

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Limit {
    Under(f64),
    Over(f64),
}

impl Report {
    pub(crate) fn new(tick: Tick, crowd: Crowd, solo: Solo, club: Club) -> Self {
        use Limit::{Over, Under};
        use Purpose::{Club, Crowd, Solo};
        let percent = |overruns: u64, ticks: u64| 100.0 * overruns as f64 / ticks.max(1) as f64;
        let few = Under(100.0 * Timing::TOLERABLE_OVERRUNS);
        let timing = &solo.timing;
        let over_relay_ms = (solo.latency.spread_us.p99 as f64 - solo.relay_us.p99 as f64) / 1000.0;
        // A machine that wakes the daemon late overruns in an upset as in any other second, and has its own bar.
        let upset_us = solo.upsets.iter().map(|upset| upset.longest_tick_us).max().unwrap_or(0);
        let (upset_ms, period_ms) = (upset_us as f64 / 1000.0, 1000.0 / f64::from(timing.rate_hz));
        let growth = crowd.among_300_us / crowd.among_30_us;
        #[rustfmt::skip]
        let bars = [
            (Solo, "overruns_percent", "Ticks that overran", ("%", 3), percent(timing.missed(), timing.ticks), few),
            (Solo, "over_relay_ms", "Receiver to state, p99, beyond a bare relay", (" ms", 2), over_relay_ms, Under(1.3)),
            (Solo, "upset_ms", "Longest tick in an upset", (" ms", 2), upset_ms, Under(period_ms)),
            (Solo, "first_tick_s", "First tick", (" s", 2), solo.first_tick_s, Under(0.5)),
            (Solo, "memory_mb", "Memory", (" MB", 0), solo.most_memory_mb, Under(100.0)),
            (Club, "club_overruns_percent", "Ticks that overran", ("%", 3), percent(club.overruns, club.ticks), few),
            (Club, "club_cores", "Cores that the daemon used", ("", 2), club.cores, Under(1.0)),
            (Club, "club_frames", "Frames a second, for the worst served", ("", 0), club.frames_a_second, Over(120.0)),
            (Crowd, "growth", "Cost of each aircraft, from 30 to 300", ("x", 2), growth, Under(1.5)),
            (Crowd, "pace", "300 aircraft, against real time", ("x", 2), crowd.pace, Over(1.5)),
        ];
        let bars = bars.map(|(purpose, key, title, unit, value, limit)| Bar {
            key,
            purpose,
            title,
            unit,
            value,
            limit,
            holds: limit.allows(value),
        });
        Self { tick, crowd, solo, club, bars: bars.into() }
    }
}

impl Limit {
    fn allows(self, value: f64) -> bool {
        match self {
            Self::Under(limit) => value < limit,
            Self::Over(limit) => value > limit,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroUsize;

    use tipstall_protocol::Spread;

    use super::*;
    use crate::latency::Latency;

    #[test]
    fn a_freeze_and_a_slow_crowd_fall_short_and_the_rest_holds() {
        let (mut timing, spread) = (Timing::default(), Spread::default());
        (timing.rate_hz, timing.ticks, timing.overruns, timing.lost_s) = (1000, 60_000, 1, 0.3);
        let latency = Latency { spread_us: spread, histogram: Vec::new() };
        let report = Report::new(
            Tick { whole_us: 7.0, models: Vec::new() },
            Crowd { among_30_us: 8.0, among_300_us: 11.0, pace: 1.4, threads: NonZeroUsize::MIN },
            Solo {
                first_tick_s: 0.1,
                timing,
                most_memory_mb: 60.0,
                rewind_s: 60.0,
                latency,
                relay_us: spread,
                upsets: Vec::new(),
            },
            Club { ticks: 30_000, overruns: 29, cores: 0.5, work_us: spread, frames_a_second: 250.0 },
        );
        let short = Vec::from_iter(report.bars.iter().filter(|bar| !bar.holds).map(|bar| bar.key));
        assert_eq!(short, ["overruns_percent", "pace"]);
        let text = report.to_string();
        for words in ["One pilot: FALLS SHORT", "16 viewers: keeps up", "0.502%", "allow real-time priority"]
        {
            assert!(text.contains(words), "{words} in {text}");
        }
    }
}
