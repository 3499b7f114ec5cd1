//! What a fuselage does to the air, besides drag. Both effects are potential flow round a slender
//! body, so they hold at small angles.

use std::f64::consts::FRAC_PI_4;

use glam::DVec3;
use tipstall_airframe::{Barrel, Strip};

use crate::{Motion, Wrench};

/// What a body about seven diameters long keeps of the slender-body moment. An estimate.
const MUNK_EFFICIENCY: f64 = 0.7;

/// What `barrel` adds to the air at `strip`, for unit airflow toward the right.
///
/// The air rises at the upwind root of a high wing and sinks at the other, which is why a high
/// wing rights itself and a low wing needs more dihedral. The barrel's ellipse is taken as the
/// circle with the same far field.
pub(super) fn crossflow(barrel: &Barrel, strip: &Strip) -> DVec3 {
    let offset = strip.quarter_chord - barrel.centre;
    if !(-0.5..0.5).contains(&(offset.x / barrel.size_m.x)) {
        return DVec3::ZERO;
    }
    let radius_squared = barrel.size_m.z * (barrel.size_m.y + barrel.size_m.z) / 8.0;
    let (y, z) = (offset.y, offset.z);
    // Inside the body the flow fades to nothing, instead of growing without bound.
    let distance_squared = (y * y + z * z).max(radius_squared);
    DVec3::new(0.0, z * z - y * y, -2.0 * y * z) * radius_squared / (distance_squared * distance_squared)
}

/// Munk's moment, which tries to turn a body broadside, in air of unit density. With the force
/// that Kirchhoff's equations pair it with, it does no work.
pub(super) fn munk_load(barrel: &Barrel, motion: &Motion) -> Wrench {
    let [length, width, height] = barrel.size_m.into();
    let air_carried_m3 =
        MUNK_EFFICIENCY * FRAC_PI_4 * length * DVec3::new(0.0, height * height, width * width);
    let velocity = motion.velocity_at(barrel.centre);
    let momentum = air_carried_m3 * velocity;
    Wrench::at(barrel.centre, momentum.cross(motion.rates_body_rad_s))
        + Wrench::couple(momentum.cross(velocity))
}
