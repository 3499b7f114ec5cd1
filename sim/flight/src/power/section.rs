//! A propeller blade's section, at any angle and in flow from either edge.
//!
//! The figures are fitted to the UIUC Propeller Database, as docs/power.md describes. Its runs end
//! near zero thrust, so [`LEAST_LIFT`] and all beyond the stall are estimates.

use glam::DVec4;
use tipstall_airframe::Family;

pub(super) const LIFT_SLOPE: f64 = 5.71;
const LEAST_LIFT: f64 = -0.3;
/// A flat plate's normal force over the sine of its angle, which takes over far past the stall.
const PLATE: f64 = 1.3;
/// Drag is least at this lift, and grows with the square of the difference.
const BEST_LIFT: f64 = 0.524;
const DRAG_PER_LIFT_SQUARED: f64 = 0.0347;
/// For each radian past the stall.
const STALLED_DRAG: f64 = 1.72;
/// Each family's figures hold at the first Reynolds number, and are corrected between the other two.
const REYNOLDS: (f64, f64, f64) = (100e3, 20e3, 150e3);
/// What is lost as the boundary layer doubles in thickness.
const CAMBER_LOST_RAD: f64 = 0.052;
const LIFT_LOST: f64 = 0.3;

pub(super) struct Section {
    /// The angle of no lift, below the chord.
    camber_rad: f64,
    most_lift: f64,
    least_drag: f64,
}

impl Section {
    pub(super) fn new(family: Family, reynolds: f64) -> Self {
        let (camber_rad, most_lift, least_drag) = match family {
            Family::SlowFlyer => (0.065, 1.36, 0.0343),
            Family::Sport => (0.126, 1.30, 0.0432),
            // Thin electric, which is the default.
            _ => (0.112, 1.36, 0.0258),
        };
        // A laminar layer's thickness goes as one over the root of the Reynolds number.
        let (usual, least, most) = REYNOLDS;
        let layer = (usual / reynolds.clamp(least, most)).sqrt();
        Self {
            camber_rad: camber_rad - CAMBER_LOST_RAD * (layer - 1.0),
            most_lift: most_lift - LIFT_LOST * (layer - 1.0),
            least_drag: least_drag * layer,
        }
    }

    /// Lift and drag coefficients at four angles of attack, from their sines and cosines.
    pub(super) fn coefficients(&self, sin: DVec4, cos: DVec4) -> (DVec4, DVec4) {
        let (attached, plate) = (LIFT_SLOPE * (sin + self.camber_rad * cos.abs()), PLATE * sin);
        let normal =
            attached.max(plate.min(DVec4::splat(LEAST_LIFT))).min(plate.max(DVec4::splat(self.most_lift)));
        // Pressure can lean the force no farther back than square to the chord.
        let separated = (STALLED_DRAG / LIFT_SLOPE * (attached - normal).abs()).min((normal * sin).abs());
        let off_best = normal - BEST_LIFT;
        (normal * cos, self.least_drag + DRAG_PER_LIFT_SQUARED * off_best * off_best + separated)
    }
}
