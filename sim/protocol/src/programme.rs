//! What a viewer is told of a scenario, so that it knows where to look.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::{Briefing, Gate};

/// A scenario, as its audience sees it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Programme {
    /// What its file calls it.
    pub name: String,
    /// When it ends.
    pub length_s: f64,
    /// Each aircraft's, in the order of a snapshot's aircraft, with those that are yet to appear.
    pub labels: Vec<String>,
    /// In order of time.
    pub shots: Vec<Shot>,
    /// When and where each blast goes off.
    pub blasts: Vec<(f64, DVec3)>,
    /// Whether the first aircraft is flown by the local pilot.
    pub has_player: bool,
    /// Whether another scenario, or a free flight, can be chosen in its place.
    pub can_be_left: bool,
    /// One lap of its race, if it has one.
    pub gates: Vec<Gate>,
    /// How many of those there are.
    pub laps: u32,
    /// Each aircraft's team, in the order of the labels.
    pub teams: Vec<Option<String>>,
    /// If it is a lesson.
    pub lesson: Option<Briefing>,
}

impl Programme {
    /// The shot that is on at `time_s`, if one has begun.
    pub fn shot_at(&self, time_s: f64) -> Option<&Shot> {
        self.shots.iter().rfind(|shot| shot.from_s <= time_s)
    }
}

/// Where a witness stands and what they watch, until the next shot.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Shot {
    /// When it begins.
    pub from_s: f64,
    /// Written on the screen.
    pub title: Option<String>,
    /// The witness's eyes. With none, the witness stands where the pilot would.
    pub eyes_ned_m: Option<DVec3>,
    /// Indices into [`Programme::labels`], the chief one first. An empty list means all.
    pub watch: Vec<usize>,
}
