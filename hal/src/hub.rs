//! Decides which device flies, and when it is lost. Time is passed in, so it can be tested.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use tipstall_protocol::{Command, ControlsStatus, PilotInput};

use crate::help;
use crate::input::{DeviceKind, Reading};
use crate::mapper::Mapper;
use crate::profile::Profile;

/// A receiver or a keyboard reports steadily, so this long without a word is a lost link. USB
/// devices may be quiet while they are still, and are lost only when they are unplugged.
pub(crate) const SILENCE: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DeviceId(usize);

/// What the tick thread needs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Output {
    pub(crate) input: PilotInput,
    /// Goes up whenever a different device takes control.
    pub(crate) handovers: u32,
}

#[derive(Default)]
pub(crate) struct Hub {
    /// Unplugged devices keep their places, to resume in.
    devices: Vec<Device>,
    flying: Option<usize>,
    handovers: u32,
    /// By the port or device that each is about.
    notices: BTreeMap<String, String>,
    commands: Vec<Command>,
}

struct Device {
    name: String,
    mapper: Mapper,
    reading: Reading,
    plugged_in: bool,
    /// Whether its sticks can be trusted now.
    live: bool,
    heard: Instant,
    advanced: Instant,
}

impl Hub {
    pub(crate) fn plug_in(&mut self, name: &str, profile: &Profile, now: Instant) -> DeviceId {
        let is_its_place =
            |index: &usize| !self.devices[*index].plugged_in && self.devices[*index].name == name;
        let returning = self.flying.into_iter().chain(0..self.devices.len()).find(is_its_place);
        let index = returning.unwrap_or_else(|| {
            let (name, mapper) = (name.to_owned(), Mapper::new(profile.clone()));
            let reading = Reading::default();
            self.devices.push(Device {
                name,
                mapper,
                reading,
                plugged_in: true,
                live: false,
                heard: now,
                advanced: now,
            });
            self.devices.len() - 1
        });
        self.devices[index].plugged_in = true;
        DeviceId(index)
    }

    pub(crate) fn unplug(&mut self, DeviceId(index): DeviceId) {
        let device = &mut self.devices[index];
        (device.plugged_in, device.live, device.reading) = (false, false, Reading::default());
    }

    pub(crate) fn report(
        &mut self,
        DeviceId(index): DeviceId,
        now: Instant,
        change: impl FnOnce(&mut Reading),
    ) {
        let device = &mut self.devices[index];
        device.advance(now);
        change(&mut device.reading);
        device.heard = now;
        if device.mapper.awaited(&device.reading).is_some() {
            return;
        }
        let appeared = !std::mem::replace(&mut device.live, true);
        device.advance(now);
        let moved = device.mapper.was_moved(&device.reading);
        let commands = device.mapper.commands(&device.reading);

        if self.flying != Some(index) && self.yields_to(index, appeared, moved) {
            self.flying = Some(index);
            self.handovers = self.handovers.wrapping_add(1);
            self.commands.push(Command::SetAutotrim { on: self.devices[index].mapper.autotrim() });
        }
        if self.flying == Some(index) {
            self.commands.extend(commands);
        }
    }

    /// A better kind of device takes over as it appears. Any other must be picked up and moved,
    /// and even then a stray key cannot take the model from a working radio.
    fn yields_to(&self, challenger: usize, appeared: bool, moved: bool) -> bool {
        let Some(holder) = self.flying.map(|index| &self.devices[index]) else { return true };
        let (theirs, ours) = (self.devices[challenger].kind(), holder.kind());
        // A keyboard appears only by having a key pressed.
        let reached_for = moved || (appeared && theirs == DeviceKind::Keyboard);
        (appeared && theirs > ours)
            || (reached_for && (!holder.live || theirs >= ours || ours < DeviceKind::Usb))
    }

    /// Moves the sticks that travel with time, and notices silence.
    pub(crate) fn advance(&mut self, now: Instant) {
        for device in &mut self.devices {
            device.advance(now);
            let reports_steadily = matches!(device.kind(), DeviceKind::Receiver | DeviceKind::Keyboard);
            device.live &= !reports_steadily || now.duration_since(device.heard) < SILENCE;
        }
    }

    pub(crate) fn rest_levers(&mut self) {
        for device in &mut self.devices {
            device.mapper.rest_levers();
            device.advance(device.advanced);
        }
    }

    /// Sets or clears what is wrong with `subject`. Returns whether that is news.
    pub(crate) fn notice(&mut self, subject: &str, notice: Option<&str>) -> bool {
        let before = match notice {
            Some(notice) => self.notices.insert(subject.to_owned(), notice.to_owned()),
            None => self.notices.remove(subject),
        };
        before.as_deref() != notice
    }

    pub(crate) fn take_commands(&mut self) -> Vec<Command> {
        std::mem::take(&mut self.commands)
    }

    pub(crate) fn output(&self) -> Output {
        let input = match self.flying.map(|index| &self.devices[index]) {
            None => PilotInput::waiting(),
            Some(device) if device.live => PilotInput::live(device.mapper.sticks()),
            Some(_) => PilotInput::failsafe(),
        };
        Output { input, handovers: self.handovers }
    }

    pub(crate) fn status(&self) -> ControlsStatus {
        let awaited = |device: &Device| {
            let input = device
                .mapper
                .awaited(&device.reading)
                .filter(|_| device.plugged_in && device.kind() != DeviceKind::Receiver)?;
            Some(format!(
                "{}: move the throttle. If nothing happens, it is not on `{input}` and needs its own profile.",
                device.name
            ))
        };
        let mut status = ControlsStatus::default();
        let flying = self.flying.map(|index| &self.devices[index]);
        status.device = flying.map(|device| device.name.clone());
        status.help = (flying.filter(|device| device.kind() != DeviceKind::Keyboard))
            .map_or(Vec::new(), |device| help::lines(device.mapper.profile()));
        status.notices =
            self.devices.iter().filter_map(awaited).chain(self.notices.values().cloned()).collect();
        status
    }
}

impl Device {
    fn kind(&self) -> DeviceKind {
        self.mapper.profile().kind
    }

    fn advance(&mut self, now: Instant) {
        if self.live {
            self.mapper.advance(&self.reading, now.duration_since(self.advanced).as_secs_f64());
        }
        self.advanced = now;
    }
}

#[cfg(test)]
mod tests {
    use tipstall_protocol::Link;
    use tipstall_store::{Kind, Library};

    use super::*;
    use crate::input::Input;

    struct Bench {
        hub: Hub,
        now: Instant,
    }

    impl Bench {
        fn new() -> Self {
            Self { hub: Hub::default(), now: Instant::now() }
        }

        fn plug_in(&mut self, name: &str) -> DeviceId {
            let profile = Profile::read(&Library::stock().find(Kind::Profile, name).unwrap()).unwrap();
            self.hub.plug_in(name, &profile, self.now)
        }

        fn set(&mut self, device: DeviceId, input: Input, position: f64) {
            self.hub.report(device, self.now, |reading| reading.set(input, position));
        }

        fn wait_ms(&mut self, ms: u64) {
            self.now += Duration::from_millis(ms);
            self.hub.advance(self.now);
        }

        fn flying(&self) -> (Option<String>, Link) {
            (self.hub.status().device, self.hub.output().input.link)
        }
    }

    const THROTTLE: Input = Input::Axis(3);

    #[test]
    fn a_device_does_not_fly_until_its_throttle_has_been_read() {
        let mut bench = Bench::new();
        let radio = bench.plug_in("edgetx");
        bench.set(radio, Input::Axis(1), 1.0);
        assert_eq!(bench.hub.output().input, PilotInput::waiting());
        assert!(bench.hub.status().notices[0].contains("move the throttle"));
        bench.set(radio, THROTTLE, -1.0);
        assert_eq!(bench.hub.output().input.sticks.aileron, 1.0);
    }

    #[test]
    fn a_silent_receiver_gives_failsafe_and_resumes_as_the_same_device() {
        let mut bench = Bench::new();
        let receiver = bench.plug_in("receiver");
        bench.set(receiver, THROTTLE, 1.0);
        let flying = bench.hub.output();
        bench.wait_ms(499);
        assert_eq!(bench.hub.output(), flying);
        bench.wait_ms(1);
        assert_eq!(bench.hub.output().input, PilotInput::failsafe());
        bench.set(receiver, THROTTLE, 1.0);
        assert_eq!(bench.hub.output(), flying);
    }

    #[test]
    fn a_usb_radio_may_be_still_but_gives_failsafe_while_unplugged() {
        let mut bench = Bench::new();
        let radio = bench.plug_in("edgetx");
        bench.set(radio, THROTTLE, 0.5);
        bench.wait_ms(60_000);
        let flying = bench.hub.output();
        assert_eq!(flying.input.sticks.throttle, 0.75);
        bench.hub.unplug(radio);
        assert_eq!(bench.hub.output().input, PilotInput::failsafe());
        let radio = bench.plug_in("edgetx");
        bench.set(radio, THROTTLE, 0.5);
        assert_eq!(bench.hub.output(), flying);
    }

    #[test]
    fn a_radio_takes_over_from_the_keyboard_and_keeps_the_model_until_it_is_lost() {
        let mut bench = Bench::new();
        let (keyboard, radio) = (bench.plug_in("keyboard"), bench.plug_in("edgetx"));
        bench.set(keyboard, Input::Named("left"), 1.0);
        bench.set(radio, THROTTLE, -1.0);
        let autotrim = |on| Command::SetAutotrim { on };
        assert_eq!(bench.hub.take_commands(), [autotrim(true), autotrim(false)]);

        bench.set(keyboard, Input::Named("up"), 1.0);
        assert_eq!(bench.flying(), (Some("edgetx".to_owned()), Link::Ok));
        bench.hub.unplug(radio);
        bench.set(keyboard, Input::Named("up"), 1.0);
        assert_eq!(bench.flying(), (Some("edgetx".to_owned()), Link::Failsafe));
        bench.set(keyboard, Input::Named("w"), 1.0);
        assert_eq!(bench.flying(), (Some("keyboard".to_owned()), Link::Ok));
    }

    #[test]
    fn the_first_key_counts_and_a_reset_lowers_the_wheels_that_it_raised() {
        let mut bench = Bench::new();
        let keyboard = bench.plug_in("keyboard");
        bench.set(keyboard, Input::Named("g"), 1.0);
        assert_eq!(bench.hub.output().input.sticks.retracts, 1.0);
        bench.hub.rest_levers();
        assert_eq!(bench.hub.output().input.sticks.retracts, 0.0);
    }

    #[test]
    fn a_reset_closes_the_keyboards_throttle_but_not_a_radios() {
        for (profile, input, left_at) in [("keyboard", Input::Named("w"), 0.0), ("edgetx", THROTTLE, 1.0)] {
            let mut bench = Bench::new();
            let device = bench.plug_in(profile);
            bench.set(device, input, 1.0);
            bench.wait_ms(300);
            assert!(bench.hub.output().input.sticks.throttle > 0.1);
            bench.hub.rest_levers();
            assert_eq!(bench.hub.output().input.sticks.throttle, left_at);
        }
    }
}
