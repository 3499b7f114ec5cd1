//! A part whose shape comes from a modelling program. It is one rigid piece.

use std::sync::Arc;

use glam::{DMat3, DVec3, Vec3Swizzles};
use tipstall_store::{Table, Units};

use super::attitude::Attitude;
use super::mount::mount;
use super::planform::Planform;
use super::strips::{self, Spacing};
use crate::appearance::{Colour, parse_colour};
use crate::assembly::Site;
use crate::file::Sources;
use crate::material::Material;
use crate::mould::{Facets, Foothold, Mould};
use crate::{Airfoil, Airframe, Bluff, Finish, Mass, Point, Slice, Strip};

const LONGEST_M: f64 = 5.0;
const SHORTEST_M: f64 = 0.005;
/// A lifting surface may reach this share of its length outside the box round it.
const FARTHEST_CORNER: f64 = 0.25;
/// Estimates for a smooth moulding: on its outline from ahead, from the side and from above; and on its wetted area.
const OUTLINE_DRAG: DVec3 = DVec3::new(0.25, 1.0, 1.0);
const SKIN_FRICTION: f64 = 0.006;
/// A place that is deeper inside than this follows the box round it, and any other the skin.
const ON_THE_SKIN_M: f64 = 0.005;
/// Shares of that box are told from a triangle's index by being this far below zero.
const IN_THE_BOX: DVec3 = DVec3::new(-3.0, 0.0, 0.0);

/// Blended, scaled and turned.
pub(crate) struct Moulding {
    pub(super) mould: Arc<Mould>,
    pub(super) material: Material,
    pub(super) finish: Finish,
    /// In place of the mould's own.
    pub(super) colour: Option<Colour>,
    pub(crate) blends: Vec<(String, f64)>,
    pub(super) vertices: Vec<DVec3>,
    pub(super) is_closed: bool,
    /// Whether its triangles go clockwise from outside.
    is_inside_out: bool,
    points: Vec<DVec3>,
    pub(super) surfaces: Vec<Planform>,
}

impl Moulding {
    pub(super) fn read(table: &mut Table<'_>, sources: &mut Sources<'_>) -> Self {
        let mould = table.parsed_as_written("file", |name| sources.moulds.find(name)).required();
        let blends = read_blends(table, &mould);
        let scale = table.measure("scale", Units::SHARE, 0.001..=100.0).or(1.0);
        let attitude = Attitude::read(table);
        let airfoil = sources.airfoils.section(table, "", Some(Airfoil::default()));
        let material = Material::read_body(table);

        let shift = |vertex: usize| {
            mould.targets.iter().zip(&blends).map(|((_, all), (_, by))| all[vertex] * by).sum()
        };
        let shifts: Vec<DVec3> = (0..mould.vertices.len()).map(shift).collect();
        let [plain, moves] =
            [&mould.vertices, &shifts].map(|vertices| Facets { vertices, triangles: &mould.triangles });
        let placed = |point: DVec3| attitude.turn(point * scale);
        // An empty has no morph targets of its own, so it goes with the nearest skin.
        let carried = |point: DVec3| placed(point + moves.at(plain.nearest(point)));
        let corners: Vec<_> = mould.surfaces.iter().map(|it| it.map(|pair| pair.map(carried))).collect();
        let mut moulding = Self {
            finish: Finish::read(table, material.finish),
            colour: table.parsed("colour", parse_colour).optional(),
            vertices: mould
                .vertices
                .iter()
                .zip(&shifts)
                .map(|(vertex, shift)| placed(vertex + shift))
                .collect(),
            is_closed: plain.is_closed(),
            is_inside_out: false,
            points: mould.points.iter().map(|(_, point)| carried(*point)).collect(),
            surfaces: corners.iter().map(|corners| Planform::between(*corners, airfoil)).collect(),
            mould: mould.clone(),
            material,
            blends,
        };
        let volume: f64 = moulding.facets().corners().map(|[a, b, c]| a.dot(b.cross(c))).sum();
        moulding.is_inside_out = moulding.is_closed && volume < 0.0;
        if table.is_sound() {
            moulding.check(table, &corners);
        }
        moulding
    }

    fn check(&self, table: &Table<'_>, surfaces: &[[[DVec3; 2]; 2]]) {
        let Slice { middle, half_m, .. } = self.bounds();
        let longest_m = 2.0 * half_m.max_element();
        let is_on_it =
            |corner: &DVec3| ((corner - middle).abs() - half_m).max_element() <= FARTHEST_CORNER * longest_m;
        let faces_the_flow = |[leading, trailing]: &[DVec3; 2]| {
            (leading - trailing).x >= (leading - trailing).with_x(0.0).length()
        };
        let is_sound = |(corners, planform): (&[[DVec3; 2]; 2], &Planform)| {
            corners.iter().all(faces_the_flow)
                && [planform.span_m(), planform.rib(0.0).chord_m]
                    .iter()
                    .all(|m| (SHORTEST_M..=LONGEST_M).contains(m))
        };
        if !(SHORTEST_M..=LONGEST_M).contains(&longest_m) {
            let remedy = "glTF is in metres: make it from 5 mm to 5 m long, with scale_percent or in the modelling program";
            table.reject("scale", format!("the mesh is {:.1} mm long", longest_m * 1e3), remedy);
        } else if !self.facets().corners().any(|[a, b, c]| (b - a).cross(c - a).length() > 1e-9) {
            table.reject("file", "the mesh has no area", "export it with its faces, or blend it less");
        } else if !surfaces.as_flattened().as_flattened().iter().all(is_on_it) {
            table.reject(
                "file",
                "a lifting surface reaches far beyond the mesh",
                "put its four empties on the corners of what is drawn",
            );
        } else if !surfaces.iter().zip(&self.surfaces).all(is_sound) {
            let remedy = "put its leading corners ahead of its trailing ones, within 45 degrees, and its tip at least \
                          5 mm across from its root: the nose is toward +Z in glTF, which is -Y in Blender";
            table.reject("file", "a lifting surface of the mesh does not meet the air edge first", remedy);
        }
    }

    fn facets(&self) -> Facets<'_> {
        Facets { vertices: &self.vertices, triangles: &self.mould.triangles }
    }

    /// The vertices of the copy at `site`, and its triangles, anticlockwise from outside.
    pub(super) fn placed(&self, site: &Site) -> (Vec<DVec3>, Vec<[usize; 3]>) {
        let is_reversed = self.is_inside_out != (site.side < 0.0);
        let triangles =
            self.mould.triangles.iter().map(|&[a, b, c]| if is_reversed { [a, c, b] } else { [a, b, c] });
        (self.vertices.iter().map(|vertex| site.point(*vertex)).collect(), triangles.collect())
    }

    pub(super) fn build(&self, site: &Site, airframe: &mut Airframe) {
        let ((vertices, triangles), Slice { middle, half_m, .. }) = (self.placed(site), self.bounds());
        let facets = Facets { vertices: &vertices, triangles: &triangles };
        let density_kg_m3 = if self.is_closed { self.material.density_kg_m3 } else { 0.0 };
        let skinned = facets.corners().map(|corners| (corners, self.material.skin_kg_m2));
        let mass = Mass::of_solid(skinned, site.point(middle), density_kg_m3);

        // It is held as a beam would be, by the section across its length.
        let longest = half_m.max_position();
        let across_m = 2.0 * [half_m.yz(), half_m.xz(), half_m.xy()][longest];
        let patch_m = across_m.to_array().map(|side_m| side_m.max(SHORTEST_M));
        let joint = mount(site, airframe, site.origin, DVec3::AXES[longest], patch_m);
        let mut segment = site.segment(joint, mass, self.material.surface);

        let (index, first_strip) = (airframe.segments.len(), airframe.strips.len());
        for planform in &self.surfaces {
            let spacing = Spacing::new(planform, site, airframe);
            let stations = spacing.stations_m([0.0, planform.span_m()]);
            airframe
                .strips
                .extend(stations.map(|at_m| strips::strip(site, index, &at_m.map(|it| planform.rib(it)))));
        }
        let drag_area_m2 = self.drag_area_m2(facets, &airframe.strips[first_strip..]);
        segment.bluffs.push(Bluff { at: mass.centre, drag_area_m2, enclosed: false });
        if !site.is_mock {
            segment.hulls = facets.hulls();
        }
        airframe.segments.push(segment);
    }

    /// Of all that its `strips` do not account for.
    fn drag_area_m2(&self, facets: Facets<'_>, strips: &[Strip]) -> DVec3 {
        let faces_m2: Vec<DVec3> = facets.corners().map(|[a, b, c]| (b - a).cross(c - a) / 2.0).collect();
        let layers = if self.is_closed { 2.0 } else { 1.0 };
        let outlines_m2 = faces_m2.iter().map(|face| face.abs()).sum::<DVec3>() / layers;
        let wetted_m2 = faces_m2.iter().map(|face| face.length()).sum::<f64>() * 2.0 / layers;
        let of_strip = |it: &Strip| (it.normal.abs() + DVec3::X * it.airfoil.thickness) * it.area_m2();
        let bare_m2 = (wetted_m2 - 2.0 * strips.iter().map(Strip::area_m2).sum::<f64>()).max(0.0);
        (outlines_m2 - strips.iter().map(of_strip).sum::<DVec3>()).max(DVec3::ZERO) * OUTLINE_DRAG
            + DVec3::X * SKIN_FRICTION * bare_m2
    }

    pub(super) fn bounds(&self) -> Slice {
        let [least, most] = [DVec3::min, DVec3::max]
            .map(|pick| self.vertices.iter().copied().reduce(pick).unwrap_or_default());
        Slice { middle: least.midpoint(most), axes: DMat3::IDENTITY, half_m: (most - least) / 2.0 }
    }

    /// Each faces away from the middle.
    pub(super) fn points(&self) -> Vec<Point> {
        let middle = self.bounds().middle;
        let named = self.mould.points.iter().zip(&self.points);
        let named = named.map(|((name, _), at)| Point::stack(name, *at, (at - middle).normalize_or_zero()));
        named.chain([Point::grip("origin", DVec3::ZERO, (-middle).normalize_or(DVec3::Z))]).collect()
    }

    pub(super) fn shares_of(&self, point: DVec3) -> DVec3 {
        let (foothold, Slice { middle, half_m, .. }) = (self.facets().nearest(point), self.bounds());
        let in_the_box = (point - middle) / half_m.max(DVec3::splat(1e-9));
        let is_deep = self.facets().at(foothold).distance(point) >= ON_THE_SKIN_M
            && in_the_box.abs().max_element() <= 1.0
            && self.facets().surround(point);
        if is_deep {
            in_the_box + IN_THE_BOX
        } else {
            DVec3::new(foothold.triangle as f64, foothold.shares.x, foothold.shares.y)
        }
    }

    pub(super) fn at(&self, shares: DVec3) -> DVec3 {
        match shares.x {
            0.0.. => self.facets().at(Foothold { triangle: shares.x as usize, shares: shares.yz() }),
            _ => self.bounds().toward(shares - IN_THE_BOX),
        }
    }
}

/// How far it is blended toward each target of `mould`.
fn read_blends(table: &mut Table<'_>, mould: &Mould) -> Vec<(String, f64)> {
    let mut tweaks = table.table("tweaks").or(None);
    // With no mesh, there is no telling which are its own.
    tweaks.iter_mut().filter(|_| mould.triangles.is_empty()).for_each(Table::ignore_the_rest);
    let blend = |(name, _): &(String, _)| {
        (name.clone(), tweaks.as_mut().map_or(0.0, |it| it.measure(name, Units::SHARE, -1.0..=2.0).or(0.0)))
    };
    mould.targets.iter().map(blend).collect()
}
