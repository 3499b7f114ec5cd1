//! What is seen in place of a fast propeller or fan.

use std::f32::consts::TAU;

use bevy::light::NotShadowCaster;
use bevy::math::Affine3A;
use bevy::prelude::*;
use glam::DVec2;
use tipstall_airframe::{Coat, Drive, Place, Rotor, Spindle};

use super::Flown;
use super::skeleton::rotor_rad_s;
use crate::connection::Shown;
use crate::triangles::{Corner, Triangles};
use crate::{Stage, axes};

/// Between these speeds, about 450 and 1100 rpm, the blades give way to the disc. Any faster and they would strobe.
const BLURRING_RAD_S: [f32; 2] = [47.0, 115.0];
/// The disc fades in through this many materials, which all aircraft share.
const FADES: usize = 12;
/// The eye makes more of a blur than the share of the circle that its blades cover.
const EMPHASIS: f32 = 2.2;
const FAINTEST: f32 = 0.1;
const PAINTED_TIP_OPACITY: f32 = 0.2;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Fades>().add_systems(Update, place.in_set(Stage::Pose).after(super::pose));
}

/// A child of its aircraft.
#[derive(Component)]
#[require(NotShadowCaster, MeshMaterial3d<StandardMaterial>)]
pub(super) struct Disc {
    pub(super) drive: usize,
}

#[derive(Resource)]
struct Fades([Handle<StandardMaterial>; FADES]);

impl FromWorld for Fades {
    fn from_world(world: &mut World) -> Self {
        Self(std::array::from_fn(|step| {
            world.add_asset(StandardMaterial {
                base_color: Color::WHITE.with_alpha((step + 1) as f32 / FADES as f32),
                alpha_mode: AlphaMode::Blend,
                perceptual_roughness: 0.45,
                reflectance: 0.9,
                double_sided: true,
                cull_mode: None,
                ..default()
            })
        }))
    }
}

/// How much of a rotor is disc and not blades, from 0 to 1.
pub(super) fn share(speed_rad_s: f64) -> f32 {
    f32::inverse_lerp(BLURRING_RAD_S[0], BLURRING_RAD_S[1], speed_rad_s.abs() as f32).clamp(0.0, 1.0)
}

/// Each point has the paint of a blade that is passing it, and faces as that does, which gives the sheen.
pub(super) fn disc(drive: &Drive, coat: &Coat) -> Triangles {
    let Spindle { hub, axis, handedness } = drive.spindle;
    let (hub, axis) = (axes::vector(hub), axes::vector(axis));
    let mut triangles = Triangles::default();
    triangles.add_sheet([48, 24], |round, inward| {
        let share = f64::from(1.0 - 0.96 * inward);
        let (radius_m, blades_m, blade_rad) = match drive.rotor {
            Rotor::Propeller(it) => {
                (it.radius_m, f64::from(it.blades) * it.chord_m(share), it.blade_angle_rad(share))
            }
            Rotor::Fan(it) => (it.radius_m, f64::from(it.blades) * it.radius_m / 3.0, 0.7),
            _ => (0.0, 0.0, 0.0),
        };
        let paint = coat.paint_at(Place::flat(DVec2::X * share * radius_m));
        let out_m = (share * radius_m) as f32;
        let least = if paint == coat.ground { FAINTEST } else { PAINTED_TIP_OPACITY };
        let opacity = (EMPHASIS * blades_m as f32 / (TAU * out_m)).clamp(least, 0.7);
        let outward = Quat::from_axis_angle(axis, TAU * round) * axis.any_orthonormal_vector();
        let normal = Quat::from_axis_angle(outward, -(blade_rad * handedness) as f32) * axis;
        Corner::new(
            hub + outward * out_m,
            normal,
            Srgba::from_u8_array_no_alpha(paint.colour).with_alpha(opacity),
        )
    });
    triangles
}

type Looks<'a> = (&'a mut Transform, &'a mut Visibility, &'a mut MeshMaterial3d<StandardMaterial>);

fn place(
    shown: Res<Shown>,
    fades: Res<Fades>,
    aircraft: Query<&Flown>,
    mut discs: Query<(&Disc, &ChildOf, Looks)>,
) {
    let Some(frame) = &shown.frame else { return };
    for (Disc { drive }, child_of, (mut transform, mut visibility, mut material)) in &mut discs {
        let Ok(Flown { index, model, skeleton, .. }) = aircraft.get(child_of.parent()) else { continue };
        let Some(state) = frame.snapshot.aircraft.get(*index) else { continue };
        let step = (share(rotor_rad_s(state, *drive)) * FADES as f32).round() as usize;
        let place =
            skeleton.place(model.airframe.drives[*drive].rotor_segment).filter(|_| step > 0 && !state.ghost);
        visibility.set_if_neq(if place.is_some() { Visibility::Inherited } else { Visibility::Hidden });
        if let Some(place) = place {
            let from_parent = Affine3A::from_translation(-axes::vector(state.position_ned_m)) * place;
            transform.set_if_neq(Transform::from_matrix(from_parent.into()));
            material.set_if_neq(MeshMaterial3d(fades.0[step - 1].clone()));
        }
    }
}
