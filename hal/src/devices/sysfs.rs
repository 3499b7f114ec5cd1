//! What Linux says about devices, none of which needs them opened or any permission.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use hidapi::{DeviceInfo, HidApi};

use crate::description::{UsbId, printable};

const USB_DEVICES: &str = "/sys/bus/usb/devices";
/// What EdgeTX and OpenTX radios become in their other USB modes. So do other makers' STM32 boards.
const STORAGE_MODE: UsbId = UsbId { vendor: 0x0483, product: 0x5720 };
const SERIAL_MODE: UsbId = UsbId { vendor: 0x0483, product: 0x5740 };
const RADIO_MAKERS: [&str; 6] = ["opentx", "edgetx", "frsky", "radiomaster", "jumper", "flysky"];

/// A new node is root's until udev has applied its rules, so a refusal is not final for this long.
/// The second is for a busy udev, which has yet to make its record of the node.
const UDEV_PATIENCE: [Duration; 2] = [Duration::from_secs(2), Duration::from_secs(60)];
const UDEV_RECORDS: &str = "/run/udev/data";

/// A HID device, or an input device: its folder under /sys/devices.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Folder(PathBuf);

impl Folder {
    /// The one behind a node of this class, such as /dev/hidraw3 of "hidraw".
    pub(super) fn of(class: &str, node: &Path) -> Option<Self> {
        Path::new("/sys/class")
            .join(class)
            .join(node.file_name()?)
            .join("device")
            .canonicalize()
            .ok()
            .map(Self)
    }

    pub(super) fn of_hid(info: &DeviceInfo) -> Option<Self> {
        Self::of("hidraw", Path::new(&*info.path().to_string_lossy()))
    }

    /// A HID device's name, serial number and port.
    pub(super) fn names(&self, _: &DeviceInfo) -> [Option<String>; 3] {
        ["HID_NAME", "HID_UNIQ", "HID_PHYS"].map(|key| self.property(key))
    }

    /// Whether `other` is one of the input devices that this HID device has become.
    pub(super) fn holds(&self, other: &Self) -> bool {
        other.0.starts_with(&self.0)
    }

    pub(super) fn descriptor(&self, _: &HidApi) -> Option<Vec<u8>> {
        fs::read(self.0.join("report_descriptor")).ok()
    }

    pub(super) fn text(&self, file: &str) -> Option<String> {
        text(&self.0.join(file))
    }

    fn property(&self, key: &str) -> Option<String> {
        let all = fs::read(self.0.join("uevent")).ok()?;
        let value = String::from_utf8_lossy(&all)
            .lines()
            .find_map(|line| Some(printable(line.strip_prefix(key)?.strip_prefix('=')?)));
        value.filter(|value| !value.is_empty())
    }

    /// The codes of one kind, such as "abs" or "key", that an input device can send.
    pub(super) fn capabilities(&self, kind: &str) -> Vec<u32> {
        let mask = fs::read_to_string(self.0.join("capabilities").join(kind)).unwrap_or_default();
        let words = mask.split_whitespace().rev().map(|word| usize::from_str_radix(word, 16).unwrap_or(0));
        let bits = words.flat_map(|word| (0..usize::BITS).map(move |bit| word >> bit & 1 == 1));
        (0..).zip(bits).filter_map(|(code, is_set)| is_set.then_some(code)).collect()
    }
}

/// Whether a refusal to open this hidraw node may yet be lifted.
pub(super) fn awaits_udev(node: &Path) -> Option<bool> {
    let number = text(&Path::new("/sys/class/hidraw").join(node.file_name()?).join("dev"))?;
    let records = Path::new(UDEV_RECORDS);
    let is_unrecorded = records.exists() && !records.join(format!("c{number}")).exists();
    Some(
        fs::metadata(node).ok()?.modified().ok()?.elapsed().ok()? < UDEV_PATIENCE[usize::from(is_unrecorded)],
    )
}

fn text(path: &Path) -> Option<String> {
    Some(printable(&String::from_utf8_lossy(&fs::read(path).ok()?))).filter(|text| !text.is_empty())
}

/// What to say of each radio that is plugged in, but not as a joystick.
pub(super) fn radios_in_the_wrong_mode() -> Vec<String> {
    in_the_wrong_mode(Path::new(USB_DEVICES))
}

fn in_the_wrong_mode(devices: &Path) -> Vec<String> {
    let complaint = |folder: PathBuf| {
        let read = |file: &str| text(&folder.join(file));
        let id = UsbId::parse(&format!("{}:{}", read("idVendor")?, read("idProduct")?))?;
        let product = read("product").unwrap_or(id.to_string());
        let names = format!("{} {product}", read("manufacturer").unwrap_or_default()).to_lowercase();
        let (mode, is_a_radio) = (
            if id == STORAGE_MODE { "storage" } else { "serial" },
            RADIO_MAKERS.iter().any(|it| names.contains(it)),
        );
        let what = match id {
            STORAGE_MODE | SERIAL_MODE if is_a_radio => format!("{product} is in {mode} mode"),
            STORAGE_MODE => format!("{product} may be a radio in {mode} mode"),
            _ => return None,
        };
        Some(format!(
            "{what}: switch it on first, plug it in again, and choose USB Joystick (HID) on its screen"
        ))
    };
    let mut complaints: Vec<String> = fs::read_dir(devices)
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| complaint(entry.path()))
        .collect();
    complaints.sort();
    complaints
}

/// The USB serial ports, by names that last where there are such. None is opened.
pub fn serial_ports() -> Vec<PathBuf> {
    let entries = |folder| fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut ports: Vec<PathBuf> = entries("/dev/serial/by-id").collect();
    if ports.is_empty() {
        let is_usb = |path: &PathBuf| {
            ["/dev/ttyUSB", "/dev/ttyACM"].iter().any(|it| path.to_string_lossy().starts_with(it))
        };
        ports.extend(entries("/dev").filter(is_usb));
    }
    ports.sort();
    ports
}

/// The group that may use a device node, unless that is root's.
pub(super) fn group_of(node: &Path) -> Option<String> {
    let id = Some(node.metadata().ok()?.gid()).filter(|id| *id != 0)?.to_string();
    let groups = fs::read_to_string("/etc/group").ok()?;
    Some(groups.lines().find(|line| line.split(':').nth(2) == Some(&id))?.split(':').next()?.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_radio_in_storage_or_serial_mode_is_named_and_a_flight_controller_is_not() {
        let devices = tempfile::tempdir().unwrap();
        for (socket, facts) in [
            ("1-1", ["0483", "5720", "OpenTX", "TX16S Mass Storage"]),
            ("1-2", ["0483", "5740", "OpenTX", "Boxer Serial Port"]),
            ("1-3", ["0483", "5740", "Betaflight", "STM32F405"]),
            ("1-4", ["1209", "4f54", "OpenTX", "Pocket Joystick"]),
        ] {
            fs::create_dir(devices.path().join(socket)).unwrap();
            for (file, fact) in ["idVendor", "idProduct", "manufacturer", "product"].iter().zip(facts) {
                fs::write(devices.path().join(socket).join(file), format!("{fact}\n")).unwrap();
            }
        }
        let [serial, storage] = &in_the_wrong_mode(devices.path())[..] else { panic!("not two") };
        assert!(
            serial.starts_with("Boxer Serial Port is in serial mode")
                && serial.contains("choose USB Joystick")
        );
        assert!(storage.starts_with("TX16S Mass Storage is in storage mode"));
    }
}
