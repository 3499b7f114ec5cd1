//! How well a daemon keeps time. Field names are the JSON keys.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// All figures run from the daemon's first tick, unless they say otherwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Timing {
    /// Whether the system granted it to the tick thread.
    pub realtime_priority: bool,
    /// Whether the system agreed never to page the daemon out.
    pub memory_locked: bool,
    /// Ticks to a second.
    pub rate_hz: u32,
    /// Real time.
    pub uptime_s: f64,
    /// Of the clock, which goes on through a pause.
    pub ticks: u64,
    /// Ticks that ended after the next one was due.
    pub overruns: u64,
    /// Real time that was let go after stalls too long to make up.
    pub lost_s: f64,
    /// How long after its deadline each tick woke.
    pub lateness_us: Spread,
    /// How long each tick then took.
    pub work_us: Spread,
    /// The longest that one took in the last quarter to half of a second.
    pub recent_work_us: u64,
    /// Processor time, of all of its threads and since it was started.
    pub cpu_s: f64,
    /// What it has in memory now, its own program included.
    pub memory_mb: f64,
    /// While it has joined another daemon: how long a packet takes to get there and back.
    pub host_round_trip_s: f64,
}

impl Timing {
    /// A machine keeps up while a smaller share of its ticks than this are [missed](Self::missed).
    pub const TOLERABLE_OVERRUNS: f64 = 0.001;

    /// The overruns, and the ticks that were let go.
    pub fn missed(&self) -> u64 {
        self.overruns.saturating_add((self.lost_s * f64::from(self.rate_hz)) as u64)
    }
}

/// How a time is spread, in whole microseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Spread {
    /// The median.
    pub p50: u64,
    /// All but one in a hundred were no longer.
    pub p99: u64,
    /// The longest.
    pub max: u64,
}
