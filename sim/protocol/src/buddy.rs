//! The buddy box: an instructor's controls and a student's, on one aircraft.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Link, Sticks};

/// Who the instructor is, and how control is shared. The student flies only while the instructor
/// holds their switch.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct BuddySettings {
    /// Part of the name or port of the instructor's device. With none, it is the one in control.
    pub instructor: Option<String>,
    /// In a shared flight, the instructor's seat. The student is then the seat that the command is for.
    pub instructor_seat: Option<usize>,
    /// Whether the instructor also takes over by moving a stick other than the throttle.
    pub stick_takes_over: bool,
    /// The main controls that stay the instructor's throughout.
    pub kept: Vec<MainControl>,
    /// Whether the instructor's sticks are added to the student's, as a hand on theirs would be.
    pub blend: bool,
}

/// One of the four main controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum MainControl {
    /// Roll.
    Aileron,
    /// Pitch.
    Elevator,
    /// Power.
    Throttle,
    /// Yaw.
    Rudder,
}

impl MainControl {
    /// In AETR order.
    pub const ALL: [Self; 4] = [Self::Aileron, Self::Elevator, Self::Throttle, Self::Rudder];

    /// What files and JSON call it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Aileron => "aileron",
            Self::Elevator => "elevator",
            Self::Throttle => "throttle",
            Self::Rudder => "rudder",
        }
    }

    /// Where it is in `sticks`.
    pub fn of(self, sticks: &Sticks) -> f64 {
        match self {
            Self::Aileron => sticks.aileron,
            Self::Elevator => sticks.elevator,
            Self::Throttle => sticks.throttle,
            Self::Rudder => sticks.rudder,
        }
    }

    /// `sticks` with it at `position`, held to its travel.
    pub fn set(self, sticks: Sticks, position: f64) -> Sticks {
        match self {
            Self::Aileron => sticks.aileron(position),
            Self::Elevator => sticks.elevator(position),
            Self::Throttle => sticks.throttle(position),
            Self::Rudder => sticks.rudder(position),
        }
    }
}

/// The buddy box at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct BuddyState {
    /// The student's, as an index into [`crate::Snapshot::aircraft`].
    pub aircraft: usize,
    /// Who has the aircraft.
    pub holder: Holder,
    /// Whether the instructor's controls are there.
    pub instructor_link: Link,
    /// Whether the student's are.
    pub student_link: Link,
    /// The instructor's own aileron, elevator, throttle and rudder.
    pub instructor_sticks: [f32; 4],
    /// The student's own.
    pub student_sticks: [f32; 4],
}

/// Who has the aircraft.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Holder {
    /// The instructor has all of it.
    #[default]
    Instructor,
    /// The student has all that is ever handed over.
    Student,
}
