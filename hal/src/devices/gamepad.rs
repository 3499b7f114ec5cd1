//! Gamepads through gilrs, and any radio, dongle or joystick whose raw reports cannot be had.

use std::collections::BTreeMap;
use std::sync::Arc;

use gilrs::ev::Code;
use gilrs::{Axis, Button, EventType, Gamepad, GilrsBuilder, LinuxGamepadExt};

use super::READ_TIMEOUT;
use super::system::Folder;
use super::usb::{Route, Scanner};
use crate::description::{Description, UsbId, Wire, printable};
use crate::input::{DIRECTIONS, DPAD, DeviceKind, GAMEPAD_AXES, GAMEPAD_BUTTONS, Input, Reading, USB_AXES};
use crate::shared::{Plug, Search, Shared};

/// Linux's codes for the first hat's axes, and for a direction pad's buttons: up, down, left, right.
const FIRST_HAT: u32 = 0x10;
const FIRST_DPAD_BUTTON: u32 = 0x220;

struct Pad {
    plug: Plug,
    description: Description,
    /// Whether its axes are numbered as in its raw reports, and not by their codes.
    is_hid: bool,
    _claim: Option<Arc<()>>,
}

pub(super) fn listen(shared: &Arc<Shared>, scanner: &Scanner, search: Search) {
    // Its filters would add a 12% dead zone and drop small moves, and its mappings can turn a
    // radio's axes into buttons.
    let builder =
        GilrsBuilder::new().with_default_filters(false).add_included_mappings(false).add_env_mappings(false);
    let mut gilrs = match builder.with_force_feedback(false).build() {
        Ok(gilrs) => gilrs,
        Err(error) => return shared.notice("gamepads", Some(&format!("cannot look for gamepads: {error}"))),
    };
    let mut pads: BTreeMap<usize, Option<Pad>> =
        gilrs.gamepads().map(|(id, pad)| (id.into(), Pad::plug_in(&pad, scanner, shared))).collect();
    drop(search);

    while shared.is_running() {
        let Some(event) = gilrs.next_event_blocking(Some(READ_TIMEOUT)) else { continue };
        let slot = pads.entry(event.id.into()).or_default();
        match (event.event, &slot) {
            (EventType::Connected, None) => *slot = Pad::plug_in(&gilrs.gamepad(event.id), scanner, shared),
            (EventType::Disconnected, _) => *slot = None,
            (
                change @ (EventType::AxisChanged(..)
                | EventType::ButtonPressed(..)
                | EventType::ButtonReleased(..)),
                Some(pad),
            ) => {
                pad.plug.report(|reading| pad.record(change, reading));
            }
            _ => {}
        }
    }
}

impl Pad {
    fn plug_in(pad: &Gamepad<'_>, scanner: &Scanner, shared: &Arc<Shared>) -> Option<Self> {
        scanner.scan(shared);
        let folder = Folder::of("input", pad.devpath())?;
        let (description, is_hid, claim) = match scanner.route(&folder) {
            Route::Hid => return None,
            Route::Fallback(raw, token) if !raw.axes.is_empty() => {
                (Description { wire: Wire::Events, ..raw }, true, Some(token))
            }
            Route::Fallback(_, token) => (describe(pad, &folder), false, Some(token)),
            Route::Events => {
                let as_usb = describe(pad, &folder);
                // A simulator dongle with a driver of its own has a button or two at most.
                let is_gamepad = pad.button_code(Button::Start).is_some() && !shared.is_claimed(&as_usb);
                (if is_gamepad { as_gamepad(as_usb, pad) } else { as_usb }, false, None)
            }
        };
        let plug = scanner.choice.takes(&description).then(|| Plug::new(shared, description.clone()))?;
        plug.release_buttons();
        if description.kind == DeviceKind::Gamepad {
            // Sprung sticks that have not moved are centred.
            let sticks =
                description.names.iter().filter(|(name, input)| input.is_axis() && name.contains("stick"));
            plug.report(|reading| sticks.for_each(|(_, input)| reading.set(*input, 0.0)));
        }
        Some(Self { plug, description, is_hid, _claim: claim })
    }

    fn record(&self, change: EventType, reading: &mut Reading) {
        match change {
            EventType::AxisChanged(axis @ (Axis::DPadX | Axis::DPadY), position, _) => {
                let [up, right, down, left] = DIRECTIONS;
                let (low, high) = if axis == Axis::DPadX { (left, right) } else { (down, up) };
                reading.press(Input::Hat(1, low), position < -0.5);
                reading.press(Input::Hat(1, high), position > 0.5);
            }
            EventType::AxisChanged(axis, position, code) => {
                // gilrs negates these two, to make up positive on a gamepad.
                let is_negated = matches!(axis, Axis::LeftStickY | Axis::RightStickY);
                let sign =
                    if is_negated && self.description.kind != DeviceKind::Gamepad { -1.0 } else { 1.0 };
                let by_name =
                    || Some(self.description.resolve(Input::Named(USB_AXES.get(number(code) as usize)?)));
                let input = if self.is_hid { by_name() } else { Some(Input::Axis(number(code) + 1)) };
                if let Some(input) = input.filter(|input| self.description.axes.contains(input)) {
                    reading.set(input, sign * f64::from(position));
                }
            }
            EventType::ButtonPressed(_, code) | EventType::ButtonReleased(_, code) => {
                let is_pressed = matches!(change, EventType::ButtonPressed(..));
                button(number(code)).into_iter().for_each(|input| reading.press(input, is_pressed));
            }
            _ => {}
        }
    }
}

fn describe(pad: &Gamepad<'_>, folder: &Folder) -> Description {
    let (axes, keys) = (folder.capabilities("abs"), folder.capabilities("key"));
    let sticks = || axes.iter().filter(|code| **code < FIRST_HAT);
    Description {
        kind: DeviceKind::Usb,
        product: printable(pad.os_name()),
        usb_id: pad.vendor_id().zip(pad.product_id()).map(|(vendor, product)| UsbId { vendor, product }),
        serial: folder.text("uniq"),
        port: folder.text("phys"),
        wire: Wire::Events,
        axes: sticks().map(|code| Input::Axis(code + 1)).collect(),
        buttons: keys.iter().filter(|code| matches!(button(**code), Some(Input::Button(_)))).count() as u32,
        hats: u32::from(axes.contains(&FIRST_HAT) || keys.contains(&FIRST_DPAD_BUTTON)),
        names: sticks()
            .filter_map(|code| Some((*USB_AXES.get(*code as usize)?, Input::Axis(code + 1))))
            .collect(),
    }
}

fn as_gamepad(as_usb: Description, pad: &Gamepad<'_>) -> Description {
    let axes = GAMEPAD_AXES
        .iter()
        .filter_map(|(name, it)| Some((*name, Input::Axis(number(pad.axis_code(*it)?) + 1))));
    let buttons =
        GAMEPAD_BUTTONS.iter().filter_map(|(name, it)| Some((*name, button(number(pad.button_code(*it)?))?)));
    let dpad = DPAD.into_iter().zip(DIRECTIONS.map(|way| Input::Hat(1, way)));
    Description { kind: DeviceKind::Gamepad, names: axes.chain(buttons).chain(dpad).collect(), ..as_usb }
}

/// Linux's code, without its kind.
fn number(code: Code) -> u32 {
    code.into_u32() & 0xffff
}

/// Linux numbers the first sixteen from one of two bases, and the rest from a third.
fn button(code: u32) -> Option<Input> {
    let [up, right, down, left] = DIRECTIONS;
    match code {
        0x120..=0x13f => Some(Input::Button(code % 16 + 1)),
        0x2c0..=0x2ff => Some(Input::Button(code - 0x2c0 + 17)),
        _ => [up, down, left, right]
            .get(code.checked_sub(FIRST_DPAD_BUTTON)? as usize)
            .map(|way| Input::Hat(1, way)),
    }
}
