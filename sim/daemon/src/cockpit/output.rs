//! One output: its format, at its own rate. It never waits.

use std::borrow::Cow;

use tipstall_field::Place;
use tipstall_firmware_bridge::Truth;
use tipstall_firmware_bridge::cockpit::ground_station::Telemetry;
use tipstall_firmware_bridge::cockpit::{Motion, flight_gear, x_plane};
use tipstall_protocol::Frame;

use super::spec::{Format, OutputSpec};
use super::wire::Sink;

/// More might not fit a datagram.
const MOST_AIRCRAFT: usize = 24;
/// A flight that stands still for this long has stopped, as when it waits for firmware.
const STANDSTILL_S: f64 = 0.1;

pub(crate) struct Output {
    format: Format,
    sink: Sink,
    rate_hz: f64,
    /// Which of the rate's slots of time the last was sent for.
    last_slot: Option<u64>,
    motion: Option<Motion>,
    /// The last tick that it was offered, and the clock when that was new.
    last_move: (u64, f64),
    telemetry: Telemetry,
}

impl Output {
    pub(super) fn new(spec: &OutputSpec, sink: Sink) -> Self {
        let (format, rate_hz, motion) =
            (spec.format.clone(), spec.rate_hz.into(), spec.is_for_a_rig.then(Motion::default));
        Self {
            format,
            sink,
            rate_hz,
            last_slot: None,
            last_move: (0, 0.0),
            motion,
            telemetry: Telemetry::default(),
        }
    }

    /// Sends `frame`'s state if one is due. Whether anything listens is not our concern.
    pub(crate) fn offer(&mut self, frame: &Frame, origin: Place) {
        // The margin keeps a tick that is exactly on a boundary from rounding into the slot before.
        let slot = Some((frame.clock_s * self.rate_hz + 1e-4) as u64);
        if std::mem::replace(&mut self.last_slot, slot) != slot
            && let Some(bytes) = self.encode(frame, origin)
        {
            self.sink.send(bytes);
        }
    }

    fn encode(&mut self, Frame { snapshot, clock_s, .. }: &Frame, origin: Place) -> Option<Vec<u8>> {
        let ours = snapshot.aircraft.first()?;
        if self.last_move.0 != snapshot.tick {
            self.last_move = (snapshot.tick, *clock_s);
        }
        let is_stopped = snapshot.paused || clock_s - self.last_move.1 > STANDSTILL_S;
        let felt = self.motion.as_mut().map(|motion| motion.follow(ours, is_stopped, self.rate_hz.recip()));
        let truth = Truth::new(felt.as_ref().unwrap_or(ours), origin, *clock_s);
        Some(match &self.format {
            Format::Json => {
                let mut snapshot = Cow::Borrowed(snapshot);
                if snapshot.aircraft.len() > MOST_AIRCRAFT {
                    snapshot.to_mut().aircraft.truncate(MOST_AIRCRAFT);
                }
                serde_json::to_vec(&snapshot).ok()?
            }
            Format::Mavlink => {
                let answers = self.sink.receive().map(|asked| self.telemetry.answer(&asked));
                [self.telemetry.report(&truth), answers.unwrap_or_default()].concat()
            }
            Format::FlightGear => flight_gear::packet(&truth),
            Format::XPlane => x_plane::packet(&truth),
            Format::Line(template) => template.line(&truth).into_bytes(),
        })
    }
}

#[cfg(test)]
mod tests {
    use std::net::UdpSocket;

    use super::*;

    #[test]
    fn a_rig_is_brought_to_rest_when_the_flight_stands_still() {
        let spec = "motion:udp://127.0.0.1:9@50={heave_g:2}".parse().unwrap();
        let (mut output, mut frame) =
            (Output::new(&spec, Sink::Serial(std::sync::mpsc::sync_channel(1).0)), Frame::default());
        frame.snapshot.aircraft.push_mut(Default::default()).specific_force_body_m_s2.z = -50.0;
        let lines = Vec::from_iter((0..300).map(|slot| {
            (frame.snapshot.tick, frame.clock_s) = (slot.min(150), slot as f64 / 50.0);
            output.encode(&frame, [0.0; 3].into()).unwrap()
        }));
        assert_eq!([&lines[150], &lines[299]], [b"2.00\n", b"1.00\n"]);
    }

    #[test]
    fn a_slower_output_sends_evenly_spaced_ticks() {
        let listener = UdpSocket::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let mut output =
            Output::new(&format!("json:udp://{address}@50").parse().unwrap(), Sink::udp(&address).unwrap());
        let mut frame = Frame::default();
        frame.snapshot.aircraft.push(Default::default());
        for tick in 0..=600 {
            (frame.snapshot.tick, frame.clock_s) = (tick, tick as f64 / 1000.0);
            output.offer(&frame, [0.0; 3].into());
        }
        let mut buffer = [0; 4096];
        for tick in (0..=600).step_by(20) {
            let length = listener.recv(&mut buffer).unwrap();
            assert_eq!(serde_json::from_slice::<serde_json::Value>(&buffer[..length]).unwrap()["tick"], tick);
        }
    }
}
