//! The wire formats of radios, receivers, flight controllers and cockpits, as pure codecs, and the sensors that a
//! flight controller is fed from. Nothing here opens a port or reads a clock.

pub mod cockpit;
pub mod controller;
mod mavlink_frames;
pub mod ppm;
pub mod receiver;
pub mod sensors;
pub mod telemetry;
mod truth;

pub use truth::Truth;
