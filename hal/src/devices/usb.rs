//! Radios, joysticks, pedals and button boxes, read as raw HID reports for their full resolution.

use std::collections::BTreeMap;
use std::ffi::CString;
use std::path::Path;
use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::Duration;

use hidapi::{DeviceInfo, HidApi, HidDevice, HidResult};

use super::system::{self, Folder};
use super::{READ_TIMEOUT, RETRY, gamepad};
use crate::description::{Description, UsbId, Wire};
use crate::hid::{Layout, Stream};
use crate::input::DeviceKind;
use crate::shared::{Plug, Shared, lock, spawn};
use crate::{ControlsError, UsbChoice};

/// Sony, Nintendo and Valve, whose pads only the kernel's own drivers understand.
const GAMEPAD_MAKERS: [u16; 3] = [0x054c, 0x057e, 0x28de];

const UDEV_POLL: Duration = Duration::from_millis(20);

/// How a device that gilrs has found gets read.
#[cfg(not(windows))]
pub(super) enum Route {
    /// By this module.
    Hid,
    /// By gilrs, since its raw reports cannot be had. While the token is held they are not tried
    /// again, so that the device is never read both ways.
    Fallback(Description, Arc<()>),
    /// By gilrs, as this module has no use for it.
    Events,
}

pub(super) struct Scanner {
    pub(super) choice: UsbChoice,
    nodes: Mutex<BTreeMap<CString, Node>>,
}

struct Node {
    folder: Folder,
    #[cfg_attr(windows, expect(dead_code, reason = "there is no other way to read it there"))]
    description: Description,
    /// Alive for as long as the device is read, either way.
    reader: Weak<()>,
}

pub(crate) fn start(choice: UsbChoice, shared: &Arc<Shared>) -> Result<(), ControlsError> {
    let scanner = Arc::new(Scanner { choice, nodes: Mutex::default() });
    let (for_gamepads, search) = (scanner.clone(), shared.begin_search());
    spawn("gamepads", shared, move |shared| gamepad::listen(shared, &for_gamepads, search))?;
    let mut search = Some(shared.begin_search());
    spawn("usb-scan", shared, move |shared| {
        while shared.is_running() {
            scanner.scan(shared);
            let wrong = system::radios_in_the_wrong_mode().join("\n");
            shared.notice("usb mode", Some(wrong.as_str()).filter(|wrong| !wrong.is_empty()));
            drop(search.take());
            thread::sleep(RETRY);
        }
    })
}

impl Scanner {
    /// Starts a reader for each device that has none.
    pub(super) fn scan(&self, shared: &Arc<Shared>) {
        let mut nodes = lock(&self.nodes);
        let api = match HidApi::new() {
            Ok(api) => api,
            Err(error) => return shared.notice("usb", Some(&format!("cannot look for USB radios: {error}"))),
        };
        let mut before = std::mem::take(&mut *nodes);
        for info in api.device_list() {
            let path = info.path().to_owned();
            // A device is listed once for each of its collections.
            let Some(folder) = Folder::of_hid(info).filter(|_| !nodes.contains_key(&path)) else {
                continue;
            };
            let is_being_read =
                before.get(&path).is_some_and(|node| node.folder == folder && node.reader.strong_count() > 0);
            let node = if is_being_read {
                before.remove(&path)
            } else {
                start_reading(&api, info, folder, &self.choice, shared)
            };
            nodes.extend(node.map(|node| (path, node)));
        }
        for unplugged in before.keys().filter(|path| !nodes.contains_key(*path)) {
            shared.notice(&unplugged.to_string_lossy(), None);
        }
    }

    #[cfg(not(windows))]
    pub(super) fn route(&self, input_device: &Folder) -> Route {
        match lock(&self.nodes).values_mut().find(|node| node.folder.holds(input_device)) {
            Some(unread) if unread.reader.strong_count() == 0 => {
                let token = Arc::new(());
                unread.reader = Arc::downgrade(&token);
                Route::Fallback(unread.description.clone(), token)
            }
            Some(_) => Route::Hid,
            None => Route::Events,
        }
    }
}

/// Starts a thread on the device, or says why not. Returns none for a device that is not for this module.
fn start_reading(
    api: &HidApi,
    info: &DeviceInfo,
    folder: Folder,
    choice: &UsbChoice,
    shared: &Arc<Shared>,
) -> Option<Node> {
    let (descriptor, [product, serial, port]) = (folder.descriptor(api)?, folder.names(info));
    let layout = Layout::parse(&descriptor);
    let mut description = Description {
        kind: DeviceKind::Usb,
        product: product.unwrap_or_default(),
        usb_id: Some(UsbId { vendor: info.vendor_id(), product: info.product_id() }),
        serial,
        port,
        wire: Wire::Hid { descriptor },
        ..Description::default()
    };
    layout.iter().for_each(|layout| layout.describe(&mut description));
    let has_controls =
        layout.is_err() || !description.axes.is_empty() || description.buttons + description.hats > 0;
    if !has_controls
        || !choice.takes(&description)
        || !is_for_us((info.usage_page(), info.usage()), &description, || shared.is_claimed(&description))
    {
        return None;
    }

    let (name, token) = (description.name(), Arc::new(()));
    let node = Node { folder, description: description.clone(), reader: Arc::downgrade(&token) };
    let start = || {
        let stream = Stream::new(layout.map_err(|why| {
            format!(
                "{name} does not describe its controls properly ({why}), so it is read at lower resolution"
            )
        })?);
        let device = open(api, info).map_err(|error| refusal(&error.to_string(), &name, info))?;
        let plug = Plug::new(shared, description);
        let body = move |shared: &Arc<Shared>| {
            listen(&device, stream, &plug, shared);
            drop((plug, token));
        };
        spawn("usb", shared, body).map_err(|error| error.to_string())
    };
    shared.notice(&info.path().to_string_lossy(), start().err().as_deref());
    Some(node)
}

fn open(api: &HidApi, info: &DeviceInfo) -> HidResult<HidDevice> {
    loop {
        // Asked first, or udev could finish between a refusal and the question.
        let is_final = !system::awaits_udev(Path::new(&*info.path().to_string_lossy())).unwrap_or(false);
        match info.open_device(api) {
            Err(error) if !is_final && is_denial(&error.to_string()) => {
                thread::sleep(UDEV_POLL);
            }
            outcome => return outcome,
        }
    }
}

fn is_denial(error: &str) -> bool {
    error.contains("Permission denied")
}

/// Real gamepads go to gilrs, which knows their sticks. Most radios call themselves gamepads too,
/// but have no direction pad.
fn is_for_us(usage: (u16, u16), device: &Description, is_claimed: impl FnOnce() -> bool) -> bool {
    const DESKTOP: u16 = 1;
    const SIMULATION: u16 = 2;
    let is_by_a_pad_maker = device.usb_id.is_some_and(|id| GAMEPAD_MAKERS.contains(&id.vendor));
    match usage {
        // Joystick and Multi-axis Controller.
        (DESKTOP, 4 | 8) | (SIMULATION, _) => !is_by_a_pad_maker || is_claimed(),
        // Gamepad.
        (DESKTOP, 5) => (!is_by_a_pad_maker && device.hats == 0) || is_claimed(),
        // Pointer, Mouse, Keyboard and Keypad, which a joystick may also offer.
        (DESKTOP, 1 | 2 | 6 | 7) => false,
        _ => is_claimed(),
    }
}

fn refusal(error: &str, name: &str, info: &DeviceInfo) -> String {
    if !is_denial(error) {
        return format!("cannot open {name}: {error}. Plug it in again.");
    }
    format!(
        "no permission to read {name} at {}, so it is read coarsely or not at all. Run this, then plug it in again:\n\
         echo 'KERNEL==\"hidraw*\", KERNELS==\"*:{:04X}:{:04X}.*\", TAG+=\"uaccess\", GROUP=\"plugdev\", MODE=\"0660\"' \
         | sudo tee -a /etc/udev/rules.d/70-tipstall-local.rules && sudo udevadm control --reload",
        info.path().to_string_lossy(),
        info.vendor_id(),
        info.product_id(),
    )
}

/// Returns when the device goes away.
fn listen(hid: &HidDevice, mut stream: Stream, plug: &Plug, shared: &Shared) {
    let mut buffer = [0; Layout::LONGEST_REPORT_BYTES];
    while shared.is_running()
        && let Ok(length) = hid.read_timeout(&mut buffer, READ_TIMEOUT.as_millis() as i32)
    {
        let bytes = &buffer[..length.min(buffer.len())];
        if bytes.is_empty() {
            plug.release_buttons();
            continue;
        }
        plug.trace(bytes.iter().copied());
        match stream.decode(bytes) {
            Some(report) => plug.report(|reading| report.write_to(reading)),
            None => plug.on_tape(|track| track.refused_reports += 1),
        }
    }
}
