//! A moment between two frames, or a little past the second.

use glam::{DQuat, FloatExt};

use crate::{AircraftState, BodyPose, Frame};

impl Frame {
    /// Moves what the eye can follow to `clock_s`, on the line from `before`. Other readings stay.
    pub fn move_to(&mut self, clock_s: f64, before: &Self) {
        move_frame(clock_s, before, self);
    }
}

fn move_frame(clock_s: f64, before: &Frame, frame: &mut Frame) {
    let mut share = (clock_s - before.clock_s) / (frame.clock_s - before.clock_s);
    frame.clock_s = clock_s;
    if frame.snapshot.paused {
        share = if before.snapshot.paused { 1.0 } else { share.min(1.0) };
    }
    if share == 1.0 || before.staging != frame.staging || before.snapshot.tick > frame.snapshot.tick {
        return;
    }
    let (earlier, snapshot) = (&before.snapshot, &mut frame.snapshot);
    snapshot.time_s = earlier.time_s.lerp(snapshot.time_s, share);
    for body in &mut frame.bodies {
        let states = earlier.aircraft.get(body.aircraft).zip(snapshot.aircraft.get(body.aircraft));
        if states.is_some_and(|(earlier, state)| is_continuous(earlier, state))
            && let Some(earlier) = before.bodies.iter().find(|earlier| held(earlier, body))
        {
            move_body(earlier, body, share);
        }
    }
    for (earlier, state) in earlier.aircraft.iter().zip(&mut snapshot.aircraft) {
        if is_continuous(earlier, state) {
            move_aircraft(earlier, state, share);
        }
    }
}

/// A reset is a cut, with nothing between its two sides. So is each move of a hand.
fn is_continuous(earlier: &AircraftState, later: &AircraftState) -> bool {
    earlier.resets == later.resets && earlier.away == later.away && !earlier.in_hand && !later.in_hand
}

/// Debris comes and goes, so a body is known by what it holds. A new piece was part of its parent.
fn held(earlier: &BodyPose, body: &BodyPose) -> bool {
    let holds = |segment| earlier.segments.iter().any(|flex| flex.segment == segment);
    earlier.aircraft == body.aircraft && body.segments.first().is_none_or(|root| holds(root.segment))
}

fn move_aircraft(earlier: &AircraftState, state: &mut AircraftState, share: f64) {
    state.position_ned_m = earlier.position_ned_m.lerp(state.position_ned_m, share);
    state.attitude = turned(earlier.attitude.world_from_body, state.attitude.world_from_body, share).into();
    // These stop short or swing back too quickly to be guessed at.
    let share = share.min(1.0);
    state.velocity_ned_m_s = earlier.velocity_ned_m_s.lerp(state.velocity_ned_m_s, share);
    for (earlier_rad, servo_rad) in earlier.servos_rad.iter().zip(&mut state.servos_rad) {
        *servo_rad = earlier_rad.lerp(*servo_rad, share);
    }
    for (earlier, wheel) in earlier.gear.iter().zip(&mut state.gear) {
        wheel.compression_m = earlier.compression_m.lerp(wheel.compression_m, share);
    }
}

fn move_body(earlier: &BodyPose, body: &mut BodyPose, share: f64) {
    body.datum_ned_m = earlier.datum_ned_m.lerp(body.datum_ned_m, share);
    body.world_from_body = turned(earlier.world_from_body, body.world_from_body, share);
    let pairs = body.segments.iter_mut().zip(&earlier.segments);
    for (flex, earlier) in pairs.filter(|(flex, earlier)| flex.segment == earlier.segment) {
        flex.rotation_body_rad =
            earlier.rotation_body_rad.lerp(flex.rotation_body_rad, share.min(1.0) as f32);
    }
}

/// At a steady rate, the short way round, for any `share`.
fn turned(from: DQuat, to: DQuat, share: f64) -> DQuat {
    let turn = from.conjugate() * to;
    let turn = if turn.w < 0.0 { -turn } else { turn };
    from * DQuat::from_scaled_axis(turn.to_scaled_axis() * share)
}
