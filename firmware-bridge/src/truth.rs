//! An aircraft as it really is, on the real Earth.

use glam::DVec3;
use tipstall_field::Place;
use tipstall_protocol::AircraftState;

const SEA_LEVEL_K: f64 = 288.15;
const SEA_LEVEL_PA: f64 = 101_325.0;
const LAPSE_K_M: f64 = 0.0065;
const PRESSURE_POWER: f64 = 5.255_88;

/// One aircraft at one moment.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Truth<'a> {
    /// Its state.
    pub state: &'a AircraftState,
    /// What its position is measured from.
    pub origin: Place,
    /// On a clock that never goes back, even when the flight does.
    pub time_s: f64,
}

impl<'a> Truth<'a> {
    /// Of `state`, at the field whose strip is at `origin`.
    pub fn new(state: &'a AircraftState, origin: Place, time_s: f64) -> Self {
        Self { state, origin, time_s }
    }

    pub(crate) fn place(&self) -> Place {
        self.origin.offset(self.state.position_ned_m)
    }

    pub(crate) fn to_body(self, ned: DVec3) -> DVec3 {
        self.state.attitude.world_from_body.inverse() * ned
    }

    /// From 0 to 360.
    pub(crate) fn heading_deg(&self) -> f64 {
        self.state.attitude.yaw_rad.to_degrees().rem_euclid(360.0)
    }

    /// That of the International Standard Atmosphere, which firmware turns pressure back into height by.
    pub(crate) fn temperature_k(&self) -> f64 {
        SEA_LEVEL_K - LAPSE_K_M * self.place().altitude_m
    }

    pub(crate) fn pressure_pa(&self) -> f64 {
        SEA_LEVEL_PA * libm::pow(self.temperature_k().max(0.0) / SEA_LEVEL_K, PRESSURE_POWER)
    }

    /// What an airspeed indicator reads of this true speed.
    pub(crate) fn indicated(&self, speed_m_s: f64) -> f64 {
        speed_m_s * (self.pressure_pa() / SEA_LEVEL_PA * SEA_LEVEL_K / self.temperature_k()).sqrt()
    }
}

/// From 0 to 360, clockwise from north.
pub(crate) fn course_deg(velocity_ned_m_s: DVec3) -> f64 {
    velocity_ned_m_s.truncate().to_angle().to_degrees().rem_euclid(360.0)
}

/// The height at which the standard atmosphere has this pressure.
pub(crate) fn pressure_altitude_m(pressure_pa: f64) -> f64 {
    SEA_LEVEL_K / LAPSE_K_M * (1.0 - libm::pow(pressure_pa / SEA_LEVEL_PA, PRESSURE_POWER.recip()))
}
