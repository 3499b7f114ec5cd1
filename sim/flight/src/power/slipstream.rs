//! What a propeller does to the air behind it.

use glam::DVec3;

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
    pub(crate) swirl_rad_s: f64,
}
