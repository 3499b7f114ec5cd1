//! The gyro and the accelerometer, as means over the time between two samples.
//!
//! A sample of one tick would miss a wheel's bounce, or take it for the whole interval, and an estimator would drift.

use glam::{DQuat, DVec3};
use tipstall_protocol::GRAVITY_M_S2;

use crate::Truth;

/// A little within the usual ranges of 16 g and 2000 degrees a second.
const MOST_M_S2: f64 = 15.0 * GRAVITY_M_S2;
const MOST_RAD_S: f64 = 34.0;
/// After a longer gap, a mean says nothing of now.
const LONGEST_GAP_S: f64 = 0.25;

#[derive(Default)]
pub(super) struct Inertial(Option<Sample>);

struct Sample {
    time_s: f64,
    resets: u32,
    position_ned_m: DVec3,
    world_from_body: DQuat,
    /// As far as it has been told. A throw is one tick's jump, which is spread over the next samples.
    velocity_ned_m_s: DVec3,
}

impl Inertial {
    /// The rates and the specific force. None if the flight has jumped, as at a reset or a rewind.
    pub(super) fn since_the_last(
        &mut self,
        &Truth { state, time_s, .. }: &Truth<'_>,
    ) -> Option<(DVec3, DVec3)> {
        let (resets, position_ned_m, world_from_body) =
            (state.resets, state.position_ned_m, state.attitude.world_from_body);
        let now = Sample {
            time_s,
            resets,
            position_ned_m,
            world_from_body,
            velocity_ned_m_s: state.velocity_ned_m_s,
        };
        let (last, now) = (self.0.take(), self.0.insert(now));
        let (dt, last) = last.map(|last| (time_s - last.time_s, last))?;
        let flown_m = 0.5 * (last.velocity_ned_m_s + now.velocity_ned_m_s) * dt;
        if !(1e-6..LONGEST_GAP_S).contains(&dt)
            || last.resets != resets
            || (last.position_ned_m + flown_m).distance(position_ned_m) > 1.0
        {
            return None;
        }
        let gravity = DVec3::Z * GRAVITY_M_S2;
        let felt_ned =
            ((now.velocity_ned_m_s - last.velocity_ned_m_s) / dt - gravity).clamp_length_max(MOST_M_S2);
        now.velocity_ned_m_s = last.velocity_ned_m_s + (felt_ned + gravity) * dt;
        let turn = last.world_from_body.inverse() * world_from_body;
        let turn_rad = if turn.w < 0.0 { -turn } else { turn }.to_scaled_axis();
        let midway = last.world_from_body * DQuat::from_scaled_axis(turn_rad / 2.0);
        Some(((turn_rad / dt).clamp_length_max(MOST_RAD_S), midway.inverse() * felt_ned))
    }
}
