//! The tube of faster, swirling air behind a propeller.
//!
//! It leaves the disc as momentum theory says, is bent by the crossflow, and widens and slows as
//! it mixes. The constants are estimates, set so that a 3D model can just hold its torque in a hover.

use glam::DVec3;

use super::lanes::{Lanes, ONE, Vectors, ZERO};
use crate::mechanics::Airflow;
use crate::power::Slipstream;
use crate::smoothstep;

/// The tube's radius over the propeller's, once it has contracted, when there is no headwind.
const CONTRACTED: f64 = 0.8;
/// How much wider it is for each metre of travel, when there is no headwind.
const MIXING: f32 = 0.06;
/// The shares of the ideal speed and swirl that get past the hub and the cowl.
const SPEED_KEPT: f64 = 0.92;
const SWIRL_KEPT: f64 = 0.85;
/// A tube that runs nearly along the airframe is guided this share of the way into line with it.
const STRAIGHTENED: f64 = 0.6;
/// The soft edge reaches this much farther out than a hard one of the same momentum.
const EDGE: f32 = 1.3;

/// Two-point Gauss quadrature: where a strip is sampled, as shares of the way across it.
pub(super) const STATIONS: [f64; 2] = [0.211, 0.789];

/// One slipstream's shape in this tick's air.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tube {
    hub: DVec3,
    /// The way that it runs.
    downstream: DVec3,
    radius_m: f32,
    narrowest_m: f32,
    /// How much wider it is for each metre of travel.
    widening: f32,
    /// At the disc.
    inflow_m_s: DVec3,
    swirl_rad_s: DVec3,
}

impl Tube {
    pub(super) fn new(stream: Slipstream, airflow: &Airflow) -> Self {
        let (air, jet) = (airflow.at(stream.hub), -2.0 * stream.inflow_m_s * stream.axis);
        // 1 in a hover, and toward 0 as the headwind outruns what the propeller adds.
        let boldness = jet.length() / (jet.length() + air.length()).max(f64::MIN_POSITIVE);
        let free = (air + jet).normalize_or(-stream.axis);
        let straightened = STRAIGHTENED * boldness * smoothstep(0.8, 0.95, -free.x);
        Self {
            hub: stream.hub,
            downstream: free.lerp(DVec3::NEG_X, straightened).normalize(),
            radius_m: stream.radius_m as f32,
            narrowest_m: (stream.radius_m * (1.0 - boldness * (1.0 - CONTRACTED))) as f32,
            widening: MIXING * boldness as f32,
            inflow_m_s: -stream.axis * stream.inflow_m_s * SPEED_KEPT,
            swirl_rad_s: stream.axis * stream.swirl_rad_s * SWIRL_KEPT,
        }
    }

    /// What it adds to the air, averaged across strips' [`STATIONS`]. It is pushed outward there by a
    /// body whose radius squared is `body_m2`.
    #[inline(always)]
    pub(super) fn over(&self, [inner, outer]: &[Vectors; 2], body_m2: Lanes) -> Vectors {
        (self.at(*inner, body_m2) + self.at(*outer, body_m2)) * Lanes::splat(0.5)
    }

    #[inline(always)]
    fn at(&self, point: Vectors, body_m2: Lanes) -> Vectors {
        let (offset, downstream) = (point - Vectors::splat(self.hub), Vectors::splat(self.downstream));
        let behind_m = offset.dot(downstream);
        let outward = offset - downstream * behind_m;
        let tube_m = self.narrowest_m + self.widening * behind_m.at_least(ZERO);
        let (out_m2, edge_m2) =
            ((outward.dot(outward) - body_m2).at_least(ZERO), EDGE * EDGE * tube_m * tube_m);
        if out_m2.is_at_least(edge_m2).all() {
            return Vectors::default();
        }
        // An actuator disc's flow: nothing far ahead, the inflow at the disc, twice it far behind.
        let developed = behind_m / (behind_m * behind_m + self.radius_m * self.radius_m).sqrt();
        let (off_axis, undiluted) = ((out_m2 / edge_m2).at_most(ONE), self.narrowest_m / tube_m);
        let axial = Vectors::splat(self.inflow_m_s) * (1.0 + developed);
        let swirl = Vectors::splat(self.swirl_rad_s).cross(outward)
            * (developed.at_least(ZERO) * undiluted * undiluted);
        (axial + swirl) * (undiluted * (1.0 - off_axis * off_axis))
    }
}
