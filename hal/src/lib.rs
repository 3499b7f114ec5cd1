//! Radios, joysticks, gamepads, receivers, the keyboard and the mouse, turned into one pilot's sticks.
//!
//! Each device has a thread that reports raw readings to a shared hub. The hub gives each device a
//! role in a profile, decides which profile flies, and leaves the result where the tick thread can
//! pick it up without waiting.

mod buddy_box;
pub mod capture;
mod controls;
mod description;
mod devices;
pub mod doctor;
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub mod fuzzing;
mod hid;
mod hub;
mod input;
mod profile;
mod recording;
mod shared;
mod spec;
mod wizard;

pub use buddy_box::BuddyBox;
pub use controls::{Controls, ControlsError, Pilot};
pub use devices::Keyboard;
pub use devices::sound::{SoundInput, sound_inputs};
pub use devices::system::serial_ports;
pub use recording::{Capture, Recording};
pub use spec::{InputSpec, SerialSpec, UsbChoice};
pub use tipstall_firmware_bridge::receiver::Protocol;
pub use tipstall_firmware_bridge::telemetry::Telemetry;
