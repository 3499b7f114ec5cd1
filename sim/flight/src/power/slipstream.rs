//! What a propeller does to the air behind it.

use glam::DVec3;
use tipstall_airframe::Strip;

/// The share of the ideal slipstream that survives mixing and the fuselage. An estimate.
const SLIPSTREAM_KEPT: f64 = 0.7;

/// The tube of faster air straight behind a propeller.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slipstream {
    pub(crate) hub: DVec3,
    /// The direction of forward thrust.
    pub(crate) axis: DVec3,
    pub(crate) radius_m: f64,
    /// The speed that is added at the disc, against `axis`. Negative when windmilling or reversed.
    pub(crate) inflow_m_s: f64,
    /// The air's mean rotation about `axis`, just behind the disc.
    #[allow(dead_code, reason = "the wings do not feel it yet")]
    pub(crate) swirl_rad_s: f64,
}

impl Slipstream {
    /// What it adds to the air at `strip`, weighted by how much of the strip is inside it.
    pub(crate) fn velocity_over(&self, strip: &Strip) -> DVec3 {
        let offset = strip.quarter_chord - self.hub;
        let behind_m = -offset.dot(self.axis);
        let off_axis_m = (offset + self.axis * behind_m).length();
        let immersed = ((self.radius_m - off_axis_m) / strip.width_m() + 0.5).clamp(0.0, 1.0);
        // An actuator disc's flow: nothing far ahead, the inflow at the disc, twice it far behind.
        let growth = 1.0 + behind_m / (behind_m * behind_m + self.radius_m * self.radius_m).sqrt();
        -self.axis * self.inflow_m_s * growth * immersed * SLIPSTREAM_KEPT
    }
}
