//! The outline of one side of a lifting surface, from its root to its tip.

use std::ops::RangeInclusive;

use glam::DVec3;
use tipstall_store::{Table, Units};

use super::degrees;
use crate::Airfoil;
use crate::airfoil::Catalogue;

const SHARPEST_FOLD_DEG: f64 = 135.0;
/// A tip this narrow stands for a pointed one.
const CHORD_M: RangeInclusive<f64> = 0.0005..=4.0;
const MOST_PANELS: usize = 40;
const MOST_CURVE_DEG: f64 = 120.0;
/// A curved panel is a run of at least this many flat ones, which turn by no more than this.
const FEWEST_FACETS: f64 = 3.0;
const SHARPEST_FACET_DEG: f64 = 15.0;
/// A rib this near to a join is on it.
const ON_JOIN_M: f64 = 1e-9;

/// A right-hand wing whose root leading edge is at the origin.
pub(super) struct Planform {
    /// The root, then the tip of each panel with that panel's dihedral.
    ribs: Vec<Rib>,
    /// How far out the root and the tip of each panel are, less the joins within a curved one.
    pub(super) written_m: Vec<f64>,
}

/// One section of the wing.
#[derive(Clone, Copy)]
pub(super) struct Rib {
    /// Distance from the root, along the panels.
    pub(super) out_m: f64,
    pub(super) quarter_chord: DVec3,
    pub(super) chord_m: f64,
    pub(super) airfoil: Airfoil,
    incidence_rad: f64,
    dihedral_rad: f64,
}

impl Planform {
    pub(super) fn read(table: &mut Table<'_>, airfoils: &mut Catalogue<'_>) -> Self {
        let chord_m = table.measure("chord", Units::LENGTH, CHORD_M).required();
        let incidence_rad = table.measure("incidence", Units::ANGLE, degrees(-45.0, 45.0)).or(0.0);
        let quarter_chord = DVec3::NEG_X * chord_m / 4.0;
        let airfoil = airfoils.section(table, "", None);
        let mut inner = Rib { out_m: 0.0, quarter_chord, chord_m, airfoil, incidence_rad, dihedral_rad: 0.0 };
        let (mut ribs, mut written_m, mut heading_rad) = (Vec::new(), vec![0.0], 0.0);
        for mut panel in table.list("panels", 1..=MOST_PANELS).required() {
            let span_m = panel.measure("span", Units::LENGTH, 0.001..=5.0).required();
            let chord_m = panel.measure("tip_chord", Units::LENGTH, CHORD_M).or(inner.chord_m);
            let sweep = panel.measure("sweep", Units::ANGLE, degrees(-89.0, 89.0)).or(0.0);
            let dihedral_rad =
                panel.measure("dihedral", Units::ANGLE, degrees(-360.0, 360.0)).or(heading_rad);
            let washout = panel.measure("washout", Units::ANGLE, degrees(-45.0, 45.0)).or(0.0);
            let curve =
                panel.measure("curve", Units::ANGLE, degrees(-MOST_CURVE_DEG, MOST_CURVE_DEG)).or(0.0);

            if !ribs.is_empty() && (dihedral_rad - heading_rad).abs() > SHARPEST_FOLD_DEG.to_radians() {
                let remedy =
                    format!("turn by at most {SHARPEST_FOLD_DEG} degrees, or make it a part of its own");
                panel.reject("dihedral", "this panel folds back onto the one before", remedy);
            }

            let (root, airfoil) = (inner, airfoils.section(&mut panel, "tip_", Some(inner.airfoil)));
            let facets = facets(curve);
            for facet in (1..=facets as u32).map(f64::from) {
                let (share, span_m) = (facet / facets, span_m / facets);
                let (chord_m, airfoil, tips_say) = if facet == facets {
                    (chord_m, airfoil, 1.0)
                } else {
                    // As between the ends of a flat panel.
                    let own_m = root.chord_m + (chord_m - root.chord_m) * share;
                    let tips_say = share * chord_m / own_m;
                    (own_m, root.airfoil.blended(&airfoil, tips_say), tips_say)
                };
                let dihedral_rad = dihedral_rad + curve * (facet - 0.5) / facets;
                let (sin, cos) = libm::sincos(dihedral_rad);
                let aft_m = span_m * libm::tan(sweep) + (chord_m - inner.chord_m) / 4.0;
                let outer = Rib {
                    out_m: inner.out_m + span_m,
                    quarter_chord: inner.quarter_chord + DVec3::new(-aft_m, span_m * cos, -span_m * sin),
                    chord_m,
                    airfoil,
                    incidence_rad: root.incidence_rad - washout * tips_say,
                    dihedral_rad,
                };
                ribs.push(std::mem::replace(&mut inner, outer));
            }
            written_m.push(inner.out_m);
            heading_rad = dihedral_rad + curve;
        }
        ribs.push(inner);
        if table.flag("inverted").or(false) {
            ribs.iter_mut().for_each(|rib| rib.airfoil = rib.airfoil.inverted());
        }
        Self { ribs, written_m }
    }

    /// One panel, from the leading and trailing corners of its root and then of its tip. Whichever way it
    /// points, its section is the right way up.
    pub(super) fn between(corners: [[DVec3; 2]; 2], airfoil: Airfoil) -> Self {
        let [root, tip] = corners.map(|[leading, trailing]| leading.lerp(trailing, 0.25));
        let run = (tip - root).with_x(0.0);
        let (dihedral_rad, up) = (libm::atan2(-run.z, run.y), run.normalize_or(DVec3::Y).cross(DVec3::X));
        let rib = |out_m: f64, quarter_chord: DVec3, [leading, trailing]: [DVec3; 2]| {
            let (ahead_m, rise_m) = ((leading - trailing).x, (leading - trailing).dot(up));
            Rib {
                out_m,
                quarter_chord,
                chord_m: libm::hypot(ahead_m, rise_m).max(*CHORD_M.start()),
                airfoil: if run.y < 0.0 { airfoil.inverted() } else { airfoil },
                incidence_rad: libm::atan2(rise_m, ahead_m),
                dihedral_rad,
            }
        };
        let ribs = vec![rib(0.0, root, corners[0]), rib(run.length(), tip, corners[1])];
        Self { ribs, written_m: vec![0.0, run.length()] }
    }

    pub(super) fn span_m(&self) -> f64 {
        self.ribs.last().map_or(0.0, |tip| tip.out_m)
    }

    /// How far out the root, each join between panels, and the tip are.
    pub(super) fn joins_m(&self) -> impl Iterator<Item = f64> {
        self.ribs.iter().map(|rib| rib.out_m)
    }

    /// The section at `out_m` from the root. There must be at least one panel.
    ///
    /// A panel is lofted with straight lines, as a hot wire cuts it, so the longer of its two end
    /// ribs has more say in the incidence and the section between them.
    pub(super) fn rib(&self, out_m: f64) -> Rib {
        let next = self.ribs.partition_point(|rib| rib.out_m < out_m).clamp(1, self.ribs.len() - 1);
        let (inner, outer) = (&self.ribs[next - 1], &self.ribs[next]);
        let share = (out_m - inner.out_m) / (outer.out_m - inner.out_m);
        let between = |value: fn(&Rib) -> f64| value(inner) + (value(outer) - value(inner)) * share;
        let chord_m = between(|rib| rib.chord_m);
        let rise_m = between(|rib| rib.chord_m * libm::sin(rib.incidence_rad));
        // A rib between two panels splits the angle, so that their skins meet.
        let neighbour = match self.ribs.get(next + 1) {
            Some(beyond) if outer.out_m - out_m < ON_JOIN_M => beyond,
            _ if next > 1 && out_m - inner.out_m < ON_JOIN_M => inner,
            _ => outer,
        };
        Rib {
            out_m,
            quarter_chord: inner.quarter_chord.lerp(outer.quarter_chord, share),
            chord_m,
            airfoil: inner.airfoil.blended(&outer.airfoil, share * outer.chord_m / chord_m),
            incidence_rad: libm::atan2(rise_m, between(|rib| rib.chord_m * libm::cos(rib.incidence_rad))),
            dihedral_rad: outer.dihedral_rad.midpoint(neighbour.dihedral_rad),
        }
    }
}

fn facets(curve_rad: f64) -> f64 {
    let needed = (curve_rad.abs() / SHARPEST_FACET_DEG.to_radians()).ceil();
    if needed == 0.0 { 1.0 } else { needed.max(FEWEST_FACETS) }
}

impl Rib {
    /// Along the chord, toward the leading edge.
    pub(super) fn forward(&self) -> DVec3 {
        let (sin, cos) = libm::sincos(self.incidence_rad);
        DVec3::X * cos + self.untwisted_up() * sin
    }

    /// The point `aft` of the leading edge and `above` the chord line, both as shares of the chord.
    pub(super) fn point(&self, aft: f64, above: f64) -> DVec3 {
        self.quarter_chord + (self.forward() * (0.25 - aft) + self.up() * above) * self.chord_m
    }

    /// Square to the chord, out of the upper surface.
    pub(super) fn up(&self) -> DVec3 {
        let (sin, cos) = libm::sincos(self.incidence_rad);
        self.untwisted_up() * cos - DVec3::X * sin
    }

    fn untwisted_up(&self) -> DVec3 {
        let (sin, cos) = libm::sincos(self.dihedral_rad);
        DVec3::new(0.0, -sin, -cos)
    }
}
