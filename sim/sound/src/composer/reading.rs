//! An aircraft's state, made safe: whatever a daemon sends, no NaN or wild figure gets past here.

use glam::{DQuat, DVec3, Quat, Vec3};
use tipstall_protocol::{AircraftState, Speed};

use crate::SOUND_M_S;
use crate::scene::Place;

const FARTHEST_M: f64 = 100_000.0;
/// Finding when a sound set out needs its source to be well below the speed of sound.
const FASTEST_M_S: f32 = 0.5 * SOUND_M_S;

pub(super) struct Reading<'a> {
    pub(super) state: &'a AircraftState,
    pub(super) place: Place,
    pub(super) world_from_body: Quat,
    pub(super) airspeed_m_s: f32,
    pub(super) wheel_load_n: f32,
    pub(super) wheels_down: usize,
}

impl<'a> Reading<'a> {
    /// `None` if it is nowhere within earshot.
    pub(super) fn of(state: &'a AircraftState) -> Option<Self> {
        let loads_n = || state.gear.iter().map(|wheel| bounded(wheel.load_n, 0.0, 5000.0));
        Some(Self {
            state,
            place: place(state.position_ned_m, state.velocity_ned_m_s, state.height_above_ground_m)?,
            world_from_body: rotation(state.attitude.world_from_body),
            airspeed_m_s: bounded(state.airspeed_m_s, 0.0, FASTEST_M_S),
            wheel_load_n: loads_n().sum(),
            wheels_down: loads_n().filter(|load_n| *load_n > 0.0).count(),
        })
    }
}

/// NaN is taken as nought.
pub(super) fn bounded(value: f64, least: f32, most: f32) -> f32 {
    (if value.is_nan() { 0.0 } else { value as f32 }).clamp(least, most)
}

pub(super) fn place(position_ned_m: DVec3, velocity_ned_m_s: DVec3, height_m: f64) -> Option<Place> {
    let velocity = velocity_ned_m_s.to_array().map(|speed| bounded(speed, -FASTEST_M_S, FASTEST_M_S));
    (position_ned_m.length() < FARTHEST_M).then(|| Place {
        position_ned_m: position_ned_m.as_vec3(),
        velocity_ned_m_s: Vec3::from(velocity).clamp_length_max(FASTEST_M_S),
        height_m: bounded(height_m, 0.0, FARTHEST_M as f32),
    })
}

/// As it moves in real time. Its notes keep their pitch, which is how a pilot judges power.
pub(super) fn at_speed(place: Place, speed: Speed) -> Place {
    let velocity_ned_m_s = (place.velocity_ned_m_s * speed.factor() as f32).clamp_length_max(FASTEST_M_S);
    Place { velocity_ned_m_s, ..place }
}

pub(super) fn rotation(turn: DQuat) -> Quat {
    if (0.5..2.0).contains(&turn.length()) { turn.normalize().as_quat() } else { Quat::IDENTITY }
}
