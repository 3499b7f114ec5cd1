//! Exhaust, display smoke, and the puff that shows where a scenario's blast goes off.

mod cloud;
#[cfg(test)]
mod tests;

use bevy::asset::{RenderAssetUsages, load_internal_asset, uuid_handle};
use bevy::camera::visibility::NoFrustumCulling;
use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::render::storage::ShaderBuffer;
use bevy::shader::ShaderRef;
use tipstall_airframe::Machine;
use tipstall_protocol::{AircraftState, Function};

use self::cloud::{Cloud, DISPLAY, EXHAUST, MOST_PUFFS, Nozzle, Source, Splat};
use super::Flown;
use crate::connection::{Session, Shown, field_is_new};
use crate::triangles::{Corner, Triangles};
use crate::{Stage, axes};

const SHADER: Handle<Shader> = uuid_handle!("0f6d1c52-3b7e-4a0c-8e55-7c1b2a9d44e3");
/// How fast the slipstream carries smoke back, with the throttle closed and open. Estimates.
const SLIPSTREAM_M_S: [f32; 2] = [2.0, 9.0];
/// An idling engine makes this share of its smoke.
const IDLE_SMOKE: f32 = 0.2;

pub(super) fn plugin(app: &mut App) {
    load_internal_asset!(app, SHADER, "smoke.wgsl", Shader::from_wgsl);
    app.add_plugins(MaterialPlugin::<SmokeMaterial>::default())
        .add_systems(Startup, spawn)
        .add_systems(Update, clear.in_set(Stage::Clear).run_if(field_is_new))
        .add_systems(Update, drift.in_set(Stage::Pose).after(super::pose).run_if(resource_exists::<Session>));
}

/// All of it, on one entity.
#[derive(Component)]
struct Smoke {
    cloud: Cloud,
    splats: Handle<ShaderBuffer>,
}

#[derive(Asset, AsBindGroup, Clone, TypePath)]
struct SmokeMaterial {
    #[storage(0, read_only)]
    splats: Handle<ShaderBuffer>,
}

impl Material for SmokeMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Blend
    }

    /// It is in no one place, so it is drawn after all else that can be seen through.
    fn depth_bias(&self) -> f32 {
        1e6
    }

    fn enable_prepass() -> bool {
        false
    }
}

fn spawn(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<SmokeMaterial>>,
    mut buffers: ResMut<Assets<ShaderBuffer>>,
) {
    // A square for each splat, with its index for a depth. The shader puts it in its place.
    let mut squares = Triangles::default();
    for index in 0..MOST_PUFFS {
        let corner = |x: f32, y: f32| Vec3::new(2.0 * x - 1.0, 2.0 * y - 1.0, index as f32);
        squares.add_sheet([1, 1], |x, y| Corner::new(corner(x, y), Vec3::Z, Color::WHITE));
    }
    let splats = buffers.add(ShaderBuffer::new(&bytes([]), RenderAssetUsages::default()));
    let material = MeshMaterial3d(materials.add(SmokeMaterial { splats: splats.clone() }));
    let smoke = Smoke { cloud: Cloud::default(), splats };
    commands.spawn((
        smoke,
        Mesh3d(meshes.add(squares)),
        material,
        Visibility::Hidden,
        NoFrustumCulling,
        NotShadowCaster,
    ));
}

fn clear(mut smoke: Single<&mut Smoke>) {
    smoke.cloud = Cloud::default();
}

fn drift(
    session: Res<Session>,
    shown: Res<Shown>,
    aircraft: Query<&Flown>,
    smoke: Single<(&mut Smoke, &mut Visibility)>,
    mut buffers: ResMut<Assets<ShaderBuffer>>,
) {
    let (mut smoke, mut visibility) = smoke.into_inner();
    let Some(snapshot) = shown.frame.as_ref().map(|frame| &frame.snapshot) else { return };
    let mut nozzles = Vec::new();
    for flown in &aircraft {
        if let Some(state) = snapshot.aircraft.get(flown.index).filter(|state| !state.ghost) {
            add_nozzles(flown, state, &mut nozzles);
        }
    }
    let blasts = session.scenario.iter().flat_map(|programme| &programme.blasts);
    let blasts = blasts.map(|(at_s, place_ned_m)| (*at_s, axes::vector(*place_ned_m)));
    let resets = snapshot.aircraft.iter().map(|state| state.resets);
    let has_moved = smoke.cloud.advance(snapshot.time_s, resets, &nozzles, blasts);

    let is_any = !smoke.cloud.is_empty();
    visibility.set_if_neq(if is_any { Visibility::Inherited } else { Visibility::Hidden });
    if has_moved
        && is_any
        && let Some(mut buffer) = buffers.get_mut(&smoke.splats)
    {
        buffer.data = Some(bytes(smoke.cloud.splats()));
    }
}

/// Display smoke comes from the silencer of each running engine. With no engines, it is from a
/// cartridge on the end of the root part.
fn add_nozzles(
    Flown { index, model, skeleton, .. }: &Flown,
    state: &AircraftState,
    nozzles: &mut Vec<Nozzle>,
) {
    let (is_on, throttle) = (state.sticks.is_on(Function::Smoke), state.sticks.throttle as f32);
    let mut add = |number: usize, segment: usize, point: Vec3, (kind, flow)| {
        nozzles.extend(skeleton.place(segment).map(|place| Nozzle {
            source: Source { aircraft: *index, number },
            kind,
            flow,
            position: place.transform_point3(point),
            blown_m_s: place.transform_vector3(Vec3::Z) * SLIPSTREAM_M_S[0].lerp(SLIPSTREAM_M_S[1], throttle),
            wind_m_s: axes::vector(state.wind_ned_m_s),
        }));
    };
    let engines = model.airframe.drives.iter().filter(|drive| matches!(drive.machine, Machine::Engine(_)));
    for (number, (drive, mouth)) in engines.zip(&model.exhausts).enumerate() {
        if state.power.engines_running.get(number) == Some(&true) {
            let smoke = if is_on { (&DISPLAY, 1.0) } else { (&EXHAUST, IDLE_SMOKE.lerp(1.0, throttle)) };
            add(number, drive.machine_segment, *mouth, smoke);
        }
    }
    if is_on && model.exhausts.is_empty() {
        let root = model.airframe.segments.iter().enumerate().filter(|(_, segment)| segment.entry == 0);
        if let Some((tail, segment)) = root.min_by(|a, b| a.1.mass.centre.x.total_cmp(&b.1.mass.centre.x)) {
            add(0, tail, axes::vector(segment.mass.centre), (&DISPLAY, 1.0));
        }
    }
}

/// The shader's `Splat`s. There are always as many, so that the graphics card's buffer is kept.
fn bytes(splats: impl IntoIterator<Item = Splat>) -> Vec<u8> {
    let mut bytes = vec![[[0; 4]; 12]; MOST_PUFFS];
    for (slot, Splat { centre, radius_m, streak, amount_m2, colour, glow }) in bytes.iter_mut().zip(splats) {
        let rows = [centre.extend(radius_m), streak.extend(amount_m2), colour.extend(glow)];
        *slot = std::array::from_fn(|index| rows[index / 4][index % 4].to_ne_bytes());
    }
    bytes.into_flattened().into_flattened()
}
