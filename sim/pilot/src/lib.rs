//! Pilot aids: instrument readings in, sticks out. Nothing here can move an aircraft any other way.

mod autotrim;

use glam::DVec3;
use tipstall_protocol::Attitude;

pub use autotrim::Autotrim;

/// What an aid may know about the aircraft.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Instruments {
    /// Which way it points.
    pub attitude: Attitude,
    /// Roll, pitch and yaw rates.
    pub rates_body_rad_s: DVec3,
    /// Speed through the air.
    pub airspeed_m_s: f64,
    /// Whether anything touches the ground.
    pub on_ground: bool,
}
