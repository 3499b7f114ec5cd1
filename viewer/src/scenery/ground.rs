//! The grass: a meadow out to the horizon, tufts near the pilot, and the mown strip.

use bevy::image::ImageAddressMode;
use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use tipstall_field::{Field, Ground, Strip};

use super::{OfField, SKY_RADIUS_M, Workshop, ease, matt, noise, texture};
use crate::axes;
use crate::triangles::{Corner, Triangles};

pub(super) const LUSH: Srgba = Srgba::rgb(0.35, 0.47, 0.23);
const DRY: Srgba = Srgba::rgb(0.55, 0.57, 0.34);
const MOWN: [Srgba; 2] = [Srgba::rgb(0.49, 0.61, 0.32), Srgba::rgb(0.43, 0.56, 0.28)];
const MOWER_WIDTH_M: f64 = 1.75;
/// The side of one repeat of the grass texture.
const TILE_M: f32 = 7.0;
/// The meadow is drawn this far below the strip, so that the two do not flicker.
const MEADOW_DROP_M: f32 = 0.01;
const TUFTS: i32 = 20_000;
const FARTHEST_TUFT_M: f32 = 70.0;

pub(super) fn spawn(workshop: &mut Workshop, field: &Field) {
    let anisotropy = workshop.quality.anisotropy;
    let blades =
        workshop.images.add(texture::paint(UVec2::splat(1024), ImageAddressMode::Repeat, anisotropy, grass));
    let material = workshop.materials.add(StandardMaterial {
        base_color_texture: Some(blades),
        cull_mode: None,
        ..matt()
    });
    for triangles in [meadow(field), strip(&field.strip), tufts(field)] {
        let mesh = Mesh3d(workshop.meshes.add(triangles));
        workshop.commands.spawn((OfField, mesh, MeshMaterial3d(material.clone()), NotShadowCaster));
    }
}

/// Light and shade only, at the size of blades and of clumps. The colour is in the corners.
fn grass(uv: Vec2) -> LinearRgba {
    let layer = |cells: i32| noise::tiled(uv * cells as f32, cells) - 0.5;
    let light =
        0.68 + 0.4 * layer(512) + 0.3 * layer(190) + 0.26 * layer(64) + 0.16 * layer(23) + 0.08 * layer(9);
    LinearRgba::rgb(light * (1.0 + 0.25 * layer(37)), light, 0.96 * light)
}

fn turf(position: Vec3, colour: Srgba) -> Corner {
    // Turned, so that the texture's repeats do not line up with the strip.
    let uv = Vec2::from_angle(0.5).rotate(position.xz()) / TILE_M;
    Corner { uv, ..Corner::new(position, Vec3::Y, colour) }
}

fn meadow_colour(position: Vec3) -> Srgba {
    let patches = noise::cloudy(position.xz() / 60.0, 6);
    LUSH.mix(&DRY, ease(0.3, 0.8, patches))
}

/// Rings round the pilot that widen with distance, so that each covers about as much of the view.
fn meadow(field: &Field) -> Triangles {
    // Hills need finer ones, or a model that has landed on a face would be buried or afloat.
    let cells = if field.is_level() { [240, 130] } else { [480, 400] };
    let mut triangles = Triangles::default();
    triangles.add_sheet(cells, |round, out| {
        let radius_m = 3.0 * ((SKY_RADIUS_M / 2.0).powf(out) - 1.0);
        let level = Vec2::from_angle(std::f32::consts::TAU * round) * radius_m;
        let ground = ground_near_pilot(field, Vec2::new(-level.y, level.x));
        let position = axes::vector(ground.point_ned_m) - Vec3::Y * MEADOW_DROP_M;
        let normal = axes::vector(ground.normal_ned);
        // Steep ground drains, and its paler grass shows the shape of the hill.
        let colour = meadow_colour(position).mix(&DRY, 0.6 * ease(0.1, 0.6, normal.xz().length()));
        Corner { normal, ..turf(position, colour) }
    });
    triangles
}

/// The ground at `offset_m` north and east of the pilot.
fn ground_near_pilot(field: &Field, offset_m: Vec2) -> Ground {
    field.ground_at(field.pilot_ned_m + glam::DVec3::new(offset_m.x.into(), offset_m.y.into(), 0.0))
}

fn strip(strip: &Strip) -> Triangles {
    let mut triangles = Triangles::default();
    let passes = (strip.width_m / MOWER_WIDTH_M).ceil();
    for pass in 0..passes as usize {
        triangles.add_sheet([1, 80], |across, along| {
            let right = (pass as f64 + f64::from(across)) / passes - 0.5;
            let position =
                axes::vector(strip.point((f64::from(along) - 0.5) * strip.length_m, right * strip.width_m));
            let wear = ease(0.5, 0.9, noise::cloudy(position.xz() / 9.0, 3));
            turf(position, MOWN[pass % 2].mix(&DRY, 0.6 * wear))
        });
    }
    triangles
}

/// Standing blades, which give the near ground depth and the strip an edge.
fn tufts(field: &Field) -> Triangles {
    let mut triangles = Triangles::default();
    for tuft in 0..TUFTS {
        let random = |which: i32| noise::white(IVec2::new(tuft, which));
        let offset = Vec2::from_angle(std::f32::consts::TAU * random(0))
            * 2_f32.lerp(FARTHEST_TUFT_M, random(1) * random(2));
        let ground = ground_near_pilot(field, offset);
        let foot_ned_m = ground.point_ned_m + glam::DVec3::Z * f64::from(MEADOW_DROP_M);
        if field.strip.is_within(foot_ned_m, 0.0) {
            continue;
        }
        let foot = axes::vector(foot_ned_m);
        let colour = meadow_colour(foot).mix(&LUSH, 0.6 * random(3));
        // A blade is square to the pilot, and no thinner than a pixel or so.
        let across = axes::vector(foot_ned_m - field.pilot_ned_m).cross(Vec3::Y).normalize()
            * (0.003 + 0.0003 * offset.length());
        for blade in [4, 7, 10] {
            let lean = Vec3::new(random(blade) - 0.5, 0.0, random(blade + 1) - 0.5) * 0.1;
            let (root, tip) =
                (foot + lean / 2.0, foot + lean * 1.5 + Vec3::Y * 0.04.lerp(0.11, random(blade + 2)));
            let corners = [
                turf(root - across, colour.darker(0.04)),
                turf(root + across, colour.darker(0.04)),
                turf(tip, colour.lighter(0.01)),
            ];
            triangles.add(corners.map(|corner| Corner { normal: axes::vector(ground.normal_ned), ..corner }));
        }
    }
    triangles
}
