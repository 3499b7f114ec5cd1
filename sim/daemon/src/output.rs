//! The state as JSON over UDP, for gauges, motion rigs and scripts.

use std::borrow::Cow;
use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::str::FromStr;

use tipstall_protocol::Frame;

use crate::ServeError;

const USUAL_RATE_HZ: u32 = 50;
const MOST_RATE_HZ: u32 = 4000;
/// More might not fit a datagram.
const MOST_AIRCRAFT: usize = 24;

/// One `--output` argument: `json:udp://HOST:PORT@RATE`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutputSpec {
    destination: String,
    rate_hz: u32,
}

impl FromStr for OutputSpec {
    type Err = String;

    fn from_str(spec: &str) -> Result<Self, String> {
        let form = "write json:udp://HOST:PORT@RATE, as in json:udp://127.0.0.1:5005@100";
        let spec = spec.to_lowercase();
        let rest = spec.strip_prefix("json:udp://").ok_or(form)?;
        let (destination, rate_hz) = match rest.split_once('@') {
            Some((destination, rate)) => (destination, rate.parse().ok()),
            None => (rest, Some(USUAL_RATE_HZ)),
        };
        destination
            .rsplit_once(':')
            .and_then(|(_, port)| port.parse::<std::num::NonZeroU16>().ok())
            .ok_or(form)?;
        let rate_hz = rate_hz
            .filter(|rate| (1..=MOST_RATE_HZ).contains(rate))
            .ok_or_else(|| format!("the rate after @ must be a whole number from 1 to {MOST_RATE_HZ}"))?;
        Ok(Self { destination: destination.to_owned(), rate_hz })
    }
}

pub(crate) struct Output {
    socket: UdpSocket,
    destination: SocketAddr,
    rate_hz: f64,
    /// Which of the rate's slots of time the last datagram was for.
    last_slot: Option<u64>,
    buffer: Vec<u8>,
}

impl Output {
    pub(crate) fn open(spec: &OutputSpec) -> Result<Self, ServeError> {
        let open = || {
            // Most small listeners bind IPv4 alone, and `localhost` may name both.
            let destination = spec.destination.to_socket_addrs()?.min_by_key(SocketAddr::is_ipv6);
            let destination = destination.ok_or(io::ErrorKind::NotFound)?;
            let socket = match destination.ip() {
                ip if ip.is_loopback() => UdpSocket::bind((ip, 0)),
                ip if ip.is_ipv4() => UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)),
                _ => UdpSocket::bind((Ipv6Addr::UNSPECIFIED, 0)),
            }?;
            socket.set_nonblocking(true)?;
            Ok(Self {
                socket,
                destination,
                rate_hz: spec.rate_hz.into(),
                last_slot: None,
                buffer: Vec::new(),
            })
        };
        open().map_err(|cause| ServeError::Output { destination: spec.destination.clone(), cause })
    }

    /// Sends `frame`'s state if one is due. Whether anything listens is not our concern.
    pub(crate) fn offer(&mut self, frame: &Frame) {
        // The margin keeps a tick that is exactly on a boundary from rounding into the slot before.
        let slot = Some((frame.clock_s * self.rate_hz + 1e-4) as u64);
        if std::mem::replace(&mut self.last_slot, slot) != slot {
            self.buffer.clear();
            let mut snapshot = Cow::Borrowed(&frame.snapshot);
            if snapshot.aircraft.len() > MOST_AIRCRAFT {
                snapshot.to_mut().aircraft.truncate(MOST_AIRCRAFT);
            }
            if serde_json::to_writer(&mut self.buffer, &snapshot).is_ok() {
                self.socket.send_to(&self.buffer, self.destination).ok();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slower_output_sends_evenly_spaced_ticks() {
        let listener = UdpSocket::bind("127.0.0.1:0").unwrap();
        let spec = format!("json:udp://{}@50", listener.local_addr().unwrap());
        let (mut output, mut frame) = (Output::open(&spec.parse().unwrap()).unwrap(), Frame::default());
        for tick in 0..=600 {
            (frame.snapshot.tick, frame.clock_s) = (tick, tick as f64 / 1000.0);
            output.offer(&frame);
        }
        let mut buffer = [0; 1024];
        for tick in (0..=600).step_by(20) {
            let length = listener.recv(&mut buffer).unwrap();
            assert_eq!(serde_json::from_slice::<serde_json::Value>(&buffer[..length]).unwrap()["tick"], tick);
        }
    }

    #[test]
    fn a_malformed_spec_shows_the_form() {
        for spec in ["udp://127.0.0.1:5005", "json:udp://127.0.0.1", "json:udp://127.0.0.1:0@5"] {
            assert!(spec.parse::<OutputSpec>().unwrap_err().contains("HOST:PORT@RATE"), "{spec}");
        }
        assert!("json:udp://127.0.0.1:5005@0".parse::<OutputSpec>().unwrap_err().contains("from 1 to"));
    }
}
