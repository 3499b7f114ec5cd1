//! A body lofted through cross-sections: a fuselage, boom or nacelle.
//!
//! It is cut at two of its stations into a centre, which is its root, a nose and a tail.

use std::f64::consts::TAU;
use std::ops::Range;

use glam::DVec3;
use tipstall_store::{Table, Units};

use super::attitude::Attitude;
use super::mount::mount;
use super::spar::Spar;
use crate::appearance::{Livery, Mark};
use crate::assembly::Site;
use crate::material::Material;
use crate::mesh::{Solid, hull};
use crate::section::Section;
use crate::{Airframe, Barrel, Bluff, Joint, Mass, Segment};

const POINTS_ROUND: usize = 32;
/// With no marks, the accent is a stripe between these shares of the way down the side.
const ACCENT_STRIPE: [f64; 2] = [0.5, 0.7];
/// Estimates for a model's fuselage, with its hatches, horns and cooling holes: on its frontal
/// area, on its wetted area, and on its side or plan area in crossflow.
const FRONTAL_DRAG: f64 = 0.15;
const SKIN_FRICTION: f64 = 0.006;
const CROSSFLOW_DRAG: f64 = 1.0;
/// Where a model usually snaps, as shares of its length: ahead of the wing, and behind it.
const NOSE_CUT: f64 = 0.2;
const TAIL_CUT: f64 = 0.55;
/// An end that is shorter than this share of its thickness would crush and not snap, so it is not cut off.
const STUBBIEST_END: f64 = 0.85;

pub(crate) struct Fuselage {
    pub(super) material: Material,
    pub(super) livery: Livery,
    /// Of the superellipse that every section is: 2 is an ellipse, and more is boxier.
    exponent: f64,
    pub(super) attitude: Attitude,
    pub(super) stations: Vec<Station>,
    /// Through the middle of every station.
    spar: Option<Spar>,
}

pub(super) struct Station {
    pub(super) centre: DVec3,
    pub(super) width_m: f64,
    pub(super) height_m: f64,
    /// Whether it has a canopy from here to the next station.
    pub(super) glazed: bool,
}

impl Fuselage {
    pub(super) fn read(table: &mut Table<'_>) -> Self {
        let mut stations: Vec<Station> = Vec::new();
        for mut entry in table.list("stations", 2..=40).required() {
            let aft = entry.measure("aft", Units::LENGTH, -5.0..=5.0).required();
            let up = entry.measure("up", Units::LENGTH, -2.0..=2.0).or(0.0);
            let [width_m, height_m] =
                ["width", "height"].map(|side| entry.measure(side, Units::LENGTH, 0.002..=1.5).required());
            let glazed = entry.flag("glazed").or(false);
            if entry.is_sound() && stations.last().is_some_and(|last| aft < -last.centre.x + 0.000_999) {
                let remedy = "list stations from nose to tail, at least 1 mm apart";
                entry.reject("aft", "this station is not behind the one before", remedy);
            }
            stations.push(Station { centre: DVec3::new(-aft, 0.0, -up), width_m, height_m, glazed });
        }
        let material = Material::read_body(table);
        let stripe = |accent| vec![Mark::panel(accent, None, [0.0, 1.0], ACCENT_STRIPE)];
        Self {
            material,
            livery: Livery::read(table, material.finish, false, stripe),
            exponent: 2.0 + 4.0 * table.measure("boxiness", Units::SHARE, 0.0..=1.0).or(0.0),
            attitude: Attitude::read(table),
            stations,
            spar: Spar::read(table),
        }
    }

    pub(crate) fn has_spar(&self) -> bool {
        self.spar.is_some()
    }

    /// The middle of its widest station.
    pub(super) fn seat(&self) -> DVec3 {
        self.attitude.turn(self.stations[self.widest()].centre)
    }

    /// A point of the right-hand copy before it is turned, on the one at `site`.
    pub(super) fn point(&self, site: &Site, point: DVec3) -> DVec3 {
        site.point(self.attitude.turn(point))
    }

    fn direction(&self, site: &Site, direction: DVec3) -> DVec3 {
        if self.attitude.is_square() { direction } else { site.direction(self.attitude.turn(direction)) }
    }

    /// How far out a point is across a section, where its half width and half height are 1, and so is the skin.
    pub(super) fn reach(&self, across: f64, up: f64) -> f64 {
        let power = |share: f64| libm::pow(share.abs(), self.exponent);
        libm::pow(power(up) + power(across), 1.0 / self.exponent)
    }

    pub(super) fn build(&self, site: &Site, airframe: &mut Airframe) {
        let rings: Vec<Vec<DVec3>> =
            self.stations.iter().map(|station| self.ring(station, site, POINTS_ROUND)).collect();
        let (centre, last) = (self.centre_bays(), self.stations.len() - 1);
        let joint = self.mount(site, airframe, &centre);
        airframe.segments.push(self.segment(site, &rings, centre.clone(), joint));
        for (bays, cut, end) in [(0..centre.start, centre.start, 0), (centre.end..last, centre.end, last)] {
            if !bays.is_empty() {
                let mut segment = self.segment(site, &rings, bays, Some(self.joint(site, cut, end)));
                segment.part = airframe.segments.len();
                segment.joint_name =
                    format!("{} at {:.0} mm", site.name, 0.0 - self.stations[cut].centre.x * 1e3);
                airframe.segments.push(segment);
            }
        }
    }

    pub(super) fn widest(&self) -> usize {
        let area_m2 = |index: &usize| self.stations[*index].width_m * self.stations[*index].height_m;
        (0..self.stations.len()).rev().max_by(|a, b| area_m2(a).total_cmp(&area_m2(b))).unwrap_or(0)
    }

    /// The bays of the centre, which reach at least to the widest station.
    pub(super) fn centre_bays(&self) -> Range<usize> {
        let (widest, last) = (self.widest(), self.stations.len() - 1);
        let aft_m = |index: usize| self.stations[0].centre.x - self.stations[index].centre.x;
        let cut = |among: Range<usize>, share: f64, end: usize| {
            let off_m = |index: &usize| (aft_m(*index) - share * aft_m(last)).abs();
            let can_snap = |index: &usize| {
                let Station { width_m, height_m, .. } = self.stations[*index];
                (aft_m(*index) - aft_m(end)).abs() > STUBBIEST_END * width_m.min(height_m)
            };
            among.min_by(|a, b| off_m(a).total_cmp(&off_m(b))).filter(can_snap).unwrap_or(end)
        };
        let nose = cut(0..last.min(widest + 1), NOSE_CUT, 0);
        nose..cut(widest.max(nose + 1)..last + 1, TAIL_CUT, last)
    }

    /// What holds a nacelle or boom on, where its `centre` comes nearest to what carries it.
    fn mount(&self, site: &Site, airframe: &Airframe, centre: &Range<usize>) -> Option<Joint> {
        let [front, back] =
            [centre.start, centre.end].map(|index| self.point(site, self.stations[index].centre));
        let carrier_x = airframe.segments[site.parent?].mass.centre.x;
        // One that stands square across the aircraft has no run fore and aft.
        let share = Some((front.x - carrier_x) / (front.x - back.x)).filter(|share| share.is_finite());
        let at = front.lerp(back, share.unwrap_or_default().clamp(0.0, 1.0));
        mount(site, airframe, at, DVec3::X, self.greatest_size_m().map(|side| 2.0 * side))
    }

    /// The joint at station `cut` that holds the nose or tail, which runs to station `end`.
    fn joint(&self, site: &Site, cut: usize, end: usize) -> Joint {
        let Station { centre, width_m, height_m, .. } = self.stations[cut];
        let shell = Section::oval(&self.material, width_m, height_m, self.exponent);
        let section = self.spar.as_ref().map_or(shell, |spar| shell.with(spar.section));
        let run_m = self.stations[end].centre.x - centre.x;
        // An even cantilever with a load at its end turns as if a third of it flexed. This one tapers.
        let [along, across] = [DVec3::X * run_m, DVec3::Y].map(|way| self.direction(site, way));
        section.joint(site.segments.start, self.point(site, centre), along, across, run_m.abs() / 2.0)
    }

    fn segment(
        &self,
        site: &Site,
        rings: &[Vec<DVec3>],
        bays: Range<usize>,
        joint: Option<Joint>,
    ) -> Segment {
        let solid = Solid::loft(&rings[bays.start..=bays.end]);
        let stations = &self.stations[bays.start..=bays.end];
        let inner_rings = &rings[1..rings.len() - 1];
        let forward = self.direction(site, DVec3::X);
        let is_cut = |corners: [DVec3; 3]| {
            inner_rings.iter().any(|ring| corners.iter().all(|it| (it - ring[0]).dot(forward).abs() < 1e-9))
        };
        let spar = self.spar.iter().flat_map(|spar| {
            let ends = stations.array_windows().map(|[a, b]| [a, b].map(|it| self.point(site, it.centre)));
            ends.map(|ends| Mass::rod(spar.kg_m * ends[0].distance(ends[1]), ends))
        });
        let mass = spar.chain([solid.cut_mass(&self.material, is_cut)]).sum();

        let mut segment = site.segment(joint, mass, self.material.surface);
        // A waisted body is not convex, so each bay has a hull of its own.
        let bay_hull = |bay: &[Vec<DVec3>]| hull([&Solid::loft(bay)]);
        segment.hulls = rings[bays.start..=bays.end].windows(2).map(bay_hull).collect();
        segment.barrels = stations.windows(2).map(|bay| self.barrel(&bay[0], &bay[1], site)).collect();
        segment.bluffs = segment.barrels.iter().map(drag).collect();
        if bays.start == 0 {
            segment.bluffs[0].drag_area_m2.x += FRONTAL_DRAG * self.greatest_size_m().iter().product::<f64>();
        }
        for (barrel, bluff) in segment.barrels.iter_mut().zip(&mut segment.bluffs) {
            barrel.size_m = self.attitude.in_the_flow(barrel.size_m);
            bluff.drag_area_m2 = self.attitude.in_the_flow(bluff.drag_area_m2);
        }
        segment
    }

    /// Its width and its height.
    fn greatest_size_m(&self) -> [f64; 2] {
        self.stations
            .iter()
            .fold([0.0; 2], |[width, height], it| [it.width_m.max(width), it.height_m.max(height)])
    }

    /// Starts on the right side and goes over the top.
    pub(super) fn ring(&self, station: &Station, site: &Site, points: usize) -> Vec<DVec3> {
        let point = |step: usize| {
            let (sin, cos) = libm::sincos(TAU * step as f64 / points as f64);
            let radius = 0.5 / self.reach(cos, sin);
            let across = DVec3::new(0.0, station.width_m * cos, -station.height_m * sin) * radius;
            self.point(site, station.centre + across)
        };
        (0..points).map(point).collect()
    }

    fn barrel(&self, front: &Station, back: &Station, site: &Site) -> Barrel {
        let length_m = front.centre.x - back.centre.x;
        Barrel {
            centre: self.point(site, front.centre.midpoint(back.centre)),
            size_m: DVec3::new(
                length_m,
                front.width_m.midpoint(back.width_m),
                front.height_m.midpoint(back.height_m),
            ),
        }
    }
}

fn drag(Barrel { centre, size_m }: &Barrel) -> Bluff {
    let (side_m2, plan_m2) = (size_m.x * size_m.z, size_m.x * size_m.y);
    let wetted_m2 = 1.8 * (side_m2 + plan_m2);
    let drag_area_m2 =
        DVec3::new(SKIN_FRICTION * wetted_m2, CROSSFLOW_DRAG * side_m2, CROSSFLOW_DRAG * plan_m2);
    Bluff { at: *centre, drag_area_m2, enclosed: false }
}
