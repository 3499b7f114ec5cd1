//! The hub on a bench: made-up devices, real profile files, and a clock that the test winds.

mod bindings;
mod buddy;
mod descriptors;
mod merging;
mod practice;
mod takeover;
mod wizard;

use std::fs;
use std::time::{Duration, Instant};

use tempfile::TempDir;
use tipstall_protocol::{Command, Keys, Link, Sticks};
use tipstall_store::Library;

use super::{DeviceId, Hub};
use crate::description::{Description, UsbId};
use crate::input::{DeviceKind, Input, Reading, USB_AXES};
use crate::profile::Shelf;

const RADIO: &str = "1209:4f54";
const STICK: &str = "044f:b10a";
const THROTTLE: &str = "044f:b687";
const PEDALS: &str = "044f:b679";
const STRANGER: &str = "1234:0001";

struct Bench {
    hub: Hub,
    shelf: Shelf,
    home: TempDir,
    now: Instant,
    has_viewer: bool,
}

impl Bench {
    fn new() -> Self {
        Self::start(TempDir::new().unwrap(), None, &[])
    }

    fn start(home: TempDir, pilot: Option<&str>, chosen: &[&str]) -> Self {
        let chosen: Vec<String> = chosen.iter().map(|name| (*name).to_owned()).collect();
        let (shelf, now) = (Shelf::new(&Library::at(home.path()).for_pilot(pilot), &chosen), Instant::now());
        assert_eq!(shelf.faults, []);
        Self { hub: Hub::new(shelf.profiles.clone(), now), shelf, home, now, has_viewer: false }
    }

    /// A radio that flies by these lines of a profile.
    fn with_radio(lines: &str) -> (Self, DeviceId) {
        let mut bench = Self::new();
        bench.write("mine", &format!("usb_id = '{RADIO}'\n{lines}"));
        let radio = bench.plug_in(RADIO, "1", 8);
        bench.set_all(radio, &[0.0, 0.0, -1.0, 0.0, -1.0, -1.0, -1.0, -1.0]);
        bench.commands();
        (bench, radio)
    }

    fn restarted(self) -> Self {
        Self::start(self.home, None, &[])
    }

    fn write(&mut self, name: &str, lines: &str) {
        let folder = self.home.path().join("profiles");
        fs::create_dir_all(&folder).unwrap();
        fs::write(
            folder.join(format!("{name}.toml")),
            format!("format = 1\nname = '{name}'\ndevice = 'usb'\n{lines}"),
        )
        .unwrap();
        self.sync();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.home.path().join(format!("profiles/{name}.toml"))).unwrap()
    }

    fn sync(&mut self) {
        for edit in std::mem::take(&mut self.hub.edits) {
            self.shelf.save(&edit).unwrap();
        }
        (0..2).for_each(|_| _ = self.shelf.refresh());
        self.hub.set_profiles(self.shelf.profiles.clone(), self.now);
    }

    /// A USB device whose axes are the first of x, y, z, rx, ry, rz, slider and dial.
    fn plug_in(&mut self, usb_id: &str, port: &str, axes: u32) -> DeviceId {
        let axes: Vec<Input> = (1..=axes).map(Input::Axis).collect();
        self.plug_in_as(Description {
            kind: DeviceKind::Usb,
            product: format!("Model {}", &usb_id[5..]),
            usb_id: UsbId::parse(usb_id),
            port: Some(port.to_owned()),
            names: USB_AXES.into_iter().zip(axes.iter().copied()).collect(),
            axes,
            ..Description::default()
        })
    }

    fn plug_in_receiver(&mut self) -> DeviceId {
        self.plug_in_receiver_at("ttyUSB0")
    }

    fn plug_in_receiver_at(&mut self, port: &str) -> DeviceId {
        self.plug_in_as(Description {
            kind: DeviceKind::Receiver,
            product: format!("Receiver on {port}"),
            port: Some(port.to_owned()),
            ..Description::default()
        })
    }

    /// Its axes are the left stick's and then the right's, and its first button is "south".
    fn plug_in_gamepad(&mut self) -> DeviceId {
        let axes: Vec<Input> = (1..=4).map(Input::Axis).collect();
        let sticks =
            ["left stick x", "left stick y", "right stick x", "right stick y"].into_iter().zip(axes.clone());
        let names = sticks.chain([("south", Input::Button(1))]).collect();
        let usb_id = UsbId::parse("045e:028e");
        let pad = self.plug_in_as(Description {
            kind: DeviceKind::Gamepad,
            product: "Pad".to_owned(),
            usb_id,
            axes,
            names,
            ..Description::default()
        });
        self.set_all(pad, &[0.0; 4]);
        pad
    }

    fn plug_in_as(&mut self, description: Description) -> DeviceId {
        let id = self.hub.plug_in(description, self.now);
        self.hub.report(id, self.now, |device| device.reading.release_the_others());
        id
    }

    fn unplug(&mut self, device: DeviceId) {
        self.hub.unplug(device, self.now);
    }

    fn report(&mut self, device: DeviceId, change: impl FnOnce(&mut Reading)) {
        let now = self.now;
        self.hub.report(device, now, |device| device.hear(now, change));
    }

    fn set(&mut self, device: DeviceId, axis: u32, position: f64) {
        self.report(device, |reading| reading.set(Input::Axis(axis), position));
    }

    fn set_all(&mut self, device: DeviceId, positions: &[f64]) {
        self.report(device, |reading| {
            (1..).zip(positions).for_each(|(axis, at)| reading.set(Input::Axis(axis), *at))
        });
    }

    fn press(&mut self, device: DeviceId, input: Input, pressed: bool) {
        self.report(device, |reading| reading.press(input, pressed));
    }

    fn tap(&mut self, device: DeviceId, input: Input) {
        for pressed in [true, false] {
            self.press(device, input, pressed);
            self.wait_ms(100);
        }
    }

    fn open_viewer(&mut self) {
        self.has_viewer = true;
        self.report(DeviceId::KEYBOARD, |reading| {
            Keys::NAMES.iter().for_each(|key| reading.press(Input::Named(key), false));
            ["mouse x", "mouse y", "mouse wheel"]
                .into_iter()
                .for_each(|name| reading.set(Input::Named(name), 0.0));
        });
    }

    fn desk(&mut self, name: &'static str, position: f64) {
        self.report(DeviceId::KEYBOARD, |reading| reading.set(Input::Named(name), position));
    }

    fn wait_ms(&mut self, ms: u64) {
        for step in [0].into_iter().chain(vec![10; ms as usize / 10]).chain([ms % 10]) {
            self.now += Duration::from_millis(step);
            if self.has_viewer {
                self.report(DeviceId::KEYBOARD, |_| {});
            }
            self.hub.advance(self.now);
        }
    }

    fn sticks(&self) -> Sticks {
        self.hub.output().input.sticks
    }

    fn link(&self) -> Link {
        self.hub.output().input.link
    }

    fn profile(&self) -> String {
        self.hub.status().profile.unwrap_or_default()
    }

    fn commands(&mut self) -> Vec<Command> {
        std::mem::take(&mut self.hub.commands)
    }

    #[track_caller]
    fn assert_notice(&self, expected: &str) {
        let notices = self.hub.status().notices;
        assert!(notices.iter().any(|notice| notice.contains(expected)), "{notices:?}");
    }

    /// Aileron, elevator, throttle and rudder.
    #[track_caller]
    fn assert_flying(&self, expected: [f64; 4]) {
        let Sticks { aileron, elevator, throttle, rudder, .. } = self.sticks();
        let seen = [aileron, elevator, throttle, rudder];
        let is_near = seen.iter().zip(expected).all(|(seen, expected)| (seen - expected).abs() < 1e-9);
        assert!(
            is_near && self.link() == Link::Ok,
            "{seen:?} is not {expected:?}, with {:?}",
            self.hub.status()
        );
    }
}
