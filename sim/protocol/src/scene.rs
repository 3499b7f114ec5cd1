//! What a viewer needs, beyond the snapshot, to draw one moment.

use educe::Educe;
use glam::{DQuat, DVec3, Vec3};
use serde::{Deserialize, Serialize};

use crate::outline::Crowd;
use crate::{Contest, Insight, Snapshot};

/// One moment, as streamed to viewers.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize, Educe)]
#[educe(Clone)]
#[non_exhaustive]
pub struct Frame {
    /// Real time since the daemon started. Unlike simulated time it runs through a pause.
    pub clock_s: f64,
    /// That of the [`crate::Welcome`] which it belongs to.
    pub staging: u32,
    /// The readings.
    pub snapshot: Snapshot,
    /// Every aircraft and every piece of debris.
    pub bodies: Vec<BodyPose>,
    /// The loads within the pilot's aircraft, or the chief one that a scenario shows.
    pub insight: Insight,
    /// How any race or fight stands.
    pub contest: Contest,
    /// Empty, except on its way over the link.
    pub(crate) crowd: Crowd,
}

/// Where one rigid body is, and how its structure is bent.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize, Educe)]
#[educe(Clone)]
#[non_exhaustive]
pub struct BodyPose {
    /// The aircraft that it is or came from, as an index into [`Snapshot::aircraft`].
    pub aircraft: usize,
    /// Position of the airframe's datum, the point that its file measures from.
    pub datum_ned_m: DVec3,
    /// Orientation of the airframe's axes.
    pub world_from_body: DQuat,
    /// The segments that it holds, each after the one that carries it.
    pub segments: Vec<SegmentFlex>,
}

/// How one segment of an airframe is turned about its joint.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SegmentFlex {
    /// Index among the airframe's segments.
    pub segment: usize,
    /// Axis times angle, relative to the segment that carries it.
    pub rotation_body_rad: Vec3,
}

impl SegmentFlex {
    /// A segment turned by `rotation_body_rad`.
    pub fn new(segment: usize, rotation_body_rad: DVec3) -> Self {
        Self { segment, rotation_body_rad: rotation_body_rad.as_vec3() }
    }
}
