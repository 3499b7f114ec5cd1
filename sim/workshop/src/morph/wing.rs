//! Reshaping a wing, by moving the corners of its panels.

use glam::{DVec2, FloatExt};
use tipstall_airframe::Member;

use super::{DEGREES, Knob, MILLIMETRES, PERCENT, differs};
use crate::Reach;
use crate::keys::{Keys, Writer, row};

pub(super) const KNOBS: [Knob<Plan>; 10] = [
    ("span", MILLIMETRES, [30.0, 1500.0], Plan::span_m, |plan, to| plan.stretch(to / plan.span_m())),
    (
        "root chord",
        MILLIMETRES,
        [30.0, 600.0],
        |plan| plan.root.chord_m,
        |plan, to| plan.taper(chord, 0.0, to),
    ),
    (
        "tip chord",
        MILLIMETRES,
        [10.0, 600.0],
        |plan| plan.tip().chord_m,
        |plan, to| plan.taper(chord, 1.0, to),
    ),
    (
        "root thickness",
        PERCENT,
        [2.0, 25.0],
        |plan| plan.root.thickness,
        |plan, to| plan.taper(thickness, 0.0, to),
    ),
    (
        "tip thickness",
        PERCENT,
        [2.0, 25.0],
        |plan| plan.tip().thickness,
        |plan, to| plan.taper(thickness, 1.0, to),
    ),
    (
        "sweep",
        DEGREES,
        [-30.0, 65.0],
        |plan| libm::atan(plan.slope()),
        |plan, to| plan.shear(libm::tan(to) - plan.slope()),
    ),
    ("twist", DEGREES, [-6.0, 10.0], Plan::twist_rad, |plan, to| plan.twist(to - plan.twist_rad())),
    ("curve", DEGREES, [-90.0, 90.0], Plan::curve_rad, |plan, to| plan.bend(to - plan.curve_rad())),
    ("dihedral", DEGREES, [-45.0, 90.0], Plan::dihedral_rad, |plan, to| plan.raise(to - plan.dihedral_rad())),
    ("incidence", DEGREES, [-8.0, 8.0], |plan| plan.incidence_rad, |plan, to| plan.incidence_rad = to),
];

/// A wing's numbers, with every default filled in.
#[derive(Clone)]
pub(crate) struct Plan {
    root: Rib,
    pub(crate) incidence_rad: f64,
    /// There is always one.
    panels: Vec<Panel>,
}

#[derive(Clone, Copy)]
struct Rib {
    chord_m: f64,
    /// As a share of that.
    thickness: f64,
}

#[derive(Clone, Copy)]
struct Panel {
    span_m: f64,
    tip: Rib,
    /// How far aft its leading edge goes, for each metre out.
    slope: f64,
    dihedral_rad: f64,
    washout_rad: f64,
    curve_rad: f64,
}

/// Which way a rib is pulled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pull {
    LeadingEdge,
    TrailingEdge,
    Thickness,
    Span,
    Rise,
}

fn chord(rib: &mut Rib) -> &mut f64 {
    &mut rib.chord_m
}

fn thickness(rib: &mut Rib) -> &mut f64 {
    &mut rib.thickness
}

impl Plan {
    pub(crate) fn read(wing: &Member, keys: &Keys) -> Self {
        // A file need not give a thickness: the section has its own.
        let thicknesses: Vec<f64> =
            wing.slices().iter().map(|slice| slice.half_m.z / slice.half_m.x).collect();
        let panel = |(index, thickness): (usize, &f64)| {
            let si = |stem| keys.si(&row("panels", index), stem);
            Panel {
                span_m: si("span"),
                tip: Rib { chord_m: si("tip_chord"), thickness: *thickness },
                slope: libm::tan(si("sweep")),
                dihedral_rad: si("dihedral"),
                washout_rad: si("washout"),
                curve_rad: si("curve"),
            }
        };
        Self {
            root: Rib { chord_m: keys.si(&[], "chord"), thickness: thicknesses[0] },
            incidence_rad: keys.si(&[], "incidence"),
            panels: thicknesses[1..].iter().enumerate().map(panel).collect(),
        }
    }

    /// Writes what has changed since `before`. A panel may inherit from the one inboard, so a change there pins its own too.
    pub(crate) fn write(&self, before: &Self, writer: &mut Writer) {
        let mut write =
            |within: &[String], stem, put: fn(&mut Writer, &str, f64), [old, new]: [f64; 2], is_pinned| {
                if differs(old, new) || is_pinned {
                    put(writer.within(within), stem, new);
                }
                differs(old, new)
            };
        let mut chord_moved =
            write(&[], "chord", Writer::length, [before.root.chord_m, self.root.chord_m], false);
        let mut thickness_moved =
            write(&[], "thickness", Writer::share, [before.root.thickness, self.root.thickness], false);
        write(&[], "incidence", Writer::angle, [before.incidence_rad, self.incidence_rad], false);
        let mut heading_moved = false;
        for (index, (old, new)) in before.panels.iter().zip(&self.panels).enumerate() {
            let (row, both) = (&row("panels", index), |figure: fn(&Panel) -> f64| [figure(old), figure(new)]);
            write(row, "span", Writer::length, both(|it| it.span_m), false);
            chord_moved = write(row, "tip_chord", Writer::length, both(|it| it.tip.chord_m), chord_moved);
            thickness_moved =
                write(row, "tip_thickness", Writer::share, both(|it| it.tip.thickness), thickness_moved);
            write(row, "sweep", Writer::angle, both(|it| libm::atan(it.slope)), false);
            write(row, "washout", Writer::angle, both(|it| it.washout_rad), false);
            heading_moved = write(row, "dihedral", Writer::angle, both(|it| it.dihedral_rad), heading_moved);
            heading_moved |= write(row, "curve", Writer::angle, both(|it| it.curve_rad), false);
        }
    }

    /// Moves one point of the rib at `index`, where the root is 0.
    pub(crate) fn pull(&mut self, index: usize, pull: Pull, by_m: f64, reach: Reach) {
        let Rib { chord_m, thickness } = *self.rib(index);
        let out_m: f64 = self.panels[..index].iter().map(|panel| panel.span_m).sum();
        let (longer, thicker) = (1.0 + by_m / chord_m, 1.0 + 2.0 * by_m / (thickness * chord_m));
        match (pull, reach) {
            (Pull::TrailingEdge, Reach::Direct) => self.rib(index).chord_m *= longer,
            (Pull::TrailingEdge, Reach::Relative) => self.ribs().for_each(|(_, rib)| rib.chord_m *= longer),
            (Pull::Thickness, Reach::Direct) => self.rib(index).thickness *= thicker,
            (Pull::Thickness, Reach::Relative) => self.ribs().for_each(|(_, rib)| rib.thickness *= thicker),
            (Pull::LeadingEdge, Reach::Direct) => {
                self.rib(index).chord_m *= longer;
                self.on_either_side(index)
                    .for_each(|(panel, sign)| panel.slope -= sign * by_m / panel.span_m);
            }
            (Pull::LeadingEdge, Reach::Relative) => self.shear(-by_m / out_m),
            (Pull::Span, Reach::Direct) => self.shift(index, DVec2::X * by_m),
            (Pull::Span, Reach::Relative) => self.stretch(1.0 + by_m / out_m),
            (Pull::Rise, Reach::Direct) => self.shift(index, DVec2::Y * by_m),
            (Pull::Rise, Reach::Relative) => self.raise(libm::atan(by_m / out_m)),
        }
    }

    /// Sweeps it back by adding `slope` to every panel's.
    pub(crate) fn shear(&mut self, slope: f64) {
        self.panels.iter_mut().for_each(|panel| panel.slope += slope);
    }

    pub(crate) fn raise(&mut self, by_rad: f64) {
        self.panels.iter_mut().for_each(|panel| panel.dihedral_rad += by_rad);
    }

    /// Of the line from its root's leading edge to its tip's.
    pub(crate) fn slope(&self) -> f64 {
        self.panels.iter().map(|panel| panel.slope * panel.span_m).sum::<f64>() / self.span_m()
    }

    pub(crate) fn dihedral_rad(&self) -> f64 {
        self.panels[0].dihedral_rad
    }

    /// Each with a sign: the panel outboard of a rib takes back what the one inboard is given, so that the next rib stays.
    fn on_either_side(&mut self, index: usize) -> impl Iterator<Item = (&mut Panel, f64)> {
        self.panels.iter_mut().skip(index.saturating_sub(1)).zip([1.0, -1.0])
    }

    /// Moves a rib by so much along its own span, and up from it.
    fn shift(&mut self, index: usize, by_m: DVec2) {
        let (inboard, outboard) = (self.panels[index.saturating_sub(1)], self.panels.get(index));
        let arriving_rad = inboard.dihedral_rad + inboard.curve_rad;
        let rib_rad = arriving_rad.midpoint(outboard.map_or(arriving_rad, |it| it.dihedral_rad));
        for (panel, sign) in self.on_either_side(index) {
            let own = DVec2::from_angle(rib_rad - panel.dihedral_rad - panel.curve_rad / 2.0).rotate(by_m);
            let run = DVec2::X * panel.span_m + own * sign;
            // Pulled past the next rib, its span is negative, and is refused.
            let span_m = run.length().copysign(run.x);
            panel.dihedral_rad += libm::atan(run.y / run.x);
            (panel.slope, panel.span_m) = (panel.slope * panel.span_m / span_m, span_m);
        }
    }

    fn span_m(&self) -> f64 {
        self.panels.iter().map(|panel| panel.span_m).sum()
    }

    fn twist_rad(&self) -> f64 {
        self.panels.iter().map(|panel| panel.washout_rad).sum()
    }

    fn curve_rad(&self) -> f64 {
        self.panels.iter().map(|panel| panel.curve_rad).sum()
    }

    fn tip(&self) -> Rib {
        self.panels.last().map_or(self.root, |panel| panel.tip)
    }

    fn rib(&mut self, index: usize) -> &mut Rib {
        match index.checked_sub(1) {
            Some(panel) => &mut self.panels[panel].tip,
            None => &mut self.root,
        }
    }

    /// Each with its share of the way to the tip.
    fn ribs(&mut self) -> impl Iterator<Item = (f64, &mut Rib)> {
        let span_m = self.span_m();
        let tips = self.panels.iter_mut().scan(0.0, move |out_m, panel| {
            *out_m += panel.span_m;
            Some((*out_m / span_m, &mut panel.tip))
        });
        std::iter::once((0.0, &mut self.root)).chain(tips)
    }

    fn stretch(&mut self, factor: f64) {
        self.panels.iter_mut().for_each(|panel| panel.span_m *= factor);
    }

    /// Sets a `figure` at the root (0) or the tip (1). The change fades away toward the other `end`.
    fn taper(&mut self, figure: fn(&mut Rib) -> &mut f64, end: f64, to: f64) {
        let factor = to / *figure(&mut if end == 0.0 { self.root } else { self.tip() });
        self.ribs().for_each(|(share, rib)| *figure(rib) *= factor.lerp(1.0, (share - end).abs()));
    }

    fn twist(&mut self, by_rad: f64) {
        let per_m = by_rad / self.span_m();
        self.panels.iter_mut().for_each(|panel| panel.washout_rad += per_m * panel.span_m);
    }

    fn bend(&mut self, by_rad: f64) {
        let (per_m, mut inboard_rad) = (by_rad / self.span_m(), 0.0);
        for panel in &mut self.panels {
            panel.dihedral_rad += inboard_rad;
            panel.curve_rad += per_m * panel.span_m;
            inboard_rad += per_m * panel.span_m;
        }
    }
}
