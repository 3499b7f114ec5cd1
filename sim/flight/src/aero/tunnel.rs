//! A section alone, as a wind tunnel would measure it.

use serde::Serialize;
use tipstall_airframe::Airfoil;

use super::polar::{self, Attachment, Flow, Polar, Sections};

/// A section's steady, two-dimensional coefficients at one angle of attack.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SectionPoint {
    /// The angle of attack, from the section's own x axis.
    pub alpha_deg: f64,
    /// Lift.
    pub cl: f64,
    /// Drag.
    pub cd: f64,
    /// Moment about the quarter chord, positive nose up.
    pub cm: f64,
}

/// The polar that a wing with this section flies on, at every half degree from -180 to 180.
pub fn section_polar(airfoil: &Airfoil, reynolds: f64) -> Vec<SectionPoint> {
    let polar = Polar::new(airfoil, 0.0, Sections::Tunnel);
    let point = |alpha_deg: f64| {
        let (sin_alpha, cos_alpha) = libm::sincos(alpha_deg.to_radians());
        let flow = Flow { sin_alpha, cos_alpha, reynolds, ..Flow::default() };
        let running_aft = polar::running_aft(cos_alpha);
        let at = |loading: f64| polar.at(&flow, &Attachment { loading, running_aft, vortex: 0.0 });
        let steady = at(at(0.0).loading);
        let plate_normal = steady.plate_lift * cos_alpha + steady.plate_drag * sin_alpha;
        SectionPoint {
            alpha_deg,
            cl: steady.lift + steady.plate_lift,
            cd: steady.drag + steady.plate_drag,
            cm: steady.moment - plate_normal * (steady.plate_centre - 0.25),
        }
    };
    (-360..=360).map(|halves| point(f64::from(halves) / 2.0)).collect()
}
