//! What a trainer or a student has done to the flow of a flight.

use educe::Educe;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{BuddyState, LessonState, Sticks};

/// Slow motion, rewind, the buddy box, and any lesson or replay.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, Educe)]
#[educe(Clone)]
#[serde(default)]
#[non_exhaustive]
pub struct Training {
    /// How fast simulated time runs.
    pub speed: Speed,
    /// While the flight is going back, or counting down to go on.
    pub rewind: Option<Rewinding>,
    /// While the buddy box is on.
    pub buddy: Option<BuddyState>,
    /// While a lesson is on.
    pub lesson: Option<LessonState>,
    /// While a recording is played: how far into it this moment is.
    pub replay_s: Option<f64>,
}

/// A rewind. The snapshot shows the moment that it has reached, and the sticks as they were then.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Rewinding {
    /// How far it has gone back.
    pub back_s: f64,
    /// How much farther it could go.
    pub left_s: f64,
    /// Once it has stopped: how soon the flight goes on.
    pub countdown_s: Option<f64>,
    /// Where the pilot's sticks are now.
    pub held: Sticks,
}

impl Rewinding {
    /// How far back a flight can be taken.
    pub const LONGEST_S: f64 = 60.0;
}

/// Simulated seconds to a real one: from 0.1 to 4. Only a replay goes faster than 1.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
pub struct Speed(f64);

impl Speed {
    /// As at the field.
    pub const REAL: Self = Self(1.0);
    /// What a slow-motion switch gives.
    pub const HALF: Self = Self(0.5);

    /// Simulated seconds to a real one.
    pub fn factor(self) -> f64 {
        self.0
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self::REAL
    }
}

impl TryFrom<f64> for Speed {
    type Error = &'static str;

    fn try_from(factor: f64) -> Result<Self, Self::Error> {
        let remedy = "give a speed from 0.1 to 4, where 1 is real time";
        (0.1..=4.0).contains(&factor).then_some(Self(factor)).ok_or(remedy)
    }
}
