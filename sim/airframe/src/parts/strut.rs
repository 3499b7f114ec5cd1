//! A streamlined rod. It weighs and drags, and is held at its foot alone.

use glam::DVec3;
use tipstall_store::{Table, Units};

use crate::assembly::Site;
use crate::file::read_offset;
use crate::joint::Section;
use crate::material::Material;
use crate::mesh::Solid;
use crate::paint::{Colour, METAL, read_colour};
use crate::{Airframe, Bluff, Movement};

const SHORTEST_M: f64 = 0.01;
/// Its thickness over its chord.
const FINENESS: f64 = 0.35;
/// A teardrop, as shares of the chord forward and of the thickness across.
const OUTLINE: [(f64, f64); 6] =
    [(0.5, 0.0), (0.35, 0.45), (0.0, 0.45), (-0.5, 0.0), (0.0, -0.45), (0.35, -0.45)];
/// Estimates at a model's Reynolds numbers, with its fittings: on its frontal area, and broadside.
const EDGE_DRAG: f64 = 0.5;
const BROADSIDE_DRAG: f64 = 1.2;

/// Its origin is its foot.
pub(crate) struct Strut {
    tip: DVec3,
    chord_m: f64,
    material: Material,
    colour: Colour,
}

impl Strut {
    pub(super) fn read(table: &mut Table<'_>) -> Self {
        let tip = read_offset(table, "tip_");
        if table.is_sound() && tip.with_x(0.0).length() < SHORTEST_M {
            let remedy = "put its tip at least 10 mm out or up, with tip_right_mm or tip_up_mm";
            table.reject("tip_up", "this strut has no length across the airflow", remedy);
        }
        Self {
            tip,
            chord_m: table.measure("chord", Units::LENGTH, 0.002..=0.2).required(),
            material: Material::read_spar(table),
            colour: read_colour(table, "colour", METAL),
        }
    }

    pub(super) fn build(&self, site: &Site, airframe: &mut Airframe) {
        let (run, thickness_m) = (site.direction(self.tip), FINENESS * self.chord_m);
        let across = run.cross(DVec3::X).normalize();
        let ring = |end: DVec3| {
            OUTLINE.map(|(x, y)| end + DVec3::X * x * self.chord_m + across * y * thickness_m).to_vec()
        };
        let solid = Solid::loft(&[site.origin, site.origin + run].map(ring), |_, _| self.colour);

        let section = Section::airfoil(&self.material, self.chord_m, thickness_m);
        let joint =
            site.parent.map(|parent| section.joint(parent, site.origin, run, DVec3::X, run.length() / 2.0));
        let mut segment = site.segment(joint, solid.mass(self.material.density_kg_m3, 0.0));
        let broadside_m = BROADSIDE_DRAG * self.chord_m * across.abs();
        let drag_area_m2 = broadside_m.with_x(EDGE_DRAG * thickness_m) * run.with_x(0.0).length();
        segment.bluffs.push(Bluff { at: site.origin + run / 2.0, drag_area_m2, enclosed: false });
        segment.hulls.push(solid.hull());
        segment.skins.push(solid.skin(Movement::Fixed));
        airframe.segments.push(segment);
    }
}
