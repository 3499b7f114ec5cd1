//! Plays the flight through the sound card, as it is heard from the camera.

mod announcer;
mod card;
mod outlets;
mod settings;
mod speaker;
mod voice;

use bevy::prelude::*;
use glam::{DQuat, DVec3};
use tipstall_sound::{Composer, Listener, Moment, Vario};

use self::announcer::Announcer;
pub(crate) use self::settings::SoundSettings;
use self::speaker::Speaker;
use crate::attention::Hotkeys;
use crate::camera::{Borrowed, View};
use crate::connection::{Session, Shown, fleet_is_new};
use crate::settings::Settings;
use crate::training::News;
use crate::{Stage, axes};

pub(crate) fn plugin(app: &mut App) {
    let systems =
        (mute, learn_fleet.run_if(fleet_is_new), (listen, play).chain().run_if(resource_exists::<Session>));
    app.init_resource::<Player>().add_systems(Update, systems.chain().in_set(Stage::Dress));
}

#[derive(Resource, Default)]
struct Player {
    announcer: Announcer,
    composer: Composer,
    listener: Listener,
    /// Started when sound is first wanted, so that a silent viewer leaves the card alone.
    speaker: Option<Speaker>,
}

fn mute(hotkeys: Hotkeys, mut settings: ResMut<Settings>) {
    if hotkeys.just_pressed(KeyCode::F9) {
        settings.sound.is_muted = !settings.sound.is_muted;
    }
}

fn learn_fleet(session: Res<Session>, mut player: ResMut<Player>) {
    player.composer.set_fleet(&session.airframes);
}

/// While the camera is away in the hangar, the ears stay on the field.
fn listen(
    session: Res<Session>,
    shown: Res<Shown>,
    view: Res<View>,
    borrowed: Res<Borrowed>,
    mut player: ResMut<Player>,
) {
    let (Some(frame), None) = (&shown.frame, &borrowed.0) else { return };
    let (listener, field) = (&mut player.listener, &session.field);
    let (position_ned_m, world_from_head) = pose_ned(view.eye, view.rotation);
    (listener.position_ned_m, listener.world_from_head) = (position_ned_m, world_from_head);
    listener.height_m = field.ground_at(position_ned_m).point_ned_m.z - position_ned_m.z;
    listener.wind_m_s = field.air_at(position_ned_m, frame.snapshot.time_s).wind_ned_m_s.length();
    listener.is_indoors = field.is_indoors();
}

fn play(
    session: Res<Session>,
    shown: Res<Shown>,
    settings: Res<Settings>,
    news: Res<News>,
    time: Res<Time<Real>>,
    mut player: ResMut<Player>,
) {
    let mut moment = Moment::default();
    moment.mix = settings.sound.mix();
    if settings.display.instruments_only {
        moment.mix.gain = 0.0;
    }
    // In a scenario nobody is holding a radio.
    if session.programme.is_some() && moment.mix.vario == Vario::Auto {
        moment.mix.vario = Vario::Off;
    }
    (moment.clock_s, moment.events) = (time.elapsed_secs_f64(), &shown.events);
    (moment.snapshot, moment.listener) = (shown.frame.as_ref().map(|frame| &frame.snapshot), player.listener);
    let Player { announcer, composer, speaker, .. } = &mut *player;
    let volume_percent = if moment.mix.gain > 0.0 { settings.sound.volume_percent } else { 0.0 };
    moment.signal = announcer.announce(&news.cues, settings.sound.hints, volume_percent);
    if speaker.is_none() && moment.mix.gain > 0.0 {
        *speaker = Some(Speaker::start());
    }
    if let Some(speaker) = speaker {
        speaker.play(composer.compose(&moment));
    }
}

fn pose_ned(eye: Vec3, rotation: Quat) -> (DVec3, DQuat) {
    (axes::ned(eye), DQuat::from_vec4(axes::ned(rotation.xyz()).extend(rotation.w.into())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_camera_that_looks_east_has_its_right_ear_to_the_south() {
        let camera = Transform::from_xyz(1.0, 2.0, 3.0).looking_to(Vec3::X, Vec3::Y);
        let (position_ned_m, world_from_head) = pose_ned(camera.translation, camera.rotation);
        assert_eq!(position_ned_m, DVec3::new(-3.0, 1.0, -2.0));
        assert!((world_from_head * DVec3::X).abs_diff_eq(DVec3::Y, 1e-6));
        assert!((world_from_head * DVec3::Y).abs_diff_eq(DVec3::NEG_X, 1e-6));
    }
}
