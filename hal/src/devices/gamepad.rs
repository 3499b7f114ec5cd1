//! Gamepads through gilrs, and any radio or joystick whose raw reports cannot be had.

use std::collections::BTreeMap;
use std::sync::Arc;

use gilrs::{Axis, EventType, Gamepad, GilrsBuilder};

use super::READ_TIMEOUT;
use super::usb::{Route, Scanner, device_name};
use crate::controls::{Device, Shared};
use crate::input::{DeviceKind, GAMEPAD_AXES, GAMEPAD_BUTTONS, Input, Reading, USB_AXES};
use crate::profile::UsbId;

pub(super) fn listen(shared: &Arc<Shared>, scanner: &Scanner) {
    // Its filters would add a 12% dead zone and drop small moves, and its mappings can turn a
    // radio's axes into buttons.
    let builder =
        GilrsBuilder::new().with_default_filters(false).add_included_mappings(false).add_env_mappings(false);
    let mut gilrs = match builder.with_force_feedback(false).build() {
        Ok(gilrs) => gilrs,
        Err(error) => return shared.notice("gamepads", Some(&format!("cannot look for gamepads: {error}"))),
    };
    let mut devices: BTreeMap<usize, Option<(Device, Route)>> =
        gilrs.gamepads().map(|(id, pad)| (id.into(), plug_in(&pad, scanner, shared))).collect();

    while shared.is_running() {
        let Some(event) = gilrs.next_event_blocking(Some(READ_TIMEOUT)) else { continue };
        let (pad, slot) = (gilrs.gamepad(event.id), devices.entry(event.id.into()).or_default());
        match (event.event, &slot) {
            (EventType::Connected, _) => *slot = plug_in(&pad, scanner, shared),
            (EventType::Disconnected, _) => *slot = None,
            (change, Some((device, _))) => device.report(|reading| record(change, reading)),
            (_, None) => {}
        }
    }
}

fn usb_id(pad: &Gamepad<'_>) -> UsbId {
    (pad.vendor_id().unwrap_or(0), pad.product_id().unwrap_or(0))
}

fn plug_in(pad: &Gamepad<'_>, scanner: &Scanner, shared: &Arc<Shared>) -> Option<(Device, Route)> {
    scanner.scan(shared);
    let (usb_id, route) = (usb_id(pad), scanner.route(usb_id(pad)));
    let kind = match route {
        Route::Hid => return None,
        Route::Gamepad if !shared.profiles.knows_usb(usb_id) => DeviceKind::Gamepad,
        _ => DeviceKind::Usb,
    };
    let device = Device::plug_in(
        shared,
        &device_name(pad.os_name(), usb_id),
        shared.profiles.best(kind, Some(usb_id))?,
    );
    if kind == DeviceKind::Usb {
        tracing::info!("move its throttle to start: read this way, it says nothing until then");
    }
    // Sprung sticks that have not moved are centred, so a gamepad is ready at once.
    device.report(|_| {});
    Some((device, route))
}

/// Records a control under both its gamepad name and the name that HID would give it.
fn record(change: EventType, reading: &mut Reading) {
    let evdev_code = |code: gilrs::ev::Code| code.into_u32() & 0xffff;
    match change {
        EventType::AxisChanged(axis, position, code) => {
            if let Some((name, _)) = GAMEPAD_AXES.iter().find(|(_, known)| *known == axis) {
                reading.set(Input::Named(name), position.into());
            }
            // Most pads report their direction pad as two axes.
            let ends = match axis {
                Axis::DPadX => Some(("dpad left", "dpad right")),
                Axis::DPadY => Some(("dpad down", "dpad up")),
                _ => None,
            };
            if let Some((low, high)) = ends {
                reading.press(Input::Named(low), position < -0.5);
                reading.press(Input::Named(high), position > 0.5);
            }
            if let Some(name) = USB_AXES.get(evdev_code(code) as usize) {
                // gilrs negates these two, to make up positive on a gamepad.
                let negated = matches!(axis, Axis::LeftStickY | Axis::RightStickY);
                let raw = f64::from(if negated { -position } else { position });
                reading.set(Input::Named(name), raw);
                reading.set(Input::Axis(evdev_code(code) + 1), raw);
            }
        }
        EventType::ButtonPressed(button, code) | EventType::ButtonReleased(button, code) => {
            let pressed = matches!(change, EventType::ButtonPressed(..));
            if let Some((name, _)) = GAMEPAD_BUTTONS.iter().find(|(_, known)| *known == button) {
                reading.press(Input::Named(name), pressed);
            }
            // Linux numbers the first sixteen from one of two bases, and the rest from a third.
            match evdev_code(code) {
                code @ 0x120..=0x13f => reading.press(Input::Button(code % 16 + 1), pressed),
                code @ 0x2c0..=0x2ff => reading.press(Input::Button(code - 0x2c0 + 17), pressed),
                _ => {}
            }
        }
        _ => {}
    }
}
