//! The field as its pilot sees it, and the room that the aircraft needs there.
//!
//! In the pilot's frame x runs along the strip to their right, y runs out from its centre line away
//! from them, and z is the height above it. The origin is straight in front of them. Angles go from
//! x toward y, so a left turn is positive.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3};
use tipstall_field::Field;
use tipstall_protocol::{GRAVITY_M_S2, Handling};

/// The guide's turns take this much bank where the wind is behind.
const GUIDE_BANK_RAD: f64 = 0.62;
/// The wind at circuit height, as a multiple of that at the meter.
const WIND_ALOFT: f64 = 1.5;
/// The spot to land on is in front of the pilot, unless that is farther from the middle than this
/// share of the strip.
const FARTHEST_SPOT: f64 = 0.2;
/// An approach points this long before the spot, which the flare makes up.
const FLOAT_S: f64 = 1.2;
/// An approach is this much shallower than a glide, so that closing the throttle steepens it.
const APPROACH_SHARE: f64 = 0.75;
/// A glide through turns and gusts is this much steeper than a straight one.
const GLIDE_ALLOWANCE: f64 = 1.1;

/// Where the pilot stands, and which way they face.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stance {
    origin_m: DVec2,
    right: DVec2,
    out: DVec2,
}

impl Stance {
    pub(crate) fn on(field: &Field) -> Self {
        let pilot_m = field.strip.locate(field.pilot_ned_m);
        let out = field.strip.point(0.0, -pilot_m.y.signum()).truncate();
        Self { origin_m: field.strip.point(pilot_m.x, 0.0).truncate(), right: out.perp(), out }
    }

    pub(crate) fn locate(&self, position_ned_m: DVec3) -> DVec3 {
        self.resolve(position_ned_m - self.origin_m.extend(0.0))
    }

    /// A velocity or a direction, in the pilot's frame.
    pub(crate) fn resolve(&self, ned: DVec3) -> DVec3 {
        DVec3::new(ned.truncate().dot(self.right), ned.truncate().dot(self.out), -ned.z)
    }

    /// The inverse of [`Self::locate`].
    pub(crate) fn position_ned_m(&self, at_m: DVec3) -> DVec3 {
        (self.origin_m + self.right * at_m.x + self.out * at_m.y).extend(-at_m.z)
    }

    /// Clockwise from north.
    pub(crate) fn bearing_rad(&self, heading_rad: f64) -> f64 {
        self.right.to_angle() - heading_rad
    }
}

/// One aircraft on one field, in one wind.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Site {
    pub(crate) stance: Stance,
    pub(crate) handling: Handling,
    /// The sign of x in the direction of take-off.
    pub(crate) upwind: f64,
    /// The aircraft's cruise, held to what a guide can be drawn for.
    pub(crate) pace_m_s: f64,
    /// Of a comfortable turn.
    pub(crate) radius_m: f64,
    /// The x of the spot to land on.
    pub(crate) spot_m: f64,
    headwind_m_s: f64,
}

impl Site {
    pub(crate) fn new(field: &Field, handling: Handling) -> Self {
        let (stance, strip) = (Stance::on(field), field.strip_in_use());
        let upwind = stance.resolve(strip.point(1.0, 0.0)).x.signum();
        let pace_m_s = between(handling.cruise_m_s, 4.0, 50.0);
        let wind_m_s = WIND_ALOFT * stance.resolve(field.wind().velocity_ned_m_s());
        let fastest_m_s = pace_m_s + wind_m_s.length();
        let (middle_m, reach_m) = (stance.locate(DVec3::ZERO).x, FARTHEST_SPOT * strip.length_m);
        Self {
            stance,
            handling,
            upwind,
            pace_m_s,
            radius_m: fastest_m_s * fastest_m_s / (GRAVITY_M_S2 * libm::tan(GUIDE_BANK_RAD)),
            spot_m: between(0.0, middle_m - reach_m, middle_m + reach_m),
            headwind_m_s: between(-wind_m_s.x * upwind, 0.0, 0.6 * pace_m_s),
        }
    }

    /// The x at which an approach meets the ground.
    pub(crate) fn aim_m(&self) -> f64 {
        self.spot_m - self.upwind * FLOAT_S * self.pace_m_s
    }

    /// The height that an approach under power loses for each metre.
    pub(crate) fn approach_slope(&self) -> f64 {
        between(-APPROACH_SHARE * self.handling.surplus_g[0], 0.03, 0.14)
    }

    pub(crate) fn glide(&self, motor_stops: bool) -> Glide {
        let surplus_g =
            if motor_stops { self.handling.gliding_surplus_g } else { self.handling.surplus_g[0] };
        let slope = between(-GLIDE_ALLOWANCE * surplus_g, 0.03, 0.5);
        let with_wind = |m_s: f64| slope * self.pace_m_s / (self.pace_m_s + m_s);
        Glide {
            half_turn_m: slope * PI * self.radius_m,
            downwind_slope: with_wind(self.headwind_m_s),
            upwind_slope: with_wind(-self.headwind_m_s),
        }
    }
}

/// The height that a glide loses on each part of a circuit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Glide {
    pub(crate) half_turn_m: f64,
    pub(crate) downwind_slope: f64,
    pub(crate) upwind_slope: f64,
}

impl Glide {
    /// The height at which to turn in from the downwind leg, this far before the point to aim at.
    pub(crate) fn turning_in_m(&self, final_m: f64) -> f64 {
        self.half_turn_m + self.upwind_slope * final_m.max(0.0)
    }
}

/// The heading along the strip toward this sign of x.
pub(crate) fn along(way: f64) -> f64 {
    if way > 0.0 { 0.0 } else { PI }
}

/// The shortest turn from one heading to another.
pub(crate) fn turn_rad(from_rad: f64, to_rad: f64) -> f64 {
    libm::remainder(to_rad - from_rad, TAU)
}

/// Unlike `clamp`, it gives a number for an aircraft whose figures are not.
fn between(value: f64, least: f64, most: f64) -> f64 {
    value.max(least).min(most)
}
