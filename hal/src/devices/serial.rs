//! A receiver on a serial port that the user has named. No other port is ever opened, and nothing
//! is written until CRSF has been heard.

use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use serialport::{ClearBuffer, Parity, SerialPort, StopBits};
use tipstall_firmware_bridge::receiver::{Event, Line, Protocol};

use super::channels::Channels;
use super::detector::Detector;
use super::{READ_TIMEOUT, RETRY};
use crate::description::{Description, Wire};
use crate::hub::SILENCE;
use crate::input::DeviceKind;
use crate::shared::{Plug, Shared, lock, spawn};
use crate::{ControlsError, SerialSpec};

/// A receiver keeps the newest frame of each kind, and sends what its link has room for.
const TELEMETRY_INTERVAL: Duration = Duration::from_millis(25);
/// A radio's module bay has one wire for both ways, and our frames would collide with its own.
const MODULE_BAY_BAUD: u32 = 400_000;

/// A port that is missing may be plugged in later, so only one that is there and unusable is an error.
pub(crate) fn start(spec: &SerialSpec, shared: &Arc<Shared>) -> Result<(), ControlsError> {
    let mut opened = Some(open(spec));
    if let Some(Err(why)) = &opened
        && Path::new(&spec.path).exists()
    {
        return Err(ControlsError::Port(why.clone()));
    }
    let spec = spec.clone();
    spawn("receiver", shared, move |shared| {
        while shared.is_running() {
            match opened.take().unwrap_or_else(|| open(&spec)) {
                Ok(port) => converse(port, &spec, shared),
                Err(why) => shared.notice(&spec.path, Some(&why)),
            }
            thread::sleep(RETRY);
        }
    })
}

fn open(spec: &SerialSpec) -> Result<Box<dyn SerialPort>, String> {
    let (path, line) = (&spec.path, Detector::new(spec, Instant::now()).line());
    let (parity, stop_bits) = framing(line);
    let builder = serialport::new(path, line.baud).parity(parity).stop_bits(stop_bits).timeout(READ_TIMEOUT);
    builder.open().map_err(|error| match error.kind() {
        serialport::ErrorKind::Io(ErrorKind::NotFound) => {
            format!("{path} is not there: plug the receiver's adapter in, or find its name with `tipstall devices list`")
        }
        serialport::ErrorKind::Io(ErrorKind::PermissionDenied) => {
            let group = super::system::group_of(Path::new(path)).unwrap_or("dialout".to_owned());
            format!("no permission to open {path}: run `sudo usermod -aG {group} $USER`, then log in again")
        }
        // The crate reports a port that another program holds as having no device.
        serialport::ErrorKind::NoDevice => {
            format!("{path} is busy: close the program that has it open, which `fuser -v {path}` names")
        }
        _ => format!("cannot use {path} as a serial port ({error}): name one such as /dev/ttyUSB0"),
    })
}

fn framing(line: Line) -> (Parity, StopBits) {
    let parity = if line.even_parity { Parity::Even } else { Parity::None };
    (parity, if line.two_stop_bits { StopBits::Two } else { StopBits::One })
}

/// The port stays open, since opening it restarts an Arduino.
fn tune(port: &mut dyn SerialPort, line: Line) -> serialport::Result<()> {
    let (parity, stop_bits) = framing(line);
    port.set_parity(parity)?;
    port.set_stop_bits(stop_bits)?;
    port.set_baud_rate(line.baud)?;
    port.clear(ClearBuffer::Input)
}

/// Returns when the port goes away. Writing has its own thread, so that a full buffer never delays a stick.
fn converse(mut port: Box<dyn SerialPort>, spec: &SerialSpec, shared: &Arc<Shared>) {
    let (is_open, may_write) = (&AtomicBool::new(true), &AtomicBool::new(false));
    thread::scope(|scope| {
        if let Ok(mut writer) = port.try_clone() {
            let write = move || send_telemetry(&mut *writer, shared, is_open, may_write);
            thread::Builder::new().name("telemetry".to_owned()).spawn_scoped(scope, write).ok();
        }
        listen(&mut *port, spec, shared, may_write);
        is_open.store(false, Ordering::Relaxed);
    });
}

fn send_telemetry(port: &mut dyn SerialPort, shared: &Shared, is_open: &AtomicBool, may_write: &AtomicBool) {
    let mut turn = 0_usize;
    while is_open.load(Ordering::Relaxed) {
        let telemetry = lock(&shared.telemetry).clone().filter(|_| may_write.load(Ordering::Relaxed));
        let frames: Vec<Vec<u8>> = telemetry.iter().flat_map(|telemetry| telemetry.crsf_frames()).collect();
        if let Some(frame) = frames.get(turn % frames.len().max(1)) {
            // The reader will find out if the port has gone.
            port.write_all(frame).ok();
        }
        turn = turn.wrapping_add(1);
        thread::sleep(TELEMETRY_INTERVAL);
    }
}

fn listen(port: &mut dyn SerialPort, spec: &SerialSpec, shared: &Arc<Shared>, may_write: &AtomicBool) {
    let mut detector = Detector::new(spec, Instant::now());
    let mut wire = Wire::Serial { protocol: None, line: detector.line() };
    let plug = Plug::new(shared, describe(spec, wire.clone()));
    let (mut channels, mut last_frame, mut in_failsafe) = (None, Instant::now(), false);
    let (mut buffer, mut complained) = ([0; 512], None);
    while shared.is_running() {
        let count = match port.read(&mut buffer) {
            Err(error) if matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::Interrupted) => 0,
            Ok(0) | Err(_) => return,
            Ok(count) => count,
        };
        let (bytes, now) = (&buffer[..count], Instant::now());
        plug.trace(bytes.iter().copied());
        detector.feed(bytes, now, |protocol, event| {
            let channels = channels.get_or_insert_with(|| Channels::new(Some(protocol)));
            match event {
                Event::Frame(frame) => {
                    (last_frame, in_failsafe) = (now, frame.failsafe);
                    channels.take(frame, &plug);
                }
                _ => channels.saw_junk(&plug),
            }
        });
        if let Some(line) = detector.retune(now) {
            channels = None;
            // An adapter that cannot reach this speed gives junk at the last one, and is moved on again.
            tune(port, line).ok();
        }

        let (protocol, line) = (detector.protocol(), detector.line());
        may_write.store(protocol == Some(Protocol::Crsf) && line.baud != MODULE_BAY_BAUD, Ordering::Relaxed);
        if wire != (Wire::Serial { protocol, line }) {
            wire = Wire::Serial { protocol, line };
            protocol.inspect(|_| tracing::info!("{}: {wire}", spec.path));
            plug.rewire(wire.clone());
        }
        let trouble = match now - last_frame > SILENCE {
            false => in_failsafe.then_some(Trouble::Failsafe),
            true if detector.is_baffled() => Some(Trouble::Junk),
            true => (!detector.is_searching()).then_some(Trouble::Silence),
        };
        if complained.replace(trouble) != Some(trouble) {
            shared.notice(&spec.path, trouble.map(|trouble| trouble.explain(spec, &detector)).as_deref());
        }
    }
}

fn describe(spec: &SerialSpec, wire: Wire) -> Description {
    let (product, port) = (format!("Receiver on {}", spec.path), Some(spec.path.clone()));
    Description { kind: DeviceKind::Receiver, product, port, wire, ..Description::default() }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Trouble {
    Silence,
    Junk,
    Failsafe,
}

impl Trouble {
    fn explain(self, spec: &SerialSpec, detector: &Detector) -> String {
        let path = &spec.path;
        match self {
            Self::Silence => format!(
                "no sticks on {path}: switch the radio on, and check that the receiver's TX pin goes to the adapter's RX"
            ),
            Self::Failsafe => {
                format!("the receiver on {path} is in failsafe: switch the radio on, or bind it")
            }
            Self::Junk => {
                let bauds: Vec<String> = detector.bauds().iter().map(u32::to_string).collect();
                let wanted = spec.protocol.map_or("CRSF, SBUS, iBUS or SUMD".to_owned(), |it| it.to_string());
                let inversion = match spec.protocol {
                    None | Some(Protocol::Sbus) => {
                        "SBUS is inverted, and a plain adapter needs an inverter for it"
                    }
                    Some(_) => "Check that the line is not inverted, as an SBUS pin is",
                };
                format!(
                    "{path} carries data, but no {wanted} at {} baud. {inversion}. If the receiver is set to another \
                     baud rate, add it, as in serial:{path}@250000",
                    bauds.join(" or ")
                )
            }
        }
    }
}
