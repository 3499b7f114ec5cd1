//! The pilot's devices and the set-up wizard, as a viewer, a terminal or a script sees them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::BuddySettings;

/// What is flying, and what is wrong with any device.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ControlsStatus {
    /// The device in control, even while it is lost. Of several, the one with the sticks.
    pub device: Option<String>,
    /// The name of its profile.
    pub profile: Option<String>,
    /// What is wrong with any device or profile, each with its remedy.
    pub notices: Vec<String>,
    /// What the keyboard's keys do.
    pub keys: Vec<KeyHelp>,
    /// What the buttons and switches in control do, unless they are the keyboard's.
    pub help: Vec<KeyHelp>,
    /// The keys that a profile uses, which a viewer should then leave alone.
    pub bound_keys: Vec<String>,
    /// The stick mode, 1 to 4, once a device is in control.
    pub mode: Option<u32>,
    /// Whether the low rates are in use.
    pub low_rates: bool,
    /// Whether the mouse pointer is a stick.
    pub mouse: bool,
    /// How many cameras along the pilot's buttons and switches have moved the view.
    pub camera_steps: u32,
    /// How the buddy box is set, while it is on.
    pub buddy: Option<BuddySettings>,
    /// The student's device, while the buddy box has one. `device` is then the instructor's.
    pub student: Option<String>,
    /// The wizard's page, while it is open.
    pub setup: Option<Box<SetupPage>>,
}

/// One line of the help overlay.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct KeyHelp {
    /// The keys to press.
    pub keys: String,
    /// What they do.
    pub effect: String,
}

impl KeyHelp {
    /// A line.
    pub fn new(keys: String, effect: String) -> Self {
        Self { keys, effect }
    }
}

/// One device that is plugged in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct DeviceStatus {
    /// What it calls itself, with its USB ID.
    pub name: String,
    /// The socket or serial port that it is in.
    pub port: Option<String>,
    /// How it is read, such as "raw HID" or "SBUS at 100000 8E2".
    pub read_as: String,
    /// The name of the profile that uses it.
    pub profile: Option<String>,
    /// Whether that profile was made for it or chosen, and is not a guess.
    pub known: bool,
    /// Its axes or channels, before any profile.
    pub axes: Vec<Bar>,
    /// How many buttons it has.
    pub buttons: u32,
    /// How many hats it has.
    pub hats: u32,
    /// The buttons and hat directions that are down, by the names that a profile would use.
    pub pressed: Vec<String>,
}

/// A control's position, to be drawn as a bar.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Bar {
    /// What to call it.
    pub label: String,
    /// About -1 to 1, or none until the device has said.
    pub position: Option<f64>,
    /// What the wizard has found it to be, such as "throttle".
    pub role: Option<String>,
}

impl Bar {
    /// A bar with no role.
    pub fn new(label: impl Into<String>, position: Option<f64>) -> Self {
        Self { label: label.into(), position, role: None }
    }
}

/// What the wizard is asking for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SetupPage {
    /// For scripts: `welcome`, `check`, or a control and a move, as in `aileron.high`.
    pub step: String,
    /// The heading.
    pub title: String,
    /// What the pilot should do now.
    pub prompt: String,
    /// On the last page, what will be saved, and where.
    pub summary: Vec<String>,
    /// What looks wrong, or why the profile could not be saved.
    pub warnings: Vec<String>,
    /// The four main controls, as they would fly. One that has not been found has no position.
    pub sticks: Vec<Bar>,
    /// Every device, live.
    pub devices: Vec<DeviceStatus>,
    /// What [`crate::Command::AnswerSetup`] can say now.
    pub choices: Vec<Choice>,
    /// The `id` of the choice that Enter makes, if any.
    pub usual_choice: Option<String>,
}

/// One of the wizard's buttons.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Choice {
    /// What to answer with.
    pub id: String,
    /// What to show.
    pub label: String,
}

impl Choice {
    /// The answer that closes the wizard and saves nothing. Every page has it.
    pub const CANCEL: &str = "cancel";

    /// A choice.
    pub fn new(id: impl Into<String>, label: impl Into<String>) -> Self {
        Self { id: id.into(), label: label.into() }
    }
}
