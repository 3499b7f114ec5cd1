//! Races and paintball: the rules that all must know, and how each entrant stands.

use educe::Educe;
use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A 0.68 inch paintball, at the usual limit of 300 feet a second.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Paintball;

impl Paintball {
    /// As it leaves the barrel, which lies along the aircraft's forward axis.
    pub const MUZZLE_M_S: f64 = 90.0;
    /// Its mass.
    pub const KG: f64 = 0.0032;
    /// The share of its airspeed that it loses in a metre, at sea level with a drag coefficient of 0.47.
    pub const DRAG_PER_M: f64 = 0.021;
}

/// How a scenario's game stands. It is empty in any other flight.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, Educe)]
#[educe(Clone)]
#[serde(default)]
#[non_exhaustive]
pub struct Contest {
    /// In the order of a snapshot's aircraft.
    pub standings: Vec<Standing>,
    /// Every paintball in the air.
    #[schemars(with = "Vec<[f32; 3]>")]
    pub pellets_ned_m: Vec<Vec3>,
    /// Whether the first aircraft has met the objective, once that is settled.
    pub is_won: Option<bool>,
}

/// One aircraft's part in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Standing {
    /// Over all laps.
    pub gates_passed: u32,
    /// From its first gate until now, or until its last.
    pub race_s: f64,
    /// From its first gate to its latest.
    pub split_s: f64,
    /// How much later it came to that gate, by its own clock, than the quickest before it. Ahead is negative.
    pub behind_s: Option<f64>,
    /// Its quickest lap, from the first gate to the last.
    pub best_lap_s: Option<f64>,
    /// Paintballs left.
    pub rounds: u32,
    /// Its hits on other teams.
    pub hits: u32,
    /// Aircraft of other teams that it was the last to hit before they came down.
    pub downed: u32,
    /// The aircraft that is in its sights.
    pub locked_on: Option<usize>,
    /// Whether it has crashed, come down damaged or left, or its computer pilot has landed.
    pub is_out: bool,
}
