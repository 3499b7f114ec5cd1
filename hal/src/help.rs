//! A profile's bindings in words, for the viewer's help overlay.

use tipstall_protocol::{Command, Function, KeyHelp};

use crate::lever::Lever;
use crate::profile::{Binding, Profile, Source};

/// The sticks that are on keys or buttons, then the functions, then the commands.
pub(crate) fn lines(profile: &Profile) -> Vec<KeyHelp> {
    let effects = ["Roll left / right", "Nose down / up", "Yaw left / right", "Throttle down / up"];
    let sticks =
        profile.sticks.iter().chain([&profile.throttle]).zip(effects).filter_map(|(binding, effect)| {
            let Binding { source: Source::Buttons { less, more }, reverse, .. } = (*binding)? else {
                return None;
            };
            let (less, more) = if reverse { (more, less) } else { (less, more) };
            Some(KeyHelp { keys: format!("{less} / {more}"), effect: effect.to_owned() })
        });
    let functions = profile.functions.iter().map(|(function, lever)| function_line(*function, lever));
    let commands = (profile.buttons.iter())
        .map(|(input, command)| KeyHelp { keys: input.to_string(), effect: effect_of(command).to_owned() });
    sticks.chain(functions).chain(commands).collect()
}

fn function_line(function: Function, lever: &Lever) -> KeyHelp {
    let keys = match lever.source() {
        Source::Axis(input) => input.to_string(),
        Source::Buttons { less, more } => format!("{less} / {more}"),
    };
    let mut effect = function.name().replace('_', " ");
    effect[..1].make_ascii_uppercase();
    effect += match lever {
        Lever::Hold(_) => ", while held",
        Lever::Step { steps: 2.., .. } => ", in steps",
        _ => "",
    };
    KeyHelp { keys, effect }
}

fn effect_of(command: &Command) -> &'static str {
    match command {
        Command::TogglePause => "Pause",
        Command::ToggleAutotrim => "Autotrim on / off",
        Command::SavePoint => "Save this point",
        Command::ClearPoint => "Forget the point",
        _ => "Reset",
    }
}
