//! Talking to a flight controller: sensors and the pilot's radio go to it, and its outputs come back.

pub mod ardupilot;
pub mod flight_axis;
pub mod msp;
pub mod px4;
pub mod x_plane;

use tipstall_protocol::Sticks;

/// The pilot's channels, in microseconds.
pub type Radio = [u16; Sticks::CHANNELS];

/// Each output from -1 to 1, for 1000 to 2000 microseconds. None has no signal.
pub type Outputs = [Option<f64>; Sticks::CHANNELS];

/// Whose outputs they are. Each has its own idea of which way is positive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Firmware {
    /// ArduPlane.
    ArduPilot,
    /// INAV.
    Inav,
    /// PX4.
    Px4,
}

impl Firmware {
    /// The socket on which its outputs run against a radio's, whose high is right, nose down and right.
    pub fn reversed_socket(self) -> usize {
        if self == Self::Inav { 4 } else { 2 }
    }

    /// The output that is full throttle, as a speed controller would be calibrated to it. Minus that is off.
    pub fn throttle_travel(self) -> f64 {
        if self == Self::ArduPilot { 0.8 } else { 1.0 }
    }
}

/// An output that is not in use sends 0, which is no deflection at all.
fn position(pulse_us: f64) -> Option<f64> {
    (750.0..=2250.0).contains(&pulse_us).then(|| ((pulse_us - 1500.0) / 500.0).clamp(-1.0, 1.0))
}

/// Neither a JSON parser nor `atof` can be trusted with anything else.
fn finite(number: f64) -> f64 {
    if number.is_finite() { number.clamp(-1e9, 1e9) } else { 0.0 }
}
