//! A propeller in a wind tunnel.

use std::f64::consts::TAU;
use std::ops::RangeInclusive;

use glam::DVec3;
use tipstall_airframe::{Propeller, Rotor, Spindle};

use super::shaft::Impeller;
use crate::Surroundings;

const RPM: RangeInclusive<f64> = 500.0..=60_000.0;
const POINTS_PER_UNIT_J: f64 = 50.0;
/// The curve goes on this far into windmilling.
const POINTS_PAST_ZERO_THRUST: usize = 10;

/// A propeller's coefficients at one speed, with `n` in turns a second and `D` its diameter.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PropellerPoint {
    /// The advance ratio, V / (n D).
    pub j: f64,
    /// Thrust over ρ n² D⁴.
    pub ct: f64,
    /// Shaft power over ρ n³ D⁵.
    pub cp: f64,
}

/// Settles the model that flies at `rpm` at sea level, from rest to past zero thrust.
/// The error says what `rpm` would do.
pub fn propeller_curve(propeller: &Propeller, rpm: f64) -> Result<Vec<PropellerPoint>, String> {
    if !RPM.contains(&rpm) {
        return Err(format!("{rpm} rpm is out of range: use {} to {}", RPM.start(), RPM.end()));
    }
    let spindle = Spindle { hub: DVec3::ZERO, axis: DVec3::X, handedness: 1.0 };
    let mut impeller = Impeller::new(Rotor::Propeller(*propeller), spindle);
    let (turns_per_s, diameter_m) = (rpm / 60.0, 2.0 * propeller.radius_m);
    let unit_n =
        Surroundings::aloft().air_density_kg_m3 * turns_per_s * turns_per_s * libm::pow(diameter_m, 4.0);
    let points = (0..u16::MAX).map(|index| {
        let j = f64::from(index) / POINTS_PER_UNIT_J;
        let load = impeller.settle(DVec3::X * j * turns_per_s * diameter_m, TAU * turns_per_s);
        PropellerPoint { j, ct: load.force_n.x / unit_n, cp: TAU * load.torque_nm / (unit_n * diameter_m) }
    });
    let mut windmilling = 0;
    Ok(points
        .take_while(|point| {
            windmilling += usize::from(point.ct < 0.0);
            windmilling <= POINTS_PAST_ZERO_THRUST
        })
        .collect())
}
