//! Chasing a model from one side to the other.

use tipstall_protocol::WeakSpot;

use super::{Habit, Moment, Occasions};
use crate::wording::times;

const LARGE_STICK: f64 = 0.5;
const QUICK_S: f64 = 1.0;
/// Rolling into a turn and out again, or from one into another, takes fewer.
const SHORTEST_RUN: u32 = 4;
const FEWEST_SWINGS: u32 = 8;

#[derive(Default)]
pub(super) struct OverControl {
    aileron: Swings,
    elevator: Swings,
}

/// One stick's quick moves from far on one side to far on the other.
#[derive(Default)]
struct Swings {
    /// The side that it is far out on now.
    side: Option<f64>,
    /// The side that it was last far out on, and how long ago it got there.
    last: Option<(f64, f64)>,
    in_a_row: u32,
    in_runs: u32,
    runs: Occasions,
}

impl Swings {
    fn watch(&mut self, stick: f64, now: &Moment<'_>) {
        if let Some((_, ago_s)) = &mut self.last {
            *ago_s += now.dt;
        }
        let side = (stick.abs() >= LARGE_STICK).then_some(stick.signum());
        let was_on = std::mem::replace(&mut self.side, side);
        let Some(side) = side.filter(|_| side != was_on) else { return };
        let is_quick =
            self.last.replace((side, 0.0)).is_some_and(|(from, ago_s)| from != side && ago_s < QUICK_S);
        self.in_a_row = if is_quick { self.in_a_row + 1 } else { 0 };
        if self.in_a_row == SHORTEST_RUN {
            self.runs.add(now.time_s);
            self.in_runs += SHORTEST_RUN;
        } else if self.in_a_row > SHORTEST_RUN {
            self.in_runs += 1;
        }
    }
}

impl Habit for OverControl {
    fn watch(&mut self, now: &Moment<'_>) {
        self.aileron.watch(now.ours.sticks.aileron, now);
        self.elevator.watch(now.ours.sticks.elevator, now);
    }

    fn interrupt(&mut self) {
        (self.aileron.last, self.elevator.last) = (None, None);
    }

    fn weak_spot(&self) -> Option<WeakSpot> {
        let sticks = [("elevator", &self.elevator), ("aileron", &self.aileron)];
        let (name, swings) = sticks.into_iter().max_by_key(|(_, swings)| swings.in_runs)?;
        (swings.in_runs >= FEWEST_SWINGS).then(|| {
            let detail = format!(
                "The {name} swung from over half stick one way to over half the other {}, each within a \
                 second of the last. Make a small move, centre the stick, and wait to see what it did. \
                 Lower rates or some expo will help.",
                times(swings.in_runs)
            );
            swings.runs.named("Over-controlling", detail)
        })
    }
}
