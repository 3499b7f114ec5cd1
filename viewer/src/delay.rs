//! How old a stick's movement is when it is drawn.

use std::time::Duration;

use tipstall_protocol::Timing;

/// Slow enough for the figures to be read.
const SMOOTHING_S: f64 = 0.5;

/// The stages that a movement goes through, once the daemon has it. What the radio and the display add
/// cannot be seen from here.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Delay {
    pub(crate) timing: Timing,
    /// Waiting for the next tick, on average, and then that tick.
    pub(crate) tick_s: f64,
    /// On the way to any other daemon that flies it and back, on the way here, and then held back for smooth motion.
    pub(crate) link_s: f64,
    /// One frame, from taking the state to showing it.
    pub(crate) drawing_s: f64,
}

impl Delay {
    pub(crate) fn new(timing: Timing, round_trip: Duration, behind_s: f64, frame: Duration) -> Self {
        let usual_s = (timing.lateness_us.p50.saturating_add(timing.work_us.p50)) as f64 / 1e6;
        Self {
            timing,
            tick_s: 0.5 / f64::from(timing.rate_hz.max(1)) + usual_s,
            link_s: round_trip.as_secs_f64() / 2.0 + timing.host_round_trip_s + behind_s,
            drawing_s: frame.as_secs_f64(),
        }
    }

    /// Smoothed from what it was, `passed` ago.
    pub(crate) fn after(self, before: Option<Self>, passed: Duration) -> Self {
        let (before, share) = (before.unwrap_or(self), (passed.as_secs_f64() / SMOOTHING_S).min(1.0));
        let smoothed = |of: fn(&Self) -> f64| of(&before) + share * (of(&self) - of(&before));
        Self { link_s: smoothed(|it| it.link_s), drawing_s: smoothed(|it| it.drawing_s), ..self }
    }

    pub(crate) fn total_s(&self) -> f64 {
        self.tick_s + self.link_s + self.drawing_s
    }
}
