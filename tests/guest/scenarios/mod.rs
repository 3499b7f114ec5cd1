//! What a pilot does with each kind of device.

mod cockpit;
mod gamepad;
mod hardware;
mod radio;
mod tools;

/// What sticks are rounded to, so that a recording can hold them exactly.
const STICK_STEP: f64 = 1.0 / 65_536.0;
