//! What the logbook says of a pilot, and of one flight.

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Verdict;

/// One flight: from leaving the ground until a reset, a crash, or standing still after a landing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct FlightEntry {
    /// When it began, in RFC 3339 form with the local offset.
    pub began: String,
    /// What the aircraft calls itself.
    pub aircraft: String,
    /// What the field calls itself.
    pub field: String,
    /// The profile of the pilot's controls.
    pub profile: Option<String>,
    /// The title of the lesson or scenario that it was flown in.
    pub exercise: Option<String>,
    /// Off the ground.
    pub airtime_s: f64,
    /// Touch-and-goes included.
    pub landings: u32,
    /// Those that were rewound included.
    pub crashes: u32,
    /// How often the instructor took it back in the air.
    pub take_overs: u32,
    /// How often it was rewound.
    pub rewinds: u32,
    /// A lesson's, out of 100.
    pub score: Option<u32>,
    /// A race's quickest.
    pub best_lap_s: Option<f64>,
    /// Where it can be seen again, unless that has been pruned.
    pub recording: Option<Excerpt>,
}

/// A place in a recording.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Excerpt {
    /// What a command calls the recording.
    pub name: String,
    /// How far into it.
    pub from_s: f64,
    /// Whether it is safe from pruning.
    pub is_kept: bool,
}

/// What there is to learn from a flight.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Debrief {
    /// Its line in the logbook.
    pub flight: FlightEntry,
    /// Evenly spaced, and at most a few thousand.
    pub track: Vec<TrackPoint>,
    /// What most needs practice, if anything stood out.
    pub weak_spot: Option<WeakSpot>,
    /// A lesson's.
    pub verdict: Option<Verdict>,
    /// What that verdict earned, or why it earned nothing, a line each.
    pub awards: Vec<String>,
    /// The name of the lesson to try next.
    pub next_lesson: Option<String>,
}

/// One moment of a flight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct TrackPoint {
    /// Since the flight began.
    pub time_s: f32,
    /// From the middle of the strip.
    #[schemars(with = "[f32; 3]")]
    pub position_ned_m: Vec3,
    /// Aileron, elevator, throttle and rudder.
    pub sticks: [f32; 4],
}

/// A habit that a flight has shown.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct WeakSpot {
    /// Such as "Wrong-way aileron when flying toward yourself".
    pub title: String,
    /// The figures that show it, and what to do about it.
    pub detail: String,
    /// When it happened, as [`TrackPoint::time_s`] counts.
    pub moments_s: Vec<f32>,
}

/// A pilot's logbook, summed up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Progress {
    /// Whose it is.
    pub pilot: String,
    /// In all.
    pub flights: u32,
    /// In all.
    pub airtime_s: f64,
    /// In all.
    pub landings: u32,
    /// In all.
    pub crashes: u32,
    /// In all.
    pub take_overs: u32,
    /// From the best pass of each lesson.
    pub points: u32,
    /// Those that have been earned, in the order of the course.
    pub ratings: Vec<String>,
    /// Each lesson that has been tried.
    pub lessons: Vec<LessonRecord>,
    /// The name of the first lesson that has not been passed.
    pub next_lesson: Option<String>,
    /// The quickest for each race and aircraft.
    pub laps: Vec<LapRecord>,
    /// The latest flights, newest first.
    pub recent: Vec<FlightEntry>,
    /// Whether aircraft must be earned.
    pub career: bool,
    /// In a career: the name of each aircraft that is not yet earned, and the rating that it needs.
    pub locked: Vec<(String, String)>,
}

/// How a pilot has done at one lesson.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct LessonRecord {
    /// What a command calls the lesson.
    pub name: String,
    /// Those that came to a verdict.
    pub attempts: u32,
    /// Out of 100.
    pub best_score: u32,
    /// When it was first passed without help, in the form of [`FlightEntry::began`].
    pub passed: Option<String>,
}

/// A pilot's quickest lap of one race.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct LapRecord {
    /// The scenario's title.
    pub race: String,
    /// What the aircraft calls itself.
    pub aircraft: String,
    /// From the first gate to the last.
    pub lap_s: f64,
    /// In the form of [`FlightEntry::began`].
    pub set: String,
}
