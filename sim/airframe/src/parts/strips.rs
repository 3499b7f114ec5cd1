//! Cutting a wing's bays into lifting strips.

use std::f64::consts::FRAC_PI_2;

use glam::DVec3;

use super::planform::{Planform, Rib};
use crate::assembly::Site;
use crate::{Airframe, Strip};

const STRIPS_A_SIDE: f64 = 8.0;
const STRIPS_A_STUBBY_SIDE: f64 = 6.0;
/// A root that is this near its body's middle already meets the other side's.
const NARROWEST_GAP_M: f64 = 0.002;

/// Where a strip's inner edge, sample point and outer edge are, measured out from the root.
///
/// Strips are even in the angle whose sine is the share of the span, which bunches them toward
/// the tip, and each is sampled at its middle angle. Even spacing overstates roll damping by
/// about a tenth.
pub(super) fn stations_m(planform: &Planform, bay_m: [f64; 2]) -> impl Iterator<Item = [f64; 3]> {
    let span_m = planform.span_m();
    let is_stubby = span_m < 2.5 * planform.rib(span_m / 2.0).chord_m;
    let a_side = if is_stubby { STRIPS_A_STUBBY_SIDE } else { STRIPS_A_SIDE };
    let [from, to] = bay_m.map(|out_m| libm::asin((out_m / span_m).min(1.0)));
    let count = (a_side * (to - from) / FRAC_PI_2).round().max(1.0);
    (0..count as u32).map(move |step| {
        [0.0, 0.5, 1.0]
            .map(|within| span_m * libm::sin(from + (to - from) * (f64::from(step) + within) / count))
    })
}

/// The plain strip between the outer two of `ribs`, sampled at the middle one.
pub(super) fn strip(site: &Site, segment: usize, [inner, middle, outer]: &[Rib; 3]) -> Strip {
    let edges = if site.side > 0.0 { [inner, outer] } else { [outer, inner] };
    let ends = edges.map(|rib| site.point(rib.quarter_chord));
    let forward = site.direction(middle.forward());
    Strip {
        segment,
        surface: site.surface,
        three_quarter_chord: site.point(middle.quarter_chord) - DVec3::X * middle.chord_m / 2.0,
        ends,
        end_chords_m: edges.map(|rib| rib.chord_m),
        quarter_chord: site.point(middle.quarter_chord),
        forward,
        normal: (ends[1] - ends[0]).cross(forward).normalize(),
        chord_m: middle.chord_m,
        airfoil: middle.airfoil,
        flap: None,
        spoiler: None,
    }
}

/// For a wing that is fixed to a body's side, the strip from its root to the body's middle.
/// A body carries the lift across; without this the gap would leak like two more tips.
pub(super) fn carry_over(site: &Site, segment: usize, root: &Rib, airframe: &Airframe) -> Option<Strip> {
    let at = site.point(root.quarter_chord);
    let barrel = airframe.segments[site.parent?].barrels.iter().find(|barrel| {
        let margin_m = DVec3::new(0.0, 0.1, 0.1) * root.chord_m;
        (at - barrel.centre).abs().cmple(barrel.size_m / 2.0 + margin_m).all()
    })?;
    let gap_m = (at.y - barrel.centre.y) * site.side;
    let is_level = root.point(0.0, 1.0).z - root.point(0.0, 0.0).z < -0.5 * root.chord_m;
    let inboard = |share: f64| {
        let mut rib = *root;
        rib.quarter_chord.y -= gap_m * share;
        rib
    };
    (gap_m > NARROWEST_GAP_M && is_level).then(|| strip(site, segment, &[1.0, 0.5, 0.0].map(inboard)))
}
