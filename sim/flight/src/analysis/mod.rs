//! What an aircraft will do, predicted by holding the code that flies it in steady flight.

mod derivatives;
mod envelope;
mod handling;
mod limits;
mod reference;
mod warnings;

pub use derivatives::{ControlPower, Derivatives, SweepPoint, Tunnel};
pub use envelope::{Envelope, SpeedPoint};
pub use limits::Limits;
pub use reference::Reference;
pub use warnings::Concern;
