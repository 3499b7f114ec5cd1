//! The flight timer, as on a radio, but in simulated time.

use bevy_egui::egui::{Align2, Painter, Pos2, Vec2, vec2};
use tipstall_protocol::{AircraftState, Function};

use super::{Edges, Moment, ink};
use crate::theme::{FAINT, TEXT};

/// A radio's throttle timer starts at about this much stick.
const OPEN_THROTTLE: f64 = 0.05;
const STILL_M_S: f64 = 0.3;
/// Each clock's width, in heights of its figures.
const CLOCK_WIDTH: f32 = 5.2;

#[derive(Clone, Copy, Default)]
pub(super) struct Timer {
    /// While it is moving or under power.
    flight_s: f64,
    /// While it is under power, which is what empties a battery.
    motor_s: f64,
}

impl Timer {
    pub(super) fn count(&mut self, state: &AircraftState, passed_s: f64) {
        let (sticks, power) = (&state.sticks, &state.power);
        let is_under_power = sticks.throttle > OPEN_THROTTLE
            && !sticks.is_on(Function::ThrottleCut)
            && power.armed
            && power.thrust_n != 0.0;
        let is_flying =
            !state.on_ground || (self.flight_s > 0.0 && state.velocity_ned_m_s.length() > STILL_M_S);
        if !state.crashed && !state.in_hand && (is_under_power || is_flying) {
            self.flight_s += passed_s;
            self.motor_s += if is_under_power { passed_s } else { 0.0 };
        }
    }
}

pub(crate) fn show(edges: &mut Edges, moment: &Moment) {
    const SIZE: f32 = 20.0;
    let width = clocks(moment).count() as f32 * CLOCK_WIDTH * SIZE - SIZE / 2.0;
    if let Some(rect) = edges.card(vec2(width, 16.0), Align2::RIGHT_TOP, Vec2::LEFT) {
        draw(&edges.painter, rect.right_center(), SIZE, moment);
    }
}

/// Leftward from `right`, with figures `size` high.
pub(super) fn draw(painter: &Painter, right: Pos2, size: f32, moment: &Moment) {
    for (order, (title, seconds)) in clocks(moment).enumerate() {
        // From the left, so that figures of different widths do not jostle each other.
        let start = right - Vec2::X * size * (order as f32 * CLOCK_WIDTH + 2.5);
        let figures = format!("{:02}:{:02}", seconds as u64 / 60, seconds as u64 % 60);
        ink::text(painter, start - Vec2::X * 0.3 * size, Align2::RIGHT_CENTER, title, size / 2.0, FAINT);
        ink::text(painter, start, Align2::LEFT_CENTER, &figures, size, TEXT);
    }
}

fn clocks(moment: &Moment) -> impl Iterator<Item = (&'static str, f64)> + use<> {
    let (timer, has_power) = (&moment.log.timer, !moment.subject.airframe.drives.is_empty());
    has_power.then_some(("MOTOR", timer.motor_s)).into_iter().chain([("FLIGHT", timer.flight_s)])
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::*;
    use crate::overlays::bench::Bench;

    fn reads(bench: &Bench) -> Vec<String> {
        bench.draw(show).texts()
    }

    #[test]
    fn it_counts_flight_and_motor_apart_stops_on_the_ground_and_restarts_on_a_reset() {
        let mut bench = Bench::flying("trainer", "flat");
        bench.coast(61.0);
        bench.state().sticks.throttle = 0.0;
        bench.coast(14.5);
        assert_eq!(reads(&bench), ["MOTOR", "01:01", "FLIGHT", "01:15"]);

        (bench.state().on_ground, bench.state().velocity_ned_m_s) = (true, DVec3::ZERO);
        bench.coast(30.0);
        assert_eq!(reads(&bench)[3], "01:15");
        bench.state().resets += 1;
        bench.coast(5.0);
        assert_eq!(reads(&bench), ["MOTOR", "00:00", "FLIGHT", "00:00"]);
    }

    #[test]
    fn a_rewind_takes_it_back_to_what_it_read_then() {
        let mut bench = Bench::flying("trainer", "flat");
        bench.coast(20.5);
        bench.state().sticks.throttle = 0.0;
        bench.coast(50.0);
        bench.rewind(60.0);
        assert_eq!(reads(&bench), ["MOTOR", "00:10", "FLIGHT", "00:10"]);
    }

    #[test]
    fn a_glider_is_timed_from_the_throw_until_it_is_down() {
        let mut bench = Bench::flying("discus-glider", "flat");
        for (in_hand, crashed) in [(true, false), (false, false), (false, true)] {
            (bench.state().in_hand, bench.state().crashed) = (in_hand, crashed);
            bench.coast(9.5);
        }
        assert_eq!(reads(&bench), ["FLIGHT", "00:09"]);
    }
}
