//! A glTF scene as a mould: its meshes as one, its named empties, and its morph targets.

use std::collections::BTreeMap;

use glam::{DMat4, DVec3, DVec4, Mat4, Vec3};
use gltf::accessor::{Accessor, Iter};
use gltf::mesh::Mode;
use gltf::{Mesh, Node, Primitive, Semantic};
use tipstall_store::Document;

use super::gltf_buffers::{self, EXPORT_AGAIN, holds_indices, holds_places};
use super::text::rounded;
use super::{MOST_TARGETS, MOST_TRIANGLES, Mould, too_detailed};
use crate::appearance::Colour;

const MOST_NODES: usize = 10_000;
const MOST_CORNERS: usize = 3 * MOST_TRIANGLES;
const LONGEST_NAME: usize = 40;
const CORNERS: [[&str; 2]; 4] =
    [["root", "leading"], ["root", "trailing"], ["tip", "leading"], ["tip", "trailing"]];
/// A glTF model faces along +Z, with +Y up and +X on its left.
const BODY_FROM_GLTF: DMat4 = DMat4::from_cols(DVec4::NEG_Y, DVec4::NEG_Z, DVec4::X, DVec4::W);

struct Gathering<'a> {
    buffers: &'a [Vec<u8>],
    mould: Mould,
    /// By the name of their surface, in the order of [`CORNERS`].
    corners: BTreeMap<String, [Option<DVec3>; 4]>,
}

/// The error is a cause and a remedy.
pub(super) fn import(owner: &Document, name: &str) -> Result<Mould, String> {
    let (file, buffers) = gltf_buffers::open(owner, name)?;
    let mut gathering = Gathering { buffers: &buffers, mould: Mould::default(), corners: BTreeMap::new() };
    let roots = file.default_scene().or(file.scenes().next()).into_iter().flat_map(|scene| scene.nodes());
    let mut waiting: Vec<(Node<'_>, DMat4)> = roots.map(|node| (node, BODY_FROM_GLTF)).collect();
    let mut next = 0;
    while let Some((node, above)) = waiting.get(next).cloned() {
        let place = above * Mat4::from_cols_array_2d(&node.transform().matrix()).as_dmat4();
        match node.mesh() {
            Some(mesh) => gathering.add_mesh(&mesh, place)?,
            None => {
                gathering.add_empty(node.name().unwrap_or_default(), place.transform_point3(DVec3::ZERO))?
            }
        }
        gathering.mould.check_counts()?;
        waiting.extend(node.children().map(|child| (child, place)));
        // This also ends a loop of nodes.
        if waiting.len() > MOST_NODES {
            return Err(too_detailed("nodes", MOST_NODES));
        }
        next += 1;
    }
    gathering.finish()
}

impl Gathering<'_> {
    fn add_mesh(&mut self, mesh: &Mesh<'_>, place: DMat4) -> Result<(), String> {
        // Where Blender and most others put them.
        let extras =
            mesh.extras().as_ref().and_then(|it| serde_json::from_str::<serde_json::Value>(it.get()).ok());
        let target_name = |index: usize| {
            let given = extras.as_ref().and_then(|extras| extras["targetNames"][index].as_str());
            Some(words_of(given.unwrap_or_default()).join("-"))
                .filter(|name| !name.is_empty())
                .unwrap_or_else(|| format!("target-{}", index + 1))
        };
        for primitive in mesh
            .primitives()
            .filter(|it| !matches!(it.mode(), Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip))
        {
            let counts = primitive.indices().into_iter().chain(primitive.get(&Semantic::Positions));
            if counts.map(|accessor| accessor.count()).any(|count| count > MOST_CORNERS) {
                return Err(too_detailed("triangles", MOST_TRIANGLES));
            }
            if primitive.morph_targets().len() > MOST_TARGETS {
                return Err(too_detailed("morph targets", MOST_TARGETS));
            }
            let added = self.add_primitive(&primitive, place, target_name);
            added.ok_or_else(|| {
                format!("a mesh's data is spoilt, or is not plain triangles: {EXPORT_AGAIN}")
            })?;
            self.mould.check_counts()?;
        }
        Ok(())
    }

    fn add_primitive(
        &mut self,
        primitive: &Primitive<'_>,
        place: DMat4,
        target_name: impl Fn(usize) -> String,
    ) -> Option<()> {
        let places = self
            .places(primitive.get(&Semantic::Positions)?)
            .filter(|_| primitive.mode() == Mode::Triangles)?;
        let indices: Vec<usize> = match primitive.indices() {
            Some(accessor) if holds_indices(&accessor, MOST_CORNERS) => {
                let reader = primitive.reader(|buffer| self.buffers.get(buffer.index()).map(Vec::as_slice));
                reader.read_indices()?.into_u32().take(accessor.count()).map(|index| index as usize).collect()
            }
            Some(_) => return None,
            None => (0..places.len()).collect(),
        };
        let first = self.mould.vertices.len();
        for (index, target) in primitive.morph_targets().enumerate() {
            let Some(accessor) = target.positions() else { continue };
            let (name, moves) =
                (target_name(index), self.places(accessor).filter(|it| it.len() == places.len())?);
            let targets = &mut self.mould.targets;
            let known = targets.iter().position(|(known, _)| *known == name);
            let shifts = match known {
                Some(known) => &mut targets[known].1,
                None => &mut targets.push_mut((name, Vec::new())).1,
            };
            shifts.resize(first, DVec3::ZERO);
            shifts.extend(moves.into_iter().map(|shift| place.transform_vector3(shift)));
        }
        let (colour, is_mirrored) = (colour_of(primitive), place.determinant() < 0.0);
        for &[a, b, c] in indices.as_chunks().0 {
            (a.max(b).max(c) < places.len()).then_some(())?;
            self.mould.triangles.push((if is_mirrored { [a, c, b] } else { [a, b, c] }).map(|it| first + it));
            self.mould.colours.push(colour);
        }
        self.mould.vertices.extend(places.into_iter().map(|point| place.transform_point3(point)));
        Some(())
    }

    fn places(&self, accessor: Accessor<'_>) -> Option<Vec<DVec3>> {
        let count = holds_places(&accessor, MOST_CORNERS).then(|| accessor.count())?;
        // That is how the format writes a target which moves nothing.
        if accessor.view().is_none() && accessor.sparse().is_none() {
            return Some(vec![DVec3::ZERO; count]);
        }
        let read =
            Iter::<[f32; 3]>::new(accessor, |buffer| self.buffers.get(buffer.index()).map(Vec::as_slice))?;
        // One at a time, since a sparse list's size hint can underflow.
        let mut places = Vec::new();
        for place in read.take(count) {
            places.push(Some(Vec3::from(place).as_dvec3()).filter(|place| place.is_finite())?);
        }
        Some(places)
    }

    fn add_empty(&mut self, name: &str, at: DVec3) -> Result<(), String> {
        let words = words_of(name);
        match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["attach"] => self.mould.points.push(("point".to_owned(), at)),
            ["attach", ref own @ ..] => self.mould.points.push((own.join("-"), at)),
            ["lift", ref rest @ ..] => {
                let rest = rest.strip_suffix(&["edge"]).unwrap_or(rest);
                let named =
                    CORNERS.iter().enumerate().find_map(|(index, it)| Some((index, rest.strip_suffix(it)?)));
                let (corner, surface) = named.ok_or_else(|| {
                    format!("the empty `{}` names no corner: end its name in root or tip, and then leading or trailing", words.join(" "))
                })?;
                self.corners.entry(surface.join(" ")).or_default()[corner] = Some(at);
            }
            _ => {}
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Mould, String> {
        for (surface, corners) in self.corners {
            let corner = |index: usize| {
                let name = ["lift", &surface, &CORNERS[index].join(" ")].join(" ").replace("  ", " ");
                corners[index]
                    .ok_or_else(|| format!("a lifting surface lacks a corner: add an empty called `{name}`"))
            };
            self.mould.surfaces.push([[corner(0)?, corner(1)?], [corner(2)?, corner(3)?]]);
        }
        let count = self.mould.vertices.len();
        self.mould.targets.iter_mut().for_each(|(_, shifts)| shifts.resize(count, DVec3::ZERO));
        Ok(welded(self.mould))
    }
}

/// An exporter splits a vertex wherever normals or textures part. Joined again, they show whether the mesh is closed.
fn welded(mould: Mould) -> Mould {
    let (mut kept, mut known) = (Vec::new(), BTreeMap::new());
    let mut joined = |vertex: usize| {
        let shifts = mould.targets.iter().map(|(_, shifts)| shifts[vertex]);
        let key: Vec<[i64; 3]> = shifts.chain([mould.vertices[vertex]]).map(rounded).collect();
        *known.entry(key).or_insert_with(|| {
            kept.push(vertex);
            kept.len() - 1
        })
    };
    let triangles = mould.triangles.iter().map(|triangle| triangle.map(&mut joined)).collect();
    let picked = |all: &[DVec3]| kept.iter().map(|vertex| all[*vertex]).collect();
    let targets = mould.targets.iter().map(|(name, shifts)| (name.clone(), picked(shifts))).collect();
    Mould { vertices: picked(&mould.vertices), triangles, targets, ..mould }
}

/// In lower case, whatever they are parted by.
fn words_of(name: &str) -> Vec<String> {
    let name: String = name.to_lowercase().chars().take(LONGEST_NAME).collect();
    name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// From linear light to sRGB, as IEC 61966-2-1 gives it.
fn colour_of(primitive: &Primitive<'_>) -> Colour {
    let [red, green, blue, _] =
        primitive.material().pbr_metallic_roughness().base_color_factor().map(f64::from);
    let encoded = |light: f64| {
        if light <= 0.003_130_8 { 12.92 * light } else { 1.055 * libm::pow(light, 1.0 / 2.4) - 0.055 }
    };
    [red, green, blue].map(|light| (255.0 * encoded(light)).round() as u8)
}
