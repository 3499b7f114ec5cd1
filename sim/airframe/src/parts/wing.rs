//! One side of a lifting surface: half a wing or tailplane, or a fin.
//!
//! It is cut into bays at every panel join and control end. A bay is one segment of the
//! structure, and holds one or more strips.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::DVec3;
use tipstall_store::{Table, Units};

use super::control::{Control, Linkage, Linkages};
use super::planform::{Planform, Rib};
use super::strips::{self, Spacing};
use crate::airfoil::Catalogue;
use crate::assembly::Site;
use crate::joint::Section;
use crate::material::Material;
use crate::mesh::Solid;
use crate::paint::Paint;
use crate::{Airframe, Joint, Mass, Movement, Segment, Skin};

/// Cuts closer together than this are one cut.
const NARROWEST_BAY_M: f64 = 0.004;
/// A bay is no longer than its chord, unless that would take more bays than this.
const MOST_BAYS: f64 = 5.0;
const POINTS_A_SIDE: usize = 12;
/// With less than this share of the chord ahead of the hinge, the whole surface is drawn moving.
const LEAST_FIXED_CHORD: f64 = 0.02;
/// The accent colour covers this much of the leading edge, and the span beyond this much.
const ACCENT_CHORD: f64 = 0.16;
const ACCENT_SPAN: f64 = 0.72;
/// A spoiler is hinged this far back, and its blade is this thick, as shares of the chord.
const SPOILER_HINGE: f64 = 0.4;
const SPOILER_THICKNESS: f64 = 0.004;

pub(crate) struct Wing {
    pub(super) material: Material,
    paint: Paint,
    planform: Planform,
    spar: Option<Spar>,
    flaps: Vec<Control>,
    spoilers: Vec<Control>,
}

/// A tube along the quarter-chord line.
struct Spar {
    section: Section,
    kg_m: f64,
}

impl Wing {
    pub(super) fn read(table: &mut Table<'_>, airfoils: &mut Catalogue<'_>) -> Self {
        let planform = Planform::read(table, airfoils);
        Self {
            material: Material::read_body(table),
            paint: Paint::read(table),
            spar: table.table("spar").or(None).map(|mut spar| Spar::read(&mut spar)),
            flaps: Control::read_flaps(table, planform.span_m()),
            spoilers: Control::read_spoilers(table, planform.span_m()),
            planform,
        }
    }

    pub(super) fn build(&self, site: &Site, airframe: &mut Airframe) {
        let (mut parent, mut last_bay_m) = (site.parent, 0.0);
        let (mut flaps, mut spoilers) = (Linkages::new(&self.flaps), Linkages::new(&self.spoilers));
        let spacing = Spacing::new(&self.planform, site, airframe);
        let carry_over = strips::carry_over(site, airframe.segments.len(), &self.planform.rib(0.0), airframe);
        airframe.strips.extend(carry_over);
        for &bay_m in self.cuts_m().array_windows() {
            let (index, bay) = (airframe.segments.len(), bay_m.map(|out_m| self.planform.rib(out_m)));
            let (middle_m, length_m) = (bay_m[0].midpoint(bay_m[1]), bay_m[1] - bay_m[0]);
            let [flap, spoiler] = [&mut flaps, &mut spoilers].map(|each| each.at(middle_m, site, airframe));

            // A joint stands for the beam from the middle of one bay to the middle of the next.
            let joint = parent.map(|parent| self.joint(site, &bay, parent, length_m.midpoint(last_bay_m)));
            let mut segment = self.segment(site, &bay, joint);
            segment.skins = self.skins(site, &bay, flap);
            segment.skins.extend(spoiler.map(|spoiler| self.blade(site, &bay, spoiler)));
            airframe.segments.push(segment);

            for stations_m in spacing.stations_m(bay_m) {
                let ribs = stations_m.map(|out_m| self.planform.rib(out_m));
                let mut strip = strips::strip(site, index, &ribs);
                [strip.flap, strip.spoiler] = [flap, spoiler].map(|each| Some(each?.on_strip(&ribs)));
                airframe.strips.push(strip);
            }
            (parent, last_bay_m) = (Some(index), length_m);
        }
    }

    /// The edges of the bays, from root to tip.
    fn cuts_m(&self) -> Vec<f64> {
        let mut needed: Vec<f64> = self.planform.joins_m().collect();
        let stretches = self.flaps.iter().chain(&self.spoilers).map(|control| &control.stretch_m);
        for end_m in stretches.flat_map(|stretch| [stretch.start, stretch.end]) {
            if needed.iter().all(|cut_m| (cut_m - end_m).abs() >= NARROWEST_BAY_M) {
                needed.push(end_m);
            }
        }
        needed.sort_by(f64::total_cmp);
        let longest_m = self.planform.rib(0.0).chord_m.max(self.planform.span_m() / MOST_BAYS);
        let mut cuts = vec![0.0];
        for pair in needed.windows(2) {
            let count = ((pair[1] - pair[0]) / longest_m).ceil();
            cuts.extend(
                (1..=count as u32).map(|step| pair[0] + (pair[1] - pair[0]) * f64::from(step) / count),
            );
        }
        cuts
    }

    fn joint(&self, site: &Site, [inner, outer]: &[Rib; 2], parent: usize, length_m: f64) -> Joint {
        let core = Section::airfoil(&self.material, inner.chord_m, inner.chord_m * inner.airfoil.thickness);
        let section = self.spar.as_ref().map_or(core, |spar| core.with(spar.section));
        let along = site.direction(outer.quarter_chord - inner.quarter_chord);
        section.joint(parent, site.point(inner.quarter_chord), along, DVec3::X, length_m)
    }

    fn segment(&self, site: &Site, bay: &[Rib; 2], joint: Option<Joint>) -> Segment {
        let whole = self.solid(site, bay, |_| [0.0, 1.0]);
        let [inner, outer] = bay.map(|rib| site.point(rib.quarter_chord));
        let spar = self
            .spar
            .as_ref()
            .map(|spar| Mass::point(spar.kg_m * inner.distance(outer), inner.midpoint(outer)));
        let body = whole.mass(self.material.density_kg_m3, self.material.skin_kg_m2);
        let mut segment = site.segment(joint, [body].into_iter().chain(spar).sum());
        segment.hulls.push(whole.hull());
        segment
    }

    fn skins(&self, site: &Site, bay: &[Rib; 2], flap: Option<Linkage<'_>>) -> Vec<Skin> {
        let Some(flap) = flap else {
            return vec![self.solid(site, bay, |_| [0.0, 1.0]).skin(Movement::Fixed)];
        };
        let hinge = |rib: &Rib| 1.0 - flap.control.chord_share(rib.out_m);
        let moves_whole = bay.iter().any(|rib| hinge(rib) < LEAST_FIXED_CHORD);
        let pivot = |rib: &Rib| if moves_whole { 0.25 } else { hinge(rib) };
        let movement =
            flap.movement(site, bay.map(|rib| rib.point(pivot(&rib), rib.airfoil.mean_line(pivot(&rib)))));
        if moves_whole {
            return vec![self.solid(site, bay, |_| [0.0, 1.0]).skin(movement)];
        }
        vec![
            self.solid(site, bay, |rib| [0.0, hinge(rib)]).skin(Movement::Fixed),
            self.solid(site, bay, |rib| [hinge(rib), 1.0]).skin(movement),
        ]
    }

    /// A spoiler, lying on the upper surface.
    fn blade(&self, site: &Site, bay: &[Rib; 2], spoiler: Linkage<'_>) -> Skin {
        let on_top = |rib: &Rib, x: f64, proud: f64| rib.point(x, rib.airfoil.surfaces(x).0 + proud);
        let ring = |rib: Rib| {
            let (front, back) = (SPOILER_HINGE, SPOILER_HINGE + spoiler.control.chord_share(rib.out_m));
            [(front, 0.0), (back, 0.0), (back, SPOILER_THICKNESS), (front, SPOILER_THICKNESS)]
                .map(|(x, proud)| site.point(on_top(&rib, x, proud)))
                .to_vec()
        };
        let movement = spoiler.movement(site, bay.map(|rib| on_top(&rib, SPOILER_HINGE, 0.0)));
        Solid::loft(&bay.map(ring), |_, _| self.paint.accent).skin(movement)
    }

    /// The part of a bay between the two shares of the chord that `between` gives for each rib.
    fn solid(&self, site: &Site, bay: &[Rib; 2], between: impl Fn(&Rib) -> [f64; 2]) -> Solid {
        let outlines = bay.map(|rib| {
            let [from, to] = between(&rib);
            // Bunched toward the front, where the curve is tight.
            let bunched = |step: usize| 1.0 - libm::cos(FRAC_PI_2 * step as f64 / (POINTS_A_SIDE - 1) as f64);
            let station = |step: usize| from + (to - from) * bunched(step);
            let upper = (0..POINTS_A_SIDE).rev().map(station).map(|x| (x, rib.airfoil.surfaces(x).0));
            // The two surfaces share the leading edge.
            let lower = (usize::from(from == 0.0)..POINTS_A_SIDE).map(station);
            upper.chain(lower.map(|x| (x, rib.airfoil.surfaces(x).1))).collect::<Vec<_>>()
        });
        let ring =
            |end: usize| outlines[end].iter().map(|(x, z)| site.point(bay[end].point(*x, *z))).collect();
        let near_tip = bay[0].out_m.midpoint(bay[1].out_m) > ACCENT_SPAN * self.planform.span_m();
        Solid::loft(&[0, 1].map(ring), |_, point| match (point < POINTS_A_SIDE - 1, near_tip) {
            (_, true) => self.paint.accent,
            (true, _) if outlines[0][point].0 < ACCENT_CHORD => self.paint.accent,
            (true, _) => self.paint.top,
            (false, _) => self.paint.underside,
        })
    }
}

impl Spar {
    fn read(table: &mut Table<'_>) -> Self {
        let material = Material::read_spar(table);
        let diameter = table.measure("diameter", Units::LENGTH, 0.001..=0.1).required();
        let wall = table.measure("wall", Units::LENGTH, 0.0001..=0.05).or(diameter);
        let bore = (diameter - 2.0 * wall).max(0.0);
        Self {
            section: Section::tube(&material, diameter, bore),
            kg_m: material.density_kg_m3 * PI * (diameter * diameter - bore * bore) / 4.0,
        }
    }
}
