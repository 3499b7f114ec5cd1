//! The time from a receiver's bytes to a streamed state that shows them.

use std::io::{self, Read};
use std::net::{Ipv4Addr, UdpSocket};
use std::thread;
use std::time::{Duration, Instant};

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde::Serialize;
use serialport::SerialPort;
use tipstall_protocol::{AircraftState, Snapshot, Spread, Sticks};

use crate::BenchError;
use crate::radio::{FRAME_BYTES, Radio};

/// Too little to bother the model.
const NUDGE: f64 = 0.02;
/// Drawn at random, so that nudges fall at every phase of the tick.
const PAUSE_US: std::ops::Range<u64> = 2000..4000;
/// After a stall, the daemon may want several frames before it trusts the link again.
const MISSED: Duration = Duration::from_millis(20);
const PATIENCE: Duration = Duration::from_secs(10);
/// The upper edges of the histogram's bins.
const EDGES_US: [u64; 9] = [250, 500, 750, 1000, 1250, 1500, 2000, 5000, 10_000];

/// Nudges the aileron to and fro, and listens for that in the states.
pub(crate) struct Probe {
    pub(crate) radio: Radio,
    stream: UdpSocket,
    buffer: Vec<u8>,
    chance: Pcg32,
}

#[derive(Debug, Serialize)]
pub(crate) struct Latency {
    pub(crate) spread_us: Spread,
    pub(crate) histogram: Vec<Bin>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Bin {
    /// The last has no end.
    pub(crate) under_us: Option<u64>,
    pub(crate) count: usize,
}

impl Probe {
    pub(crate) fn new(radio: Radio) -> io::Result<Self> {
        let stream = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        stream.set_read_timeout(Some(PATIENCE))?;
        Ok(Self { radio, stream, buffer: vec![0; u16::MAX.into()], chance: Pcg32::seed_from_u64(0) })
    }

    /// Where the states are to be sent.
    pub(crate) fn address(&self) -> io::Result<std::net::SocketAddr> {
        self.stream.local_addr()
    }

    /// The next, and when it came.
    pub(crate) fn next_state(&mut self) -> Result<(Snapshot, Instant), BenchError> {
        let length = self.stream.recv(&mut self.buffer).map_err(|_| BenchError::Stuck("a streamed state"))?;
        let arrived = Instant::now();
        Ok((serde_json::from_slice(&self.buffer[..length]).map_err(io::Error::other)?, arrived))
    }

    /// Holds `sticks` for `length`, but for the nudges.
    pub(crate) fn nudge(&mut self, sticks: Sticks, length: Duration) -> Result<Latency, BenchError> {
        let (end, mut times_us) = (Instant::now() + length, Vec::new());
        while Instant::now() < end {
            for side in [1.0, -1.0] {
                times_us.push(self.round_trip(&sticks.aileron(side * NUDGE))?.as_micros() as u64);
            }
        }
        Ok(Latency::of(times_us))
    }

    fn round_trip(&mut self, sticks: &Sticks) -> Result<Duration, BenchError> {
        thread::sleep(Duration::from_micros(self.chance.random_range(PAUSE_US)));
        self.radio.discard_telemetry()?;
        self.stream.set_nonblocking(true)?;
        while self.stream.recv(&mut self.buffer).is_ok() {}
        self.stream.set_nonblocking(false)?;

        let sent = Instant::now();
        self.radio.send(sticks)?;
        while sent.elapsed() < PATIENCE {
            let (state, arrived) = self.next_state()?;
            if state.aircraft.first().is_some_and(|ours| ours.sticks.aileron * sticks.aileron > 0.0) {
                return Ok(arrived - sent);
            }
            if arrived - sent > MISSED {
                self.radio.send(sticks)?;
            }
        }
        Err(BenchError::Stuck("the aileron to move"))
    }
}

impl Latency {
    fn of(mut times_us: Vec<u64>) -> Self {
        times_us.sort_unstable();
        let at_percent =
            |percent: usize| times_us.get((times_us.len() * percent).div_ceil(100).saturating_sub(1));
        let mut spread_us = Spread::default();
        [spread_us.p50, spread_us.p99, spread_us.max] =
            [50, 99, 100].map(|it| at_percent(it).copied().unwrap_or(0));
        let mut counted = 0;
        let bin = |under_us: Option<u64>| {
            let so_far = times_us.partition_point(|us| under_us.is_none_or(|under_us| *us < under_us));
            Bin { under_us, count: so_far - std::mem::replace(&mut counted, so_far) }
        };
        Self { spread_us, histogram: EDGES_US.map(Some).into_iter().chain([None]).map(bin).collect() }
    }
}

/// The least that this machine could take: a thread that answers each frame at once, with no tick.
pub(crate) fn of_a_relay(length: Duration) -> Result<Spread, BenchError> {
    let (radio, mut port) = Radio::new()?;
    let (mut probe, socket) = (Probe::new(radio)?, UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?);
    socket.connect(probe.address()?)?;
    port.set_timeout(PATIENCE).map_err(io::Error::from)?;
    let answers = [NUDGE, -NUDGE].map(|aileron| {
        let mut state = Snapshot::default();
        state.aircraft.push_mut(AircraftState::default()).sticks.aileron = aileron;
        serde_json::to_vec(&state).unwrap_or_default()
    });
    // It ends when the probe's end of the port is closed.
    thread::Builder::new().name("relay".to_owned()).spawn(move || {
        answers
            .iter()
            .cycle()
            .try_for_each(|answer| port.read_exact(&mut [0; FRAME_BYTES]).and(socket.send(answer)).map(drop))
    })?;
    Ok(probe.nudge(Sticks::idle(), length)?.spread_us)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_time_is_in_one_bin_and_the_percentiles_are_by_rank() {
        let Latency { spread_us, histogram } =
            Latency::of((1..=199).map(|it| 5 * it).chain([70_000]).rev().collect());
        assert_eq!([spread_us.p50, spread_us.p99, spread_us.max], [500, 990, 70_000]);
        let counts: Vec<usize> = histogram.iter().map(|bin| bin.count).collect();
        assert_eq!(counts, [49, 50, 50, 50, 0, 0, 0, 0, 0, 1]);
    }
}
