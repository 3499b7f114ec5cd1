//! The material that all of an aircraft is drawn in. `skin.wgsl` paints it, and keeps it steady far off.

use bevy::asset::{load_internal_asset, uuid_handle};
use bevy::mesh::{MeshVertexAttribute, MeshVertexBufferLayoutRef, VertexFormat};
use bevy::pbr::{MaterialPipeline, MaterialPipelineKey};
use bevy::prelude::*;
use bevy::render::erased_render_asset::prepare_erased_assets;
use bevy::render::render_asset::prepare_assets;
use bevy::render::render_resource::{AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError};
use bevy::render::storage::{GpuShaderBuffer, ShaderBuffer};
use bevy::render::{Render, RenderApp};
use bevy::shader::ShaderRef;
use tipstall_airframe::{Coat, Finish, Paint};

const SHADER: Handle<Shader> = uuid_handle!("5b0c3c0e-6f0b-4d55-9a51-0d3f6f0a51c1");

/// A vertex's `swell` and `girth_m`.
pub(super) const SWELL: MeshVertexAttribute =
    MeshVertexAttribute::new("Swell", 7101, VertexFormat::Float32x4);
/// Its `place`.
pub(super) const PLACE: MeshVertexAttribute =
    MeshVertexAttribute::new("Place", 7102, VertexFormat::Float32x4);
/// [`Palette::shapes_of`] its coat, and its skin's `least_pixels`.
pub(super) const COAT: MeshVertexAttribute = MeshVertexAttribute::new("Coat", 7103, VertexFormat::Float32x3);

pub(super) fn plugin(app: &mut App) {
    load_internal_asset!(app, SHADER, "skin.wgsl", Shader::from_wgsl);
    app.add_plugins(MaterialPlugin::<SkinMaterial>::default());
    // Bevy leaves these two in either order, and the wrong one hides a rebuilt aircraft for a frame.
    if let Some(render) = app.get_sub_app_mut(RenderApp) {
        let between = (|| {}).after(prepare_assets::<GpuShaderBuffer>);
        render.add_systems(Render, between.before(prepare_erased_assets::<MeshMaterial3d<SkinMaterial>>));
    }
}

/// How a skin is drawn, besides its paint.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Look {
    pub(crate) is_ghost: bool,
    /// So that what is inside it shows.
    pub(crate) is_clear: bool,
    pub(crate) is_chosen: bool,
}

impl From<&SkinMaterial> for Look {
    fn from(material: &SkinMaterial) -> Self {
        material.look
    }
}

#[derive(Asset, AsBindGroup, Clone, TypePath)]
#[bind_group_data(Look)]
pub(super) struct SkinMaterial {
    /// From [`Palette::buffer`].
    #[storage(0, read_only)]
    pub(super) shapes: Handle<ShaderBuffer>,
    pub(super) look: Look,
}

impl Material for SkinMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        if self.look.is_ghost || self.look.is_clear { AlphaMode::Blend } else { AlphaMode::Opaque }
    }

    /// It would draw the skin unthickened, at another depth. Shadows are cast by the true shape.
    fn enable_prepass() -> bool {
        false
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let ours = [SWELL.at_shader_location(8), PLACE.at_shader_location(9), COAT.at_shader_location(10)];
        descriptor.vertex.buffers[0].attributes.extend(layout.0.get_layout(&ours)?.attributes);
        let Look { is_ghost, is_clear, is_chosen } = key.bind_group_data;
        let wanted =
            [("GHOST", is_ghost), ("CLEAR", is_clear), ("CHOSEN", is_chosen)].into_iter().filter(|it| it.1);
        if let Some(fragment) = &mut descriptor.fragment {
            fragment.shader_defs.extend(wanted.map(|(name, _)| name.into()));
        }
        Ok(())
    }
}

/// An aircraft's coats, as the shader's `Shape`s: for each its ground, and then its patches.
pub(super) struct Palette {
    shapes: Vec<[Vec4; 6]>,
    /// Where each coat starts, and where the last ends.
    starts: Vec<usize>,
}

impl Palette {
    pub(super) fn new(coats: &[Coat]) -> Self {
        let (mut shapes, mut starts) = (Vec::new(), vec![0]);
        for coat in coats {
            shapes.push(shape(coat.ground, false, [[Vec4::W; 2]; 2]));
            for patch in &coat.patches {
                let edges = patch.edges.map(|pair| pair.map(|edge| edge.as_vec4().to_array().into()));
                shapes.push(shape(patch.paint, patch.is_round, edges));
            }
            starts.push(shapes.len());
        }
        Self { shapes, starts }
    }

    /// The index of a coat's first shape, and of the one past its last.
    pub(super) fn shapes_of(&self, coat: usize) -> Vec2 {
        Vec2::new(self.starts[coat] as f32, self.starts[coat + 1] as f32)
    }

    pub(super) fn buffer(self) -> ShaderBuffer {
        self.shapes.into()
    }
}

fn shape(paint: Paint, is_round: bool, [[a, b], [c, d]]: [[Vec4; 2]; 2]) -> [Vec4; 6] {
    let colour = LinearRgba::from(Srgba::from_u8_array_no_alpha(paint.colour)).to_vec3();
    // Roughness, metal, reflectance and weave, judged by eye.
    let finish = match paint.finish {
        Finish::Gloss => [0.2, 0.0, 0.5, 0.0],
        Finish::Satin => [0.4, 0.0, 0.45, 0.0],
        Finish::Carbon => [0.2, 0.0, 0.5, 1.0],
        Finish::Metal => [0.35, 0.9, 0.5, 0.0],
        Finish::Glass => [0.09, 0.7, 1.0, 0.0],
        _ => [0.85, 0.0, 0.3, 0.0],
    };
    [colour.extend(is_round.into()), finish.into(), a, b, c, d]
}
