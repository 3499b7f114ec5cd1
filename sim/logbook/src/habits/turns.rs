//! How turns are flown, and which way.

use std::f64::consts::TAU;
use std::ops::Range;

use tipstall_protocol::{AircraftState, WeakSpot};

use super::{Habit, Moment, Occasions};

const BANK_RAD: Range<f64> = 12_f64.to_radians()..80_f64.to_radians();
/// A steeper climb or dive is part of a figure.
const STEEPEST_PITCH_RAD: f64 = 45_f64.to_radians();
const SMALLEST_TURN_RAD: f64 = 60_f64.to_radians();
/// With less, the pilot means to come down.
const CRUISING_THROTTLE: f64 = 0.3;
const NOTICED_LOSS_M: f64 = 5.0;
const FEWEST_SINKING_TURNS: u32 = 3;
/// A few circuits all go the same way of necessity.
const FEWEST_CIRCLES: f64 = 6.0;
const LEAST_SHARE_EACH_WAY: f64 = 0.1;

/// A spell of bank to one side.
struct Turn {
    time_s: f32,
    side: f64,
    yaw_rad: f64,
    /// To the right.
    turned_rad: f64,
    entry_down_m: f64,
    entry_sink_m_s: f64,
    length_s: f64,
    /// Beyond what it was already losing.
    lost_m: f64,
    is_under_power: bool,
}

/// Finds the turns in a flight.
#[derive(Default)]
struct Turning(Option<Turn>);

impl Turning {
    /// Returns a turn as it ends.
    fn watch(&mut self, now: &Moment<'_>) -> Option<Turn> {
        let AircraftState { attitude, position_ned_m, velocity_ned_m_s, sticks, power, .. } = now.ours;
        let side = attitude.roll_rad.signum();
        let is_banked =
            BANK_RAD.contains(&attitude.roll_rad.abs()) && attitude.pitch_rad.abs() < STEEPEST_PITCH_RAD;
        if !is_banked || self.0.as_ref().is_some_and(|turn| turn.side != side) {
            return self.end();
        }
        let turn = self.0.get_or_insert(Turn {
            time_s: now.time_s,
            side,
            yaw_rad: attitude.yaw_rad,
            turned_rad: 0.0,
            entry_down_m: position_ned_m.z,
            entry_sink_m_s: velocity_ned_m_s.z.max(0.0),
            length_s: -now.dt,
            lost_m: 0.0,
            is_under_power: true,
        });
        turn.turned_rad += libm::remainder(attitude.yaw_rad - turn.yaw_rad, TAU);
        (turn.yaw_rad, turn.length_s) = (attitude.yaw_rad, turn.length_s + now.dt);
        turn.lost_m = position_ned_m.z - turn.entry_down_m - turn.entry_sink_m_s * turn.length_s;
        turn.is_under_power &= sticks.throttle > CRUISING_THROTTLE && power.thrust_n > 0.0;
        None
    }

    fn end(&mut self) -> Option<Turn> {
        self.0.take().filter(|turn| turn.turned_rad.abs() >= SMALLEST_TURN_RAD)
    }
}

#[derive(Default)]
pub(super) struct SinkingTurns {
    turning: Turning,
    all: u32,
    sinking: Occasions,
    lost_m: f64,
}

impl SinkingTurns {
    fn count(&mut self, turn: Option<Turn>) {
        let Some(turn) = turn.filter(|turn| turn.is_under_power) else { return };
        self.all += 1;
        if turn.lost_m > NOTICED_LOSS_M {
            self.sinking.add(turn.time_s);
            self.lost_m += turn.lost_m;
        }
    }
}

impl Habit for SinkingTurns {
    fn watch(&mut self, now: &Moment<'_>) {
        let turn = self.turning.watch(now);
        self.count(turn);
    }

    fn interrupt(&mut self) {
        let turn = self.turning.end();
        self.count(turn);
    }

    fn weak_spot(&self) -> Option<WeakSpot> {
        let (sinking, all) = (self.sinking.count, self.all);
        (sinking >= FEWEST_SINKING_TURNS && 2 * sinking >= all).then(|| {
            let detail = format!(
                "{sinking} of {all} turns under power lost height, by {:.0} m on average. A banked wing \
                 needs more lift: ease in up elevator as the bank goes on, and let it out as you level.",
                self.lost_m / f64::from(sinking)
            );
            self.sinking.named("Losing height in turns", detail)
        })
    }
}

#[derive(Default)]
pub(super) struct OneWayTurns {
    turning: Turning,
    left_rad: f64,
    right_rad: f64,
}

impl OneWayTurns {
    fn count(&mut self, turn: Option<Turn>) {
        let turned_rad = turn.map_or(0.0, |turn| turn.turned_rad);
        self.left_rad -= turned_rad.min(0.0);
        self.right_rad += turned_rad.max(0.0);
    }
}

impl Habit for OneWayTurns {
    fn watch(&mut self, now: &Moment<'_>) {
        let turn = self.turning.watch(now);
        self.count(turn);
    }

    fn interrupt(&mut self) {
        let turn = self.turning.end();
        self.count(turn);
    }

    fn weak_spot(&self) -> Option<WeakSpot> {
        let (left, right) = (("left", self.left_rad / TAU), ("right", self.right_rad / TAU));
        let ((usual, most), (other, least)) = if left.1 > right.1 { (left, right) } else { (right, left) };
        (most >= FEWEST_CIRCLES && least < LEAST_SHARE_EACH_WAY * (most + least)).then(|| {
            let detail = format!(
                "Your turns came to {most:.1} circles to the {usual} and {least:.1} to the {other}. At the \
                 field the wind chooses the circuit, so fly {other}-hand circuits and figure eights until \
                 they feel as easy."
            );
            Occasions::default().named("Turning only one way", detail)
        })
    }
}
