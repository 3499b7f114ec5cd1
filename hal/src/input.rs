//! A device's controls: their names, and their raw positions.

use std::collections::BTreeMap;
use std::fmt;

use tipstall_protocol::Keys;

/// The axes of HID's Generic Desktop page, from usage 0x30. Linux numbers its own the same way.
pub(crate) const USB_AXES: [&str; 9] = ["x", "y", "z", "rx", "ry", "rz", "slider", "dial", "wheel"];

pub(crate) const GAMEPAD_AXES: [(&str, gilrs::Axis); 4] = [
    ("left stick x", gilrs::Axis::LeftStickX),
    ("left stick y", gilrs::Axis::LeftStickY),
    ("right stick x", gilrs::Axis::RightStickX),
    ("right stick y", gilrs::Axis::RightStickY),
];

pub(crate) const GAMEPAD_BUTTONS: [(&str, gilrs::Button); 12] = [
    ("south", gilrs::Button::South),
    ("east", gilrs::Button::East),
    ("north", gilrs::Button::North),
    ("west", gilrs::Button::West),
    ("left bumper", gilrs::Button::LeftTrigger),
    ("right bumper", gilrs::Button::RightTrigger),
    ("select", gilrs::Button::Select),
    ("start", gilrs::Button::Start),
    ("dpad up", gilrs::Button::DPadUp),
    ("dpad down", gilrs::Button::DPadDown),
    ("dpad left", gilrs::Button::DPadLeft),
    ("dpad right", gilrs::Button::DPadRight),
];

/// In rising order of claim: a device that appears takes over from one of a lesser kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum DeviceKind {
    Keyboard,
    Gamepad,
    /// A radio or joystick that describes itself by HID.
    Usb,
    Receiver,
}

/// One control of a device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Input {
    /// An axis or a receiver's channel, counted from 1.
    Axis(u32),
    Button(u32),
    Named(&'static str),
}

impl fmt::Display for Input {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Axis(number) => write!(out, "axis {number}"),
            Self::Button(number) => write!(out, "button {number}"),
            Self::Named(name) => out.write_str(name),
        }
    }
}

impl DeviceKind {
    /// Reads a control's name, given in lower case. The error is the remedy.
    pub(crate) fn input(self, name: &str) -> Result<Input, String> {
        let numbered = |word: &str, most: u32| {
            name.strip_prefix(word)?.trim().parse().ok().filter(|number| (1..=most).contains(number))
        };
        let (found, others, names): (_, _, Vec<&'static str>) = match self {
            Self::Keyboard => (None, "", Keys::NAMES.to_vec()),
            Self::Gamepad => {
                let names =
                    GAMEPAD_AXES.map(|axis| axis.0).into_iter().chain(GAMEPAD_BUTTONS.map(|button| button.0));
                (None, "", names.collect())
            }
            Self::Usb => {
                let found =
                    numbered("axis", 64).map(Input::Axis).or(numbered("button", 256).map(Input::Button));
                (found, "\"axis 1\" and up, \"button 1\" and up, ", USB_AXES.to_vec())
            }
            Self::Receiver => {
                (numbered("channel", 16).map(Input::Axis), "\"channel 1\" to \"channel 16\"", Vec::new())
            }
        };
        found
            .or_else(|| names.iter().find(|known| **known == name).map(|known| Input::Named(known)))
            .ok_or_else(|| format!("use one of: {others}{}", names.join(", ")))
    }
}

/// The last position of each control that has reported, from -1 to 1. A button is at one end.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reading(BTreeMap<Input, f64>);

impl Reading {
    pub(crate) fn set(&mut self, input: Input, position: f64) {
        self.0.insert(input, position.clamp(-1.0, 1.0));
    }

    pub(crate) fn press(&mut self, input: Input, pressed: bool) {
        self.set(input, if pressed { 1.0 } else { -1.0 });
    }

    pub(crate) fn get(&self, input: Input) -> Option<f64> {
        self.0.get(&input).copied()
    }

    /// Whether a button is down, or a switch is past the middle position of three.
    pub(crate) fn is_high(&self, input: Input) -> bool {
        self.get(input).is_some_and(|position| position > 0.3)
    }

    /// Whether `input` has gone high since `was_down` was last set. One that is high from the
    /// start has not been pressed.
    pub(crate) fn was_pressed(&self, input: Input, was_down: &mut Option<bool>) -> bool {
        let down = self.is_high(input);
        was_down.replace(down) == Some(false) && down
    }
}
