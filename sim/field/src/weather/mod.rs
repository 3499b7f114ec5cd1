//! The air over a field, as a pure function of place and time.

mod atmosphere;
mod wind;

use glam::DVec3;

pub(crate) use atmosphere::Atmosphere;
pub use wind::{BadWind, Wind};

/// The air at one place and time.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Air {
    /// Its velocity over the ground. Rising air has a negative `z`.
    pub wind_ned_m_s: DVec3,
    /// Its density.
    pub density_kg_m3: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Weather {
    pub(crate) atmosphere: Atmosphere,
    pub(crate) wind: Wind,
    pub(crate) seed: u64,
}

impl Weather {
    pub(crate) fn air_at(&self, position_ned_m: DVec3, _time_s: f64) -> Air {
        Air {
            wind_ned_m_s: self.wind.velocity_ned_m_s() * wind::gradient(-position_ned_m.z),
            density_kg_m3: self.atmosphere.density_kg_m3(-position_ned_m.z),
        }
    }
}
