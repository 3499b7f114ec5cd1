//! Radios and joysticks, read as raw HID reports for their full resolution.

use std::collections::BTreeMap;
use std::ffi::CString;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::thread;

use hidapi::{DeviceInfo, HidApi, HidDevice, MAX_REPORT_DESCRIPTOR_SIZE};

use super::{READ_TIMEOUT, RETRY, gamepad};
use crate::ControlsError;
use crate::controls::{Device, Shared, spawn};
use crate::hid::Layout;
use crate::input::DeviceKind;
use crate::profile::UsbId;

/// Generic Desktop's Joystick and Multi-axis Controller. Gamepads go to gilrs, which knows their sticks.
const JOYSTICKS: [(u16, u16); 2] = [(1, 4), (1, 8)];
const GAMEPAD: (u16, u16) = (1, 5);

/// How a device that is plugged in gets read.
pub(super) enum Route {
    /// By this module.
    Hid,
    /// By gilrs, as a radio or joystick, since its raw reports cannot be had. While the token
    /// is held they are not tried again, so that the device is never read both ways.
    Fallback { _token: Arc<()> },
    /// By gilrs.
    Gamepad,
}

#[derive(Default)]
pub(super) struct Scanner(Mutex<BTreeMap<CString, Node>>);

struct Node {
    usb_id: UsbId,
    /// Alive for as long as the device is read, either way.
    reader: Weak<()>,
}

pub(crate) fn start(shared: &Arc<Shared>) -> Result<(), ControlsError> {
    let scanner = Arc::new(Scanner::default());
    let for_gamepads = scanner.clone();
    spawn("gamepads", shared, move |shared| gamepad::listen(shared, &for_gamepads))?;
    spawn("usb-scan", shared, move |shared| {
        while shared.is_running() {
            scanner.scan(shared);
            thread::sleep(RETRY);
        }
    })
}

impl Scanner {
    /// Starts a reader for each radio or joystick that has none.
    pub(super) fn scan(&self, shared: &Arc<Shared>) {
        let mut nodes = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let api = match HidApi::new() {
            Ok(api) => api,
            Err(error) => return shared.notice("usb", Some(&format!("cannot look for USB radios: {error}"))),
        };
        let mut before = std::mem::take(&mut *nodes);
        for info in api.device_list() {
            let (path, usb_id) = (info.path().to_owned(), (info.vendor_id(), info.product_id()));
            let usage = (info.usage_page(), info.usage());
            let is_flown = JOYSTICKS.contains(&usage)
                || shared.profiles.knows_usb(usb_id)
                || (usage == GAMEPAD && shared.profiles.takes_gamepads_for_radios());
            // A device is listed once for each of its collections.
            if is_flown && !nodes.contains_key(&path) {
                let reading = before.remove(&path).filter(|node| node.reader.strong_count() > 0);
                nodes.insert(
                    path,
                    reading.unwrap_or_else(|| Node { usb_id, reader: read(&api, info, shared) }),
                );
            }
        }
        for unplugged in before.keys() {
            shared.notice(&unplugged.to_string_lossy(), None);
        }
    }

    pub(super) fn route(&self, usb_id: UsbId) -> Route {
        let mut nodes = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_known = nodes.values().any(|node| node.usb_id == usb_id);
        match nodes.values_mut().find(|node| node.usb_id == usb_id && node.reader.strong_count() == 0) {
            Some(unread) => {
                let token = Arc::new(());
                unread.reader = Arc::downgrade(&token);
                Route::Fallback { _token: token }
            }
            None if is_known => Route::Hid,
            None => Route::Gamepad,
        }
    }
}

/// Starts a thread on the device, or says why not.
fn read(api: &HidApi, info: &DeviceInfo, shared: &Arc<Shared>) -> Weak<()> {
    let usb_id = (info.vendor_id(), info.product_id());
    let name = device_name(info.product_string().unwrap_or_default(), usb_id);
    let token = Arc::new(());
    let reader = Arc::downgrade(&token);
    let started = open(api, info, &name).and_then(|(device, layout)| {
        let body = move |shared: &Arc<Shared>| {
            listen(&device, &layout, &name, usb_id, shared);
            drop(token);
        };
        spawn("usb", shared, body).map_err(|error| error.to_string())
    });
    shared.notice(&info.path().to_string_lossy(), started.err().as_deref());
    reader
}

/// The same for a device however it is read, and whichever socket it returns to.
pub(super) fn device_name(product: &str, (vendor, model): UsbId) -> String {
    let product: String = product.chars().filter(|c| !c.is_control()).take(60).collect();
    format!("{} ({vendor:04x}:{model:04x})", product.trim())
}

fn open(api: &HidApi, info: &DeviceInfo, name: &str) -> Result<(HidDevice, Layout), String> {
    let device = info.open_device(api).map_err(|error| {
        if !error.to_string().contains("Permission denied") {
            return format!("cannot open {name}: {error}. Plug it in again.");
        }
        format!(
            "no permission to read {name} at full resolution. Run this, then plug it in again:\n\
             echo 'KERNEL==\"hidraw*\", KERNELS==\"*:{:04X}:{:04X}.*\", TAG+=\"uaccess\"' \
             | sudo tee -a /etc/udev/rules.d/70-tipstall.rules",
            info.vendor_id(),
            info.product_id(),
        )
    })?;
    let mut descriptor = [0; MAX_REPORT_DESCRIPTOR_SIZE];
    let layout = (device.get_report_descriptor(&mut descriptor).map_err(|error| error.to_string()))
        .and_then(|length| {
            Layout::parse(&descriptor[..length.min(descriptor.len())]).map_err(|error| error.to_string())
        })
        .map_err(|why| {
            format!(
                "{name} does not describe its controls properly ({why}), so it is read at lower resolution"
            )
        })?;
    Ok((device, layout))
}

/// Returns when the device goes away.
fn listen(hid: &HidDevice, layout: &Layout, name: &str, usb_id: UsbId, shared: &Arc<Shared>) {
    let Some(profile) = shared.profiles.best(DeviceKind::Usb, Some(usb_id)) else { return };
    let device = Device::plug_in(shared, name, profile);
    let mut buffer = [0; Layout::LONGEST_REPORT_BYTES];
    while shared.is_running()
        && let Ok(length) = hid.read_timeout(&mut buffer, READ_TIMEOUT.as_millis() as i32)
    {
        // A timeout gives no bytes, which like any malformed report decodes to nothing.
        if let Ok(report) = layout.decode(&buffer[..length]) {
            device.report(|reading| report.write_to(reading));
        }
    }
}
