//! What gives way first: the strip that stalls, the joint that breaks, and the most that the power can pull.

use tipstall_protocol::{AircraftState, Axis, GRAVITY_M_S2, Insight, Sticks};

use super::envelope::power_off;
use crate::steady::{Balance, Rig, Steady, Unknown};
use crate::{Motion, Trim};

const ALPHA_STEP_RAD: f64 = 0.004;
const MOST_ALPHA_RAD: f64 = 0.7;
/// The pull-up is this much faster than cruise, where a wing near its stall makes about 5 g.
const PULL_UP_OVER_CRUISE: f64 = 1.6;
/// Its wing is this far from cruise toward the stall.
const PULL_UP_TOWARD_STALL: f64 = 0.7;

/// Found with the power cut, but for the thrust.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Limits {
    /// Standing still at full throttle, on a full charge.
    pub static_thrust_n: f64,
    /// The index of the strip that stalls first, as the nose is raised.
    pub first_to_stall: Option<usize>,
    /// The segment whose joint breaks first in a steady pull-up, and the load factor at which it does.
    pub weakest_joint: Option<(usize, f64)>,
}

impl Limits {
    /// Finds them for a trimmed aircraft.
    pub fn find(trim: &Trim) -> Self {
        let stall = first_to_stall(trim);
        Self {
            static_thrust_n: static_thrust_n(trim),
            first_to_stall: stall.map(|(strip, _)| strip),
            weakest_joint: stall.and_then(|(_, alpha_rad)| weakest_joint(trim, alpha_rad)),
        }
    }
}

fn static_thrust_n(trim: &Trim) -> f64 {
    let (mut rig, mut state) = (Rig::new(trim.craft.clone(), 1.0), AircraftState::default());
    rig.load(&Sticks::idle().throttle(1.0), Motion::default());
    rig.craft.describe(&mut state);
    state.power.thrust_n
}

/// With the angle of attack at which it does.
fn first_to_stall(trim: &Trim) -> Option<(usize, f64)> {
    let (mut rig, mut insight) = (Rig::new(trim.craft.clone(), 1.0), Insight::default());
    let mut flight = gliding(trim, 0.7 * trim.airspeed_m_s, 0.0);
    while flight.alpha_rad < MOST_ALPHA_RAD {
        rig.load(&flight.sticks, flight.motion());
        rig.craft.inspect(&mut insight);
        let lifting = insight.strips.iter().enumerate().filter(|(_, strip)| strip.lift_n > 0.0);
        if let Some((index, strip)) = lifting.max_by_key(|(_, strip)| strip.toward_stall)
            && strip.toward_stall.ratio() >= 1.0
        {
            return Some((index, flight.alpha_rad));
        }
        flight.alpha_rad += ALPHA_STEP_RAD;
    }
    None
}

/// Every load grows with the square of the speed, so one pull-up gives the limit by proportion.
fn weakest_joint(trim: &Trim, stall_rad: f64) -> Option<(usize, f64)> {
    let cruise_rad = trim.flight.alpha_rad.clamp(0.0, stall_rad);
    let alpha_rad = cruise_rad + PULL_UP_TOWARD_STALL * (stall_rad - cruise_rad);
    let mut flight = gliding(trim, PULL_UP_OVER_CRUISE * trim.airspeed_m_s, alpha_rad);
    let mut rig = Rig::new(trim.craft.clone(), 1.0);
    // An elevator that cannot hold it there is left at its stop.
    rig.balance(&mut flight, &[(Unknown::Stick(Axis::Pitch), Balance::Pitch)]).ok();
    let load = rig.load(&flight.sticks, flight.motion());
    let load_factor_g = -load.force_n.z / (rig.craft.mass().kg * GRAVITY_M_S2);
    let (segment, usage) = rig.craft.most_strained()?;
    Some((segment, load_factor_g / usage)).filter(|(_, limit_g)| limit_g.is_finite() && *limit_g > 0.0)
}

fn gliding(trim: &Trim, speed_m_s: f64, alpha_rad: f64) -> Steady {
    let sticks = power_off(trim).aileron(0.0).rudder(0.0);
    Steady { speed_m_s, alpha_rad, sticks, ..Steady::default() }
}
