//! One part on its own, for the workshop. Only a part that has changed shape gets a new mesh.

use std::sync::Arc;

use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use tipstall_airframe::Mock;
use tipstall_protocol::AircraftState;

use super::model::{Model, Modeller};
use super::skeleton::Skeleton;
use super::{Joint, Look};
use crate::{Stage, studio};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (build, pose).chain().in_set(Stage::Pose));
}

/// An entity with this is given the part as a child, in the studio, with its origin at the entity.
#[derive(Component)]
#[require(Transform, Visibility)]
pub(crate) struct Mockup {
    pub(crate) mock: Arc<Mock>,
    pub(crate) look: Look,
    /// For each of the mock's servos.
    pub(crate) servos_rad: Vec<f64>,
}

/// What a [`Mockup`] has been given.
#[derive(Component)]
struct Built {
    mock: Arc<Mock>,
    look: Look,
    model: Model,
    skeleton: Skeleton,
    skin: Entity,
    joints: Vec<Entity>,
}

fn build(
    mut commands: Commands,
    mut mockups: Query<(Entity, &Mockup, Option<&mut Built>)>,
    mut modeller: Modeller,
) {
    for (stand, Mockup { mock, look, .. }, built) in &mut mockups {
        let (skin, material) = match built {
            Some(built) if Arc::ptr_eq(&built.mock, mock) && built.look == *look => continue,
            Some(mut built) if Arc::ptr_eq(&built.mock, mock) => {
                built.look = *look;
                (built.skin, modeller.dress(&built.model, *look))
            }
            _ => {
                commands.entity(stand).despawn_children();
                let model = modeller.make_from(&mock.airframe, &mock.appearance);
                // With no `Transform`, a joint's place is its own to set.
                let joint = |_| commands.spawn((Joint, GlobalTransform::IDENTITY, ChildOf(stand))).id();
                let joints: Vec<Entity> = (0..model.joint_count()).map(joint).collect();
                let skin =
                    commands.spawn((model.on_joints(joints.clone()), studio::LAYER, ChildOf(stand))).id();
                let (material, skeleton) = (modeller.dress(&model, *look), Skeleton::new(&mock.airframe));
                commands.entity(stand).insert(Built {
                    mock: mock.clone(),
                    look: *look,
                    model,
                    skeleton,
                    skin,
                    joints,
                });
                (skin, material)
            }
        };
        commands
            .entity(skin)
            .insert(material)
            .remove::<NotShadowCaster>()
            .insert_if(NotShadowCaster, || look.is_clear);
    }
}

fn pose(
    mut mockups: Query<(&Mockup, &Transform, &mut Built)>,
    mut places: Query<&mut GlobalTransform, With<Joint>>,
) {
    let mut state = AircraftState::default();
    for (mockup, stand, mut built) in &mut mockups {
        let Built { model, skeleton, joints, .. } = &mut *built;
        state.servos_rad.clone_from(&mockup.servos_rad);
        skeleton.rest_at(stand.compute_affine());
        let wanted = model.bones.iter().flat_map(|bone| skeleton.joints(&model.airframe, &state, bone));
        for (joint, wanted) in joints.iter().zip(wanted) {
            places.get_mut(*joint).into_iter().for_each(|mut place| _ = place.set_if_neq(wanted.into()));
        }
    }
}
