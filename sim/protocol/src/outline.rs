//! Other people's aircraft, in few enough bytes for a wireless network.
//!
//! An outline keeps what can be seen or heard from a distance. It has no flex, and no readings.

use glam::{DQuat, DVec3, DVec4, Vec3};
use serde::{Deserialize, Serialize};

use crate::{AircraftState, BodyPose, Frame, Insight, Link, SegmentFlex, WheelState};

/// The nearest are sent, so that a field of wrecks does not slow everyone's frames.
const MOST_DEBRIS: usize = 32;
/// Of pieces, and of the segments of one. It is more than any real frame has, and bounds what a false one costs.
const MOST_READ: usize = 1100;
/// What a number is multiplied by before it is rounded. A servo reaches 2 rad in steps of a degree.
const PER_M: f64 = 1000.0;
const PER_M_S: f64 = 20.0;
const PER_RAD: f64 = 60.0;
const PER_RPM: f64 = 0.25;
const PER_N: f64 = 10.0;
const PER_TURN: f64 = 8000.0;
const PER_TRAVEL: f64 = 100.0;

/// All but the first aircraft of a frame.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Crowd {
    /// None for one that is away.
    aircraft: Vec<Option<Outline>>,
    pieces: Vec<Piece>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Outline {
    resets: u32,
    flags: u8,
    link: Link,
    position: Vec3,
    velocity: [i16; 3],
    airspeed: u16,
    height_dm: u16,
    throttle: u8,
    thrust: i16,
    servos: Vec<i8>,
    propellers: Vec<i16>,
    engines_running: Vec<bool>,
    wheel_loads: Vec<u16>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Piece {
    aircraft: usize,
    /// From its aircraft's centre of mass, which for a whole one is not far.
    offset: [i32; 3],
    turn: [i16; 4],
    /// Runs of consecutive ones: the first, and how many follow it.
    segments: Vec<(u16, u8)>,
}

impl Frame {
    /// Makes it small to send, by leaving only the outlines of all but the first aircraft.
    pub fn outline_the_others(&mut self) {
        let all = &mut self.snapshot.aircraft;
        let Some(ours_ned_m) = all.first().map(|ours| ours.position_ned_m) else { return };
        let (mut has_a_body, mut debris) = (vec![false; all.len()], Vec::new());
        for body in self.bodies.extract_if(.., |body| (1..all.len()).contains(&body.aircraft)) {
            let piece = Piece::of(&body, &all[body.aircraft]);
            match std::mem::replace(&mut has_a_body[body.aircraft], true) {
                false => self.crowd.pieces.push(piece),
                true => debris.push((body.datum_ned_m.distance_squared(ours_ned_m), piece)),
            }
        }
        debris.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        self.crowd.pieces.extend(debris.into_iter().take(MOST_DEBRIS).map(|(_, piece)| piece));
        self.crowd.aircraft.extend(all.drain(1..).map(|state| (!state.away).then(|| Outline::of(state))));
        if self.insight.aircraft != 0 {
            self.insight = Insight::default();
        }
    }

    /// Turns any outlines back into aircraft.
    pub fn fill_in(&mut self) {
        let (Crowd { aircraft, pieces }, all) =
            (std::mem::take(&mut self.crowd), &mut self.snapshot.aircraft);
        let away = || AircraftState { away: true, ..AircraftState::default() };
        all.extend(aircraft.into_iter().map(|outline| outline.map_or_else(away, Outline::into_state)));
        // Backwards, so that each aircraft is left with the attitude of its first piece.
        for piece in pieces.iter().rev() {
            all.get_mut(piece.aircraft).into_iter().for_each(|state| state.attitude = piece.turn().into());
        }
        self.bodies.extend(
            pieces.iter().take(MOST_READ).filter_map(|piece| Some(piece.pose(all.get(piece.aircraft)?))),
        );
    }
}

fn flags_of(state: &mut AircraftState) -> [&mut bool; 6] {
    let AircraftState { ghost, on_ground, in_hand, on_line, damaged, crashed, .. } = state;
    [ghost, on_ground, in_hand, on_line, damaged, crashed]
}

/// Above the other flags.
const SMOKING: u8 = 1 << 6;

impl Outline {
    fn of(mut state: AircraftState) -> Self {
        let flags = flags_of(&mut state).into_iter().rfold(0, |bits, flag| bits << 1 | u8::from(*flag));
        Self {
            resets: state.resets,
            flags: flags | if state.sticks.smoke > 0.5 { SMOKING } else { 0 },
            link: state.link,
            position: state.position_ned_m.as_vec3(),
            velocity: (state.velocity_ned_m_s * PER_M_S).round().to_array().map(|it| it as i16),
            airspeed: (state.airspeed_m_s * PER_M_S).round() as u16,
            height_dm: (state.height_above_ground_m * 10.0).round() as u16,
            throttle: (state.sticks.throttle * PER_TRAVEL).round() as u8,
            thrust: (state.power.thrust_n * PER_N).round() as i16,
            servos: state.servos_rad.iter().map(|rad| (rad * PER_RAD).round() as i8).collect(),
            propellers: state.power.propellers_rpm.iter().map(|rpm| (rpm * PER_RPM).round() as i16).collect(),
            engines_running: state.power.engines_running,
            wheel_loads: state.gear.iter().map(|wheel| (wheel.load_n * PER_N).ceil() as u16).collect(),
        }
    }

    fn into_state(self) -> AircraftState {
        let wheel = |load: &u16| WheelState { load_n: f64::from(*load) / PER_N, ..WheelState::default() };
        let mut state = AircraftState {
            resets: self.resets,
            link: self.link,
            position_ned_m: self.position.as_dvec3(),
            velocity_ned_m_s: DVec3::from(self.velocity.map(f64::from)) / PER_M_S,
            airspeed_m_s: f64::from(self.airspeed) / PER_M_S,
            height_above_ground_m: f64::from(self.height_dm) / 10.0,
            servos_rad: self.servos.iter().map(|steps| f64::from(*steps) / PER_RAD).collect(),
            gear: self.wheel_loads.iter().map(wheel).collect(),
            ..AircraftState::default()
        };
        flags_of(&mut state).into_iter().zip(0..).for_each(|(flag, bit)| *flag = self.flags >> bit & 1 == 1);
        state.sticks.throttle = f64::from(self.throttle) / PER_TRAVEL;
        state.sticks.smoke = (self.flags & SMOKING != 0).into();
        state.power.thrust_n = f64::from(self.thrust) / PER_N;
        state.power.propellers_rpm = self.propellers.iter().map(|it| f64::from(*it) / PER_RPM).collect();
        state.power.engines_running = self.engines_running;
        state
    }
}

impl Piece {
    fn of(body: &BodyPose, state: &AircraftState) -> Self {
        let offset_m = body.datum_ned_m - state.position_ned_m.as_vec3().as_dvec3();
        let runs = body.segments.chunk_by(|a, b| a.segment + 1 == b.segment).flat_map(|run| run.chunks(256));
        Self {
            aircraft: body.aircraft,
            offset: (offset_m * PER_M).round().to_array().map(|it| it as i32),
            turn: body.world_from_body.to_array().map(|it| (it * PER_TURN).round() as i16),
            segments: runs.map(|run| (run[0].segment as u16, (run.len() - 1) as u8)).collect(),
        }
    }

    fn turn(&self) -> DQuat {
        DQuat::from_vec4(DVec4::from(self.turn.map(f64::from)).normalize_or(DVec4::W))
    }

    fn pose(&self, state: &AircraftState) -> BodyPose {
        let run = |&(first, more): &(u16, u8)| usize::from(first)..=usize::from(first) + usize::from(more);
        BodyPose {
            aircraft: self.aircraft,
            datum_ned_m: state.position_ned_m + DVec3::from(self.offset.map(f64::from)) / PER_M,
            world_from_body: self.turn(),
            segments: self
                .segments
                .iter()
                .flat_map(run)
                .take(MOST_READ)
                .map(|it| SegmentFlex::new(it, DVec3::ZERO))
                .collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn body(aircraft: usize, datum_ned_m: DVec3, segments: &[usize]) -> BodyPose {
        let segments = segments.iter().map(|it| SegmentFlex::new(*it, DVec3::ZERO)).collect();
        BodyPose { aircraft, datum_ned_m, world_from_body: DQuat::from_rotation_z(datum_ned_m.x), segments }
    }

    fn sent(frame: &Frame) -> Frame {
        let mut frame = frame.clone();
        frame.outline_the_others();
        assert_eq!(frame.snapshot.aircraft.len(), 1);
        frame.fill_in();
        frame
    }

    #[test]
    fn ours_comes_through_whole_and_another_to_a_millimetre_and_a_twentieth_of_a_degree() {
        let at_ned_m = DVec3::new(1234.5678, -2.0, -80.0);
        let state = AircraftState {
            position_ned_m: at_ned_m,
            velocity_ned_m_s: DVec3::new(31.0, -0.5, 2.0),
            servos_rad: vec![-0.5, 1.55],
            damaged: true,
            on_ground: true,
            ..AircraftState::default()
        };
        let mut frame = Frame::default();
        frame.snapshot.aircraft =
            vec![state.clone(), AircraftState { away: true, ..Default::default() }, state];
        frame.bodies = vec![body(0, at_ned_m, &[0]), body(2, at_ned_m + 0.3, &[0, 1, 2, 7, 4])];
        frame.bodies.push(body(2, DVec3::X, &[3]));

        let got = sent(&frame);
        assert_eq!(got.snapshot.aircraft[..2], frame.snapshot.aircraft[..2]);
        for (got, body) in got.bodies.iter().zip(&frame.bodies) {
            assert_eq!((got.aircraft, &got.segments), (body.aircraft, &body.segments));
            assert!(got.datum_ned_m.distance(body.datum_ned_m) < 0.001);
            assert!(got.world_from_body.angle_between(body.world_from_body).to_degrees() < 0.05);
        }
        let mut other = got.snapshot.aircraft[2].clone();
        assert!(other.position_ned_m.distance(at_ned_m) < 0.001);
        assert_eq!(other.attitude.world_from_body, got.bodies[1].world_from_body);
        (other.position_ned_m, other.attitude) = (at_ned_m, Default::default());
        assert_eq!((other, got.bodies.len()), (frame.snapshot.aircraft[2].clone(), 3));
    }

    #[test]
    fn of_much_debris_the_nearest_is_kept_and_so_is_a_far_aircraft() {
        let mut frame = Frame::default();
        frame.snapshot.aircraft = vec![AircraftState::default(); 2];
        frame.bodies = (1..=100).rev().map(|north| body(1, DVec3::X * f64::from(north), &[0])).collect();
        let kept: Vec<u32> = sent(&frame).bodies.iter().map(|body| body.datum_ned_m.x as u32).collect();
        assert_eq!(kept, [100].into_iter().chain(1..=32).collect::<Vec<_>>());
    }
}
