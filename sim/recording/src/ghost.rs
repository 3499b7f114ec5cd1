//! One flight out of a recording, to be flown against.

use glam::{DQuat, DVec3};
use tipstall_protocol::{AircraftState, BodyPose, Frame, Happening, NamedText, SegmentFlex};

use crate::reader::Moment;
use crate::{Recording, RecordingError};

/// Longer than a battery lasts, and only a few megabytes.
const LONGEST_S: f64 = 900.0;
/// No take-off run is longer.
const LONGEST_RUN_UP_S: f64 = 60.0;
/// A model that is slower than a walk has not set off.
const SETTING_OFF_M_S: f64 = 1.0;

/// The path of a recorded aircraft, from setting off until it was reset or broken. What was rewound
/// is left out.
pub struct Ghost {
    aircraft: NamedText,
    /// Those of the whole aircraft, unbent.
    segments: Vec<SegmentFlex>,
    path: Vec<Pose>,
}

struct Pose {
    time_s: f64,
    position_ned_m: DVec3,
    datum_ned_m: DVec3,
    world_from_body: DQuat,
    servos_rad: Box<[f32]>,
    propellers_rpm: Box<[f32]>,
}

impl Ghost {
    /// The first aircraft's flight that is under way at `from_s`, or else its next.
    pub fn of(recording: &mut Recording, from_s: f64) -> Result<Self, RecordingError> {
        let aircraft = recording.welcome().aircraft.first().cloned().unwrap_or_default();
        let mut ghost = Self { aircraft, segments: Vec::new(), path: Vec::new() };
        let is_too_early = |start_s: f64| start_s < from_s - LONGEST_RUN_UP_S;
        let first = recording.blocks.iter().rposition(|block| block.from_s.is_some_and(is_too_early));
        let mut follower = Follower::default();
        'reading: for block in first.unwrap_or(0)..recording.blocks.len() {
            for (at_s, moment) in recording.moments(block)? {
                match moment {
                    Moment::Event(event) => {
                        follower.was_rewound |= matches!(event.what, Happening::Rewound { .. })
                    }
                    Moment::State(frame) if follower.follow(&frame, at_s > from_s, &mut ghost) => {}
                    Moment::State(_) => break 'reading,
                }
            }
        }
        match follower.is_under_way {
            false => {
                Err(recording
                    .unsuitable(format!("nothing is flown after {from_s:.0} s: choose another flight")))
            }
            true => Ok(ghost),
        }
    }

    /// Its aircraft's file.
    pub fn aircraft(&self) -> &NamedText {
        &self.aircraft
    }

    /// Whether an aircraft in this state has set off, which is when a ghost does.
    pub fn has_set_off(state: &AircraftState) -> bool {
        !state.in_hand && state.velocity_ned_m_s.length() > SETTING_OFF_M_S
    }

    /// Writes it as it was this long after setting off, reusing their memory. Once it has ended, it is `away`.
    pub fn describe(&self, since_s: f64, state: &mut AircraftState, body: &mut BodyPose) {
        let time_s = self.path.first().map_or(0.0, |first| first.time_s) + since_s.max(0.0);
        let next = self.path.partition_point(|pose| pose.time_s <= time_s);
        let between = self.path.get(next.saturating_sub(1)..=next);
        (state.ghost, state.away) = (true, between.is_none_or(|poses| poses.len() < 2));
        let Some([before, after]) = between else { return };
        let share = (time_s - before.time_s) / (after.time_s - before.time_s);

        body.segments.clone_from(&self.segments);
        body.datum_ned_m = before.datum_ned_m.lerp(after.datum_ned_m, share);
        body.world_from_body = before.world_from_body.slerp(after.world_from_body, share);
        state.attitude = body.world_from_body.into();
        state.position_ned_m = before.position_ned_m.lerp(after.position_ned_m, share);
        state.velocity_ned_m_s =
            (after.position_ned_m - before.position_ned_m) / (after.time_s - before.time_s);
        for (readings, stored) in [
            (&mut state.servos_rad, &before.servos_rad),
            (&mut state.power.propellers_rpm, &before.propellers_rpm),
        ] {
            readings.clear();
            readings.extend(stored.iter().copied().map(f64::from));
        }
    }
}

/// Where the reading of a ghost's path has got to.
#[derive(Default)]
struct Follower {
    /// The resets and the time of the last state.
    last: Option<(u32, f64)>,
    was_rewound: bool,
    /// Whether the path so far is of the flight that is wanted.
    is_under_way: bool,
}

impl Follower {
    /// Returns false once the flight is over. `is_due` says that its time has come.
    fn follow(&mut self, frame: &Frame, is_due: bool, ghost: &mut Ghost) -> bool {
        let body = frame.bodies.iter().find(|body| body.aircraft == 0);
        let (Some(state), Some(body)) = (frame.snapshot.aircraft.first(), body) else { return true };
        let time_s = frame.snapshot.time_s;
        let last = self.last.replace((state.resets, time_s));
        let is_cut = last.is_some_and(|(resets, last_s)| resets != state.resets || time_s < last_s);
        if std::mem::take(&mut self.was_rewound) {
            ghost.path.truncate(ghost.path.partition_point(|pose| pose.time_s < time_s));
        } else if self.is_under_way && is_cut {
            return false;
        } else if !self.is_under_way && (is_cut || !Ghost::has_set_off(state)) {
            ghost.path.clear();
        }
        // A crash may yet be rewound, so reading goes on through it.
        if !state.damaged && ghost.path.last().is_none_or(|last| time_s > last.time_s) {
            self.is_under_way |= is_due && Ghost::has_set_off(state);
            ghost.segments =
                body.segments.iter().map(|it| SegmentFlex::new(it.segment, DVec3::ZERO)).collect();
            let narrowed = |numbers: &[f64]| numbers.iter().map(|number| *number as f32).collect();
            ghost.path.push(Pose {
                time_s,
                position_ned_m: state.position_ned_m,
                datum_ned_m: body.datum_ned_m,
                world_from_body: body.world_from_body,
                servos_rad: narrowed(&state.servos_rad),
                propellers_rpm: narrowed(&state.power.propellers_rpm),
            });
        }
        ghost.path.first().is_none_or(|first| time_s < first.time_s + LONGEST_S)
    }
}
