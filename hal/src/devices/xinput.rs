//! Gamepads on Windows, through gilrs and XInput. Windows.Gaming.Input would serve only a program with a window.

use std::collections::BTreeMap;
use std::sync::Arc;

use gilrs::{Button, EventType, Gamepad, GilrsBuilder};

use super::READ_TIMEOUT;
use super::usb::Scanner;
use crate::description::{Description, Wire, printable};
use crate::input::{DIRECTIONS, DPAD, DeviceKind, GAMEPAD_AXES, GAMEPAD_BUTTONS, Input, Reading};
use crate::shared::{Plug, Search, Shared};

/// In the order of [`DIRECTIONS`].
const DPAD_BUTTONS: [Button; 4] = [Button::DPadUp, Button::DPadRight, Button::DPadDown, Button::DPadLeft];

pub(super) fn listen(shared: &Arc<Shared>, scanner: &Scanner, search: Search) {
    // Its filters would add a dead zone and drop small moves.
    let mut gilrs = match GilrsBuilder::new().with_default_filters(false).with_force_feedback(false).build() {
        Ok(gilrs) => gilrs,
        Err(error) => return shared.notice("gamepads", Some(&format!("cannot look for gamepads: {error}"))),
    };
    let plug_in = |pad: &Gamepad<'_>| {
        let plug = Plug::new(shared, Some(describe(pad)).filter(|it| scanner.choice.takes(it))?);
        plug.report(|reading| read(pad, reading));
        Some(plug)
    };
    let mut plugs: BTreeMap<usize, Option<Plug>> =
        gilrs.gamepads().map(|(id, pad)| (id.into(), plug_in(&pad))).collect();
    drop(search);

    while shared.is_running() {
        let Some(event) = gilrs.next_event_blocking(Some(READ_TIMEOUT)) else { continue };
        let (pad, slot) = (gilrs.gamepad(event.id), plugs.entry(event.id.into()).or_default());
        match (event.event, &slot) {
            (EventType::Connected, None) => *slot = plug_in(&pad),
            (EventType::Disconnected, _) => *slot = None,
            (_, Some(plug)) => plug.report(|reading| read(&pad, reading)),
            (_, None) => {}
        }
    }
}

fn describe(pad: &Gamepad<'_>) -> Description {
    let axes = GAMEPAD_AXES.iter().zip(1..).map(|((name, _), number)| (*name, Input::Axis(number)));
    let buttons = GAMEPAD_BUTTONS.iter().zip(1..).map(|((name, _), number)| (*name, Input::Button(number)));
    let dpad = DPAD.into_iter().zip(DIRECTIONS.map(|way| Input::Hat(1, way)));
    Description {
        kind: DeviceKind::Gamepad,
        product: printable(pad.os_name()),
        port: Some(format!("XInput {}", usize::from(pad.id()) + 1)),
        wire: Wire::Events,
        axes: axes.clone().map(|(_, input)| input).collect(),
        buttons: GAMEPAD_BUTTONS.len() as u32,
        hats: 1,
        names: axes.chain(buttons).chain(dpad).collect(),
        ..Description::default()
    }
}

fn read(pad: &Gamepad<'_>, reading: &mut Reading) {
    for ((_, axis), number) in GAMEPAD_AXES.iter().zip(1..) {
        // XInput's triggers are buttons that have a travel.
        let trigger = |button| pad.button_data(button).map_or(0.0, |data| data.value()) * 2.0 - 1.0;
        let position = match axis {
            gilrs::Axis::LeftZ => trigger(Button::LeftTrigger2),
            gilrs::Axis::RightZ => trigger(Button::RightTrigger2),
            stick => pad.value(*stick),
        };
        reading.set(Input::Axis(number), position.into());
    }
    for ((_, button), number) in GAMEPAD_BUTTONS.iter().zip(1..) {
        reading.press(Input::Button(number), pad.is_pressed(*button));
    }
    for (button, way) in DPAD_BUTTONS.into_iter().zip(DIRECTIONS) {
        reading.press(Input::Hat(1, way), pad.is_pressed(button));
    }
}
