//! The path of a flight of any length, in a fixed space.

use tipstall_protocol::{AircraftState, MainControl, TrackPoint};

/// A ten-minute flight keeps three points a second, which still shows each move of a stick.
const MOST_POINTS: usize = 2048;

pub(super) struct Track {
    points: Vec<TrackPoint>,
    frames: u64,
    frames_to_a_point: u64,
}

impl Track {
    pub(super) fn new() -> Self {
        Self { points: Vec::new(), frames: 0, frames_to_a_point: 1 }
    }

    pub(super) fn see(&mut self, time_s: f32, ours: &AircraftState) {
        if self.points.len() == MOST_POINTS {
            self.points = self.points.iter().step_by(2).copied().collect();
            self.frames_to_a_point *= 2;
        }
        if self.frames.is_multiple_of(self.frames_to_a_point) {
            let mut point = TrackPoint::default();
            (point.time_s, point.position_ned_m) = (time_s, ours.position_ned_m.as_vec3());
            point.sticks = MainControl::ALL.map(|control| control.of(&ours.sticks) as f32);
            self.points.push(point);
        }
        self.frames += 1;
    }

    pub(super) fn into_points(self) -> Vec<TrackPoint> {
        self.points
    }
}
