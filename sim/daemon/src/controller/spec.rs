//! One `--controller` argument.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::str::FromStr;

use tipstall_firmware_bridge::controller::Firmware;
use tipstall_protocol::Sensor;

use crate::port::{PortSpec, resolve};

const FORM: &str = "write ardupilot, flightaxis, xplane or px4, with any address to listen at after a colon; or inav:PORT, \
                    inav:tcp://HOST:PORT or px4:PORT, where PORT is such as /dev/ttyACM0";

/// Which flight controller, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ControllerSpec(pub(super) Link);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Link {
    ArduPilot(SocketAddr),
    /// With whose idea of north to use, if that is not to be told from the requests.
    FlightAxis(SocketAddr, Option<Firmware>),
    Inav {
        at: InavAt,
        is_attitude_imposed: bool,
    },
    XPlane(SocketAddr),
    Px4(SocketAddr),
    Px4Board(PortSpec),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum InavAt {
    Board(PortSpec),
    Tcp(SocketAddr),
}

impl ControllerSpec {
    /// Whether the flight may have to wait for it.
    pub(crate) fn is_in_lockstep(&self) -> bool {
        matches!(self.0, Link::ArduPilot(_) | Link::Px4(_))
    }

    /// Whether it is sent that sensor's readings. Otherwise it makes up its own from the true path.
    pub(crate) fn reads(&self, sensor: Sensor) -> bool {
        match self.0 {
            // ArduPilot works the airspeed out from the velocity and the wind.
            Link::FlightAxis(_, frame) if sensor == Sensor::Pitot => frame == Some(Firmware::Inav),
            Link::ArduPilot(_) | Link::FlightAxis(..) => {
                !matches!(sensor, Sensor::Gps | Sensor::Barometer | Sensor::Compass)
            }
            Link::XPlane(_) => !matches!(sensor, Sensor::Gps | Sensor::Compass | Sensor::Battery),
            _ => true,
        }
    }
}

impl FromStr for ControllerSpec {
    type Err = String;

    fn from_str(spec: &str) -> Result<Self, String> {
        let (spec, option) =
            spec.split_once(',').map_or((spec, String::new()), |(spec, it)| (spec, it.trim().to_lowercase()));
        let (kind, place) = spec.trim().split_once(':').unwrap_or((spec.trim(), ""));
        let (is_a_port, place) = match place.strip_prefix("serial:") {
            Some(port) => (true, port),
            None => (place.starts_with(['/', '\\']) || is_a_com_port(place), place),
        };
        Ok(Self(match (kind.to_lowercase().as_str(), option.as_str()) {
            ("ardupilot", "") => Link::ArduPilot(address(place, 9002)?),
            ("flightaxis", "") => Link::FlightAxis(address(place, 18083)?, None),
            ("flightaxis", "inav") => Link::FlightAxis(address(place, 18083)?, Some(Firmware::Inav)),
            ("flightaxis", "realflight") => {
                Link::FlightAxis(address(place, 18083)?, Some(Firmware::ArduPilot))
            }
            ("inav", "" | "imposed") if !place.is_empty() => {
                let at = if is_a_port {
                    InavAt::Board(PortSpec::read(place, 115_200)?)
                } else {
                    InavAt::Tcp(address(place, 5760)?)
                };
                Link::Inav { at, is_attitude_imposed: !option.is_empty() }
            }
            ("xplane", "") => Link::XPlane(address(place, 49000)?),
            ("px4", "") if is_a_port => Link::Px4Board(PortSpec::read(place, 921_600)?),
            ("px4", "") => Link::Px4(address(place, 4560)?),
            (_, "") => return Err(FORM.to_owned()),
            _ => {
                return Err(
                    "after the comma, flightaxis takes inav or realflight, and inav takes imposed".to_owned()
                );
            }
        }))
    }
}

fn is_a_com_port(text: &str) -> bool {
    text.to_lowercase()
        .strip_prefix("com")
        .is_some_and(|rest| rest.starts_with(|it: char| it.is_ascii_digit()))
}

/// A host, a port, both or neither. The host is otherwise loopback.
fn address(text: &str, usual_port: u16) -> Result<SocketAddr, String> {
    let text = text.rsplit("://").next().unwrap_or_default();
    let found = match (text.parse::<u16>(), text.parse::<IpAddr>()) {
        _ if text.is_empty() => Some((Ipv4Addr::LOCALHOST, usual_port).into()),
        (Ok(port), _) => Some((Ipv4Addr::LOCALHOST, port).into()),
        (_, Ok(ip)) => Some((ip, usual_port).into()),
        _ => resolve(text).or_else(|_| resolve((text, usual_port))).ok(),
    };
    found.ok_or(format!("`{text}` is no address: write one such as 127.0.0.1:{usual_port}"))
}
