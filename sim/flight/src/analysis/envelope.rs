//! The limits of an aircraft's steady flight, in still air at sea level with a full battery.

use glam::{DQuat, DVec3};
use serde::Serialize;
use tipstall_airframe::Mass;
use tipstall_protocol::{Axis, Channels, Function, GRAVITY_M_S2, Sticks};

use super::{Concern, Reference, warnings};
use crate::steady::{Balance, Rig, Steady, Unknown};
use crate::{Motion, Surroundings, Trim};

const ALPHA_STEP_RAD: f64 = 0.008;
const MOST_ALPHA_RAD: f64 = 0.6;
/// The speed polar runs up from this much over the stall, by this ratio, to this much over cruise.
const SLOWEST_OVER_STALL: f64 = 1.08;
const SPEED_RATIO: f64 = 1.07;
const FASTEST_OVER_CRUISE: f64 = 2.2;
const ROLLING_S: f64 = 1.0;

const LIFT: (Unknown, Balance) = (Unknown::Alpha, Balance::Lift);
const PITCH: (Unknown, Balance) = (Unknown::Stick(Axis::Pitch), Balance::Pitch);
const PATH: (Unknown, Balance) = (Unknown::Climb, Balance::Thrust);

/// What an aircraft can do. A figure is absent if it has no power for it, or no such flight balances.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Envelope {
    /// The speed that it is trimmed for.
    pub cruise_speed_m_s: f64,
    /// The slowest that its wing and elevator can hold at 1 g, with the power cut.
    pub stall_speed_m_s: Option<f64>,
    /// Level, at full throttle.
    pub top_speed_m_s: Option<f64>,
    /// The best rate of climb at full throttle.
    pub climb_m_s: Option<f64>,
    /// The airspeed for that climb.
    pub climb_speed_m_s: Option<f64>,
    /// The best, with the power cut.
    pub glide_ratio: Option<f64>,
    /// The airspeed for that glide.
    pub glide_speed_m_s: Option<f64>,
    /// The slowest descent, with the power cut.
    pub least_sink_m_s: Option<f64>,
    /// The tightest level turn that its wing and controls allow at cruising speed, without rudder
    /// or the help of the propeller.
    pub turn_rate_rad_s: Option<f64>,
    /// The fastest in a second of full right aileron from cruise.
    pub roll_rate_rad_s: Option<f64>,
    /// How far the neutral point is behind the centre of mass, as a share of the mean chord,
    /// in a glide at cruising speed. It counts what the propellers do.
    pub static_margin: f64,
    /// At cruise, until the motor is cut off or the tank is dry.
    pub endurance_s: Option<f64>,
    /// The same in its best climb, which is about as hard as it can be flown.
    pub full_throttle_endurance_s: Option<f64>,
    /// Climb and sink against airspeed.
    pub speed_polar: Vec<SpeedPoint>,
    /// What a builder should put right before flying it, each with its remedy.
    pub warnings: Vec<String>,
    /// What each of those is about.
    #[serde(skip)]
    pub concerns: Vec<Concern>,
}

/// Steady, straight flight at one airspeed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SpeedPoint {
    /// The airspeed.
    pub speed_m_s: f64,
    /// With the power cut.
    pub sink_m_s: Option<f64>,
    /// At full throttle.
    pub climb_m_s: Option<f64>,
}

impl Envelope {
    /// Predicts it from a trimmed aircraft, with its wheels down and its flaps up.
    pub fn predict(trim: &Trim) -> Self {
        let stall_speed_m_s = stall_speed_m_s(trim);
        let top_speed_m_s = top_speed_m_s(trim);
        let speed_polar =
            stall_speed_m_s.map_or(Vec::new(), |stall_m_s| speed_polar(trim, stall_m_s, top_speed_m_s));
        let best = |figure: fn(&SpeedPoint) -> Option<f64>| {
            let figures = speed_polar.iter().filter_map(|point| Some((figure(point)?, point.speed_m_s)));
            figures.max_by(|a, b| a.0.total_cmp(&b.0)).unzip()
        };
        let (climb_m_s, climb_speed_m_s) = best(|point| point.climb_m_s);
        let (glide_ratio, glide_speed_m_s) = best(|point| {
            let path = point.speed_m_s / point.sink_m_s.filter(|sink_m_s| *sink_m_s > 0.0)?;
            Some((path * path - 1.0).sqrt())
        });
        let envelope = Self {
            cruise_speed_m_s: trim.airspeed_m_s,
            stall_speed_m_s,
            top_speed_m_s,
            climb_m_s,
            climb_speed_m_s,
            glide_ratio,
            glide_speed_m_s,
            least_sink_m_s: speed_polar.iter().filter_map(|point| point.sink_m_s).reduce(f64::min),
            turn_rate_rad_s: turn_rate_rad_s(trim),
            roll_rate_rad_s: roll_rate_rad_s(trim),
            static_margin: static_margin(trim),
            endurance_s: endurance_s(trim),
            full_throttle_endurance_s: climb_speed_m_s
                .and_then(|speed_m_s| full_throttle_endurance_s(trim, speed_m_s)),
            speed_polar,
            warnings: Vec::new(),
            concerns: Vec::new(),
        };
        let (concerns, warnings) = warnings::all(trim, &envelope).into_iter().unzip();
        Self { warnings, concerns, ..envelope }
    }
}

/// The aircraft at cruise, with the whole of each stick's travel to use.
fn rig(trim: &Trim) -> (Rig, Steady) {
    (Rig::new(trim.craft.clone(), 1.0), trim.flight)
}

fn is_powered(trim: &Trim) -> bool {
    !trim.craft.airframe().drives.is_empty()
}

/// Dead stick, so that no idle flatters the glide. A closed throttle could also open a brake.
pub(super) fn power_off(trim: &Trim) -> Sticks {
    trim.sticks.throttle(1.0).set(Function::ThrottleCut, 1.0)
}

fn static_margin(trim: &Trim) -> f64 {
    let (mut rig, flight) = rig(trim);
    let mut gliding = Steady { sticks: power_off(trim), ..flight };
    // An aircraft that cannot be trimmed has a margin all the same, and most needs to be told it.
    if rig.balance(&mut gliding, &[PATH, LIFT, PITCH]).is_err() {
        gliding = Steady { sticks: power_off(trim), ..flight };
    }
    rig.neutral_arm_m(&gliding) / Reference::of(trim.craft.airframe()).chord_m
}

/// Raises the angle of attack until `merit` has peaked or the elevator has run out, and returns its best.
fn at_most_lift(
    (mut rig, mut flight): (Rig, Steady),
    pairs: &[(Unknown, Balance)],
    merit: impl Fn(&Steady) -> f64,
) -> Option<f64> {
    let mut best: Option<f64> = None;
    while flight.alpha_rad < MOST_ALPHA_RAD {
        flight.alpha_rad += ALPHA_STEP_RAD;
        let found = rig.balance(&mut flight, pairs).ok().map(|()| merit(&flight));
        match (found, best) {
            (Some(found), Some(best)) if found < 0.98 * best => break,
            (None, Some(_)) => break,
            _ => best = found.into_iter().chain(best).reduce(f64::max),
        }
    }
    best
}

fn stall_speed_m_s(trim: &Trim) -> Option<f64> {
    let (rig, flight) = rig(trim);
    let pairs = [(Unknown::Speed, Balance::Lift), PITCH, PATH];
    let slowness = |flight: &Steady| libm::cos(flight.climb_rad).sqrt() / flight.speed_m_s;
    at_most_lift((rig, Steady { sticks: power_off(trim), ..flight }), &pairs, slowness).map(f64::recip)
}

fn turn_rate_rad_s(trim: &Trim) -> Option<f64> {
    let (rig, flight) = rig(trim);
    let pairs = [
        (Unknown::Pull, Balance::Lift),
        PITCH,
        (Unknown::Stick(Axis::Roll), Balance::Roll),
        (Unknown::Sideslip, Balance::Yaw),
    ];
    at_most_lift(
        (rig, Steady { pull_g: 0.1, sticks: power_off(trim), ..flight }),
        &pairs,
        Steady::turn_rate_rad_s,
    )
}

fn top_speed_m_s(trim: &Trim) -> Option<f64> {
    let (mut rig, mut flight) = is_powered(trim).then(|| rig(trim))?;
    (flight.sticks.throttle, flight.speed_m_s) = (1.0, 1.5 * flight.speed_m_s);
    rig.balance(&mut flight, &[(Unknown::Speed, Balance::Thrust), LIFT, PITCH]).ok()?;
    Some(flight.speed_m_s)
}

/// Sideslip builds and swings as a model rolls, so this is no steady flight: it is followed in time.
fn roll_rate_rad_s(trim: &Trim) -> Option<f64> {
    const STEP_S: f64 = 0.002;
    let (mut craft, mut motion, mut channels) = (trim.craft.clone(), trim.motion, Channels::default());
    let Mass { kg, centre, inertia_kg_m2: inertia, .. } = *craft.mass();
    trim.mix(&Sticks::idle().throttle(trim.sticks.throttle).aileron(1.0), &mut channels);
    let (mut velocity_ned, mut fastest) = (motion.world_from_body * motion.velocity_body_m_s, 0.0_f64);
    for _ in 0..(ROLLING_S / STEP_S) as u32 {
        let (load, rates) =
            (craft.step(&channels, &motion, &Surroundings::aloft(), STEP_S), motion.rates_body_rad_s);
        let torque = load.moment_about(centre) - rates.cross(inertia * rates + craft.spin_momentum());
        let rates = rates + inertia.inverse() * torque * STEP_S;
        velocity_ned += (motion.world_from_body * load.force_n / kg + DVec3::Z * GRAVITY_M_S2) * STEP_S;
        let world_from_body = (motion.world_from_body * DQuat::from_scaled_axis(rates * STEP_S)).normalize();
        let velocity_body_m_s = world_from_body.inverse() * velocity_ned - rates.cross(centre);
        motion = Motion { world_from_body, velocity_body_m_s, rates_body_rad_s: rates, ..motion };
        fastest = fastest.max(rates.x);
    }
    trim.unbalanced.is_none().then_some(fastest)
}

/// The draw is taken with half of the charge gone, where the voltage is near its mean.
fn endurance_s(trim: &Trim) -> Option<f64> {
    let (mut rig, mut flight) = is_powered(trim).then(|| rig(trim))?;
    rig.share_left = 0.5;
    rig.balance(&mut flight, &[(Unknown::Throttle, Balance::Thrust), LIFT, PITCH]).ok()?;
    rig.craft.endurance_from_full_s()
}

fn full_throttle_endurance_s(trim: &Trim, speed_m_s: f64) -> Option<f64> {
    let (mut rig, flight) = rig(trim);
    rig.share_left = 0.5;
    let mut climbing = Steady { speed_m_s, sticks: flight.sticks.throttle(1.0), ..flight };
    rig.balance(&mut climbing, &[PATH, LIFT, PITCH]).ok()?;
    rig.craft.endurance_from_full_s()
}

fn speed_polar(trim: &Trim, stall_m_s: f64, top_m_s: Option<f64>) -> Vec<SpeedPoint> {
    let slowest_m_s = SLOWEST_OVER_STALL * stall_m_s;
    let fastest_m_s = top_m_s.unwrap_or(FASTEST_OVER_CRUISE * trim.airspeed_m_s);
    let rising = std::iter::successors(Some(slowest_m_s), |speed| Some(speed * SPEED_RATIO));
    let mut speeds: Vec<f64> = rising.take_while(|speed| *speed < fastest_m_s).collect();
    // From the fast end, so that each search starts from attached flow.
    speeds.reverse();
    let climbs = |sticks: Sticks| {
        let (mut rig, flight) = rig(trim);
        let mut flight = Steady { sticks, ..flight };
        move |speed_m_s: f64| {
            flight.speed_m_s = speed_m_s;
            rig.balance(&mut flight, &[PATH, LIFT, PITCH]).ok().map(|()| flight.climb_m_s())
        }
    };
    let (mut gliding, mut powered) = (climbs(power_off(trim)), climbs(trim.sticks.throttle(1.0)));
    let point = |speed_m_s: f64| SpeedPoint {
        speed_m_s,
        sink_m_s: gliding(speed_m_s).map(|climb_m_s| -climb_m_s),
        climb_m_s: top_m_s.and_then(|_| powered(speed_m_s)),
    };
    let mut points: Vec<SpeedPoint> = speeds.into_iter().map(point).collect();
    points.reverse();
    points
}
