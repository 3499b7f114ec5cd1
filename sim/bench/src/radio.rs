//! A CRSF receiver, on a pseudo-terminal.

use std::io::{self, Write};

use serialport::{ClearBuffer, SerialPort, TTYPort};
use tipstall_protocol::Sticks;
use uf_crsf::packets::{PacketAddress, RcChannelsPacked, write_packet_to_buffer};

/// Of a frame of sixteen channels.
pub(crate) const FRAME_BYTES: usize = 26;
/// In CRSF's counts.
const CENTRE: f64 = 992.0;
const TRAVEL: f64 = 819.0;

pub(crate) struct Radio(TTYPort);

impl Radio {
    /// With the port's other end, which must stay open.
    pub(crate) fn new() -> io::Result<(Self, TTYPort)> {
        let (ours, theirs) = TTYPort::pair()?;
        Ok((Self(ours), theirs))
    }

    pub(crate) fn send(&mut self, sticks: &Sticks) -> io::Result<()> {
        let count = |position: f64| (CENTRE + TRAVEL * position) as u16;
        let (mut channels, mut frame) = ([count(-1.0); 16], [0; FRAME_BYTES]);
        let main = [sticks.aileron, -sticks.elevator, 2.0 * sticks.throttle - 1.0, sticks.rudder];
        channels[..main.len()].copy_from_slice(&main.map(count));
        write_packet_to_buffer(&mut frame, PacketAddress::FlightController, &RcChannelsPacked(channels))
            .map_err(|why| io::Error::other(format!("{why:?}")))?;
        self.0.write_all(&frame)
    }

    /// It would fill the port, if nobody read it.
    pub(crate) fn discard_telemetry(&self) -> io::Result<()> {
        Ok(self.0.clear(ClearBuffer::Input)?)
    }
}
