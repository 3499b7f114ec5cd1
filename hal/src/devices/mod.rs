//! The threads that read real devices.

mod channels;
mod desk;
mod detector;
#[cfg_attr(windows, path = "xinput.rs")]
mod gamepad;
mod glitch;
pub(crate) mod serial;
pub(crate) mod sound;
#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(not(windows), path = "sysfs.rs")]
pub(crate) mod system;
pub(crate) mod usb;

use std::time::Duration;

pub use self::desk::Keyboard;

/// How long a read waits before its thread checks whether it should end.
const READ_TIMEOUT: Duration = Duration::from_millis(100);
/// How often to look for a device that is not there.
const RETRY: Duration = Duration::from_millis(500);
