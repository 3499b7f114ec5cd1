//! The outline of one side of a lifting surface, from its root to its tip.

use glam::DVec3;
use tipstall_store::{Table, Units};

use super::degrees;

const SHARPEST_FOLD_DEG: f64 = 135.0;

/// A right-hand wing whose root leading edge is at the origin.
pub(super) struct Planform {
    /// The root, then the tip of each panel.
    ribs: Vec<Rib>,
}

/// One section of the wing.
#[derive(Clone, Copy)]
pub(super) struct Rib {
    /// Distance from the root, along the panels.
    pub(super) out_m: f64,
    pub(super) quarter_chord: DVec3,
    pub(super) chord_m: f64,
    incidence_rad: f64,
    dihedral_rad: f64,
}

impl Planform {
    pub(super) fn read(table: &mut Table<'_>) -> Self {
        let chord_m = table.measure("chord", Units::LENGTH, 0.01..=2.0).required();
        let incidence_rad = table.measure("incidence", Units::ANGLE, degrees(-20.0, 20.0)).or(0.0);
        let quarter_chord = DVec3::NEG_X * chord_m / 4.0;
        let mut inner = Rib { out_m: 0.0, quarter_chord, chord_m, incidence_rad, dihedral_rad: 0.0 };
        let mut ribs = Vec::new();
        for mut panel in table.list("panels", 1..=12).required() {
            let span_m = panel.measure("span", Units::LENGTH, 0.005..=4.0).required();
            let chord_m = panel.measure("tip_chord", Units::LENGTH, 0.005..=2.0).or(inner.chord_m);
            let sweep = panel.measure("sweep", Units::ANGLE, degrees(-75.0, 75.0)).or(0.0);
            let dihedral_rad =
                panel.measure("dihedral", Units::ANGLE, degrees(-90.0, 90.0)).or(inner.dihedral_rad);
            let washout = panel.measure("washout", Units::ANGLE, degrees(-15.0, 15.0)).or(0.0);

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
                incidence_rad: inner.incidence_rad - washout,
                dihedral_rad,
            };
            // A rib between two panels splits the angle, so that their skins meet.
            let before = if ribs.is_empty() { dihedral_rad } else { inner.dihedral_rad };
            ribs.push(Rib { dihedral_rad: before.midpoint(dihedral_rad), ..inner });
            inner = outer;
        }
        ribs.push(inner);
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
    pub(super) fn rib(&self, out_m: f64) -> Rib {
        let next = self.ribs.partition_point(|rib| rib.out_m < out_m).clamp(1, self.ribs.len() - 1);
        let (inner, outer) = (self.ribs[next - 1], self.ribs[next]);
        let share = (out_m - inner.out_m) / (outer.out_m - inner.out_m);
        let between = |value: fn(&Rib) -> f64| value(&inner) + (value(&outer) - value(&inner)) * share;
        Rib {
            out_m,
            quarter_chord: inner.quarter_chord.lerp(outer.quarter_chord, share),
            chord_m: between(|rib| rib.chord_m),
            incidence_rad: between(|rib| rib.incidence_rad),
            dihedral_rad: between(|rib| rib.dihedral_rad),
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
