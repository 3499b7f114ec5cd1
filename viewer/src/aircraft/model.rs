//! The meshes and paint of one kind of aircraft, which all of that kind share.

use std::sync::Arc;

use bevy::asset::RenderAssetUsages;
use bevy::camera::primitives::Aabb;
use bevy::camera::visibility::NoAutoAabb;
use bevy::ecs::system::SystemParam;
use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy::mesh::{Indices, PrimitiveTopology, VertexAttributeValues};
use bevy::prelude::*;
use bevy::render::storage::ShaderBuffer;
use tipstall_airframe::{Airframe, Appearance, Place};

use super::blur;
use super::skeleton::Bone;
use super::skin::{self, Look, Palette, SkinMaterial};
use crate::axes;

pub(super) struct Model {
    pub(super) airframe: Arc<Airframe>,
    pub(super) bones: Vec<Bone>,
    /// One for each drive.
    pub(super) discs: Vec<Handle<Mesh>>,
    pub(super) exhausts: Vec<Vec3>,
    bounds: Aabb,
    mesh: Handle<Mesh>,
    shapes: Handle<ShaderBuffer>,
    /// As it is, and as a ghost.
    materials: [Handle<SkinMaterial>; 2],
    bind_poses: Handle<SkinnedMeshInverseBindposes>,
}

impl Model {
    pub(super) fn is_of(&self, airframe: &Airframe) -> bool {
        self.airframe.text == airframe.text
    }

    pub(super) fn joint_count(&self) -> usize {
        self.bones.iter().map(Bone::joint_count).sum()
    }

    /// Nothing of it is farther than this from its datum.
    pub(super) fn reach_m(&self) -> f32 {
        self.bounds.center.length() + self.bounds.half_extents.length()
    }

    /// What draws it, given an entity for each of its joints.
    pub(super) fn on_joints(&self, joints: Vec<Entity>) -> impl Bundle {
        let skeleton = SkinnedMesh { inverse_bindposes: self.bind_poses.clone(), joints };
        (Mesh3d(self.mesh.clone()), self.material(false), skeleton, self.bounds, NoAutoAabb)
    }

    pub(super) fn material(&self, is_ghost: bool) -> MeshMaterial3d<SkinMaterial> {
        MeshMaterial3d(self.materials[usize::from(is_ghost)].clone())
    }
}

#[derive(SystemParam)]
pub(super) struct Modeller<'w> {
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<SkinMaterial>>,
    buffers: ResMut<'w, Assets<ShaderBuffer>>,
    bind_poses: ResMut<'w, Assets<SkinnedMeshInverseBindposes>>,
}

impl Modeller<'_> {
    pub(super) fn make(&mut self, airframe: &Arc<Airframe>) -> Model {
        self.make_from(airframe, &airframe.appearance())
    }

    pub(super) fn dress(&mut self, model: &Model, look: Look) -> MeshMaterial3d<SkinMaterial> {
        MeshMaterial3d(self.materials.add(SkinMaterial { shapes: model.shapes.clone(), look }))
    }

    pub(super) fn make_from(&mut self, airframe: &Arc<Airframe>, appearance: &Appearance) -> Model {
        let palette = Palette::new(&appearance.coats);
        let (mesh, bones) = mesh(appearance, &palette);
        let at_rest = vec![Mat4::IDENTITY; bones.iter().map(Bone::joint_count).sum()];
        let rotors = airframe.drives.iter().zip(&appearance.blades);
        let shapes = self.buffers.add(palette.buffer());
        Model {
            airframe: airframe.clone(),
            bones,
            discs: rotors
                .map(|(drive, coat)| self.meshes.add(blur::disc(drive, &appearance.coats[*coat])))
                .collect(),
            exhausts: appearance.exhausts.iter().copied().map(axes::vector).collect(),
            bounds: bounds(appearance),
            mesh: self.meshes.add(mesh),
            materials: [false, true].map(|is_ghost| {
                self.materials
                    .add(SkinMaterial { shapes: shapes.clone(), look: Look { is_ghost, ..default() } })
            }),
            shapes,
            bind_poses: self.bind_poses.add(at_rest),
        }
    }
}

pub(super) fn bounds(appearance: &Appearance) -> Aabb {
    let vertices = appearance.skins.iter().flat_map(|skin| &skin.vertices);
    Aabb::enclosing(vertices.map(|vertex| axes::vector(vertex.position))).unwrap_or_default()
}

/// Every skin in one mesh, and the bones that its joints belong to.
fn mesh(appearance: &Appearance, palette: &Palette) -> (Mesh, Vec<Bone>) {
    let (mut bones, mut indices) = (Vec::new(), Vec::new());
    let (mut joints, mut weights, mut coats) = (Vec::new(), Vec::new(), Vec::new());
    for skin in &appearance.skins {
        let bone = Bone::of(skin);
        if !bones.contains(&bone) {
            bones.push(bone);
        }
        let first_joint: usize = bones.iter().take_while(|it| **it != bone).map(Bone::joint_count).sum();
        indices.extend(skin.triangles.as_flattened().iter().map(|index| (joints.len() + index) as u32));
        for vertex in &skin.vertices {
            joints.push([0, 1, 2, 3].map(|nth| (first_joint + nth % bone.joint_count()) as u16));
            weights.push(Bone::weights(vertex.along_beam as f32).extend(0.0));
            coats.push(palette.shapes_of(vertex.coat).extend(skin.least_pixels as f32));
        }
    }
    let vertices = || appearance.skins.iter().flat_map(|skin| &skin.vertices);
    let place = |Place { flat_m, from_edge_m, breadth_m, .. }| {
        [flat_m.x, flat_m.y, from_edge_m, breadth_m].map(|metres| metres as f32)
    };
    let positions: Vec<Vec3> = vertices().map(|it| axes::vector(it.position)).collect();
    let normals: Vec<Vec3> = vertices().map(|it| axes::vector(it.normal)).collect();
    let swells: Vec<Vec4> = vertices().map(|it| axes::vector(it.swell).extend(it.girth_m as f32)).collect();
    let mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, normals)
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_INDEX, VertexAttributeValues::Uint16x4(joints))
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, weights)
        .with_inserted_attribute(skin::SWELL, swells)
        .with_inserted_attribute(skin::PLACE, vertices().map(|it| place(it.place)).collect::<Vec<_>>())
        .with_inserted_attribute(skin::COAT, coats)
        .with_inserted_indices(Indices::U32(indices));
    (mesh, bones)
}
