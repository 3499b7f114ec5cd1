//! A section alone, as a wind tunnel would measure it.

use serde::Serialize;
use tipstall_airframe::Airfoil;

use super::lanes::{Group, Lanes, ZERO, lane};
use super::polar::{self, Attachment, Flow, Polar, Sections};
use super::section::Section;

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
    const HALF_DEGREES: usize = 721;
    let section = Section::new(airfoil);
    let polar = Polar::new(Group::ONE, |_| (section, 0.0), Sections::Tunnel);
    let alpha_deg = |halves: usize| halves as f64 / 2.0 - 180.0;
    let points = |group: Group| {
        let [sin_alpha, cos_alpha] =
            [libm::sin, libm::cos].map(|ratio| group.number(|halves| ratio(alpha_deg(halves).to_radians())));
        let flow = Flow { sin_alpha, cos_alpha, reynolds: Lanes::splat(reynolds as f32), ..Flow::default() };
        let running_aft = polar::running_aft(cos_alpha);
        let at = |loading| polar.at(&flow, &Attachment { loading, running_aft, vortex: ZERO });
        let steady = at(at(ZERO).loading);
        let plate_normal = steady.plate_lift * cos_alpha + steady.plate_drag * sin_alpha;
        (0..group.count).map(move |index| SectionPoint {
            alpha_deg: alpha_deg(group.first + index),
            cl: lane(steady.lift + steady.plate_lift, index),
            cd: lane(steady.drag + steady.plate_drag, index),
            cm: lane(steady.moment - plate_normal * (steady.plate_centre - 0.25), index),
        })
    };
    Group::all(HALF_DEGREES).flat_map(points).collect()
}
