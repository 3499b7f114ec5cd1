//! A streamlined rod. It is a cantilever from its foot, unless its tip is pinned to another part.

use std::f64::consts::TAU;

use glam::DVec3;
use tipstall_store::{Table, Units};

use super::Tie;
use crate::appearance::{Knot, Loft, METAL, read_colour};
use crate::assembly::Site;
use crate::file::read_offset;
use crate::material::Material;
use crate::mesh::{Solid, hull};
use crate::section::Section;
use crate::{Airfoil, Airframe, Appearance, Bluff, Finish, Movement, Paint};

const SHORTEST_M: f64 = 0.01;
/// Its thickness over its chord.
const FINENESS: f64 = 0.35;
/// A teardrop, as shares of the chord forward and of the thickness across.
const OUTLINE: [(f64, f64); 6] =
    [(0.5, 0.0), (0.35, 0.45), (0.0, 0.45), (-0.5, 0.0), (0.0, -0.45), (0.35, -0.45)];
/// Estimates at a model's Reynolds numbers, with its fittings: on its frontal area, and broadside.
const EDGE_DRAG: f64 = 0.5;
const BROADSIDE_DRAG: f64 = 1.2;
/// Its own weight and drag bend a cantilever this many times as much as a beam held at both ends.
const CANTILEVER_MOMENT: f64 = 4.0;

/// Its origin is its foot.
pub(crate) struct Strut {
    pub(super) tip: DVec3,
    chord_m: f64,
    material: Material,
    paint: Paint,
    pub(super) tie: Option<Tie>,
}

impl Strut {
    pub(super) fn read(table: &mut Table<'_>) -> Self {
        let tip = read_offset(table, "tip_");
        if table.is_sound() && tip.with_x(0.0).length() < SHORTEST_M {
            let remedy = "put its tip at least 10 mm out or up, with tip_right_mm or tip_up_mm";
            table.reject("tip_up", "this strut has no length across the airflow", remedy);
        }
        let chord_m = table.measure("chord", Units::LENGTH, 0.002..=0.2).required();
        let material = Material::read_spar(table);
        let to = table.text("to").optional().map(|to| to.to_lowercase());
        let tie = to.map(|to| Tie { to, tip, section: section(&material, chord_m), goes_slack: false });
        let paint = Finish::read(table, material.finish).in_colour(read_colour(table, "colour", METAL));
        Self { tip, chord_m, material, paint, tie }
    }

    pub(super) fn build(&self, site: &Site, airframe: &mut Airframe) {
        let (run, thickness_m) = (site.direction(self.tip), FINENESS * self.chord_m);
        let across = run.cross(DVec3::X).normalize();
        let ring = |end: DVec3| {
            OUTLINE.map(|(x, y)| end + DVec3::X * x * self.chord_m + across * y * thickness_m).to_vec()
        };
        let solid = Solid::loft(&[site.origin, site.origin + run].map(ring));

        let section = section(&self.material, self.chord_m);
        let mut joint =
            site.parent.map(|parent| section.joint(parent, site.origin, run, DVec3::X, run.length() / 2.0));
        if let Some(foot) = joint.as_mut().filter(|_| self.tie.is_some()) {
            foot.stiffness_nm_rad = DVec3::INFINITY;
            foot.strength_nm *= CANTILEVER_MOMENT;
        }
        let mut segment =
            site.segment(joint, solid.mass(self.material.density_kg_m3, 0.0), self.material.surface);
        segment.joint_name.clone_from(&site.name);
        let broadside_m = BROADSIDE_DRAG * self.chord_m * across.abs();
        let drag_area_m2 = broadside_m.with_x(EDGE_DRAG * thickness_m) * run.with_x(0.0).length();
        segment.bluffs.push(Bluff { at: site.origin + run / 2.0, drag_area_m2, enclosed: false });
        segment.hulls.push(hull([&solid]));
        airframe.segments.push(segment);
    }

    pub(super) fn draw(&self, site: &Site, appearance: &mut Appearance) {
        let (run, section) = (site.direction(self.tip), Airfoil::default().with_thickness(FINENESS));
        let across = run.cross(DVec3::X).normalize();
        let ring = |end: DVec3| {
            let knot = |step: u32| {
                let (sin, cos) = libm::sincos(TAU * f64::from(step) / 14.0);
                let core = end + DVec3::X * cos * self.chord_m / 2.0;
                let half_m = section.half_thickness((1.0 - cos) / 2.0).copysign(sin) * self.chord_m;
                Knot::plain(core + across * half_m, core, FINENESS * self.chord_m / 2.0)
            };
            (0..14).map(knot).collect()
        };
        appearance.fit(
            site,
            &Loft([site.origin, site.origin + run].map(ring).into()),
            Movement::Fixed,
            self.paint,
        );
    }
}

fn section(material: &Material, chord_m: f64) -> Section {
    Section::airfoil(material, chord_m, FINENESS * chord_m)
}
