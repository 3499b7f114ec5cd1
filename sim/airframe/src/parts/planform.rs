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
/// A rib this near to a join is on it.
const ON_JOIN_M: f64 = 1e-9;

/// A right-hand wing whose root leading edge is at the origin.
pub(super) struct Planform {
    /// The root, then the tip of each panel with that panel's dihedral.
    ribs: Vec<Rib>,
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
        let mut ribs = Vec::new();
        for mut panel in table.list("panels", 1..=MOST_PANELS).required() {
            let span_m = panel.measure("span", Units::LENGTH, 0.001..=5.0).required();
            let chord_m = panel.measure("tip_chord", Units::LENGTH, CHORD_M).or(inner.chord_m);
            let sweep = panel.measure("sweep", Units::ANGLE, degrees(-89.0, 89.0)).or(0.0);
            let dihedral_rad =
                panel.measure("dihedral", Units::ANGLE, degrees(-360.0, 360.0)).or(inner.dihedral_rad);
            let washout = panel.measure("washout", Units::ANGLE, degrees(-45.0, 45.0)).or(0.0);

            if !ribs.is_empty() && (dihedral_rad - inner.dihedral_rad).abs() > SHARPEST_FOLD_DEG.to_radians()
            {
                let remedy =
                    format!("turn by at most {SHARPEST_FOLD_DEG} degrees, or make it a part of its own");
                panel.reject("dihedral", "this panel folds back onto the one before", remedy);
            }

            let (sin, cos) = libm::sincos(dihedral_rad);
            let aft_m = span_m * libm::tan(sweep) + (chord_m - inner.chord_m) / 4.0;
            let outer = Rib {
                out_m: inner.out_m + span_m,
                quarter_chord: inner.quarter_chord + DVec3::new(-aft_m, span_m * cos, -span_m * sin),
                chord_m,
                airfoil: airfoils.section(&mut panel, "tip_", Some(inner.airfoil)),
                incidence_rad: inner.incidence_rad - washout,
                dihedral_rad,
            };
            ribs.push(inner);
            inner = outer;
        }
        ribs.push(inner);
        if table.flag("inverted").or(false) {
            ribs.iter_mut().for_each(|rib| rib.airfoil = rib.airfoil.inverted());
        }
        Self { ribs }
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

impl Rib {
    /// Along the chord, toward the leading edge.
    pub(super) fn forward(&self) -> DVec3 {
        let (sin, cos) = libm::sincos(self.incidence_rad);
        DVec3::X * cos + self.untwisted_up() * sin
    }

    /// The point `aft` of the leading edge and `above` the chord line, both as shares of the chord.
    pub(super) fn point(&self, aft: f64, above: f64) -> DVec3 {
        let (sin, cos) = libm::sincos(self.incidence_rad);
        let up = self.untwisted_up() * cos - DVec3::X * sin;
        self.quarter_chord + (self.forward() * (0.25 - aft) + up * above) * self.chord_m
    }

    fn untwisted_up(&self) -> DVec3 {
        let (sin, cos) = libm::sincos(self.dihedral_rad);
        DVec3::new(0.0, -sin, -cos)
    }
}
