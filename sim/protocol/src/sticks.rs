//! What a pilot gives the aircraft.

use educe::Educe;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The four main controls and the named functions. People, tests and aids all fly through these and nothing else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Sticks {
    /// -1 to 1; positive rolls right.
    pub aileron: f64,
    /// -1 to 1; positive pitches up.
    pub elevator: f64,
    /// 0 to 1.
    pub throttle: f64,
    /// -1 to 1; positive yaws right.
    pub rudder: f64,
    /// 0 up, 1 fully down.
    pub flaps: f64,
    /// 0 closed, 1 fully open.
    pub spoilers: f64,
    /// Above a half, the wheels are raised.
    pub retracts: f64,
    /// 0 off, 1 full wheel brakes.
    pub brake: f64,
    /// Above a half, a speed controller that can reverse does so.
    pub reverse: f64,
    /// Above a half, motors and engines are stopped.
    pub throttle_cut: f64,
    /// Above a half, the model trails display smoke.
    pub smoke: f64,
    /// Above a half, the aids bring the model to level flight, whatever the sticks say.
    pub panic: f64,
    /// Above a half, a paintball marker fires.
    pub trigger: f64,
    /// Above a half, electric motors are overdriven, in a race that allows it.
    pub boost: f64,
    /// In direct mode, the radio's channels from -1 to 1, where it has them. They drive the servos in
    /// place of the sticks, flaps, spoilers and retracts above.
    pub direct: Option<[Option<f64>; Self::CHANNELS]>,
}

impl Sticks {
    /// How many channels a radio sends in direct mode.
    pub const CHANNELS: usize = 16;

    /// Sticks centred, throttle closed, wheels down and every other function off.
    #[inline]
    pub fn idle() -> Self {
        Self::default()
    }

    /// These sticks with the aileron at `position`, held to its travel.
    #[must_use]
    #[inline]
    pub fn aileron(self, position: f64) -> Self {
        self.with(Axis::Roll, position)
    }

    /// These sticks with the elevator at `position`, held to its travel.
    #[must_use]
    #[inline]
    pub fn elevator(self, position: f64) -> Self {
        self.with(Axis::Pitch, position)
    }

    /// These sticks with the rudder at `position`, held to its travel.
    #[must_use]
    #[inline]
    pub fn rudder(self, position: f64) -> Self {
        self.with(Axis::Yaw, position)
    }

    /// These sticks with the throttle at `position`, held to its travel.
    #[must_use]
    #[inline]
    pub fn throttle(mut self, position: f64) -> Self {
        self.throttle = within_travel(position, 0.0);
        self
    }

    /// These sticks with the control for `axis` at `position`, held to its travel.
    #[must_use]
    #[inline]
    pub fn with(mut self, axis: Axis, position: f64) -> Self {
        *match axis {
            Axis::Roll => &mut self.aileron,
            Axis::Pitch => &mut self.elevator,
            Axis::Yaw => &mut self.rudder,
        } = within_travel(position, -1.0);
        self
    }

    /// The position of the control for `axis`.
    #[inline]
    pub fn on(&self, axis: Axis) -> f64 {
        match axis {
            Axis::Roll => self.aileron,
            Axis::Pitch => self.elevator,
            Axis::Yaw => self.rudder,
        }
    }

    /// These sticks with `function` at `position`, held between 0 and 1.
    #[must_use]
    #[inline]
    pub fn set(mut self, function: Function, position: f64) -> Self {
        *self.lever(function) = within_travel(position, 0.0);
        self
    }

    /// The position of `function`.
    #[inline]
    pub fn get(mut self, function: Function) -> f64 {
        *self.lever(function)
    }

    /// Whether `function`, taken as a switch, is on.
    #[inline]
    pub fn is_on(self, function: Function) -> bool {
        self.get(function) > 0.5
    }

    #[inline]
    fn lever(&mut self, function: Function) -> &mut f64 {
        match function {
            Function::Flaps => &mut self.flaps,
            Function::Spoilers => &mut self.spoilers,
            Function::Retracts => &mut self.retracts,
            Function::Brake => &mut self.brake,
            Function::Reverse => &mut self.reverse,
            Function::ThrottleCut => &mut self.throttle_cut,
            Function::Smoke => &mut self.smoke,
            Function::Panic => &mut self.panic,
            Function::Trigger => &mut self.trigger,
            Function::Boost => &mut self.boost,
        }
    }
}

/// A control beyond the four main ones. Each runs from 0, where it rests, to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Function {
    /// Lowers the flaps.
    Flaps,
    /// Opens the spoilers, or a crow brake.
    Spoilers,
    /// Raises the wheels.
    Retracts,
    /// Brakes the wheels.
    Brake,
    /// Reverses the motors.
    Reverse,
    /// Stops motors and engines.
    ThrottleCut,
    /// Trails display smoke.
    Smoke,
    /// Recovers to level flight.
    Panic,
    /// Fires paintballs.
    Trigger,
    /// Overdrives the motors.
    Boost,
}

impl Function {
    /// Every function.
    pub const ALL: &[Self] = &[
        Self::Flaps,
        Self::Spoilers,
        Self::Retracts,
        Self::Brake,
        Self::Reverse,
        Self::ThrottleCut,
        Self::Smoke,
        Self::Panic,
        Self::Trigger,
        Self::Boost,
    ];

    /// Those that usually stay where they were while the link is down, since moving them would add to the trouble.
    pub const HELD_IN_FAILSAFE: &[Self] = &[Self::Flaps, Self::Retracts, Self::ThrottleCut];

    /// What files and JSON call it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Flaps => "flaps",
            Self::Spoilers => "spoilers",
            Self::Retracts => "retracts",
            Self::Brake => "brake",
            Self::Reverse => "reverse",
            Self::ThrottleCut => "throttle_cut",
            Self::Smoke => "smoke",
            Self::Panic => "panic",
            Self::Trigger => "trigger",
            Self::Boost => "boost",
        }
    }
}

fn within_travel(position: f64, lowest: f64) -> f64 {
    if position.is_nan() {
        0.0
    } else {
        // Adding zero turns the -0.0 of a reversed, centred stick into 0.0.
        position.clamp(lowest, 1.0) + 0.0
    }
}

/// What the receiver gives the servos and the speed controller: sticks after aids and mixing.
#[derive(Debug, Default, PartialEq, Educe)]
#[educe(Clone)]
#[non_exhaustive]
pub struct Channels {
    /// -1 to 1 of each servo's throw, in the airframe's order. A missing one is centred.
    pub servos: Vec<f64>,
    /// 0 to 1.
    pub throttle: f64,
    /// The wheel brakes, 0 to 1.
    pub brake: f64,
    /// Whether speed controllers that can reverse are told to.
    pub reverse: bool,
    /// Whether motors and engines are told to stop.
    pub throttle_cut: bool,
    /// Whether speed controllers are told to overdrive their motors.
    pub boost: bool,
    /// Whether someone on the ground is holding a starter to the spinner.
    pub starter: bool,
}

/// An axis of rotation. As an index it selects the matching component of a body-frame vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// About the forward axis: aileron.
    Roll,
    /// About the right axis: elevator.
    Pitch,
    /// About the down axis: rudder.
    Yaw,
}

impl Axis {
    /// Roll, pitch and yaw.
    pub const ALL: [Self; 3] = [Self::Roll, Self::Pitch, Self::Yaw];

    /// That control's channel in AETR order, from 1.
    pub const fn usual_channel(self) -> usize {
        match self {
            Self::Roll => 1,
            Self::Pitch => 2,
            Self::Yaw => 4,
        }
    }

    /// The name of the control that turns the aircraft about this axis.
    pub const fn control_name(self) -> &'static str {
        match self {
            Self::Roll => "aileron",
            Self::Pitch => "elevator",
            Self::Yaw => "rudder",
        }
    }
}

/// Whether the pilot's controls are reaching the aircraft.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Link {
    /// No device has taken control yet.
    #[default]
    Waiting,
    /// The sticks are live.
    Ok,
    /// The device in control has gone silent.
    Failsafe,
}

/// One pilot's input for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PilotInput {
    /// The pilot's sticks, or the failsafe positions when the link is down.
    pub sticks: Sticks,
    /// Whether `sticks` is a real reading.
    pub link: Link,
}

impl PilotInput {
    /// A real reading.
    pub fn live(sticks: Sticks) -> Self {
        Self { sticks, link: Link::Ok }
    }

    /// No device yet. The motor must see a low throttle again after this.
    pub fn waiting() -> Self {
        Self::default()
    }

    /// The device is lost: controls centred and throttle closed.
    pub fn failsafe() -> Self {
        Self::failsafe_at(Sticks::idle())
    }

    /// The device is lost, and these are the pilot's failsafe positions.
    pub fn failsafe_at(sticks: Sticks) -> Self {
        Self { sticks, link: Link::Failsafe }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sticks_stay_within_their_travel() {
        let sticks = Sticks::idle().aileron(3.0).elevator(f64::NAN).rudder(-2.0).throttle(-0.5);
        assert_eq!(Axis::ALL.map(|axis| sticks.on(axis)), [1.0, 0.0, -1.0]);
        assert_eq!(sticks.throttle, 0.0);
    }
}
