//! The sky, with its clouds and sun, and the hills on the horizon.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::image::ImageAddressMode;
use bevy::light::NotShadowCaster;
use bevy::prelude::*;

use super::light::TO_SUN;
use super::{HAZE, SKY_RADIUS_M, Workshop, ease, noise, texture};
use crate::triangles::{Corner, Triangles};

const ZENITH: Srgba = Srgba::rgb(0.24, 0.46, 0.82);
const CLOUD_BASE: Srgba = Srgba::rgb(0.76, 0.80, 0.87);
/// Twice the real one, to allow for its glare.
const SUN_RADIUS_RAD: f32 = 0.01;
const SKIRT_M: f32 = 6000.0;

pub(super) fn spawn(mut workshop: Workshop) {
    let painted =
        texture::paint(UVec2::new(2048, 512), ImageAddressMode::ClampToEdge, 1, |uv| colour(direction(uv)));
    let mut dome = Triangles::default();
    dome.add_sheet([64, 32], |round, up| {
        let uv = Vec2::new(round, up);
        Corner { uv, ..Corner::new(direction(uv) * SKY_RADIUS_M, -direction(uv), Color::WHITE) }
    });
    let sun =
        Sphere::new(SUN_RADIUS_RAD * SKY_RADIUS_M).mesh().build().translated_by(TO_SUN * 0.95 * SKY_RADIUS_M);

    let painted = workshop.images.add(painted);
    for (mesh, base_color_texture) in [(dome.into(), Some(painted)), (hills().into(), None), (sun, None)] {
        let material = StandardMaterial {
            base_color_texture,
            unlit: true,
            fog_enabled: false,
            cull_mode: None,
            ..default()
        };
        let (mesh, material) = (workshop.meshes.add(mesh), workshop.materials.add(material));
        workshop.commands.spawn((Mesh3d(mesh), MeshMaterial3d(material), NotShadowCaster));
    }
}

/// Rows are bunched toward the horizon, where the pilot looks and clouds are small.
fn direction(uv: Vec2) -> Vec3 {
    let (rise, level) = (FRAC_PI_2 * uv.y * uv.y).sin_cos();
    let (east, north) = (TAU * uv.x).sin_cos();
    Vec3::new(level * east, rise, -level * north)
}

fn colour(direction: Vec3) -> LinearRgba {
    let clear = HAZE.mix(&ZENITH, 1.0 - (-5.0 * direction.y).exp());
    // Where the line of sight meets a layer of cloud that curves down to the horizon.
    let on_layer = 1.7 * direction.xz() / (direction.y + 0.16) + 40.0;
    let density = noise::cloudy(on_layer, 6);
    let cloud =
        Srgba::WHITE.mix(&CLOUD_BASE, ease(0.62, 0.8, noise::cloudy(on_layer + 0.08 * TO_SUN.xz(), 3)));
    let cover = ease(0.55, 0.68, density) * ease(0.0, 0.09, direction.y);
    let glare = (-9.0 * direction.angle_between(TO_SUN)).exp();
    clear.mix(&cloud, 0.92 * cover).mix(&Srgba::WHITE, glare).into()
}

/// Two ridges, the farther one paler.
fn hills() -> Triangles {
    let mut triangles = Triangles::default();
    for (radius_m, height_m, shade) in
        [(8000.0, 330.0, Srgba::rgb(0.64, 0.73, 0.82)), (7000.0, 170.0, Srgba::rgb(0.53, 0.64, 0.69))]
    {
        triangles.add_sheet([720, 2], |round, row| {
            // The lower row is a skirt, which meets the plain when the strip is on a hill.
            let (up, skirt_m) = ((2.0 * row - 1.0).max(0.0), (1.0 - 2.0 * row).max(0.0) * SKIRT_M);
            let outward = direction(Vec2::new(round, 0.0));
            let crest_m = height_m * ease(0.2, 0.85, noise::cloudy(3.0 * outward.xz() + radius_m / 300.0, 5));
            Corner::new(
                outward * radius_m + Vec3::Y * ((-20.0).lerp(crest_m, up) - skirt_m),
                -outward,
                shade.mix(&HAZE, 0.3 * (1.0 - up)),
            )
        });
    }
    triangles
}
