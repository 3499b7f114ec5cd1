//! The viewer's own keys, and the held keys that it passes to the daemon as one more device.

use bevy::prelude::*;
use tipstall_protocol::{Command, Keys, Launch, ResetDelay};

use crate::Stage;
use crate::camera::CloseUp;
use crate::connection::Shown;
use crate::hud::HelpOpen;
use crate::network::Network;

/// For the help overlay. The later commands are on function keys, which no profile can have bound.
pub(crate) const HELP: [(&str, &str); 9] = [
    ("R", "Reset"),
    ("P", "Pause"),
    ("T", "Autotrim on / off"),
    ("Z", "Close-up view"),
    ("F2", "Next kind of launch"),
    ("F3", "Auto reset on / off"),
    ("F5", "Save this point"),
    ("F6", "Forget the point"),
    ("H", "This help"),
];

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, (act, pass_on).before(Stage::Receive));
}

fn act(
    keys: Res<ButtonInput<KeyCode>>,
    network: Res<Network>,
    shown: Res<Shown>,
    mut close_up: ResMut<CloseUp>,
    mut help: ResMut<HelpOpen>,
) {
    let start = shown.ours().map(|ours| ours.start).unwrap_or_default();
    for key in keys.get_just_pressed() {
        match key {
            KeyCode::KeyR => network.send(Command::Reset),
            KeyCode::KeyP => network.send(Command::TogglePause),
            KeyCode::KeyT => network.send(Command::ToggleAutotrim),
            KeyCode::F2 => network.send(Command::SetLaunch { launch: next_after(start.launch) }),
            KeyCode::F3 => {
                network.send(Command::SetAutoReset {
                    after_s: start.auto_reset_s.is_none().then(ResetDelay::default),
                });
            }
            KeyCode::F5 => network.send(Command::SavePoint),
            KeyCode::F6 => network.send(Command::ClearPoint),
            KeyCode::KeyZ => close_up.0 ^= true,
            KeyCode::KeyH | KeyCode::F1 => help.0 ^= true,
            KeyCode::Escape => help.0 = false,
            _ => {}
        }
    }
}

fn next_after(launch: Launch) -> Launch {
    Launch::ALL.iter().copied().skip_while(|each| *each != launch).nth(1).unwrap_or(Launch::ALL[0])
}

/// A tap that came and went within one frame still counts for that frame.
fn pass_on(keys: Res<ButtonInput<KeyCode>>, network: Res<Network>) {
    let held = keys.get_pressed().chain(keys.get_just_pressed());
    network.hold(held.fold(Keys::default(), |held, key| held.with(&name(*key))));
}

/// Bevy names keys by the W3C's codes, such as `KeyW` and `ArrowUp`. Ours are those, shortened.
fn name(key: KeyCode) -> String {
    let code = format!("{key:?}").to_lowercase();
    ["key", "digit", "arrow"].iter().find_map(|prefix| code.strip_prefix(prefix)).unwrap_or(&code).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_family_of_keys_gets_the_name_that_profiles_use() {
        let keys = [KeyCode::KeyW, KeyCode::Digit7, KeyCode::ArrowUp, KeyCode::PageDown, KeyCode::Space];
        assert_eq!(keys.map(name), ["w", "7", "up", "pagedown", "space"]);
        assert!(keys.iter().all(|key| Keys::NAMES.contains(&name(*key).as_str())));
    }
}
