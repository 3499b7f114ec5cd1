//! Lessons: what is asked of the student, how far they have got, and how they did.

use educe::Educe;
use glam::DVec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Listing;

/// A lesson's place in the course.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct LessonListing {
    /// Its name, title and description.
    pub listing: Listing,
    /// What a perfect pass earns.
    pub points: u32,
    /// The rating that is earned by passing this and every other lesson that names it.
    pub rating: Option<String>,
}

/// What a viewer is told of the lesson that is on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Briefing {
    /// What a command calls it.
    pub name: String,
    /// Whether a computer pilot is flying it.
    pub is_demonstration: bool,
    /// Whether it is a test, in which the aids, rewind and slow motion are locked off.
    pub is_test: bool,
    /// In order.
    pub tasks: Vec<TaskGuide>,
}

/// One task of a lesson.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct TaskGuide {
    /// What to do, in a line.
    pub instruction: String,
    /// The line to fly, from its first point to its last. It may be empty.
    #[schemars(with = "Vec<[f64; 3]>")]
    pub path_ned_m: Vec<DVec3>,
}

/// How an attempt at a lesson stands.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, Educe)]
#[educe(Clone)]
#[serde(default)]
#[non_exhaustive]
pub struct LessonState {
    /// Index into [`Briefing::tasks`].
    pub task: usize,
    /// Once it is over.
    pub verdict: Option<Verdict>,
}

/// How an attempt went.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, Educe)]
#[educe(Clone)]
#[serde(default)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether every task was flown, and none broke a limit.
    pub passed: bool,
    /// Out of 100.
    pub score: u32,
    /// Those that failed it come first.
    pub reasons: Vec<Reason>,
}

/// One thing that was measured.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, Educe)]
#[educe(Clone)]
#[serde(default)]
#[non_exhaustive]
pub struct Reason {
    /// Such as "crossed 18 m left of centre".
    pub text: String,
    /// What it took from the score.
    pub marks_lost: u32,
    /// Whether it alone fails the attempt.
    pub fails: bool,
}

/// What a hint asks for, which picks its tone where there is no speech.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Tone {
    /// The next task.
    #[default]
    Next,
    /// Higher, or faster.
    Up,
    /// Lower, or slower.
    Down,
    /// Something else is going wrong.
    Warning,
    /// That was right.
    Good,
    /// That has failed.
    Bad,
}
