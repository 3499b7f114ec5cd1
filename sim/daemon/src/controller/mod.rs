//! A flight controller between the daemon's own radio and its aircraft, on a thread of its own.
//!
//! Its outputs become that seat's input, so they are recorded like any pilot's, and replay without it.

mod ardupilot;
mod flight_axis;
mod harness;
mod inav;
mod px4;
mod spec;
mod x_plane;

use std::net::{SocketAddr, TcpListener, UdpSocket};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tipstall_protocol::{Command, Sensor};

pub(crate) use self::harness::Harness;
pub use self::spec::ControllerSpec;
use self::spec::Link;
use crate::commands::CommandError;
use crate::{Options, ServeError};

/// How long a read waits before its thread looks whether it should end.
const PATIENCE: Duration = Duration::from_millis(50);

/// What the rest of the daemon knows of it.
pub(crate) struct Controller {
    pub(crate) spec: ControllerSpec,
    failed: Mutex<Vec<Sensor>>,
}

/// What its thread does, until the daemon stops.
pub(crate) type Conversation = Box<dyn FnOnce(&mut Harness) + Send>;

impl Controller {
    /// Takes any port that it listens at.
    pub(crate) fn open(spec: &ControllerSpec, options: &Options) -> Result<(Self, Conversation), ServeError> {
        if spec.is_in_lockstep() && (options.lan || !options.seats.is_empty()) {
            return Err(ServeError::Controller(format!(
                "{IN_LOCKSTEP}. Leave out --lan and --seat, or use flightaxis or a board"
            )));
        }
        let conversation: Conversation = match spec.0.clone() {
            Link::ArduPilot(address) => {
                let (socket, address) = bind(address, PATIENCE)?;
                Box::new(move |harness| ardupilot::converse(&socket, address, harness))
            }
            Link::XPlane(address) => {
                let (socket, address) = bind(address, x_plane::PATIENCE)?;
                Box::new(move |harness| x_plane::converse(&socket, address, harness))
            }
            Link::FlightAxis(address, frame) => {
                let (listener, address) = listen(address)?;
                Box::new(move |harness| flight_axis::converse(&listener, address, frame, harness))
            }
            Link::Inav { at, is_attitude_imposed } => {
                Box::new(move |harness| inav::converse(&at, is_attitude_imposed, harness))
            }
            Link::Px4(address) => {
                let (listener, address) = listen(address)?;
                Box::new(move |harness| px4::with_a_program(&listener, address, harness))
            }
            Link::Px4Board(port) => Box::new(move |harness| px4::with_a_board(&port, harness)),
        };
        Ok((Self { spec: spec.clone(), failed: Mutex::default() }, conversation))
    }

    /// Refuses what would come between it and the aircraft, and fails or mends its sensors. `is_its_own` is
    /// whether `command` is for its seat.
    pub(crate) fn consider(&self, command: &Command, is_its_own: bool) -> Result<(), CommandError> {
        let refuse = |why: &str| Err(CommandError::NotNow(why.to_owned()));
        match *command {
            Command::SetSensor { sensor, .. } if !self.spec.reads(sensor) => {
                return refuse(
                    "over this link the firmware makes up that sensor itself: fail it with its own SIM parameters",
                );
            }
            Command::SetSensor { sensor, failed } => {
                self.change_failed(|all| all.retain(|it| *it != sensor));
                self.change_failed(|all| all.extend(failed.then_some(sensor)));
            }
            Command::Mend if is_its_own => self.change_failed(Vec::clear),
            Command::SetScenario { name: Some(_) }
            | Command::SetLesson { .. }
            | Command::Join(_)
            | Command::Replay { .. } => {
                return refuse(
                    "a flight controller flies only in free flight, on this machine: start without --controller",
                );
            }
            _ if is_its_own && command.is_about_aids() => {
                return refuse("the aids are off while a flight controller flies");
            }
            _ => {}
        }
        Ok(())
    }

    pub(crate) fn failed(&self) -> Vec<Sensor> {
        self.failed.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn change_failed(&self, change: impl FnOnce(&mut Vec<Sensor>)) {
        change(&mut self.failed.lock().unwrap_or_else(PoisonError::into_inner));
    }
}

pub(crate) const IN_LOCKSTEP: &str =
    "that flight controller runs in lockstep, and other pilots cannot be kept waiting for it";

/// With the address that it has, which differs if the port was left to the system.
fn bind(address: SocketAddr, patience: Duration) -> Result<(UdpSocket, SocketAddr), ServeError> {
    let socket = UdpSocket::bind(address).map_err(|cause| taken(address, &cause))?;
    socket.set_read_timeout(Some(patience))?;
    let address = socket.local_addr()?;
    Ok((socket, address))
}

/// Likewise.
fn listen(address: SocketAddr) -> Result<(TcpListener, SocketAddr), ServeError> {
    let listener = TcpListener::bind(address).map_err(|cause| taken(address, &cause))?;
    listener.set_nonblocking(true)?;
    let address = listener.local_addr()?;
    Ok((listener, address))
}

fn taken(address: SocketAddr, cause: &std::io::Error) -> ServeError {
    ServeError::Controller(format!(
        "cannot listen for the flight controller at {address}: {cause}. Close any other simulator, or give another port"
    ))
}
