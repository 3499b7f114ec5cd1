//! The state that scripts and gauges read. Field names are the JSON keys.

use educe::Educe;
use glam::{DQuat, DVec3, EulerRot};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{AidsState, CrashReport, DamageSettings, FaultsState, Launch, Link, Sticks, Training};

/// Every aircraft at one tick.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, Educe)]
#[educe(Clone)]
#[serde(default)]
#[non_exhaustive]
pub struct Snapshot {
    /// Ticks simulated so far. A pause stops it; a reset restarts it only in a scenario.
    pub tick: u64,
    /// `tick` divided by the tick rate.
    pub time_s: f64,
    /// Whether simulated time is stopped.
    pub paused: bool,
    /// The local pilot's aircraft comes first.
    pub aircraft: Vec<AircraftState>,
    /// Slow motion, rewind, the buddy box, and any lesson or replay.
    pub training: Training,
}

/// One aircraft. After a break, this is the piece that holds the root part.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, Educe)]
#[educe(Clone)]
#[serde(default)]
#[non_exhaustive]
pub struct AircraftState {
    /// How many times it has been reset.
    pub resets: u32,
    /// Whether it has left its scenario, or is waiting to come on. Every other reading is then blank.
    pub away: bool,
    /// Whether it is a recorded flight, which nothing can touch.
    pub ghost: bool,
    /// Centre of mass, from the middle of the strip.
    #[schemars(with = "[f64; 3]")]
    pub position_ned_m: DVec3,
    /// Velocity of the centre of mass over the ground.
    #[schemars(with = "[f64; 3]")]
    pub velocity_ned_m_s: DVec3,
    /// Which way it points.
    pub attitude: Attitude,
    /// Roll, pitch and yaw rates: p, q, r.
    #[schemars(with = "[f64; 3]")]
    pub rates_body_rad_s: DVec3,
    /// What an accelerometer at the centre of mass reads: about (0, 0, -9.8) in level flight.
    #[schemars(with = "[f64; 3]")]
    pub specific_force_body_m_s2: DVec3,
    /// Speed through the air.
    pub airspeed_m_s: f64,
    /// Of the airframe's forward axis to the air at the centre of mass: positive with the air from below.
    pub angle_of_attack_rad: f64,
    /// Positive with the air from the right.
    pub sideslip_rad: f64,
    /// The air's own velocity at the centre of mass.
    #[schemars(with = "[f64; 3]")]
    pub wind_ned_m_s: DVec3,
    /// Height of the centre of mass.
    pub height_above_ground_m: f64,
    /// Whether a wheel or any other part touches the ground or an obstacle.
    pub on_ground: bool,
    /// Whether it is being held: for a hand, discus or bungee launch, or by its pilot.
    pub in_hand: bool,
    /// Whether its pilot has picked it up. It then goes where they go, and only `Throw` lets go of it.
    pub carried: bool,
    /// Whether it is hooked to a bungee.
    pub on_line: bool,
    /// Whether any part has broken off.
    pub damaged: bool,
    /// Whether it has come to rest damaged, or where it cannot take off.
    pub crashed: bool,
    /// The first break since the last reset. A propeller's gives way to the next.
    pub crash_report: Option<CrashReport>,
    /// How it bends and breaks.
    pub damage: DamageSettings,
    /// What has been made to go wrong with it.
    pub faults: FaultsState,
    /// What a reset will do, and when.
    pub start: StartState,
    /// Batteries, tanks, motors and engines.
    pub power: PowerState,
    /// Each control surface's, spoiler's, steered wheel's and retract's angle, in the order of the aircraft's file.
    /// Positive is trailing edge toward the underside, or steered to the right.
    pub servos_rad: Vec<f64>,
    /// Each wheel, in the order of the aircraft's file.
    pub gear: Vec<WheelState>,
    /// Whether the pilot's controls are reaching it.
    pub link: Link,
    /// The pilot's sticks, after the profile and before autotrim.
    pub sticks: Sticks,
    /// Whether retracts are being kept down, because their switch has not been down since a ground start.
    pub wheels_locked_down: bool,
    /// Whether the autotrim switch is on.
    pub autotrim: bool,
    /// The other aids, and what autotrim has learned.
    pub aids: AidsState,
    /// Where its pilot's feet are.
    #[schemars(with = "[f64; 3]")]
    pub pilot_ned_m: DVec3,
}

/// How the next flight will start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct StartState {
    /// The launch in use.
    pub launch: Launch,
    /// Whether a saved point takes its place.
    pub point_saved: bool,
    /// Whether a reset brings the model back among people, where its motor must not start by itself.
    pub on_ground: bool,
    /// How long after a crash it is reset, if it is.
    pub auto_reset_s: Option<f64>,
    /// What is left of that time, once it has crashed.
    pub reset_in_s: Option<f64>,
}

/// An orientation, both as a rotation and as the angles that a gauge shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Attitude {
    /// A unit quaternion, written x, y, z, w.
    #[schemars(with = "[f64; 4]")]
    pub world_from_body: DQuat,
    /// Positive with the right wing down.
    pub roll_rad: f64,
    /// Positive with the nose up.
    pub pitch_rad: f64,
    /// Clockwise from north, within half a turn either way.
    pub yaw_rad: f64,
}

impl From<DQuat> for Attitude {
    fn from(world_from_body: DQuat) -> Self {
        let (yaw_rad, pitch_rad, roll_rad) = world_from_body.to_euler(EulerRot::ZYX);
        Self { world_from_body, roll_rad, pitch_rad, yaw_rad }
    }
}

/// The batteries and tanks, and what they drive. Of several batteries, the gauge shows the emptiest
/// that feeds a motor.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, Educe)]
#[educe(Clone)]
#[serde(default)]
#[non_exhaustive]
pub struct PowerState {
    /// False while the motor waits for a low throttle.
    pub armed: bool,
    /// Voltage under load; zero with no battery aboard.
    pub battery_v: f64,
    /// Current drawn from all the batteries together.
    pub current_a: f64,
    /// Share of the battery's capacity that is left, 0 to 1.
    pub charge_left: f64,
    /// The charge that has been drawn from it.
    pub used_mah: f64,
    /// Thrust of all propellers and fans together.
    pub thrust_n: f64,
    /// Each propeller's or fan's speed, in the order of the aircraft's file. Negative is backwards.
    pub propellers_rpm: Vec<f64>,
    /// Whether a speed controller has cut its motor for low voltage.
    pub low_voltage: bool,
    /// The hottest motor's heat from its boost, from 0 to the 1 at which the boost cuts out.
    pub heat: f64,
    /// Share of the emptiest tank that is left, 0 to 1, if the aircraft was built with one.
    pub fuel_left: Option<f64>,
    /// Whether each engine is firing, in the order of the aircraft's file.
    pub engines_running: Vec<bool>,
}

/// One wheel and its spring.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct WheelState {
    /// How far the ground has pushed it up.
    pub compression_m: f64,
    /// The weight that it carries.
    pub load_n: f64,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn angles_follow_the_aviation_convention() {
        // Heading east with the nose 30 degrees up: forward is east and up, which is -z.
        let rotation =
            DQuat::from_rotation_z(90_f64.to_radians()) * DQuat::from_rotation_y(30_f64.to_radians());
        assert!((rotation * DVec3::X).abs_diff_eq(DVec3::new(0.0, 0.75_f64.sqrt(), -0.5), 1e-12));
        let attitude = Attitude::from(rotation * DQuat::from_rotation_x(0.2));
        assert!((attitude.yaw_rad.to_degrees() - 90.0).abs() < 1e-9);
        assert!((attitude.pitch_rad.to_degrees() - 30.0).abs() < 1e-9);
        assert!((attitude.roll_rad - 0.2).abs() < 1e-9);
    }
}
