//! What Windows says about devices, in the terms that Linux gives through sysfs.

use std::ffi::CString;
use std::path::{Path, PathBuf};

use hidapi::{DeviceInfo, HidApi, MAX_REPORT_DESCRIPTOR_SIZE};

use crate::description::printable;

/// One collection of a HID device, by its path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Folder(CString);

impl Folder {
    pub(super) fn of_hid(info: &DeviceInfo) -> Option<Self> {
        Some(Self(info.path().to_owned()))
    }

    /// Its name, serial number and port. The path's third part follows from the socket that it is in.
    pub(super) fn names(&self, info: &DeviceInfo) -> [Option<String>; 3] {
        let name =
            [info.manufacturer_string(), info.product_string()].map(Option::unwrap_or_default).join(" ");
        let path = self.0.to_string_lossy();
        [Some(name.as_str()), info.serial_number(), path.split('#').nth(2)]
            .map(|text| text.map(printable).filter(|text| !text.is_empty()))
    }

    /// Windows keeps no copy, so hidapi works one out from what it does keep.
    pub(super) fn descriptor(&self, api: &HidApi) -> Option<Vec<u8>> {
        let mut bytes = vec![0; MAX_REPORT_DESCRIPTOR_SIZE];
        let length = api.open_path(&self.0).ok()?.get_report_descriptor(&mut bytes).ok()?;
        bytes.truncate(length);
        Some(bytes)
    }
}

/// There is no udev.
pub(super) fn awaits_udev(_: &Path) -> Option<bool> {
    None
}

/// Only HID devices are looked at, and such a radio is not one.
pub(super) fn radios_in_the_wrong_mode() -> Vec<String> {
    Vec::new()
}

/// The serial ports. None is opened.
pub fn serial_ports() -> Vec<PathBuf> {
    serialport::available_ports().into_iter().flatten().map(|port| port.port_name.into()).collect()
}

/// Any user may open a port.
pub(super) fn group_of(_: &Path) -> Option<String> {
    None
}
