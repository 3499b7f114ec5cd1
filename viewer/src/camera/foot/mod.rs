//! The pilot on foot. The daemon has the last word on where they stand and what they hold.

mod walker;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use self::walker::Deeds;
pub(super) use self::walker::Walker;
use super::Viewpoint;
use super::input::{Reading, Steering};
use crate::Stage;
use crate::attention::{Attention, Hotkeys};
use crate::connection::{Session, Shown, field_is_new};
use crate::keyboard::is_down;
use crate::network::Network;
use crate::settings::Settings;

pub(super) fn plugin(app: &mut App) {
    let forget = (|mut walker: ResMut<Walker>| *walker = default()).run_if(field_is_new);
    let systems = (forget, leave_with_the_view, (walk, show).chain().run_if(resource_exists::<Session>));
    // Before anything is posed from the frame.
    app.init_resource::<Walker>().add_systems(Update, systems.chain().after(Reading).before(Stage::Build));
}

#[derive(SystemParam)]
struct FootKeys<'w> {
    hotkeys: Hotkeys<'w>,
    keys: Res<'w, ButtonInput<KeyCode>>,
    attention: Attention<'w>,
}

impl FootKeys<'_> {
    /// On foot they are the walker's, whatever a profile binds.
    fn deeds(&self, is_on_foot: bool) -> Deeds {
        let is_listening = is_on_foot && self.attention.has_keys();
        let tapped = |key| (is_listening && self.keys.just_pressed(key)) || self.hotkeys.just_pressed(key);
        Deeds {
            toggle: tapped(KeyCode::KeyG),
            go_back: tapped(KeyCode::KeyX),
            pick_up: is_listening && tapped(KeyCode::KeyE),
            wind_up: is_listening.then(|| is_down(&self.keys, KeyCode::Space)),
        }
    }
}

fn leave_with_the_view(settings: Res<Settings>, mut walker: ResMut<Walker>, mut last: Local<Viewpoint>) {
    if std::mem::replace(&mut *last, settings.camera.view) != settings.camera.view
        || settings.display.instruments_only
    {
        walker.stop();
    }
}

fn walk(
    keys: FootKeys,
    steering: Res<Steering>,
    session: Res<Session>,
    shown: Res<Shown>,
    network: Res<Network>,
    time: Res<Time<Real>>,
    mut walker: ResMut<Walker>,
) {
    if let Some(ours) = shown.ours().filter(|_| session.programme.is_none()) {
        // In a scenario or a replay the pilot stands where the daemon says, and does not walk.
        let deeds = if session.is_free_flight() { keys.deeds(walker.is_on_foot()) } else { Deeds::default() };
        if !session.is_free_flight() {
            walker.stop();
        }
        let commands = walker.live(&deeds, &steering, ours, &session.field, time.delta_secs());
        commands.into_iter().for_each(|command| network.send(command));
    } else if shown.trouble.is_some() {
        walker.stop();
    }
}

fn show(walker: Res<Walker>, session: Res<Session>, mut shown: ResMut<Shown>) {
    if let Some(frame) = shown.frame.as_mut().filter(|_| session.programme.is_none()) {
        walker.show_in(frame);
    }
}

#[cfg(test)]
mod tests;
