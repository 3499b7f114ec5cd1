//! Aids and computer pilots: instrument readings in, sticks out. Nothing here can move an aircraft
//! any other way, and nothing is tuned to one aircraft: all gains follow from its
//! [`Handling`](tipstall_protocol::Handling).
//!
//! Each layer knows only the one below it:
//!
//! | Layer | Is given | Works out |
//! |---|---|---|
//! | [`Pilot`] | [`Orders`] | which task is most urgent, and where that wants to go |
//! | director | a place, and a [`Chart`] | [`Holds`] that get there and miss what is in the way |
//! | [`Autopilot`] | [`Holds`] | rates of roll and pitch, and the throttle |
//! | rate loop | rates | sticks |
//!
//! A person's [`Aids`] use the lower two. A [`Demonstrator`] leaves the choice of task to its caller.

mod aids;
mod autopilot;
mod director;
mod instruments;
mod rates;
mod stunt;
mod tasks;

pub use aids::Aids;
pub use autopilot::{Autopilot, Holds};
pub use director::{Chart, Outlook, Traffic};
pub use instruments::Instruments;
pub use tasks::{Character, Demonstrator, Orders, Pilot, Report, Route, Routine, Skill, Temper, Waypoint};

/// The same angle, within half a turn either way.
fn wrapped(angle_rad: f64) -> f64 {
    libm::remainder(angle_rad, std::f64::consts::TAU)
}

/// Moves `value` toward `target` as a first-order lag would. It never overshoots, however long the step.
fn lag(value: &mut f64, target: f64, time_constant_s: f64, dt: f64) {
    *value += (target - *value) * dt / (time_constant_s + dt);
}

/// `value`, held within `most` either way. Unlike `clamp`, it cannot panic on a limit that is not a number.
fn within(value: f64, most: f64) -> f64 {
    value.min(most).max(-most)
}
