//! Carrying out what a button, a key or a switch is bound to.

use tipstall_protocol::{Axis, Command, Fault, FaultPlan, ResetDelay, Speed};

use super::Hub;
use super::mapper::Gesture;
use super::station::Station;
use crate::profile::{Action, Edit};

/// What actions have chosen that is not the simulation's to remember.
#[derive(Debug, Default)]
pub(super) struct Selections {
    pub(super) low_rates: bool,
    camera_presses: u32,
    camera_held: bool,
    rewind_held: bool,
}

impl Selections {
    pub(super) fn camera_steps(&self) -> u32 {
        self.camera_presses.wrapping_add(self.camera_held.into())
    }
}

impl Hub {
    /// Whether the buttons of the station at `index` count. A student's never do.
    pub(super) fn may_command(&self, index: usize) -> bool {
        let station = &self.stations[index];
        self.flying == Some(index) || (station.lends() && !self.is_the_students(station))
    }

    pub(super) fn commanding(&self) -> impl Iterator<Item = &Station> {
        let live = self.stations.iter().enumerate().filter(|(_, station)| station.live);
        live.filter(|(index, _)| self.may_command(*index)).map(|(_, station)| station)
    }

    /// Whether a contact for `action` is closed. One whose device is lost is not.
    pub(super) fn is_held(&self, action: Action) -> bool {
        !self.setup.is_open() && self.commanding().any(|station| station.holds(action, &self.roster))
    }

    pub(super) fn follow_the_rewind_switch(&mut self) {
        let held = self.is_held(Action::Rewind);
        if std::mem::replace(&mut self.selections.rewind_held, held) != held {
            self.commands.push(Command::HoldRewind { held });
        }
    }

    pub(super) fn act(&mut self, action: Action, gesture: Gesture) {
        use Gesture::{Press, Stands, Switch};
        let chosen = &mut self.selections;
        match (action, gesture) {
            (Action::LowRates, Press) => chosen.low_rates ^= true,
            (Action::LowRates, Switch(on) | Stands(on)) => chosen.low_rates = on,
            (Action::Camera, Press) => chosen.camera_presses = chosen.camera_presses.wrapping_add(1),
            (Action::Camera, Switch(on) | Stands(on)) => chosen.camera_held = on,
            (Action::Trim(axis, clicks), Press | Switch(true)) => self.trim(axis, clicks),
            _ => self.commands.extend(command(action, gesture)),
        }
    }

    /// A radio keeps its trims, so they are saved.
    fn trim(&mut self, axis: Axis, clicks: f64) {
        let Some(station) = self.flying.and_then(|index| self.stations.get_mut(index)) else { return };
        let Some(trim) = station.mapper.click_trim(axis, clicks) else { return };
        let mut edit = Edit::of(&station.cast.filed);
        let percent = Some((trim * 1e4).round() / 100.0).filter(|percent| *percent != 0.0);
        edit.revision.number(&format!("{}.trim_percent", axis.control_name()), percent);
        self.edits.push(edit);
    }
}

fn command(action: Action, gesture: Gesture) -> Option<Command> {
    use Gesture::{Press, Stands, Switch};
    Some(match (action, gesture) {
        (Action::Autotrim, Press) => Command::ToggleAutotrim,
        (Action::Autotrim, Switch(on) | Stands(on)) => Command::SetAutotrim { on },
        (Action::Levelling, Press) => Command::ToggleLevelling,
        (Action::Levelling, Switch(on) | Stands(on)) => Command::SetLevelling { on },
        (Action::AutoReset, Press) => Command::ToggleAutoReset,
        (Action::AutoReset, Switch(on) | Stands(on)) => {
            Command::SetAutoReset { after_s: on.then(ResetDelay::default) }
        }
        (Action::Forgiving, Press) => Command::ToggleForgiving,
        (Action::Forgiving, Switch(on) | Stands(on)) => Command::SetForgiving { on },
        (Action::Pause, Press) => Command::TogglePause,
        (Action::Pause, Switch(true) | Stands(true)) => Command::Pause,
        // A switch that merely stands open does not undo someone else's pause.
        (Action::Pause, Switch(false)) => Command::Resume,
        (Action::SlowMotion, Press) => Command::ToggleSlowMotion,
        (Action::SlowMotion, Switch(true) | Stands(true)) => Command::SetSpeed { speed: Speed::HALF },
        (Action::SlowMotion, Switch(false)) => Command::SetSpeed { speed: Speed::REAL },
        // The rest happen once, as the contact closes.
        (_, Switch(false) | Stands(_)) => return None,
        (Action::Reset, _) => Command::Reset,
        (Action::NextLaunch, _) => Command::NextLaunch,
        (Action::KeepTrim, _) => Command::KeepTrim,
        (Action::Fly(manoeuvre), _) => Command::FlyManoeuvre { manoeuvre },
        (Action::SavePoint, _) => Command::SavePoint,
        (Action::ClearPoint, _) => Command::ClearPoint,
        (Action::KeepRecording, _) => Command::KeepRecording { recording: None, keep: true },
        (Action::DeadStick, _) => {
            let mut plan = FaultPlan::default();
            plan.fault = Some(Fault::DeadStick);
            Command::Fail(plan)
        }
        (Action::LowRates | Action::Camera | Action::Trim(..) | Action::Trainer | Action::Rewind, _) => {
            return None;
        }
    })
}
