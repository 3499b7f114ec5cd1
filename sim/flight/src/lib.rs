//! The loads on one aircraft: air, power, servos and gear, and how they bend and break it.
//!
//! Nothing here moves the aircraft. A [`Craft`] is told its [`Motion`] and answers with a
//! [`Wrench`]; whoever owns the rigid body applies it.

mod aero;
mod analysis;
mod craft;
mod gear;
mod loads;
mod mechanics;
mod mixer;
mod piece;
mod power;
mod scratch;
mod servos;
mod steady;
mod structure;
mod trim;

pub use aero::{SectionPoint, section_polar};
pub use analysis::{
    Concern, ControlPower, Derivatives, Envelope, Limits, Reference, SpeedPoint, SweepPoint, Tunnel,
};
pub use craft::Craft;
pub use mechanics::{Motion, Surroundings, Wrench};
pub use power::{PropellerPoint, propeller_curve};
pub use structure::{Blow, Fracture, Jolt, Yielding};
pub use trim::{Trim, Unbalanced};

/// Rises smoothly from 0 at `from` to 1 at `to`.
pub(crate) fn smoothstep(from: f64, to: f64, value: f64) -> f64 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// The share of the way to its target that a first-order lag covers in one implicit step.
/// `steps` is the step over the time constant. It never overshoots, however large that is.
pub(crate) fn lag_share(steps: f64) -> f64 {
    steps / (1.0 + steps)
}
