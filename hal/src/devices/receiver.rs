//! A CRSF receiver on a serial port. Nothing is ever written to the port.

use std::io::{ErrorKind, Read};
use std::path::Path;
use std::sync::Arc;
use std::thread;
use std::time::Instant;

use serialport::SerialPort;
use tipstall_firmware_bridge::crsf::{self, Decoder, Event};

use super::glitch::GlitchFilter;
use super::{READ_TIMEOUT, RETRY};
use crate::ControlsError;
use crate::controls::{Device, Shared, spawn};
use crate::hub::SILENCE;
use crate::input::{DeviceKind, Input};

/// A radio's full travel either side of 1500 us: 172 to 1811 counts.
const HALF_TRAVEL_US: f64 = 511.875;

/// A port that is missing may be plugged in later, so only one that is there and unusable is an error.
pub(crate) fn start(path: &str, shared: &Arc<Shared>) -> Result<(), ControlsError> {
    let mut opened = Some(open(path));
    if let Some(Err(why)) = &opened
        && Path::new(path).exists()
    {
        return Err(ControlsError::Port(why.clone()));
    }
    let path = path.to_owned();
    spawn("receiver", shared, move |shared| {
        while shared.is_running() {
            match opened.take().unwrap_or_else(|| open(&path)) {
                Ok(port) => listen(port, &path, shared),
                Err(why) => shared.notice(&path, Some(&why)),
            }
            thread::sleep(RETRY);
        }
    })
}

fn open(path: &str) -> Result<Box<dyn SerialPort>, String> {
    serialport::new(path, crsf::BAUD).timeout(READ_TIMEOUT).open().map_err(|error| match error.kind() {
        serialport::ErrorKind::Io(ErrorKind::NotFound) => {
            format!("{path} is not there: plug the receiver's adapter in, or check its name with `ls /dev/serial/by-id`")
        }
        serialport::ErrorKind::Io(ErrorKind::PermissionDenied) => {
            format!("no permission to open {path}: run `sudo usermod -aG dialout $USER`, then log in again")
        }
        // The crate reports a port that another program holds as having no device.
        serialport::ErrorKind::NoDevice => {
            format!("{path} is busy: close the program that has it open, which `fuser -v {path}` names")
        }
        _ => format!("cannot use {path} as a serial port ({error}): name one such as /dev/ttyUSB0"),
    })
}

/// Returns when the port goes away.
fn listen(mut port: Box<dyn SerialPort>, path: &str, shared: &Arc<Shared>) {
    let Some(profile) = shared.profiles.best(DeviceKind::Receiver, None) else { return };
    let device = Device::plug_in(shared, &format!("CRSF receiver on {path}"), profile);
    let (mut decoder, mut filter) = (Decoder::default(), GlitchFilter::default());
    let (mut last_frame, mut junk_bytes, mut complained) = (Instant::now(), 0_usize, true);
    let mut buffer = [0; 512];
    while shared.is_running() {
        let count = match port.read(&mut buffer) {
            Err(error) if matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::Interrupted) => 0,
            Ok(0) | Err(_) => return,
            Ok(count) => count,
        };
        decoder.feed(&buffer[..count], |event| match event {
            Event::Channels(frame) => {
                (last_frame, junk_bytes) = (Instant::now(), 0);
                let Some(channels) = filter.pass(frame) else { return };
                device.report(|reading| {
                    for (number, us) in (1..).zip(channels) {
                        reading.set(Input::Axis(number), (us - 1500.0) / HALF_TRAVEL_US);
                    }
                });
                if std::mem::take(&mut complained) {
                    shared.notice(path, None);
                }
            }
            _ => {
                junk_bytes += 1;
                filter.saw_junk();
            }
        });
        if last_frame.elapsed() > SILENCE {
            // Frames from before the gap say nothing about where the sticks are now.
            filter = GlitchFilter::default();
            shared.notice(path, Some(&complaint(path, junk_bytes)));
            complained = true;
        }
    }
}

fn complaint(path: &str, junk_bytes: usize) -> String {
    if junk_bytes > 100 {
        format!(
            "{path} carries data, but not CRSF: set the receiver to CRSF at {} baud, not inverted",
            crsf::BAUD
        )
    } else {
        format!(
            "no sticks on {path}: switch the radio on, and check that the receiver's TX pin goes to the adapter's RX"
        )
    }
}
