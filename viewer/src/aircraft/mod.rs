//! The aircraft. Each is one mesh on a skeleton, which bends it, moves its parts and scatters its debris.

mod blur;
mod mockup;
mod model;
mod skeleton;
mod skin;
mod smoke;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use bevy::camera::primitives::Aabb;
use bevy::camera::visibility::RenderLayers;
use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use tipstall_airframe::Airframe;

use self::blur::Disc;
pub(crate) use self::mockup::Mockup;
use self::model::{Model, Modeller};
use self::skeleton::Skeleton;
pub(crate) use self::skin::Look;
use crate::connection::{Session, Shown, fleet_is_new};
use crate::{Stage, axes};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((skin::plugin, blur::plugin, smoke::plugin, mockup::plugin))
        .add_systems(Update, build.in_set(Stage::Build).run_if(fleet_is_new))
        .add_systems(Update, (haunt, pose).in_set(Stage::Pose))
        .add_systems(Update, exhibit.in_set(Stage::Dress));
}

/// An entity with this is given the aircraft as children: whole, at rest, and with its datum at the entity.
#[derive(Component)]
#[require(Transform, Visibility)]
pub(crate) struct Showpiece(pub(crate) Arc<Airframe>);

impl Showpiece {
    /// The box round all that is drawn, in the entity's own axes. It is too slow to ask for each frame.
    pub(crate) fn bounds(&self) -> Aabb {
        model::bounds(&self.0.appearance())
    }
}

/// What a [`Showpiece`] has been given.
#[derive(Component)]
struct Exhibit;

/// One aircraft of the session.
#[derive(Component)]
struct Flown {
    index: usize,
    model: Arc<Model>,
    skeleton: Skeleton,
    joints: Vec<Entity>,
}

/// Its `GlobalTransform` is written directly, since a hierarchy of them would be slower.
#[derive(Component)]
struct Joint;

/// Keeps the aircraft that are as they were, so that tuning one rebuilds only that one.
fn build(
    mut commands: Commands,
    session: Res<Session>,
    old: Query<(Entity, &Flown)>,
    mut modeller: Modeller,
) {
    let mut models: Vec<Arc<Model>> = old.iter().map(|(_, flown)| flown.model.clone()).collect();
    let mut kept = Vec::new();
    for (entity, flown) in &old {
        if session.airframes.get(flown.index).is_some_and(|airframe| flown.model.is_of(airframe)) {
            kept.push(flown.index);
        } else {
            flown.joints.iter().chain([&entity]).for_each(|entity| commands.entity(*entity).despawn());
        }
    }
    for (index, airframe) in session.airframes.iter().enumerate().filter(|(index, _)| !kept.contains(index)) {
        let known = models.iter().find(|model| model.is_of(airframe)).cloned();
        let model = known.unwrap_or_else(|| models.push_mut(Arc::new(modeller.make(airframe))).clone());
        let joint = |_| commands.spawn((Joint, GlobalTransform::IDENTITY)).id();
        let joints: Vec<Entity> = (0..model.joint_count()).map(joint).collect();
        let mut aircraft = commands.spawn((model.on_joints(joints.clone()), Visibility::Hidden));
        for (drive, mesh) in model.discs.iter().enumerate() {
            aircraft.with_child((Disc { drive }, Mesh3d(mesh.clone()), Visibility::Hidden));
        }
        aircraft.insert(Flown { index, skeleton: Skeleton::new(airframe), model, joints });
    }
}

/// Only a frame says which aircraft is a ghost.
fn haunt(mut commands: Commands, shown: Res<Shown>, aircraft: Query<(Entity, &Flown, Has<NotShadowCaster>)>) {
    let Some(frame) = &shown.frame else { return };
    for (entity, flown, was_ghost) in &aircraft {
        match frame.snapshot.aircraft.get(flown.index).map(|state| state.ghost).filter(|it| *it != was_ghost)
        {
            Some(true) => _ = commands.entity(entity).insert((flown.model.material(true), NotShadowCaster)),
            Some(false) => {
                _ = commands.entity(entity).insert(flown.model.material(false)).remove::<NotShadowCaster>()
            }
            None => {}
        }
    }
}

fn pose(
    shown: Res<Shown>,
    mut aircraft: Query<(&mut Flown, &mut Transform, &mut Aabb, &mut Visibility)>,
    mut joints: Query<&mut GlobalTransform, With<Joint>>,
) {
    for (mut flown, mut transform, mut bounds, mut visibility) in &mut aircraft {
        let Flown { index, model, skeleton, joints: entities } = &mut *flown;
        let present = shown
            .frame
            .as_ref()
            .and_then(|frame| Some((frame, frame.snapshot.aircraft.get(*index).filter(|it| !it.away)?)));
        visibility.set_if_neq(if present.is_some() { Visibility::Inherited } else { Visibility::Hidden });
        let Some((frame, state)) = present else { continue };

        let bodies = || frame.bodies.iter().filter(|body| body.aircraft == *index);
        skeleton.bend(&model.airframe, bodies());
        skeleton.turn(&model.airframe, state, frame.snapshot.time_s);
        let places = model.bones.iter().flat_map(|bone| skeleton.joints(&model.airframe, state, bone));
        for (entity, place) in entities.iter().zip(places) {
            if let Ok(mut joint) = joints.get_mut(*entity) {
                joint.set_if_neq(place.into());
            }
        }

        // The joints place the mesh. These only say where to look for it, debris and all.
        let middle = axes::vector(state.position_ned_m);
        let datums =
            Aabb::enclosing(bodies().map(|body| axes::vector(body.datum_ned_m) - middle)).unwrap_or_default();
        transform.set_if_neq(Transform::from_translation(middle));
        bounds.set_if_neq(Aabb { half_extents: datums.half_extents + model.reach_m(), ..datums });
    }
}

type Restaged = Or<(Changed<Showpiece>, Changed<RenderLayers>)>;

fn exhibit(
    mut commands: Commands,
    showpieces: Query<(Entity, &Showpiece, Option<&RenderLayers>), Restaged>,
    old: Query<(Entity, &ChildOf), With<Exhibit>>,
    mut modeller: Modeller,
) {
    for (stand, Showpiece(airframe), layers) in &showpieces {
        for (exhibit, _) in old.iter().filter(|(_, child_of)| child_of.parent() == stand) {
            commands.entity(exhibit).despawn();
        }
        let model = modeller.make(airframe);
        let at_rest = model.on_joints(vec![stand; model.joint_count()]);
        commands.spawn((Exhibit, at_rest, layers.cloned().unwrap_or_default(), ChildOf(stand)));
    }
}
