//! What a button, a key or a switch can do, beyond moving a control.

use tipstall_protocol::{Axis, Manoeuvre};
use tipstall_store::Table;

use super::{Contact, Role};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    Reset,
    Pause,
    Camera,
    Autotrim,
    KeepTrim,
    Levelling,
    LowRates,
    NextLaunch,
    AutoReset,
    Forgiving,
    SavePoint,
    ClearPoint,
    /// On the buddy box, lets the student fly.
    Trainer,
    Rewind,
    SlowMotion,
    KeepRecording,
    DeadStick,
    Fly(Manoeuvre),
    /// One click, in the direction of this sign.
    Trim(Axis, f64),
}

/// Each action's key in a profile, and its line in the help.
const ACTIONS: [(&str, Action, &str); 29] = [
    ("reset", Action::Reset, "Reset"),
    ("pause", Action::Pause, "Pause"),
    ("camera", Action::Camera, "Next camera"),
    ("autotrim", Action::Autotrim, "Autotrim"),
    ("keep_trim", Action::KeepTrim, "Keep autotrim's trim"),
    ("levelling", Action::Levelling, "Self-levelling"),
    ("low_rates", Action::LowRates, "Low rates"),
    ("next_launch", Action::NextLaunch, "Next kind of launch"),
    ("auto_reset", Action::AutoReset, "Auto reset"),
    ("forgiving", Action::Forgiving, "Forgiving"),
    ("save_point", Action::SavePoint, "Save this point"),
    ("clear_point", Action::ClearPoint, "Forget the point"),
    ("trainer", Action::Trainer, "Buddy box: student flies"),
    ("rewind", Action::Rewind, "Rewind"),
    ("slow_motion", Action::SlowMotion, "Slow motion"),
    ("keep_recording", Action::KeepRecording, "Keep this recording"),
    ("dead_stick", Action::DeadStick, "Cause a dead stick"),
    ("trim_left", Action::Trim(Axis::Roll, -1.0), "Trim left"),
    ("trim_right", Action::Trim(Axis::Roll, 1.0), "Trim right"),
    ("trim_down", Action::Trim(Axis::Pitch, -1.0), "Trim nose down"),
    ("trim_up", Action::Trim(Axis::Pitch, 1.0), "Trim nose up"),
    ("trim_rudder_left", Action::Trim(Axis::Yaw, -1.0), "Trim rudder left"),
    ("trim_rudder_right", Action::Trim(Axis::Yaw, 1.0), "Trim rudder right"),
    flying(Manoeuvre::Loop),
    flying(Manoeuvre::Roll),
    flying(Manoeuvre::StallTurn),
    flying(Manoeuvre::Immelmann),
    flying(Manoeuvre::CubanEight),
    flying(Manoeuvre::Spin),
];

const fn flying(manoeuvre: Manoeuvre) -> (&'static str, Action, &'static str) {
    (manoeuvre.name(), Action::Fly(manoeuvre), manoeuvre.title())
}

/// The tables that bind actions, and whether a bare name in each is held.
pub(crate) const ACTION_TABLES: [(&str, bool); 3] =
    [("actions", false), ("buttons", false), ("switches", true)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Trigger {
    pub(crate) action: Action,
    pub(crate) contact: Contact,
    /// Whether the action is on for as long as the contact is closed. If not, each closing flips it.
    pub(crate) hold: bool,
}

impl Action {
    pub(crate) fn key(self) -> &'static str {
        ACTIONS.iter().find(|(_, action, _)| *action == self).map_or("", |(key, ..)| key)
    }

    /// Whether it lasts for as long as its contact is closed, however it is bound.
    pub(crate) fn is_sprung(self) -> bool {
        matches!(self, Self::Trainer | Self::Rewind)
    }

    pub(super) fn effect(self) -> &'static str {
        ACTIONS.iter().find(|(_, action, _)| *action == self).map_or("", |(.., effect)| effect)
    }
}

impl Trigger {
    pub(super) fn read_all(top: &mut Table<'_>, roles: &[Role]) -> Vec<Self> {
        let mut triggers = Vec::new();
        for (heading, hold) in ACTION_TABLES {
            let Some(mut table) = top.table(heading).or(None) else { continue };
            for (key, action, _) in ACTIONS {
                let bound = match table.holds_table(key) {
                    true => table.table(key).or(None).and_then(|mut ways| read_way(&mut ways, roles)),
                    false => Contact::read(&mut table, key, roles).map(|contact| (contact, hold)),
                };
                triggers.extend(bound.map(|(contact, hold)| Self {
                    action,
                    contact,
                    hold: hold || action.is_sprung(),
                }));
            }
        }
        triggers
    }
}

fn read_way(table: &mut Table<'_>, roles: &[Role]) -> Option<(Contact, bool)> {
    match ["hold", "toggle"].map(|key| Contact::read(table, key, roles)) {
        [Some(contact), None] => Some((contact, true)),
        [None, Some(contact)] => Some((contact, false)),
        _ => {
            if table.is_sound() {
                table.reject("hold", "this action has no one source", "give either hold or toggle");
            }
            None
        }
    }
}
