//! The keys that send commands, and the keys and mouse that go to the daemon as one more device.

use bevy::prelude::*;
use tipstall_protocol::{Choice, Command, ControlsStatus, Desk, Keys, SetupPage};

use crate::Stage;
use crate::attention::{Attention, Hotkeys};
use crate::connection::{Session, Shown};
use crate::hud::HelpOpen;
use crate::mouse::{self, MouseStick};
use crate::network::Network;

const COMMANDS: [(KeyCode, Command); 10] = [
    (KeyCode::KeyR, Command::Reset),
    (KeyCode::KeyP, Command::TogglePause),
    (KeyCode::KeyT, Command::ToggleAutotrim),
    (KeyCode::KeyL, Command::ToggleLevelling),
    (KeyCode::F2, Command::NextLaunch),
    (KeyCode::F3, Command::ToggleAutoReset),
    (KeyCode::F4, Command::StartSetup),
    (KeyCode::F5, Command::SavePoint),
    (KeyCode::F6, Command::ClearPoint),
    (KeyCode::F7, Command::ToggleForgiving),
];
const MOUSE_BUTTONS: [(MouseButton, &str); 2] =
    [(MouseButton::Left, "mouse left"), (MouseButton::Right, "mouse right")];

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<MouseStick>()
        .init_resource::<Claim>()
        .add_systems(Update, (act, answer_wizard, mouse::follow, pass_on).chain().before(Stage::Receive));
}

/// While the camera is being steered: the keys that do it. Those and the pointer do not fly the model.
#[derive(Resource, Default)]
pub(crate) struct Claim(pub(crate) Option<&'static [KeyCode]>);

fn act(hotkeys: Hotkeys, session: Option<Res<Session>>, network: Res<Network>, mut help: ResMut<HelpOpen>) {
    // A replay has keys of its own.
    if session.is_none_or(|session| session.replay.is_none()) {
        let pressed = COMMANDS.into_iter().filter(|(key, _)| hotkeys.just_pressed(*key));
        pressed.for_each(|(_, command)| network.send(command));
    }
    if hotkeys.just_pressed(KeyCode::KeyH) || hotkeys.just_pressed(KeyCode::F1) {
        help.0 ^= true;
    }
}

fn answer_wizard(keys: Res<ButtonInput<KeyCode>>, shown: Res<Shown>, network: Res<Network>) {
    if let Some(page) = &shown.controls.setup {
        let choices = keys.get_just_pressed().filter_map(|key| answer(*key, page));
        choices.for_each(|choice| network.send(Command::AnswerSetup { choice }));
    }
}

fn answer(key: KeyCode, page: &SetupPage) -> Option<String> {
    match key {
        KeyCode::Enter | KeyCode::NumpadEnter => page.usual_choice.clone(),
        KeyCode::Escape => Some(Choice::CANCEL.to_owned()),
        _ => None,
    }
}

/// What was pressed for the viewer's sake. It stays withheld until it is let go, or the click that
/// closes a menu would go on to work the model.
#[derive(Default)]
struct Withheld(Keys);

impl Withheld {
    /// `down` names all that is held, each with whether it is for the viewer. Returns the rest.
    fn sift(&mut self, down: impl Iterator<Item = (String, bool)>) -> Keys {
        let (before, mut passed) = (std::mem::take(&mut self.0), Keys::default());
        for (name, is_ours) in down {
            let keys = if is_ours || before.holds(&name) { &mut self.0 } else { &mut passed };
            *keys = keys.with(&name);
        }
        passed
    }
}

/// A tap that came and went within one frame still counts for that frame.
fn pass_on(
    keys: Res<ButtonInput<KeyCode>>,
    buttons: Res<ButtonInput<MouseButton>>,
    stick: Res<MouseStick>,
    attention: Attention,
    claim: Res<Claim>,
    network: Res<Network>,
    mut withheld: Local<Withheld>,
) {
    let typed = keys.get_pressed().chain(keys.get_just_pressed()).map(|key| {
        let name = name(*key);
        let is_a_hotkey = name.len() == 1 && keys.just_pressed(*key) && is_shifted(&keys);
        (name, is_a_hotkey || claim.0.is_some_and(|it| it.contains(key)) || !attention.lets_keys_through())
    });
    let clicked =
        MOUSE_BUTTONS.iter().filter(|(button, _)| buttons.pressed(*button) || buttons.just_pressed(*button));
    let are_ours = claim.0.is_some() || !attention.has_pointer();
    let mut desk =
        Desk::from(withheld.sift(typed.chain(clicked.map(|(_, name)| (name.to_string(), are_ours)))));
    desk.pointer = stick.position.to_array().map(f64::from).into();
    desk.wheel_notches = stick.wheel_notches;
    network.hold(desk);
}

/// A tap within one frame counts.
pub(crate) fn is_down(keys: &ButtonInput<KeyCode>, key: KeyCode) -> bool {
    keys.pressed(key) || keys.just_pressed(key)
}

/// With Shift, a letter or a digit is the viewer's even if a profile binds it.
pub(crate) fn is_shifted(keys: &ButtonInput<KeyCode>) -> bool {
    is_down(keys, KeyCode::ShiftLeft) || is_down(keys, KeyCode::ShiftRight)
}

/// What to tell the pilot to press, for the viewer's key that is marked `key`.
pub(crate) fn label(key: &str, controls: &ControlsStatus) -> String {
    let is_bound = controls.bound_keys.iter().any(|bound| bound.eq_ignore_ascii_case(key));
    if is_bound { format!("Shift+{key}") } else { key.to_owned() }
}

/// Bevy names keys by the W3C's codes, such as `KeyW` and `ArrowUp`. Ours are those, shortened.
pub(crate) fn name(key: KeyCode) -> String {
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

    #[test]
    fn a_key_that_was_pressed_for_the_viewer_reaches_the_daemon_only_when_it_is_pressed_afresh() {
        let mut withheld = Withheld::default();
        let passed = [Some(true), Some(false), None, Some(false)].map(|is_ours| {
            let down = is_ours.map(|is_ours| ("g".to_owned(), is_ours)).into_iter();
            let keys = withheld.sift(down.chain([("up".to_owned(), false)]));
            assert!(keys.holds("up"));
            keys.holds("g")
        });
        assert_eq!(passed, [false, false, false, true]);
    }
}
