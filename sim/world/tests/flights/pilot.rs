//! A test pilot who can fly anything: sticks in proportion to the error, scaled by how sharply the
//! model answered each stick on a first try.

use glam::{DQuat, DVec3, EulerRot};
use tipstall_protocol::{AircraftState, Axis, GRAVITY_M_S2, Sticks};

use crate::harness::Flight;

#[derive(Clone)]
pub(crate) struct Pilot {
    /// The rate that each full stick gives at cruise.
    powers_rad_s: DVec3,
    cruise_m_s: f64,
    dt: f64,
    held_in: DVec3,
    pitch_held_rad: f64,
}

impl Pilot {
    /// Tries the sticks on copies of `flight`, which must be cruising.
    pub(crate) fn new(flight: &Flight) -> Self {
        let power = |axis: Axis| {
            let mut trial = flight.clone();
            let states = trial.hold(flight.cruise().with(axis, 0.1)).for_s(0.5);
            states.iter().map(|now| 10.0 * now.rates_body_rad_s[axis as usize]).fold(0.3, f64::max)
        };
        let mut next = flight.clone();
        next.hold(flight.cruise()).for_s(1e-6);
        Self {
            powers_rad_s: Axis::ALL.map(power).into(),
            cruise_m_s: flight.now().airspeed_m_s,
            dt: next.time_s() - flight.time_s(),
            held_in: DVec3::ZERO,
            pitch_held_rad: 0.0,
        }
    }

    /// The sticks that bring it to `wanted`, which turns at `rates_body_rad_s`.
    pub(crate) fn toward(&mut self, now: &AircraftState, wanted: DQuat, rates_body_rad_s: DVec3) -> Sticks {
        let error = now.attitude.world_from_body.inverse() * wanted;
        let error = if error.w < 0.0 { -error } else { error }.to_scaled_axis().clamp_length_max(0.7);
        let gains = self.cruise_m_s / now.airspeed_m_s.max(0.7 * self.cruise_m_s) / self.powers_rad_s;
        self.held_in = (self.held_in + 4.0 * gains * error * self.dt).clamp(DVec3::NEG_ONE, DVec3::ONE);
        let sticks = self.held_in + gains * (5.0 * error + 1.2 * (rates_body_rad_s - now.rates_body_rad_s));
        Sticks::idle().aileron(sticks.x).elevator(sticks.y).rudder(sticks.z)
    }

    /// Holds a bank and a pitch on whatever heading results. The rudder only keeps a steep climb upright.
    pub(crate) fn bank_and_pitch(&mut self, now: &AircraftState, bank_rad: f64, pitch_rad: f64) -> Sticks {
        let right = now.attitude.world_from_body * DQuat::from_rotation_x(-bank_rad) * DVec3::Y;
        let heading_rad = if pitch_rad < 1.0 { now.attitude.yaw_rad } else { libm::atan2(-right.x, right.y) };
        let wanted = DQuat::from_euler(EulerRot::ZYX, heading_rad, pitch_rad, bank_rad);
        let turning =
            DVec3::Z * GRAVITY_M_S2 * libm::tan(bank_rad).clamp(-4.0, 4.0) / now.airspeed_m_s.max(3.0);
        let sticks = self.toward(now, wanted, wanted.inverse() * turning);
        if pitch_rad < 1.0 {
            self.held_in.z = 0.0;
            return sticks.rudder(0.0);
        }
        sticks
    }

    /// Holds an airspeed with the nose.
    pub(crate) fn at_speed(&mut self, now: &AircraftState, bank_rad: f64, speed_m_s: f64) -> Sticks {
        let pitch_rad = self.pitch_for(0.1 * (now.airspeed_m_s - speed_m_s));
        self.bank_and_pitch(now, bank_rad, pitch_rad)
    }

    /// Holds a height with the nose.
    pub(crate) fn at_height(&mut self, now: &AircraftState, bank_rad: f64, height_m: f64) -> Sticks {
        let climb_m_s = (height_m - now.height_above_ground_m).clamp(-2.0, 2.0);
        let pitch_rad =
            self.pitch_for(1.5 * (climb_m_s + now.velocity_ned_m_s.z) / now.airspeed_m_s.max(3.0));
        self.bank_and_pitch(now, bank_rad, pitch_rad)
    }

    /// Starts from this pitch, to save the time that finding it would take.
    pub(crate) fn expecting_pitch(mut self, pitch_rad: f64) -> Self {
        self.pitch_held_rad = pitch_rad;
        self
    }

    /// For a hover, where the controls have only the slipstream to work in.
    pub(crate) fn firmer(self) -> Self {
        Self { powers_rad_s: self.powers_rad_s / 2.5, ..self }
    }

    pub(crate) fn with_sticks_released(self) -> Self {
        Self { held_in: DVec3::ZERO, ..self }
    }

    fn pitch_for(&mut self, error_rad: f64) -> f64 {
        let error_rad = error_rad.clamp(-0.4, 0.4);
        self.pitch_held_rad = (self.pitch_held_rad + 0.4 * error_rad * self.dt).clamp(-1.0, 1.57);
        (self.pitch_held_rad + error_rad).min(1.57)
    }
}

/// The bank that turns its track over the ground toward `track_rad`.
pub(crate) fn bank_for_track(now: &AircraftState, track_rad: f64, most_rad: f64) -> f64 {
    let wanted = glam::DVec2::from_angle(track_rad);
    now.velocity_ned_m_s.truncate().angle_to(wanted).clamp(-most_rad, most_rad)
}
