//! Where to look for the pilot's controls.

use std::str::FromStr;

/// One `--input` argument.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputSpec {
    /// `usb`: every radio, joystick and gamepad that is or becomes plugged in.
    Usb,
    /// `crsf:PORT`: a receiver on that serial port.
    Crsf(String),
    /// `keyboard`: no device. A viewer's keyboard works with the others too.
    Keyboard,
}

impl FromStr for InputSpec {
    type Err = String;

    fn from_str(spec: &str) -> Result<Self, String> {
        let (kind, port) = spec.split_once(':').unwrap_or((spec, ""));
        match (kind.to_lowercase().as_str(), port) {
            ("usb", "") => Ok(Self::Usb),
            ("keyboard", "") => Ok(Self::Keyboard),
            ("crsf", port) if !port.is_empty() => Ok(Self::Crsf(port.to_owned())),
            _ => Err("use usb, keyboard, or crsf:PORT as in crsf:/dev/ttyUSB0".to_owned()),
        }
    }
}
