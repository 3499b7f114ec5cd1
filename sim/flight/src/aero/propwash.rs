//! The tube of faster, swirling air behind a propeller.
//!
//! It leaves the disc as momentum theory says, is bent by the crossflow, and widens and slows as
//! it mixes. The constants are estimates, set so that a 3D model can just hold its torque in a hover.

use glam::DVec3;
use tipstall_airframe::Strip;

use crate::mechanics::Airflow;
use crate::power::Slipstream;
use crate::smoothstep;

/// The tube's radius over the propeller's, once it has contracted, when there is no headwind.
const CONTRACTED: f64 = 0.8;
/// How much wider it is for each metre of travel, when there is no headwind.
const MIXING: f64 = 0.06;
/// The shares of the ideal speed and swirl that get past the hub and the cowl.
const SPEED_KEPT: f64 = 0.92;
const SWIRL_KEPT: f64 = 0.85;
/// A tube that runs nearly along the airframe is guided this share of the way into line with it.
const STRAIGHTENED: f64 = 0.6;
/// The soft edge reaches this much farther out than a hard one of the same momentum.
const EDGE: f64 = 1.3;

/// One slipstream's shape in this tick's air.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tube {
    stream: Slipstream,
    /// The way that it runs.
    downstream: DVec3,
    /// 1 in a hover, and toward 0 as the headwind outruns what the propeller adds.
    boldness: f64,
}

impl Tube {
    pub(super) fn new(stream: Slipstream, airflow: &Airflow) -> Self {
        let (air, jet) = (airflow.at(stream.hub), -2.0 * stream.inflow_m_s * stream.axis);
        let boldness = jet.length() / (jet.length() + air.length()).max(f64::MIN_POSITIVE);
        let free = (air + jet).normalize_or(-stream.axis);
        let straightened = STRAIGHTENED * boldness * smoothstep(0.8, 0.95, -free.x);
        Self { stream, downstream: free.lerp(DVec3::NEG_X, straightened).normalize(), boldness }
    }

    /// What it adds to the air, averaged across `strip`. It is pushed outward there by a body
    /// whose radius squared is `body_m2`.
    pub(super) fn over(&self, strip: &Strip, body_m2: f64) -> DVec3 {
        // Two-point Gauss quadrature.
        let [inner, outer] =
            [0.211, 0.789].map(|along| self.at(strip.ends[0].lerp(strip.ends[1], along), body_m2));
        inner.midpoint(outer)
    }

    fn at(&self, point: DVec3, body_m2: f64) -> DVec3 {
        let Slipstream { hub, axis, radius_m, inflow_m_s, swirl_rad_s, .. } = self.stream;
        let behind_m = (point - hub).dot(self.downstream);
        let outward = point - hub - self.downstream * behind_m;
        let narrowest_m = radius_m * (1.0 - self.boldness * (1.0 - CONTRACTED));
        let tube_m = narrowest_m + MIXING * self.boldness * behind_m.max(0.0);
        let off_axis = (outward.length_squared() - body_m2).max(0.0) / (EDGE * EDGE * tube_m * tube_m);
        if off_axis >= 1.0 {
            return DVec3::ZERO;
        }
        // An actuator disc's flow: nothing far ahead, the inflow at the disc, twice it far behind.
        let developed = behind_m / (behind_m * behind_m + radius_m * radius_m).sqrt();
        let undiluted = narrowest_m / tube_m;
        let axial = -axis * inflow_m_s * SPEED_KEPT * (1.0 + developed);
        let swirl =
            axis.cross(outward) * swirl_rad_s * SWIRL_KEPT * developed.max(0.0) * undiluted * undiluted;
        (axial + swirl) * undiluted * (1.0 - off_axis * off_axis)
    }
}
