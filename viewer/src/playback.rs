//! Smooth motion from frames that arrive unevenly.
//!
//! The viewer draws one frame interval behind the daemon's clock, which is mostly between two frames.
//! When the next is late, it carries on along the line of the last two.

mod clock;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::time::Instant;

use tipstall_protocol::Frame;

use self::clock::DaemonClock;

/// The daemon's frame interval. What is drawn is never much older than this beside the newest frame.
const DELAY_S: f64 = 0.004;
/// Past the newest frame. At 10 g, a straight line is 16 mm out by then.
const LONGEST_GUESS_S: f64 = 0.016;
/// How many it takes to tell how far apart they come, and the farthest that is allowed for.
const FRAMES_TO_JUDGE: usize = 8;
const SPARSEST_S: f64 = 0.15;
/// Half a second's worth, since a slow viewer asks for a moment that is well past.
const FRAMES_KEPT: usize = 128;

#[derive(Default)]
pub(crate) struct Playback {
    /// Oldest first.
    frames: VecDeque<Frame>,
    clock: Option<DaemonClock>,
}

impl Playback {
    pub(crate) fn push(&mut self, arrived: Instant, frame: Frame) {
        let newest_s = self.frames.back().map_or(f64::NEG_INFINITY, |newest| newest.clock_s);
        // A daemon that ticks slowly sends each frame more than once.
        if !frame.clock_s.is_finite() || frame.clock_s == newest_s {
            return;
        }
        // The link drops frames that are overtaken, so this is another daemon.
        if frame.clock_s < newest_s {
            *self = Self::default();
        }
        self.clock.get_or_insert_with(|| DaemonClock::new(arrived)).hear(arrived, frame.clock_s);
        if self.frames.len() == FRAMES_KEPT {
            self.frames.pop_front();
        }
        self.frames.push_back(frame);
    }

    /// What to draw at `now`. When frames stop, it soon stops too.
    pub(crate) fn at(&self, now: Instant) -> Option<Frame> {
        let clock_s = self.shown_s(now)?;
        let next = self.frames.partition_point(|frame| frame.clock_s <= clock_s).min(self.frames.len() - 1);
        let mut frame = self.frames[next].clone();
        if let Some(before) = next.checked_sub(1) {
            frame.move_to(clock_s, &self.frames[before]);
        }
        Some(frame)
    }

    /// How far that is behind the daemon's clock, as the quickest frames tell it.
    pub(crate) fn behind_s(&self, now: Instant) -> Option<f64> {
        Some(self.clock.as_ref()?.reading_s(now) - self.shown_s(now)?)
    }

    fn shown_s(&self, now: Instant) -> Option<f64> {
        let (oldest_s, newest_s) = (self.frames.front()?.clock_s, self.frames.back()?.clock_s);
        // A network's frames are farther apart, and some are lost. One gap is no sign of that.
        let gaps = self.frames.len() - 1;
        let apart_s =
            if gaps < FRAMES_TO_JUDGE { 0.0 } else { ((newest_s - oldest_s) / gaps as f64).min(SPARSEST_S) };
        let (delay_s, guess_s) =
            (DELAY_S.max(apart_s + DELAY_S - LONGEST_GUESS_S), LONGEST_GUESS_S.max(3.0 * apart_s));
        Some((self.clock.as_ref()?.reading_s(now) - delay_s).min(newest_s + guess_s))
    }
}
