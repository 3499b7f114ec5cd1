//! Which commands make sense for what is on, and why the others do not.

use tipstall_airframe::Airframe;
use tipstall_protocol::{AircraftState, Command, HandRefusal, Programme, Rewinding, Speed, Welcome};
use tipstall_world::{check_drill, check_fault};

use crate::commands::CommandError;

/// Whether what `welcome` describes has any use for `command`.
pub(crate) fn check(command: &Command, welcome: &Welcome) -> Result<(), CommandError> {
    use Command::*;
    let is_a_pause = matches!(command, Reset | Pause | Resume | TogglePause);
    let is_about_speed = matches!(command, SetSpeed { .. } | ToggleSlowMotion);
    if let Some(replay) = &welcome.replay {
        let is_obeyed = is_a_pause
            || is_about_speed
            || matches!(command, Seek { .. })
            || (replay.can_be_left && is_from_the_menu(command));
        return if is_obeyed { Ok(()) } else { Err(CommandError::Replaying) };
    }
    let not_now = |why: &str| Err(CommandError::NotNow(why.to_owned()));
    match (command, &welcome.programme) {
        (Seek { .. }, _) => not_now("only a replay can be moved about in: use `rewind` in flight"),
        (SetSpeed { speed }, _) if *speed > Speed::REAL => {
            not_now("only a replay runs fast: give a speed of at most 1")
        }
        (Rewind { seconds }, _) if !(0.0..=Rewinding::LONGEST_S).contains(seconds) => {
            not_now("give from 0 to 60 seconds to go back")
        }
        (_, Some(programme)) if is_locked(command, programme) => {
            not_now("a test is flown as at the field, with no aids, rewind, slow motion or failures")
        }
        (_, Some(programme)) if !(is_a_pause || is_about_speed || suits(command, programme)) => {
            Err(if programme.lesson.is_some() { CommandError::InALesson } else { CommandError::NoPilot })
        }
        _ => Ok(()),
    }
}

fn is_from_the_menu(command: &Command) -> bool {
    use Command::*;
    matches!(command, SetScenario { .. } | SetLesson { .. } | Replay { .. } | ListFiles)
        || matches!(command, StartSetup | AnswerSetup { .. } | SwapTwins | SetBuddy { .. })
        || matches!(command, KeepRecording { .. } | SetCareer { .. } | SetPilot { .. } | Dismiss)
}

pub(crate) fn is_about_damage(command: &Command) -> bool {
    is_about_strength(command) || matches!(command, Command::SetWobble(_))
}

fn is_about_strength(command: &Command) -> bool {
    matches!(command, Command::SetStrength { .. } | Command::SetForgiving { .. } | Command::ToggleForgiving)
}

fn is_locked(command: &Command, programme: &Programme) -> bool {
    let is_help = command.is_about_aids() || command.is_about_time() || is_about_strength(command);
    // A viewer lets go of its key whenever it loses the focus.
    let is_letting_go = *command == Command::HoldRewind { held: false };
    programme.lesson.as_ref().is_some_and(|lesson| lesson.is_test && !lesson.is_demonstration)
        && (is_help || command.is_about_faults())
        && !is_letting_go
}

fn suits(command: &Command, programme: &Programme) -> bool {
    let is_flown = programme.has_player && programme.lesson.as_ref().is_none_or(|it| !it.is_demonstration);
    // A drill starts the aircraft again, which would leave a lesson's judge behind.
    let can_fail = programme.lesson.is_some() && !matches!(command, Command::SetDrill { .. });
    let is_for_a_pilot =
        command.is_about_aids() || command.is_about_time() || (can_fail && command.is_about_faults());
    is_about_damage(command)
        || (programme.can_be_left
            && (is_from_the_menu(command) || matches!(command, Command::SetGhost { .. })))
        || (is_flown && is_for_a_pilot)
}

/// Why the world would ignore `command`, with the remedy.
pub(crate) fn hindrance(command: &Command, ours: &AircraftState) -> Option<String> {
    match command {
        Command::SavePoint if ours.crashed || ours.damaged => {
            Some("a crashed or damaged model cannot be saved: reset it first".to_owned())
        }
        Command::FlyManoeuvre { .. } if ours.on_ground || ours.in_hand => {
            Some("a manoeuvre starts from flight: take off first".to_owned())
        }
        Command::FlyManoeuvre { .. } if ours.aids.manoeuvre.is_some() => {
            Some("a manoeuvre is being flown: wait for it to end, or move a stick".to_owned())
        }
        Command::FlyManoeuvre { .. } if ours.sticks.direct.is_some() => {
            Some("no aid works in direct mode: use a profile that is not direct".to_owned())
        }
        _ => HandRefusal::of(command, ours).map(|why| why.to_string()),
    }
}

/// Whether `airframe` can have any failure that `command` causes. The error gives the remedy.
pub(crate) fn can_fail(airframe: &Airframe, command: &Command) -> Result<(), String> {
    match command {
        Command::Fail(plan) => check_fault(airframe, plan),
        Command::SetDrill { drill } => check_drill(airframe, *drill),
        _ => Ok(()),
    }
}
