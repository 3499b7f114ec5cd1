//! The check that each control goes the right way.

use tipstall_protocol::{Axis, Tone};

use super::watch::Watch;
use super::{Asked, Progress};
use crate::measure::{THROTTLE, THROW};
use crate::voice::Hint;

/// Each with what is called.
const CHECKS: [(Axis, f64, &str); 6] = [
    (Axis::Roll, 1.0, "Right aileron: the right one rises"),
    (Axis::Roll, -1.0, "Left aileron: the left one rises"),
    (Axis::Pitch, 1.0, "Up elevator: stick back"),
    (Axis::Pitch, -1.0, "Down elevator: stick forward"),
    (Axis::Yaw, 1.0, "Right rudder"),
    (Axis::Yaw, -1.0, "Left rudder"),
];
/// A stick counts as moved from here, and as let go within here.
const MOVED: f64 = 0.4;
const CENTRED: f64 = 0.2;
/// It must be held this long, so that neither stirring the sticks nor a spring's overshoot counts.
const HELD_S: f64 = 1.0;
const CLOSED_THROTTLE: f64 = 0.05;

#[derive(Clone, Debug, Default)]
pub(super) struct Controls {
    /// Index into the checks, once the throttle has been closed.
    check: Option<usize>,
    is_called: bool,
    /// Until then, a wrong stick may be only the last one, still held.
    has_let_go: bool,
    right_s: f64,
    wrong_s: f64,
    farthest: f64,
}

impl Controls {
    pub(super) fn asked(&self) -> Asked {
        let check = self.check.filter(|_| self.is_called).and_then(|check| CHECKS.get(check));
        check.map_or(Asked::Nothing, |(axis, way, _)| Asked::Stick(*axis, *way))
    }

    pub(super) fn watch(&mut self, watch: &mut Watch) -> Progress {
        let sticks = watch.sticks;
        if self.check.is_none() && sticks.throttle > CLOSED_THROTTLE {
            watch.voice.offer(Hint::request("Close the throttle", Tone::Down));
            return Progress::Waiting;
        }
        let check = *self.check.get_or_insert(0);
        let Some((axis, way, call)) = CHECKS.get(check).copied() else { return Progress::Done };
        watch.note(&THROTTLE, sticks.throttle);
        if !self.is_called {
            self.is_called = !watch.voice.is_speaking();
            if self.is_called {
                watch.voice.call(call, Tone::Next);
            }
            return Progress::UnderWay;
        }

        let travel = way * sticks.on(axis);
        let size = |axis: &Axis| sticks.on(*axis).abs();
        let moved = Axis::ALL.into_iter().max_by(|a, b| size(a).total_cmp(&size(b))).unwrap_or(axis);
        self.has_let_go |= size(&moved) < CENTRED;
        let is_wrong = self.has_let_go && travel < CENTRED && size(&moved) >= MOVED;
        self.right_s = if travel >= MOVED { self.right_s + watch.dt } else { 0.0 };
        self.wrong_s = if is_wrong { self.wrong_s + watch.dt } else { 0.0 };
        self.farthest = self.farthest.max(travel);
        if self.wrong_s >= HELD_S {
            let (wanted, got) = (named(axis, way), named(moved, sticks.on(moved)));
            let remedy =
                if moved == axis { "reverse that channel" } else { "check the mode and the channel order" };
            let percent = 100.0 * size(&moved);
            return Progress::Failed(format!(
                "gave {percent:.0}% {got} for {wanted}: if your thumb was right, {remedy}"
            ));
        }
        if self.right_s >= HELD_S {
            watch.note(&THROW, 1.0 - self.farthest);
            *self = Self { check: Some(check + 1), ..Self::default() };
        }
        Progress::UnderWay
    }
}

/// Such as "up elevator".
fn named(axis: Axis, position: f64) -> String {
    let ways = if axis == Axis::Pitch { ["down", "up"] } else { ["left", "right"] };
    format!("{} {}", ways[usize::from(position > 0.0)], axis.control_name())
}
