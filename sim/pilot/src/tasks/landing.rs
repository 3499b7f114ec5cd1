//! From anywhere to a standstill on the strip, with power or without.

use std::f64::consts::PI;

use glam::DVec2;
use tipstall_protocol::{Function, Handling, Sticks};

use super::Report;
use super::approach::{Approach, DECISION_M};
use super::cockpit::{Cockpit, USUAL_FLOOR_M};
use crate::Holds;
use crate::director::Oval;

const CIRCUIT_HEIGHT_M: f64 = 25.0;
/// The straight part of the approach lasts about this long, and at least this long in a glide.
const FINAL_S: f64 = 7.0;
const SHORTEST_FINAL_S: f64 = 3.0;
const STEEPEST_SLOPE: f64 = 0.14;
/// The approach is this much shallower than a glide, so that closing the throttle steepens it.
const SLOPE_SHARE: f64 = 0.75;
/// Turns and corrections make a glide this much steeper than its best.
const GLIDE_ALLOWANCE: f64 = 1.2;

#[derive(Clone, Debug)]
pub(super) struct Landing {
    oval: Oval,
    /// Where along the strip the approach points.
    aim_m: f64,
    is_gliding: bool,
    stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Circuit,
    /// In a glide: the last turn has begun.
    Base,
    Final,
    /// In a glide: the strip is out of reach, so it lands on this line.
    Ahead {
        origin_m: DVec2,
        along: DVec2,
    },
    Stopped,
}

impl Landing {
    pub(super) fn new(cockpit: &Cockpit, is_gliding: bool) -> Self {
        let aim_m = -0.3 * cockpit.outlook.field.strip.length_m;
        let from_m = aim_m - FINAL_S * cockpit.handling().cruise_m_s;
        Self { oval: Oval { from_m, ..cockpit.circuit() }, aim_m, is_gliding, stage: Stage::Circuit }
    }

    /// The height from which a glide reaches the strip, with a circuit to spare.
    pub(super) fn height_to_glide_home_m(cockpit: &Cockpit) -> f64 {
        let Self { oval, .. } = Self::new(cockpit, true);
        glide_slope(&cockpit.handling())
            * (cockpit.now.place_m().length() * into_wind(cockpit) + oval.length_m())
    }

    /// It never ends: a model that has landed stays where it stopped.
    pub(super) fn fly(&mut self, cockpit: &mut Cockpit) -> Sticks {
        self.stage = self.next_stage(cockpit);
        let sticks = match self.stage {
            Stage::Circuit | Stage::Base => self.go_round(cockpit),
            Stage::Final => self.come_down(cockpit, self.oval.origin_m, self.oval.along),
            Stage::Ahead { origin_m, along } => self.come_down(cockpit, origin_m, along),
            Stage::Stopped => {
                return Sticks::idle().set(Function::Brake, 1.0).set(Function::ThrottleCut, 1.0);
            }
        };
        sticks.set(Function::ThrottleCut, self.is_gliding.into())
    }

    fn next_stage(&mut self, cockpit: &mut Cockpit) -> Stage {
        let (now, strip) = (cockpit.now, cockpit.outlook.field.strip);
        let (at, daylight_m) = (self.oval.locate(now.place_m()), cockpit.daylight_m());
        let is_lined_up = self.oval.is_lined_up(now);
        let is_too_high = now.altitude_m() > 3.0 + 1.5 * self.slope(cockpit) * (self.aim_m - at.x);
        match self.stage {
            Stage::Stopped => Stage::Stopped,
            _ if now.on_ground && now.velocity_ned_m_s.length() < 0.2 => {
                *cockpit.report = Some(Report::CameToRest);
                Stage::Stopped
            }
            Stage::Base if is_lined_up => Stage::Final,
            Stage::Circuit if is_lined_up && at.x < self.aim_m && !is_too_high => Stage::Final,
            Stage::Circuit | Stage::Base
                if now.on_ground || (self.is_gliding && daylight_m < 2.0 * DECISION_M) =>
            {
                Stage::Ahead { origin_m: now.place_m(), along: DVec2::from_angle(now.track_rad()) }
            }
            Stage::Circuit if self.is_gliding => self.judge_the_glide(cockpit),
            Stage::Final if !self.is_gliding && daylight_m > DECISION_M => {
                let is_wide = at.x > self.aim_m - 10.0 && at.y.abs() > strip.width_m / 2.0;
                if is_wide || at.x > 0.1 * strip.length_m { Stage::Circuit } else { Stage::Final }
            }
            stage => stage,
        }
    }

    /// A glide cannot choose its slope, so it chooses where to turn in: the downwind leg is stretched
    /// until the height is just enough, unless there is enough for another lap.
    fn judge_the_glide(&mut self, cockpit: &Cockpit) -> Stage {
        let (now, handling) = (cockpit.now, cockpit.handling());
        let (at, slope) = (self.oval.locate(now.place_m()), glide_slope(&handling));
        let nearest_m = self.aim_m - SHORTEST_FINAL_S * handling.cruise_m_s;
        let is_downwind =
            at.y > self.oval.radius_m && now.velocity_ned_m_s.truncate().dot(self.oval.along) < 0.0;
        (self.oval.from_m, self.oval.to_m) = (nearest_m, self.aim_m);
        if !is_downwind {
            return Stage::Circuit;
        }
        let final_m = (self.aim_m - at.x).max(0.0) * into_wind(cockpit);
        let spare_m = now.altitude_m() - slope * (PI * self.oval.radius_m + final_m);
        if spare_m <= 0.0 {
            (self.oval.from_m, self.oval.to_m) = (at.x, at.x.max(self.aim_m));
            return Stage::Base;
        }
        if spare_m < slope * self.oval.length_m()
            && (at.y - 2.0 * self.oval.radius_m).abs() < 0.3 * self.oval.radius_m
        {
            self.oval.from_m = nearest_m.min(at.x - self.oval.radius_m);
        }
        Stage::Circuit
    }

    fn slope(&self, cockpit: &Cockpit) -> f64 {
        let handling = cockpit.handling();
        match self.is_gliding {
            true => glide_slope(&handling) * into_wind(cockpit),
            false => (-SLOPE_SHARE * handling.surplus_g[0]).clamp(0.03, STEEPEST_SLOPE),
        }
    }

    fn go_round(&self, cockpit: &mut Cockpit) -> Sticks {
        let (now, handling) = (cockpit.now, cockpit.handling());
        let holds = self.oval.follow(Holds::level(), now);
        if self.is_gliding {
            let gliding = holds.climb(0.0).no_slower_than(0.95 * handling.cruise_m_s / handling.stall_m_s);
            return cockpit.steer(gliding.throttle(1.0), DECISION_M);
        }
        let (to_go_m, slope) =
            (self.oval.way_round_m(self.oval.locate(now.place_m()), self.aim_m), self.slope(cockpit));
        let holds = match slope * to_go_m {
            CIRCUIT_HEIGHT_M.. => holds.altitude(CIRCUIT_HEIGHT_M),
            ..USUAL_FLOOR_M => holds.altitude(USUAL_FLOOR_M),
            on_slope_m => holds.sloping_altitude(on_slope_m, -slope * now.ground_speed_m_s()),
        };
        cockpit.steer(holds, USUAL_FLOOR_M / 2.0)
    }

    fn come_down(&self, cockpit: &mut Cockpit, origin_m: DVec2, along: DVec2) -> Sticks {
        let to_go_m = self.aim_m - self.oval.locate(cockpit.now.place_m()).x;
        let (slope, to_go_m) = (self.slope(cockpit), (self.stage == Stage::Final).then_some(to_go_m));
        Approach { origin_m, along, slope, to_go_m, is_gliding: self.is_gliding }.fly(cockpit)
    }
}

/// The height that a glide loses for each metre through the air.
fn glide_slope(handling: &Handling) -> f64 {
    -GLIDE_ALLOWANCE * handling.gliding_surplus_g.min(-0.01)
}

/// The metres flown through the air for each one over the ground, on the approach.
fn into_wind(cockpit: &Cockpit) -> f64 {
    let (field, cruise_m_s) = (cockpit.outlook.field, cockpit.handling().cruise_m_s);
    let headwind_m_s = -field.strip_in_use().locate(field.wind().velocity_ned_m_s()).x;
    cruise_m_s / (cruise_m_s - 1.2 * headwind_m_s).max(0.3 * cruise_m_s)
}
