//! The room that the hangar and the workshop show a model in, on a layer of its own that the camera turns to.

use std::f32::consts::TAU;

use bevy::camera::Exposure;
use bevy::camera::visibility::RenderLayers;
use bevy::light::NotShadowCaster;
use bevy::prelude::*;

use crate::Stage;
use crate::camera::{Borrowed, MainCamera, View};
use crate::settings::Settings;
use crate::triangles::{Corner, Triangles};

pub(crate) const LAYER: RenderLayers = RenderLayers::layer(1);
const NOTHING: RenderLayers = RenderLayers::layer(2);
pub(crate) const FIELD_RAD: f32 = 0.5;
/// The lamp comes up as the view rises from the first of these sines above level to the second.
const LAMP_FADE: [f32; 2] = [-0.2, 0.3];
const WALL_GLOW: LinearRgba = LinearRgba::rgb(0.12, 0.14, 0.18);
const TABLE: Srgba = Srgba::rgb(0.46, 0.48, 0.51);
const FLOOR: Srgba = Srgba::rgb(0.27, 0.3, 0.35);
const WALL: Srgba = Srgba::rgb(0.09, 0.11, 0.15);

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Studio>()
        .add_systems(Startup, build_room)
        .add_systems(Update, (shoot, light_the_underside).chain().in_set(Stage::Pose));
}

/// Whoever wants the camera here asks afresh in each frame's [`Stage::Build`].
#[derive(Resource, Default)]
pub(crate) struct Studio(pub(crate) Option<Shot>);

pub(crate) struct Shot {
    pub(crate) view: View,
    /// The middle of the table's top.
    pub(crate) table: Vec3,
    pub(crate) radius_m: f32,
}

/// The table and its room, for a model that a circle of unit radius holds.
#[derive(Component)]
struct Room;

/// It shines from the eye, when that is low.
#[derive(Component)]
struct Lamp;

/// Looks at `target` from `distance_m`, and has it at `place` in the picture, which runs from -1 to 1 rightward and upward.
pub(crate) fn looking_at(target: Vec3, rotation: Quat, distance_m: f32, place: Vec2, aspect: f32) -> View {
    let half = Vec2::new(aspect, 1.0) * (FIELD_RAD / 2.0).tan();
    let eye = target - rotation * (half * place).extend(-1.0) * distance_m;
    View { eye, rotation, field_rad: FIELD_RAD, distance_m, ..default() }
}

fn build_room(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    // Each ring's radius, height and colour: the table, its rim, the floor, and a cove up into the wall.
    let mut rings =
        vec![(0.0, 0.0, TABLE), (1.05, 0.0, TABLE), (1.05, 0.0, Srgba::WHITE), (1.065, 0.0, Srgba::WHITE)];
    rings.extend([(1.065, 0.0, WALL), (1.065, -0.04, WALL), (1.12, -0.04, FLOOR)]);
    rings.extend((1..=16_u8).map(|step| {
        let out = f32::from(step) / 16.0;
        (1.12 + 4.0 * out, -0.04, FLOOR.mix(&WALL, EaseFunction::SmoothStep.sample_clamped(out)))
    }));
    rings.extend([(30.0, -0.04, WALL), (30.0, 30.0, WALL), (0.0, 30.0, WALL)]);
    let mut room = Triangles::default();
    let last = rings.len() - 1;
    room.add_sheet([96, last as u32], |round, inward| {
        let (radius, height, colour) = rings[last - (inward * last as f32).round() as usize];
        // Lit as the floor is throughout, so that no corner shows.
        Corner::new(Quat::from_rotation_y(TAU * round) * Vec3::Z * radius + Vec3::Y * height, Vec3::Y, colour)
    });
    let paint = StandardMaterial {
        perceptual_roughness: 1.0,
        reflectance: 0.0,
        cull_mode: None,
        fog_enabled: false,
        ..default()
    };
    commands.spawn((Lamp, DirectionalLight::default(), Visibility::Hidden, LAYER));
    commands.spawn((
        Room,
        Mesh3d(meshes.add(room)),
        MeshMaterial3d(materials.add(paint)),
        NotShadowCaster,
        LAYER,
    ));
}

fn shoot(
    mut commands: Commands,
    mut studio: ResMut<Studio>,
    settings: Res<Settings>,
    camera: Single<(Entity, Option<&RenderLayers>), With<MainCamera>>,
    mut room: Single<&mut Transform, With<Room>>,
    mut borrowed: ResMut<Borrowed>,
) {
    borrowed.0 = studio.0.take().map(|Shot { view, table, radius_m }| {
        room.set_if_neq(Transform::from_translation(table).with_scale(Vec3::splat(radius_m)));
        view
    });
    let wanted = match borrowed.0 {
        Some(_) => LAYER,
        None if settings.display.instruments_only => NOTHING,
        None => RenderLayers::default(),
    };
    if camera.1 != Some(&wanted) {
        commands.entity(camera.0).insert(wanted);
    }
}

/// An underside is dark by design, and would be lost against the ceiling.
fn light_the_underside(
    borrowed: Res<Borrowed>,
    lamp: Single<(&mut DirectionalLight, &mut Transform, &mut Visibility), With<Lamp>>,
    room: Single<&MeshMaterial3d<StandardMaterial>, With<Room>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let (mut light, mut pose, mut visibility) = lamp.into_inner();
    let rotation = borrowed.0.map(|view| view.rotation);
    let share = rotation.map_or(0.0, |it| {
        f32::inverse_lerp(LAMP_FADE[0], LAMP_FADE[1], (it * Vec3::NEG_Z).y).clamp(0.0, 1.0)
    });
    visibility.set_if_neq(if share > 0.0 { Visibility::Inherited } else { Visibility::Hidden });
    pose.set_if_neq(Transform::from_rotation(rotation.unwrap_or_default()));
    let illuminance = 2.5 * share / Exposure::default().exposure();
    if light.illuminance != illuminance {
        light.illuminance = illuminance;
        materials.get_mut(&room.0).into_iter().for_each(|mut paint| paint.emissive = WALL_GLOW * share);
    }
}
