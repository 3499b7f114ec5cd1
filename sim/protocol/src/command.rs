//! What a viewer, a script or a button can ask of the daemon.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// In JSON, an object whose `type` is the variant's name in snake case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Command {
    /// Puts a whole aircraft with a full battery back at the start.
    Reset,
    /// Stops simulated time.
    Pause,
    /// Lets simulated time run again.
    Resume,
    /// Pauses if running, and resumes if paused.
    TogglePause,
    /// Switches autotrim on or off.
    SetAutotrim {
        /// The switch's new position.
        on: bool,
    },
    /// Flips the autotrim switch.
    ToggleAutotrim,
}

/// How a flight starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Launch {
    /// At rest on the strip.
    #[default]
    Runway,
    /// Held at head height, and thrown when the throttle passes half.
    Hand,
    /// In trimmed level flight, 100 m up.
    Air,
}

impl Launch {
    /// Whether a reset brings the model back among people, where its motor must not start by itself.
    pub fn starts_on_ground(self) -> bool {
        self != Self::Air
    }
}

impl FromStr for Launch {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name.to_lowercase().as_str() {
            "runway" => Ok(Self::Runway),
            "hand" => Ok(Self::Hand),
            "air" => Ok(Self::Air),
            _ => Err("use runway, hand or air".to_owned()),
        }
    }
}
