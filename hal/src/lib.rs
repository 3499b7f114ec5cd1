//! Radios, joysticks, gamepads, receivers and the keyboard, turned into one pilot's sticks.
//!
//! Each device has a thread that reports raw readings to a shared hub. The hub maps them through
//! the device's profile, decides which device flies, and leaves the result where the tick thread
//! can pick it up without waiting.

pub mod capture;
mod controls;
mod devices;
mod help;
mod hid;
mod hub;
mod input;
mod lever;
mod mapper;
mod profile;
mod spec;

pub use controls::{Controls, ControlsError, Keyboard, Pilot};
pub use spec::InputSpec;
