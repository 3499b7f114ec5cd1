//! The keys for rewind, slow motion, replays, the guide and the debrief.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use tipstall_protocol::{Command, Speed};

use super::News;
use super::replay::{self, Playing};
use crate::attention::Hotkeys;
use crate::connection::{Session, Shown};
use crate::network::Network;
use crate::settings::Settings;

const JUMP_S: f64 = 5.0;

/// It is let go when the menu opens or the window is left, since the key's release might never be seen.
pub(super) fn hold_rewind(
    hotkeys: Hotkeys,
    session: Res<Session>,
    window: Single<&Window, With<PrimaryWindow>>,
    network: Res<Network>,
    mut was_held: Local<bool>,
) {
    let held = hotkeys.is_down(KeyCode::Backspace) && window.focused && session.is_flown();
    if std::mem::replace(&mut *was_held, held) != held {
        network.send(Command::HoldRewind { held });
    }
}

pub(super) fn press(
    hotkeys: Hotkeys,
    session: Res<Session>,
    shown: Res<Shown>,
    network: Res<Network>,
    mut settings: ResMut<Settings>,
    mut news: ResMut<News>,
) {
    let Some(snapshot) = shown.frame.as_ref().map(|frame| &frame.snapshot) else { return };
    let playing = session.replay.as_ref().map(|replay| Playing::new(replay, snapshot));
    for key in hotkeys.all_just_pressed() {
        match key {
            KeyCode::KeyI => settings.training.guide ^= true,
            KeyCode::F12 => news.tell_of_keeping(),
            _ => {}
        }
        network.send_all(commands(key, snapshot.training.speed, playing));
    }
}

fn commands(key: KeyCode, speed: Speed, playing: Option<Playing>) -> Vec<Command> {
    let command = match (key, playing) {
        (KeyCode::KeyR | KeyCode::Home, Some(_)) => return replay::from_the_start(),
        (KeyCode::KeyP | KeyCode::Space, Some(_)) => Some(Command::TogglePause),
        (KeyCode::ArrowLeft, Some(playing)) => Some(playing.seek(playing.at_s - JUMP_S)),
        (KeyCode::ArrowRight, Some(playing)) => Some(playing.seek(playing.at_s + JUMP_S)),
        (KeyCode::ArrowUp, Some(playing)) => playing.next_mark(),
        (KeyCode::ArrowDown, Some(playing)) => Some(playing.last_mark()),
        (KeyCode::KeyY, _) => Some(Command::ToggleSlowMotion),
        (KeyCode::Comma, _) => replay::slower(speed),
        (KeyCode::Period, _) if playing.is_some() || speed < Speed::REAL => replay::faster(speed),
        (KeyCode::F12, _) => {
            Some(Command::KeepRecording { recording: playing.map(|it| it.replay.name.clone()), keep: true })
        }
        _ => None,
    };
    command.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use tipstall_protocol::Replay;

    use super::*;

    #[test]
    fn only_a_replay_is_moved_by_the_arrows_or_runs_faster_than_life() {
        let mut replay = Replay::default();
        replay.length_s = 60.0;
        let playing = Playing { replay: &replay, at_s: 30.0, is_paused: false, speed: Speed::REAL };
        let doubled = replay::set_speed(2.0).unwrap();
        for (key, command) in [(KeyCode::ArrowLeft, Command::Seek { to_s: 25.0 }), (KeyCode::Period, doubled)]
        {
            assert_eq!(commands(key, Speed::REAL, Some(playing)), [command]);
            assert_eq!(commands(key, Speed::REAL, None), []);
        }
        assert_eq!(commands(KeyCode::Period, Speed::HALF, None), [Command::SetSpeed { speed: Speed::REAL }]);
    }
}
