//! The hangar's turntable.

use std::f32::consts::TAU;

use bevy::camera::primitives::Aabb;
use bevy::prelude::*;
use tipstall_airframe::{Airframe, Wheel};

use super::{Menu, Page};
use crate::aircraft::Showpiece;
use crate::camera::{MainCamera, View};
use crate::connection::{Session, Shown, fleet_is_new};
use crate::studio::{self, FIELD_RAD, Shot, Studio};
use crate::{Stage, axes};

const TURN_S: f32 = 24.0;
/// Three-quarters from the front, as a model is shown on its box.
const FIRST_HEADING_RAD: f32 = 2.45;
const LOOK_DOWN_RAD: f32 = 0.33;
/// How far up the picture the model is, in half heights, to be clear of its figures.
const RAISED: f32 = 0.22;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, clear.in_set(Stage::Clear).run_if(fleet_is_new))
        .add_systems(Update, (furnish, turn).chain().in_set(Stage::Build));
}

/// What turns, with the model as its child.
#[derive(Component)]
struct Stand {
    radius_m: f32,
    middle_height_m: f32,
}

fn clear(mut commands: Commands, stands: Query<Entity, With<Stand>>) {
    stands.iter().for_each(|stand| commands.entity(stand).despawn());
}

fn furnish(
    mut commands: Commands,
    menu: Res<Menu>,
    session: Option<Res<Session>>,
    stands: Query<(), With<Stand>>,
) {
    let wanted =
        session.as_deref().filter(|session| stands.is_empty() && menu.is_at(Page::Hangar, Some(session)));
    let Some(airframe) = wanted.and_then(|session| session.airframes.first()) else { return };
    let showpiece = Showpiece(airframe.clone());
    let bounds = showpiece.bounds();
    let (pose, size) = (resting(airframe, bounds), 2.0 * Vec3::from(bounds.half_extents));
    let stand = Stand { radius_m: 0.55 * size.xz().max_element(), middle_height_m: size.y / 2.0 };
    let heading = Transform::from_rotation(Quat::from_rotation_y(FIRST_HEADING_RAD));
    commands.spawn((stand, heading, Visibility::default())).with_child((showpiece, pose, studio::LAYER));
}

/// In the middle of the table: on its foremost and hindmost wheels, or else level on its belly.
fn resting(airframe: &Airframe, bounds: Aabb) -> Transform {
    let foot = |wheel: &Wheel| axes::vector(wheel.hub) - Vec3::Y * wheel.radius_m as f32;
    let feet = || airframe.wheels.iter().map(foot);
    let ends = feet().min_by(|a, b| a.z.total_cmp(&b.z)).zip(feet().max_by(|a, b| a.z.total_cmp(&b.z)));
    let (rotation, lowest) = match ends.filter(|(front, back)| back.z - front.z > 0.1 * bounds.half_extents.z)
    {
        Some((front, back)) => (Quat::from_rotation_x((back.y - front.y).atan2(back.z - front.z)), front),
        None => (Quat::IDENTITY, bounds.min().into()),
    };
    let middle = rotation * Vec3::from(bounds.center);
    Transform::from_translation(-middle.with_y((rotation * lowest).y)).with_rotation(rotation)
}

fn turn(
    (menu, session, shown): (Res<Menu>, Option<Res<Session>>, Res<Shown>),
    time: Res<Time>,
    mut stands: Query<(&Stand, &mut Transform, &mut Visibility)>,
    camera: Single<&Camera, With<MainCamera>>,
    mut studio: ResMut<Studio>,
) {
    let is_wanted = menu.is_at(Page::Hangar, session.as_deref()) && shown.controls.setup.is_none();
    for (stand, mut pose, mut visibility) in &mut stands {
        visibility.set_if_neq(if is_wanted { Visibility::Inherited } else { Visibility::Hidden });
        if is_wanted {
            pose.rotate_y(TAU * time.delta_secs().min(0.05) / TURN_S);
            let size = camera.logical_viewport_size().unwrap_or(Vec2::ONE);
            let view = framing(stand, size.x / size.y.max(1.0), menu.cover);
            studio.0 = Some(Shot { view, table: Vec3::ZERO, radius_m: stand.radius_m });
        }
    }
}

/// With the model in the middle of what the menu leaves, which covers that share of the width.
fn framing(stand: &Stand, aspect: f32, cover: f32) -> View {
    let room = (aspect * (1.0 - cover).max(0.2)).min(1.3) * (FIELD_RAD / 2.0).tan();
    let (middle, rotation) = (Vec3::Y * stand.middle_height_m, Quat::from_rotation_x(-LOOK_DOWN_RAD));
    studio::looking_at(middle, rotation, 1.2 * stand.radius_m / room, Vec2::new(cover, RAISED), aspect)
}
