//! All of a piece's aerodynamics that stays the same until something breaks.

use std::f64::consts::PI;

use glam::DVec3;
use tipstall_airframe::Strip;

use super::Sections;
use super::bodies::Bodies;
use super::element::{Elements, Placed};
use super::ground::Images;
use super::lanes::{Group, Lanes, Vectors};
use super::lattice::{Influences, Lattice, Unsolved};
use super::matrix::Matrix;
use super::panel::Panel;
use super::propwash::STATIONS;
use super::section::Section;
use crate::mechanics::Airflow;
use crate::piece::Piece;

/// An explicit step is stable while the air's damping rate times the step is under 2.
const STIFFEST_DAMPING: f64 = 1.5;

#[derive(Debug)]
pub(super) struct Shape {
    pub(super) strips: Vec<Strip>,
    /// For each strip.
    sections: Vec<Section>,
    /// These two are for each group of strips.
    pub(super) elements: Vec<Elements>,
    pub(super) neighbours: Vec<Neighbours>,
    /// The weight, for each strip, of those within a chord of span, itself among them. They stall
    /// together: one that stalled alone would give a sawtooth of lift that grows finer with the strips.
    pub(super) alongside: Matrix<1>,
    pub(super) panels: Vec<Panel>,
    pub(super) lattice: Lattice,
    pub(super) images: Images,
    pub(super) bodies: Bodies,
    centre: DVec3,
    radius_m: f64,
    /// A bound on how fast the air can damp the piece's motion, for unit density and airspeed.
    damping: f64,
}

/// What is round a group of strips.
#[derive(Debug)]
pub(super) struct Neighbours {
    /// For each panel: 1 where its wake can reach the strip, and otherwise 0.
    pub(super) blankets: Vec<Lanes>,
    /// Where the propwash is sampled.
    pub(super) stations: [Vectors; 2],
    /// How far the propwash has to come: from the nearest propeller, and at least a chord.
    pub(super) propwash_lag_m: Lanes,
    /// The square of the radius of the nearest body abreast.
    pub(super) body_m2: Lanes,
}

/// The start of a [`Shape`].
#[derive(Clone, Debug)]
pub(super) struct Draft {
    strips: Vec<Strip>,
    sections: Vec<Section>,
    panels: Vec<Panel>,
    pub(super) lattice: Unsolved,
}

impl Draft {
    fn new(piece: &Piece, strips: Vec<Strip>, sections: Vec<Section>, influences: Influences) -> Self {
        let panels = Panel::all(&strips, &piece.airframe);
        Self { lattice: Unsolved::new(&strips, &panels, influences), strips, sections, panels }
    }
}

impl Shape {
    pub(super) fn new(piece: &Piece, kind: Sections) -> Self {
        let strips = strips_of(piece);
        let sections = strips.iter().map(|strip| Section::new(&strip.airfoil)).collect();
        let (influences, images) = (Influences::new(&strips), Images::new(&strips));
        Self::finish(Draft::new(piece, strips, sections, influences), images, piece, kind)
    }

    /// That of a part of this one's piece, which has the strips that are `kept`. A break must be quick,
    /// so only what it has changed is worked out again.
    pub(super) fn draft_of(&self, piece: &Piece, kept: &[usize]) -> Draft {
        let strips = strips_of(piece);
        let sections = kept.iter().map(|index| self.sections[*index]).collect();
        let unchanged =
            |index: usize| Some(kept[index]).filter(|old| self.strips[*old].chord_m == strips[index].chord_m);
        let influences = self.lattice.influences_among(&strips, unchanged);
        Draft::new(piece, strips, sections, influences)
    }

    pub(super) fn finish(draft: Draft, images: Images, piece: &Piece, kind: Sections) -> Self {
        let (Draft { strips, sections, panels, lattice }, bodies) = (draft, Bodies::new(piece, kind));
        let mut placed = Vec::with_capacity(strips.len());
        for panel in &panels {
            let ends = strips[panel.strips.clone()].iter().flat_map(|it| it.ends);
            let reach_m = ends.map(|end| end.y.abs()).fold(1e-6, f64::max);
            placed.extend(panel.strips.clone().map(|index| {
                let (strip, section) = (&strips[index], sections[index]);
                let outward = strip.normal.z.abs() * strip.quarter_chord.y / reach_m;
                Placed { strip, section, crossflow: bodies.crossflow(strip), outward }
            }));
        }
        let bluffs = || bodies.draggers.iter().map(|dragger| &dragger.bluff);
        let lifting = strips.iter().map(|it| PI * it.area_m2() * piece.mobility(it.quarter_chord, it.normal));
        let dragging = bluffs().map(|it| it.drag_area_m2.max_element() * piece.greatest_mobility(it.at));
        let points = strips.iter().map(|it| super::vortex::point(it, 0.75)).chain(bluffs().map(|it| it.at));
        let groups = || Group::all(strips.len());
        Self {
            centre: piece.mass.centre,
            radius_m: points.map(|point| point.distance(piece.mass.centre)).fold(0.0, f64::max),
            damping: lifting.chain(dragging).sum(),
            elements: groups().map(|group| Elements::new(group, &placed, kind)).collect(),
            neighbours: groups()
                .map(|group| Neighbours::new(group, &strips, &panels, &bodies, piece))
                .collect(),
            alongside: Matrix::new(strips.len(), |at, other| [weight_alongside(&strips[at], &strips[other])]),
            lattice: Lattice::new(&strips, lattice),
            images,
            panels,
            bodies,
            sections,
            strips,
        }
    }

    /// Thins the air round a piece so light and fast that a step would overshoot, such as a
    /// loose tailplane. A whole trainer at 1000 Hz would have to pass 200 m/s.
    pub(super) fn stable_density(&self, airflow: &Airflow, rates: DVec3, dt: f64) -> f64 {
        let speed_m_s = airflow.at(self.centre).length() + rates.length() * self.radius_m;
        airflow.density_kg_m3.min(STIFFEST_DAMPING / (self.damping * speed_m_s * dt))
    }
}

impl Neighbours {
    fn new(group: Group, strips: &[Strip], panels: &[Panel], bodies: &Bodies, piece: &Piece) -> Self {
        let propeller_m = |strip: &Strip| {
            let hubs = piece.airframe.drives.iter().map(|drive| drive.spindle.hub);
            hubs.map(|hub| hub.distance(strip.quarter_chord)).reduce(f64::min).unwrap_or(0.0)
        };
        let blanket = |panel: &Panel| group.number(|at| f64::from(!panel.is_continued_by(at, &strips[at])));
        let body = |at: usize| bodies.nearest_abreast(&strips[at]);
        Self {
            blankets: panels.iter().map(blanket).collect(),
            stations: STATIONS
                .map(|along| group.vector(|at| strips[at].ends[0].lerp(strips[at].ends[1], along))),
            propwash_lag_m: group.number(|at| propeller_m(&strips[at]).max(strips[at].chord_m)),
            body_m2: group
                .number(|at| body(at).map_or(0.0, |barrel| barrel.size_m.y * barrel.size_m.z / 4.0)),
        }
    }
}

/// As they are left by any control surfaces that have gone.
fn strips_of(piece: &Piece) -> Vec<Strip> {
    let as_left = |strip: &Strip| match strip.flap {
        Some(flap) if !piece.holds(flap.segment) => strip.without_flap(),
        _ => strip.clone(),
    };
    piece.airframe.strips.iter().filter(|it| piece.holds(it.segment)).map(as_left).collect()
}

fn weight_alongside(strip: &Strip, other: &Strip) -> f64 {
    let offset = other.quarter_chord - strip.quarter_chord;
    let is_in_line = strip.normal.dot(other.normal).abs() > 0.7
        && offset.dot(strip.normal).abs() < 0.3 * strip.chord_m
        && offset.x.abs() < strip.chord_m.midpoint(other.chord_m);
    if is_in_line {
        other.width_m() * (1.0 - offset.with_x(0.0).length() / strip.chord_m).max(0.0)
    } else {
        0.0
    }
}

#[cfg(test)]
mod tests {
    use tipstall_airframe::Airframe;
    use tipstall_store::{Kind, Library};

    use super::*;

    #[test]
    fn a_strip_that_has_lost_its_aileron_has_no_flap_and_a_shorter_chord() {
        let trainer = Airframe::read(&Library::stock().find(Kind::Aircraft, "trainer").unwrap()).unwrap();
        let aileron = trainer.segments.iter().position(|segment| segment.name == "left aileron").unwrap();
        let bay = trainer.segments[aileron].joint.as_ref().unwrap().parent;
        let (kept, loose) = Piece::whole(trainer.into()).split(aileron);
        let [kept, loose] = [kept, loose].map(|piece| Shape::new(&piece, Sections::Flying));

        let stumps: Vec<&Strip> = kept.strips.iter().filter(|it| it.segment == bay).collect();
        assert!(!stumps.is_empty());
        assert!(stumps.iter().all(|it| it.flap.is_none() && (it.chord_m - 0.75 * 0.225).abs() < 1e-9));
        assert!(loose.elements.is_empty() && !loose.bodies.draggers.is_empty());
    }
}
