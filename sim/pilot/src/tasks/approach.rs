//! The approach, the flare and the roll-out, along one line.

use glam::DVec2;
use tipstall_protocol::Sticks;

use super::cockpit::Cockpit;
use crate::{Holds, within, wrapped};

/// An approach is given up by this height, or not at all.
pub(super) const DECISION_M: f64 = 1.5;
/// Each as a multiple of the stalling speed.
const APPROACH_SPEED: f64 = 1.35;
const FLARE_SPEED: f64 = 1.15;
/// The share of the wind that is added to the approach speed, against the lull near the ground.
const WIND_ALLOWANCE: f64 = 0.35;
/// The flare sinks at the touchdown rate, and at the height left over this time.
const FLARE_S: f64 = 1.3;
const TOUCHDOWN_M_S: f64 = 0.3;
/// Under this, the throttle is closed and the crab is kicked off.
const HOLD_OFF_M: f64 = 0.4;
const CLOSING_S: f64 = 2.5;

pub(super) struct Approach {
    /// Any point on the line.
    pub(super) origin_m: DVec2,
    pub(super) along: DVec2,
    pub(super) slope: f64,
    /// To where the slope meets the ground. With none, it lands where it may.
    pub(super) to_go_m: Option<f64>,
    pub(super) is_gliding: bool,
}

impl Approach {
    pub(super) fn fly(self, cockpit: &mut Cockpit) -> Sticks {
        let Self { origin_m, along, slope, to_go_m, is_gliding } = self;
        let (now, handling, daylight_m) = (cockpit.now, cockpit.handling(), cockpit.daylight_m());
        if now.on_ground {
            return cockpit.roll_along(origin_m, along);
        }
        let aside_m = along.perp_dot(now.place_m() - origin_m);
        let track_rad = along.to_angle() - libm::atan(aside_m / (CLOSING_S * now.airspeed_m_s.max(1.0)));
        let holds = Holds::level().track(track_rad).banking_up_to(0.6);

        let sloping_m_s = -slope * now.ground_speed_m_s();
        let approach_m_s = to_go_m.map_or(sloping_m_s, |to_go_m| {
            let on_slope = holds.sloping_altitude(slope * to_go_m + handling.resting_height_m, sloping_m_s);
            cockpit.director.autopilot.climb_m_s(&on_slope, now).unwrap_or_default()
        });
        let flaring_m_s = -(TOUCHDOWN_M_S + daylight_m.max(0.0) / FLARE_S);
        let allowance_m_s = WIND_ALLOWANCE * cockpit.outlook.field.wind().speed_m_s;
        let holds = if daylight_m < HOLD_OFF_M {
            let crab_rad = wrapped(now.through_air_ned_m_s().truncate().to_angle() - along.to_angle());
            holds.climb(flaring_m_s).throttle(0.0).slipping(within(crab_rad, 0.2)).no_slower_than(0.0)
        } else if flaring_m_s > approach_m_s || daylight_m < DECISION_M / 2.0 {
            holds
                .climb(flaring_m_s)
                .airspeed(FLARE_SPEED * handling.stall_m_s + allowance_m_s)
                .no_slower_than(0.0)
        } else {
            let holds = holds.airspeed(APPROACH_SPEED * handling.stall_m_s + allowance_m_s);
            holds.climb(approach_m_s).no_slower_than(if is_gliding { APPROACH_SPEED } else { FLARE_SPEED })
        };
        cockpit.hold(holds.urgently(1.2))
    }
}
