//! What a pilot on foot does with a model, and when they cannot.

use std::fmt;

use glam::{DVec2, DVec3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{AircraftState, Command};

/// How far from the pilot's waist a model's centre of mass may be, to be picked up.
pub const REACH_M: f64 = 2.5;
/// How far from the middle of the strip the pilot may stand.
pub const FARTHEST_WALK_M: f64 = 2000.0;
const WAIST_HEIGHT_M: f64 = 1.0;
/// A model that is slower than this over the ground can be caught.
const FASTEST_CATCH_M_S: f64 = 3.0;

/// An overarm throw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Throw {
    /// Clockwise from north.
    pub heading_deg: f64,
    /// Above the horizon, from -90 to 90.
    pub pitch_deg: f64,
    /// From 0, which lets go, to 1, which is as hard as an arm can.
    pub effort: f64,
}

impl Throw {
    /// A throw that way, and that hard.
    pub fn new(heading_deg: f64, pitch_deg: f64, effort: f64) -> Self {
        Self { heading_deg, pitch_deg, effort }
    }

    fn is_possible(&self) -> bool {
        self.heading_deg.is_finite() && self.pitch_deg.abs() <= 90.0 && (0.0..=1.0).contains(&self.effort)
    }
}

/// Why a pilot cannot stand somewhere, pick the model up or throw it. It displays with its remedy.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum HandRefusal {
    /// The place is too far off or has no footing, or a figure is not a number.
    NoSuchPlace,
    /// A figure of the throw is out of its range.
    NoSuchThrow,
    /// A part has broken off.
    Damaged,
    /// The model is farther off than [`REACH_M`].
    OutOfReach {
        /// From the pilot's waist.
        distance_m: f64,
    },
    /// The model is going too fast to be caught.
    TooFast,
    /// Nobody is holding the model.
    NotHeld,
}

impl HandRefusal {
    /// Why `command` would do nothing for the pilot of `ours`. Other commands than `Stand`, `PickUp`
    /// and `Throw` have no such reason. The world goes by this too.
    pub fn of(command: &Command, ours: &AircraftState) -> Option<Self> {
        match *command {
            Command::Stand { north_m, east_m, heading_deg } => {
                let is_near = DVec2::new(north_m, east_m).length() <= FARTHEST_WALK_M;
                (!is_near || !heading_deg.is_finite()).then_some(Self::NoSuchPlace)
            }
            Command::PickUp => Self::of_picking_up(ours),
            Command::Throw(throw) if !throw.is_possible() => Some(Self::NoSuchThrow),
            Command::Throw(_) if !ours.in_hand => Some(Self::NotHeld),
            _ => None,
        }
    }

    fn of_picking_up(ours: &AircraftState) -> Option<Self> {
        let distance_m = ours.position_ned_m.distance(ours.pilot_ned_m - DVec3::Z * WAIST_HEIGHT_M);
        if ours.carried {
            None
        } else if ours.damaged {
            Some(Self::Damaged)
        } else if distance_m > REACH_M {
            Some(Self::OutOfReach { distance_m })
        } else {
            (ours.velocity_ned_m_s.length() > FASTEST_CATCH_M_S).then_some(Self::TooFast)
        }
    }
}

impl fmt::Display for HandRefusal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchPlace => write!(
                formatter,
                "the pilot cannot stand there: give a heading, and a dry place that is inside any hall and \
                 within {FARTHEST_WALK_M} m of the middle of the strip"
            ),
            Self::NoSuchThrow => formatter.write_str(
                "no arm can throw like that: give a heading, a pitch from -90 to 90 and an effort from 0 to 1",
            ),
            Self::Damaged => formatter.write_str("the model is broken: reset it"),
            Self::OutOfReach { distance_m } => {
                write!(formatter, "the model is {distance_m:.1} m away: stand within {REACH_M} m of it")
            }
            Self::TooFast => write!(
                formatter,
                "the model is too fast to catch: wait until it is slower than {FASTEST_CATCH_M_S} m/s"
            ),
            Self::NotHeld => formatter.write_str("the model is not in the hand: pick it up first"),
        }
    }
}

impl std::error::Error for HandRefusal {}
