//! Where the picture is taken from. Each view is a plain value that is given a [`Moment`] and returns
//! a [`View`], and the [`Rig`] chooses among them.

mod chase;
mod foot;
mod free;
mod gaze;
mod head;
mod hints;
mod input;
mod inset;
mod moment;
mod onboard;
mod pilot;
mod rig;
mod screen;
mod settings;
#[cfg(test)]
mod tests;
pub(crate) mod witness;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::{EguiGlobalSettings, EguiPrimaryContextPass, PrimaryEguiContext};

use self::foot::Walker;
use self::head::Head;
use self::input::Steering;
pub(crate) use self::inset::{INSET_CAPTION_POINTS, INSET_SIZE};
use self::moment::{Moment, Subject};
use self::rig::Rig;
pub(crate) use self::settings::{CameraSettings, Viewpoint};
use crate::Stage;
use crate::connection::{Session, Shown, field_is_new};
use crate::settings::Settings;

pub(crate) const EYE_HEIGHT_M: f32 = 1.7;
const NEAR_M: f32 = 0.1;
/// The onboard camera is a finger's width from the skin.
const NEAR_ABOARD_M: f32 = 0.005;
/// Beyond the farthest hills.
const FAR_M: f32 = 100_000.0;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<CloseUp>()
        .init_resource::<View>()
        .init_resource::<Borrowed>()
        .init_resource::<Rig>()
        .init_resource::<Head>()
        .add_plugins((input::plugin, foot::plugin, inset::plugin))
        .add_systems(Startup, spawn)
        .add_systems(
            Update,
            (|mut rig: ResMut<Rig>| *rig = default()).in_set(Stage::Clear).run_if(field_is_new),
        )
        .add_systems(
            Update,
            (follow.run_if(resource_exists::<Session>), head::track, place, inset::aim)
                .chain()
                .in_set(Stage::Aim),
        )
        .add_systems(EguiPrimaryContextPass, hints::draw);
}

/// Whether to fill the view with the model, and let the ground go.
#[derive(Resource, Default)]
struct CloseUp(bool);

/// Where the camera is, and what it is looking at.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct View {
    pub(crate) eye: Vec3,
    pub(crate) rotation: Quat,
    /// From the bottom of the picture to the top.
    pub(crate) field_rad: f32,
    /// To the model that matters most.
    pub(crate) distance_m: f32,
    /// Of the eye, in m/s. In a pause it keeps the model's, if it goes with the model.
    pub(crate) velocity: Vec3,
    /// Whether the eye is fixed to that model.
    pub(crate) is_aboard: bool,
}

/// The camera that fills the window, and that the overlays are drawn over.
#[derive(Component)]
pub(crate) struct MainCamera;

/// While it holds a view, the main camera takes that and no other.
#[derive(Resource, Default)]
pub(crate) struct Borrowed(pub(crate) Option<View>);

/// All that the user has asked of the camera.
#[derive(SystemParam)]
struct Wishes<'w> {
    settings: Res<'w, Settings>,
    close_up: Res<'w, CloseUp>,
    steering: Res<'w, Steering>,
    walker: Res<'w, Walker>,
}

fn spawn(mut commands: Commands, mut egui: ResMut<EguiGlobalSettings>) {
    // Left to itself, it might choose the inset.
    egui.auto_create_primary_context = false;
    let pose = Transform::from_xyz(0.0, EYE_HEIGHT_M, 0.0);
    commands.spawn((MainCamera, PrimaryEguiContext, Camera3d::default(), lens(), pose));
}

fn lens() -> Projection {
    PerspectiveProjection { near: NEAR_M, far: FAR_M, ..default() }.into()
}

fn follow(
    session: Res<Session>,
    shown: Res<Shown>,
    wishes: Wishes,
    time: Res<Time<Real>>,
    projection: Single<&Projection, With<MainCamera>>,
    mut rig: ResMut<Rig>,
) {
    if shown.trouble.is_some() {
        rig.wait(None);
    }
    let (Some(frame), Projection::Perspective(lens)) = (&shown.frame, *projection) else { return };
    let (aspect, close_up) = (lens.aspect_ratio, wishes.close_up.0);
    let witness = session.programme.as_ref().map(|it| witness::view(&session, it, frame, close_up, aspect));
    let settings = &wishes.settings.camera;
    let Some((subject, airframe)) = Subject::find(&session, frame) else {
        return rig.wait(witness.map(|view| screen::offset(view, settings, aspect)));
    };
    let moment = Moment {
        subject,
        airframe,
        field: &session.field,
        settings,
        aspect,
        close_up,
        dt: time.delta_secs(),
    };
    rig.follow(&moment, witness, &wishes.walker, &wishes.steering);
}

fn place(
    rig: Res<Rig>,
    borrowed: Res<Borrowed>,
    head: Res<Head>,
    mut view: ResMut<View>,
    camera: Single<(&mut Transform, &mut Projection), With<MainCamera>>,
) {
    if let Some(chosen) = borrowed.0.or(rig.view().map(|view| head.turned(view))) {
        view.set_if_neq(chosen);
        let (transform, projection) = camera.into_inner();
        point(&chosen, transform, projection);
    }
}

fn point(view: &View, mut transform: Mut<Transform>, mut projection: Mut<Projection>) {
    transform.set_if_neq(Transform::from_translation(view.eye).with_rotation(view.rotation));
    let wanted = (view.field_rad, if view.is_aboard { NEAR_ABOARD_M } else { NEAR_M });
    if matches!(&*projection, Projection::Perspective(lens) if (lens.fov, lens.near) != wanted)
        && let Projection::Perspective(lens) = &mut *projection
    {
        (lens.fov, lens.near) = wanted;
    }
}
