//! The trims that a pilot would set on a maiden flight: straight and level at cruise, hands off.

use std::sync::Arc;

use glam::{DQuat, DVec3, EulerRot};
use nalgebra::{Matrix6, Vector6};
use tipstall_airframe::{Airframe, Servo};
use tipstall_protocol::{Axis, Channels, Function, GRAVITY_M_S2, Sticks};

use crate::{Craft, Motion, Surroundings};

/// Cruise is about one and a half times the stalling speed.
const CRUISE_LIFT_COEFFICIENT: f64 = 0.39;
const CRUISE_SPEEDS_M_S: (f64, f64) = (2.0, 60.0);
/// Long enough for the slowest lag, the rotor's, to die away.
const SETTLING_STEPS: u32 = 250;
const SETTLING_STEP_S: f64 = 0.004;
/// Leaves the pilot half of the throw the other way, however badly the aircraft is rigged.
const MOST_TRIM: f64 = 0.5;
const MOST_ITERATIONS: u32 = 12;
/// What may be left of any force, as a share of the weight, or moment, as that times 0.1 m.
const BALANCED: f64 = 1e-4;
const NEARLY_BALANCED: f64 = 0.02;

/// An aircraft's trim settings, and the steady flight that they give.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trim {
    /// The cruising speed.
    pub airspeed_m_s: f64,
    /// The trim on each stick, and the throttle that holds height.
    pub sticks: Sticks,
    /// That flight, heading north from the origin. A glider is descending.
    pub motion: Motion,
    /// The aircraft, with its airflow, servos and rotors settled in that flight.
    pub craft: Craft,
    /// What could not be balanced, in words. The other fields are then where the search ended.
    pub unbalanced: Option<&'static str>,
}

/// Angle of attack, bank, throttle (or a glider's angle of climb), then the three trims.
type Unknowns = Vector6<f64>;

impl Trim {
    /// Finds the trim by damped Newton steps on the very code that flies.
    pub fn find(airframe: Arc<Airframe>) -> Self {
        let fresh = Craft::new(airframe);
        let powered = !fresh.airframe().drives.is_empty();
        let (least_effort, effort, most_effort) = if powered { (0.0, 0.7, 1.0) } else { (-1.0, -0.1, 0.0) };
        let lowest = Unknowns::new(-0.3, -0.3, least_effort, -MOST_TRIM, -MOST_TRIM, -MOST_TRIM);
        let highest = Unknowns::new(0.3, 0.3, most_effort, MOST_TRIM, MOST_TRIM, MOST_TRIM);

        let mut guess = Unknowns::new(0.02, 0.0, effort, 0.0, 0.0, 0.0);
        let (mut trim, mut residual) = Self::fly(&fresh, &guess);
        for _ in 0..MOST_ITERATIONS {
            if residual.amax() < BALANCED {
                break;
            }
            let Some(step) = newton_step(&residual, |nudge| Self::fly(&fresh, &(guess + nudge)).1) else {
                break;
            };
            guess = (guess + step).sup(&lowest).inf(&highest);
            (trim, residual) = Self::fly(&fresh, &guess);
        }
        let names = ["thrust against drag", "side force", "lift against weight", "roll", "pitch", "yaw"];
        let is_balanced = residual.iter().all(|left| left.abs() < NEARLY_BALANCED);
        trim.unbalanced = (!is_balanced).then(|| names[residual.iamax()]);
        trim
    }

    /// The mixer: gives each servo its stick, plus that stick's trim.
    pub fn mix(&self, sticks: &Sticks, channels: &mut Channels) {
        let trimmed =
            Axis::ALL.into_iter().fold(*sticks, |it, axis| it.with(axis, it.on(axis) + self.sticks.on(axis)));
        let position =
            |servo: &Servo| servo.mix.angle_rad(&trimmed) / servo.travel_rad.max(f64::MIN_POSITIVE);
        channels.servos.clear();
        channels.servos.extend(self.craft.airframe().servos.iter().map(position));
        channels.throttle = sticks.throttle;
        channels.brake = sticks.brake;
        channels.reverse = sticks.is_on(Function::Reverse);
        channels.throttle_cut = sticks.is_on(Function::ThrottleCut);
    }

    /// Holds the aircraft in the flight that `guess` describes, and returns what is out of balance.
    fn fly(fresh: &Craft, guess: &Unknowns) -> (Self, Vector6<f64>) {
        let [alpha, bank, effort, aileron, elevator, rudder] = (*guess).into();
        let (throttle, climb) =
            if fresh.airframe().drives.is_empty() { (0.0, effort) } else { (effort, 0.0) };
        let (airspeed_m_s, mass) = (cruise_speed_m_s(fresh), *fresh.mass());
        let path_from_body = DQuat::from_rotation_y(alpha);
        let motion = Motion {
            world_from_body: DQuat::from_euler(EulerRot::ZYX, 0.0, climb, bank) * path_from_body,
            velocity_body_m_s: path_from_body.inverse() * DVec3::X * airspeed_m_s,
            ..Motion::default()
        };
        let sticks = Sticks::idle().aileron(aileron).elevator(elevator).rudder(rudder).throttle(throttle);
        let mut trim = Self { airspeed_m_s, sticks, motion, craft: fresh.clone(), unbalanced: None };
        let mut channels = Channels::default();
        trim.mix(&Sticks::idle().throttle(throttle), &mut channels);

        let steps = (0..SETTLING_STEPS)
            .map(|_| trim.craft.step(&channels, &motion, &Surroundings::aloft(), SETTLING_STEP_S));
        let load = steps.last().unwrap_or_default();
        let weight_n = mass.kg * GRAVITY_M_S2;
        let force = load.force_n / weight_n + motion.world_from_body.inverse() * DVec3::Z;
        let moment = load.moment_about(mass.centre) / (weight_n * 0.1);
        (trim, Vector6::new(force.x, force.y, force.z, moment.x, moment.y, moment.z))
    }
}

/// A least-squares step, so that a control that the aircraft lacks is simply left alone.
fn newton_step(
    residual: &Vector6<f64>,
    residual_after: impl Fn(Unknowns) -> Vector6<f64>,
) -> Option<Unknowns> {
    const NUDGE: f64 = -1e-4;
    const LONGEST_STEP: f64 = 0.25;
    let columns: [_; 6] =
        std::array::from_fn(|index| (residual_after(Unknowns::ith(index, NUDGE)) - residual) / NUDGE);
    let jacobian = Matrix6::from_columns(&columns);
    let normal = jacobian.tr_mul(&jacobian) + Matrix6::identity() * 1e-4;
    let step = -normal.lu().solve(&jacobian.tr_mul(residual))?;
    step.iter().all(|each| each.is_finite()).then(|| step * (LONGEST_STEP / step.amax()).min(1.0))
}

fn cruise_speed_m_s(craft: &Craft) -> f64 {
    let area_m2: f64 =
        craft.airframe().strips.iter().map(|strip| strip.area_m2() * strip.normal.z.abs()).sum();
    let lift_per_speed_squared =
        0.5 * Surroundings::aloft().air_density_kg_m3 * area_m2 * CRUISE_LIFT_COEFFICIENT;
    let speed = (craft.mass().kg * GRAVITY_M_S2 / lift_per_speed_squared.abs()).sqrt();
    speed.clamp(CRUISE_SPEEDS_M_S.0, CRUISE_SPEEDS_M_S.1)
}
