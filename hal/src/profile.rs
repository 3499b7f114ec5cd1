//! Profiles: which control of a device does what.

use tipstall_protocol::{Axis, Command, Function};
use tipstall_store::{Document, Kind, Library, Problems, Table, Units};

use crate::ControlsError;
use crate::input::{DeviceKind, Input};
use crate::lever::Lever;

const FORMAT: u32 = 1;

/// Vendor, then product.
pub(crate) type UsbId = (u16, u16);

#[derive(Clone, Debug)]
pub(crate) struct Profile {
    pub(crate) name: String,
    pub(crate) kind: DeviceKind,
    /// Without one, it suits any device of its kind.
    pub(crate) usb_id: Option<UsbId>,
    /// Whether autotrim is on when the device takes control.
    pub(crate) autotrim: bool,
    /// Aileron, elevator and rudder. An unbound one stays centred.
    pub(crate) sticks: [Option<Binding>; 3],
    pub(crate) throttle: Option<Binding>,
    /// An unbound function stays at rest.
    pub(crate) functions: Vec<(Function, Lever)>,
    /// Each gives its command when pressed.
    pub(crate) buttons: Vec<(Input, Command)>,
    pub(crate) autotrim_switch: Option<Input>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Binding {
    pub(crate) source: Source,
    pub(crate) reverse: bool,
    pub(crate) dead_zone: f64,
    pub(crate) sensitivity: f64,
    /// For a stick, the least time from centre to full. For the throttle or a function, its ratchet:
    /// the source pushes it from closed to open in this time, and it stays where it is left.
    pub(crate) travel_s: Option<f64>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Source {
    Axis(Input),
    Buttons { less: Input, more: Input },
}

impl Profile {
    pub(crate) fn read(document: &Document) -> Result<Self, Problems> {
        let kinds = [
            ("usb", DeviceKind::Usb),
            ("receiver", DeviceKind::Receiver),
            ("gamepad", DeviceKind::Gamepad),
            ("keyboard", DeviceKind::Keyboard),
        ];
        document.read(FORMAT, |top| {
            let name = top.text("name").required();
            let Some(kind) = top.choice("device", &kinds).required() else {
                top.ignore_the_rest();
                return None;
            };
            let mut binding =
                |key, travel_key| Binding::read(&mut top.table(key).or(None)?, kind, travel_key);
            let sticks = Axis::ALL.map(|axis| binding(axis.control_name(), "travel"));
            let throttle = binding("throttle", "ratchet");
            let lever = |function: &Function| {
                Some((*function, Lever::read(&mut top.table(function.name()).or(None)?, kind)?))
            };
            let functions = Function::ALL.iter().filter_map(lever).collect();
            Some(Self {
                name,
                kind,
                usb_id: top.parsed("usb_id", parse_usb_id).optional(),
                autotrim: top.flag("autotrim").or(kind < DeviceKind::Usb),
                sticks,
                throttle,
                functions,
                buttons: top
                    .table("buttons")
                    .or(None)
                    .map_or(Vec::new(), |mut table| read_buttons(&mut table, kind)),
                autotrim_switch: top
                    .table("switches")
                    .or(None)
                    .and_then(|mut table| read_input(&mut table, "autotrim", kind)),
            })
        })
    }

    /// Every control that it binds.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = Input> {
        let sticks = self.sticks.iter().chain([&self.throttle]).flatten().map(|binding| binding.source);
        let functions = self.functions.iter().map(|(_, lever)| lever.source());
        let sources = sticks.chain(functions).flat_map(|source| match source {
            Source::Axis(input) => vec![input],
            Source::Buttons { less, more } => vec![less, more],
        });
        sources.chain(self.buttons.iter().map(|(input, _)| *input)).chain(self.autotrim_switch)
    }
}

impl Binding {
    pub(crate) fn read(table: &mut Table<'_>, kind: DeviceKind, travel_key: &str) -> Option<Self> {
        let source = match ["input", "less", "more"].map(|key| read_input(table, key, kind)) {
            [Some(input), None, None] => Some(Source::Axis(input)),
            [None, Some(less), Some(more)] => Some(Source::Buttons { less, more }),
            _ => None,
        };
        if source.is_none() && table.is_sound() {
            let remedy = "give either input = \"...\" for an axis, or both less and more for two buttons";
            table.reject("input", "this control has no one source", remedy);
        }
        let reverse = table.flag("reverse").or(false);
        let dead_zone = table.measure("dead_zone", Units::SHARE, 0.0..=0.9).or(0.0);
        let sensitivity = table.measure("sensitivity", Units::SHARE, 0.05..=4.0).or(1.0);
        let travel_s = table.measure(travel_key, Units::TIME, 0.01..=30.0).optional();
        Some(Self { source: source?, reverse, dead_zone, sensitivity, travel_s })
    }
}

pub(crate) fn read_input(table: &mut Table<'_>, key: &str, kind: DeviceKind) -> Option<Input> {
    table.parsed(key, |name| kind.input(name).map(Some)).or(None)
}

fn read_buttons(table: &mut Table<'_>, kind: DeviceKind) -> Vec<(Input, Command)> {
    [
        ("reset", Command::Reset),
        ("pause", Command::TogglePause),
        ("autotrim", Command::ToggleAutotrim),
        ("save_point", Command::SavePoint),
        ("clear_point", Command::ClearPoint),
    ]
    .into_iter()
    .filter_map(|(key, command)| Some((read_input(table, key, kind)?, command)))
    .collect()
}

fn parse_usb_id(text: &str) -> Result<UsbId, String> {
    let hex = |digits| u16::from_str_radix(digits, 16).ok();
    text.split_once(':')
        .and_then(|(vendor, product)| hex(vendor).zip(hex(product)))
        .ok_or_else(|| "write it as lsusb does, such as \"1209:4f54\"".to_owned())
}

/// Every profile that might be needed.
pub(crate) struct Profiles {
    /// Named on the command line.
    chosen: Vec<Profile>,
    /// The user's own, then the stock.
    installed: Vec<Profile>,
}

impl Profiles {
    pub(crate) fn load(library: &Library, chosen: &[String]) -> Result<Self, ControlsError> {
        let mut faults = Vec::new();
        let mut load = |name: &String| {
            let found = library.find(Kind::Profile, name).map_err(|error| error.to_string());
            let profile = found.and_then(|file| Profile::read(&file).map_err(|error| error.to_string()));
            profile.map_err(|fault| faults.push(fault)).ok()
        };
        let [chosen, installed] =
            [chosen, &library.names(Kind::Profile)].map(|names| names.iter().filter_map(&mut load).collect());
        faults.dedup();
        if faults.is_empty() { Ok(Self { chosen, installed }) } else { Err(ControlsError::Profiles(faults)) }
    }

    /// A chosen profile of this kind, whatever device it was made for. Failing that, one made for
    /// this very device, or else a general one.
    pub(crate) fn best(&self, kind: DeviceKind, usb_id: Option<UsbId>) -> Option<&Profile> {
        let of_kind = |profile: &&Profile| profile.kind == kind;
        let is_not_its_own = |profile: &&Profile| profile.usb_id != usb_id;
        let suits = |profile: &&Profile| profile.usb_id.is_none() || profile.usb_id == usb_id;
        let installed = || self.installed.iter().filter(of_kind).filter(suits).min_by_key(is_not_its_own);
        self.chosen.iter().filter(of_kind).min_by_key(is_not_its_own).or_else(installed)
    }

    /// Many radios call themselves gamepads. Choosing a radio's profile, and none for a gamepad,
    /// says that this is one.
    pub(crate) fn takes_gamepads_for_radios(&self) -> bool {
        let is_chosen = |kind| self.chosen.iter().any(|profile| profile.kind == kind);
        is_chosen(DeviceKind::Usb) && !is_chosen(DeviceKind::Gamepad)
    }

    /// Whether any profile claims this device as a radio or joystick.
    pub(crate) fn knows_usb(&self, usb_id: UsbId) -> bool {
        let claims = |profile: &Profile| profile.kind == DeviceKind::Usb && profile.usb_id == Some(usb_id);
        self.chosen.iter().chain(&self.installed).any(claims)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_device_has_a_stock_profile_with_its_autotrim_default() {
        let profiles = Profiles::load(&Library::stock(), &[]).unwrap();
        for (kind, usb_id, name, autotrim) in [
            (DeviceKind::Usb, Some((0x1209, 0x4f54)), "EdgeTX radio", false),
            (DeviceKind::Usb, Some((0x044f, 0xb10a)), "Joystick", false),
            (DeviceKind::Receiver, None, "Receiver", false),
            (DeviceKind::Gamepad, Some((0x045e, 0x028e)), "Gamepad", true),
            (DeviceKind::Keyboard, None, "Keyboard", true),
        ] {
            let profile = profiles.best(kind, usb_id).unwrap();
            assert_eq!((profile.name.as_str(), profile.autotrim), (name, autotrim));
        }
    }

    #[test]
    fn a_chosen_profile_beats_the_stock_one_for_the_device() {
        let profiles = Profiles::load(&Library::stock(), &["joystick".to_owned()]).unwrap();
        assert_eq!(profiles.best(DeviceKind::Usb, Some((0x1209, 0x4f54))).unwrap().name, "Joystick");
    }

    #[test]
    fn a_chosen_profile_is_used_for_another_makers_radio() {
        let profiles = Profiles::load(&Library::stock(), &["edgetx".to_owned()]).unwrap();
        assert_eq!(profiles.best(DeviceKind::Usb, Some((0x0483, 0x572b))).unwrap().name, "EdgeTX radio");
        assert!(profiles.takes_gamepads_for_radios());
    }

    #[test]
    fn a_function_with_no_source_or_with_two_is_refused() {
        for binding in ["{}", "{ toggel = 'g' }", "{ toggle = 'g', hold = 'b' }"] {
            let text = format!("format = 1\nname = 'x'\ndevice = 'keyboard'\nretracts = {binding}");
            let message = Profile::read(&Document::new("p.toml", &text)).unwrap_err().to_string();
            assert!(message.contains("p.toml:4") && message.contains("hold, toggle or step"), "{message}");
        }
    }

    #[test]
    fn a_control_that_the_device_cannot_have_is_refused() {
        let text = "format = 1\nname = 'x'\ndevice = 'receiver'\naileron = { input = 'channel 17' }";
        let message = Profile::read(&Document::new("p.toml", text)).unwrap_err().to_string();
        assert!(message.contains("p.toml:4") && message.contains("to \"channel 16\""), "{message}");
    }
}
