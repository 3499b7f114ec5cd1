//! What stands between a pilot's sticks and the mixer, when the pilot asks for help.

use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One click of a trim, as a share of a stick's travel from its centre.
pub const TRIM_CLICK: f64 = 0.01;

/// What the aids are doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct AidsState {
    /// Whether the self-levelling switch is on.
    pub levelling: bool,
    /// Whether the panic switch has the aircraft.
    pub rescuing: bool,
    /// The manoeuvre that is being flown for the pilot.
    pub manoeuvre: Option<Manoeuvre>,
    /// What autotrim is holding in, as clicks of right aileron, up elevator and right rudder.
    pub learned_clicks: [i8; 3],
    /// The clicks that have been kept, which stay in with autotrim off.
    pub kept_clicks: [i8; 3],
}

/// A figure that a computer pilot can fly, from level flight to level flight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Manoeuvre {
    /// An inside loop.
    Loop,
    /// An aileron roll to the right.
    Roll,
    /// Straight up, round with the rudder, and straight down.
    StallTurn,
    /// Half a loop, and half a roll off the top.
    Immelmann,
    /// Twice over: five eighths of a loop, and half a roll on the way down.
    CubanEight,
    /// A stall, two turns to the left, and the recovery.
    Spin,
}

impl Manoeuvre {
    /// Every manoeuvre.
    pub const ALL: &[Self] =
        &[Self::Loop, Self::Roll, Self::StallTurn, Self::Immelmann, Self::CubanEight, Self::Spin];

    /// What files and JSON call it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Loop => "loop",
            Self::Roll => "roll",
            Self::StallTurn => "stall_turn",
            Self::Immelmann => "immelmann",
            Self::CubanEight => "cuban_eight",
            Self::Spin => "spin",
        }
    }

    /// What a pilot calls it.
    pub const fn title(self) -> &'static str {
        match self {
            Self::Loop => "Loop",
            Self::Roll => "Roll",
            Self::StallTurn => "Stall turn",
            Self::Immelmann => "Immelmann",
            Self::CubanEight => "Cuban eight",
            Self::Spin => "Spin",
        }
    }
}

impl FromStr for Manoeuvre {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let name = name.trim().to_lowercase().replace([' ', '-'], "_");
        (Self::ALL.iter().copied().find(|manoeuvre| manoeuvre.name() == name))
            .ok_or("use loop, roll, stall_turn, immelmann, cuban_eight or spin")
    }
}
