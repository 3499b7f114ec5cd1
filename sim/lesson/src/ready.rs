//! The moment to get ready, for which a model that starts in the air hangs still.

use tipstall_protocol::{Link, PilotInput, Tone};

use crate::voice::{Hint, Voice};

/// With a live link, it waits at least this long, and never longer than that.
const SHORTEST_S: f64 = 4.0;
const LONGEST_S: f64 = 15.0;
/// The throttle must have been about right for this long.
const STEADY_S: f64 = 2.0;
/// About right is from this share of the throttle for level flight, to this much more than it.
const LEAST_SHARE: f64 = 0.7;
const MOST_EXTRA: f64 = 0.3;

#[derive(Clone, Debug, Default)]
pub(crate) struct GettingReady {
    live_s: f64,
    steady_s: f64,
}

impl GettingReady {
    /// Whether the pilot is ready after `dt` more seconds. A glider has no `cruise_throttle`.
    pub(crate) fn is_over(
        &mut self,
        input: PilotInput,
        cruise_throttle: Option<f64>,
        voice: &mut Voice,
        dt: f64,
    ) -> bool {
        if input.link != Link::Ok {
            *self = Self::default();
            return false;
        }
        let request = cruise_throttle.and_then(|cruise| match input.sticks.throttle {
            open if open < LEAST_SHARE * cruise => Some(Hint::request("More throttle", Tone::Up)),
            open if open > cruise + MOST_EXTRA => Some(Hint::request("Less throttle", Tone::Down)),
            _ => None,
        });
        self.live_s += dt;
        self.steady_s = if request.is_some() { 0.0 } else { self.steady_s + dt };
        request.into_iter().for_each(|request| voice.offer(request));
        let is_ready = self.live_s >= SHORTEST_S && self.steady_s >= STEADY_S && !voice.is_speaking();
        is_ready || self.live_s >= LONGEST_S
    }
}
