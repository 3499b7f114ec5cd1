//! A model's motion, made fit for a rig. A model pulls 20 g and rolls twice a second, and no seat may.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_6, TAU};

use glam::{DQuat, DVec3, EulerRot};
use tipstall_protocol::{AircraftState, GRAVITY_M_S2};

/// Either side of rest: surge, sway and heave; the three rates; roll and pitch.
const LIMITS: [f64; 8] =
    [GRAVITY_M_S2, GRAVITY_M_S2, GRAVITY_M_S2, FRAC_PI_2, FRAC_PI_2, FRAC_PI_2, FRAC_PI_6, FRAC_PI_6];
/// The least time from rest to a limit: in flight, and round an upset.
const QUICKEST_S: f64 = 0.25;
const GENTLEST_S: f64 = 2.0;
/// After a longer gap, it moves only as far as in this time.
const LONGEST_STEP_S: f64 = 0.1;

/// It starts at rest.
#[derive(Default)]
pub struct Motion {
    channels: [f64; 8],
    yaw_rad: f64,
    /// For how much longer it moves gently.
    upset_s: f64,
    /// The last state's count of resets, and its position.
    last: Option<(u32, DVec3)>,
}

impl Motion {
    /// `state`, `dt` after the last, with its attitude, rates and specific force as a rig may follow them. They
    /// go to rest while the model is broken or `is_stopped`, as in a pause or a rewind.
    pub fn follow(&mut self, state: &AircraftState, is_stopped: bool, dt: f64) -> AircraftState {
        let dt = dt.clamp(0.0, LONGEST_STEP_S);
        let is_continuous = |(resets, at_ned_m): (u32, DVec3)| {
            resets == state.resets && at_ned_m.distance(state.position_ned_m) < 10.0
        };
        let has_jumped = !self.last.replace((state.resets, state.position_ned_m)).is_some_and(is_continuous);
        let must_rest = is_stopped || state.damaged || state.crashed || state.away;
        self.upset_s = if must_rest || has_jumped { GENTLEST_S } else { self.upset_s - dt };
        let share = dt / if self.upset_s > 0.0 { GENTLEST_S } else { QUICKEST_S };

        let ([surge, sway, heave], [p, q, r]) =
            ((state.specific_force_body_m_s2 - AT_REST).to_array(), state.rates_body_rad_s.to_array());
        // Through the inverted, the angle itself would jump from one limit to the other.
        let lean_rad = libm::asin(libm::sin(state.attitude.roll_rad));
        let wanted = [surge, sway, heave, p, q, r, lean_rad, state.attitude.pitch_rad];
        for ((channel, wanted), limit) in self.channels.iter_mut().zip(wanted).zip(LIMITS) {
            let wanted = if must_rest || !wanted.is_finite() { 0.0 } else { wanted.clamp(-limit, limit) };
            *channel += (wanted - *channel).clamp(-limit * share, limit * share);
        }
        let turn_rad = libm::remainder(state.attitude.yaw_rad - self.yaw_rad, TAU);
        if !must_rest && turn_rad.is_finite() {
            let most_rad = FRAC_PI_2 * QUICKEST_S * share;
            self.yaw_rad = libm::remainder(self.yaw_rad + turn_rad.clamp(-most_rad, most_rad), TAU);
        }

        let ([surge, sway, heave, p, q, r, roll_rad, pitch_rad], mut felt) = (self.channels, state.clone());
        (felt.specific_force_body_m_s2, felt.rates_body_rad_s) =
            (DVec3::new(surge, sway, heave) + AT_REST, DVec3::new(p, q, r));
        felt.attitude = DQuat::from_euler(EulerRot::ZYX, self.yaw_rad, pitch_rad, roll_rad).into();
        felt
    }
}

const AT_REST: DVec3 = DVec3::new(0.0, 0.0, -GRAVITY_M_S2);
