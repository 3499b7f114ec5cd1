//! The controls' dealings with what is neither a device nor an aircraft: a flight controller, and a home-built panel.

use tipstall_protocol::{Link, PilotInput, Sticks};

use super::Hub;
use crate::input::{DeviceKind, Input};

impl Hub {
    /// The channels that a receiver would give a flight controller, from -1 to 1, with the input that they are of.
    pub(crate) fn channels(&self) -> (PilotInput, [Option<f64>; Sticks::CHANNELS]) {
        let input = self.output().input;
        let Sticks { aileron, elevator, throttle, rudder, retracts, flaps, spoilers, .. } = input.sticks;
        let device = self.in_control().and_then(|station| self.roster.get(station.first_device()));
        let radio = device.filter(|it| {
            matches!(it.description.kind, DeviceKind::Usb | DeviceKind::Receiver) && input.link == Link::Ok
        });
        let lever = |position: f64| 2.0 * position - 1.0;
        let usual =
            [aileron, -elevator, lever(throttle), rudder, lever(retracts), lever(flaps), lever(spoilers)];
        let channel = |index: usize| match (input.sticks.direct, radio) {
            _ if index == 2 => Some(usual[index]),
            (Some(direct), _) => direct[index],
            // A radio's own switches choose the flight mode.
            (None, Some(radio)) if index >= 4 => radio.reading.get(Input::Axis(index as u32 + 1)),
            (None, _) => usual.get(index).copied(),
        };
        (input, std::array::from_fn(channel))
    }

    /// `sticks`, with whatever a panel has taken over.
    pub(super) fn with_the_panel(&self, sticks: Sticks) -> Sticks {
        self.panel.iter().fold(sticks, |sticks, (function, position)| match function {
            Some(function) => sticks.set(*function, *position),
            None => sticks.throttle(*position),
        })
    }
}
