//! A receiver on a pseudo-terminal, and each protocol's frames, built bit by bit from its specification.

use std::io::{Read, Write};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use serialport::{SerialPort, TTYPort};

pub(crate) const LOW: u16 = 172;
pub(crate) const CENTRE: u16 = 992;
pub(crate) const HIGH: u16 = 1811;

/// Sixteen channels of eleven bits. Those that are not given are low.
fn packed(channels: &[u16]) -> Vec<u8> {
    let counts = [channels, &[LOW; 16]].concat();
    let bit = |index: usize| (counts[index / 11] >> (index % 11) & 1) as u8;
    (0..22).map(|byte| (0..8).map(|place| bit(byte * 8 + place) << place).sum()).collect()
}

pub(crate) fn crsf_checksum(body: &[u8]) -> u8 {
    let shift = |crc: u8, _| (crc << 1) ^ if crc & 0x80 == 0 { 0 } else { 0xd5 };
    body.iter().fold(0, |crc, byte| (0..8).fold(crc ^ byte, shift))
}

/// CRSF's channels frame.
pub(crate) fn frame(sticks: [u16; 4]) -> Vec<u8> {
    frame_of(&sticks)
}

fn frame_of(channels: &[u16]) -> Vec<u8> {
    let body = [vec![0x16], packed(channels)].concat();
    [&[0xc8, 24], &body[..], &[crsf_checksum(&body)]].concat()
}

pub(crate) fn sbus(sticks: [u16; 4], flags: u8) -> Vec<u8> {
    [vec![0x0f], packed(&sticks), vec![flags, 0]].concat()
}

pub(crate) fn ibus(sticks_us: [u16; 4]) -> Vec<u8> {
    let channels = sticks_us.into_iter().chain([1500; 10]).flat_map(u16::to_le_bytes);
    let body: Vec<u8> = [0x20, 0x40].into_iter().chain(channels).collect();
    let checksum = body.iter().fold(0xffff, |rest, byte| rest - u16::from(*byte));
    [body, checksum.to_le_bytes().into()].concat()
}

/// Its last two channels are not in use.
pub(crate) fn sumd(sticks_us: [u16; 4], status: u8) -> Vec<u8> {
    let channels = sticks_us.into_iter().chain([0; 2]).flat_map(|us| (8 * us).to_be_bytes());
    let body: Vec<u8> = [0xa8, status, 6].into_iter().chain(channels).collect();
    let shift = |crc: u16, _| (crc << 1) ^ if crc & 0x8000 == 0 { 0 } else { 0x1021 };
    let checksum = body.iter().fold(0, |crc, byte| (0..8).fold(crc ^ u16::from(*byte) << 8, shift));
    [body, checksum.to_be_bytes().into()].concat()
}

/// Repeats some bytes at 250 Hz until it is dropped.
pub(crate) struct Receiver {
    pub(crate) path: String,
    wire: Arc<Mutex<Wire>>,
}

#[derive(Default)]
struct Wire {
    sending: Vec<u8>,
    heard: Vec<u8>,
}

impl Receiver {
    pub(crate) fn new() -> Self {
        Self::at(420_000)
    }

    /// As on a real line, a port that is set to another speed gets nonsense.
    pub(crate) fn at(baud: u32) -> Self {
        let (mut ours, mut port) = TTYPort::pair().unwrap();
        port.set_baud_rate(baud).unwrap();
        let (path, wire) = (port.name().unwrap(), Arc::<Mutex<Wire>>::default());
        let alive = Arc::downgrade(&wire);
        thread::spawn(move || {
            while let Some(wire) = alive.upgrade() {
                let garble = if port.baud_rate().unwrap() == baud { 0 } else { 0x5b };
                let bytes: Vec<u8> = wire.lock().unwrap().sending.iter().map(|byte| byte ^ garble).collect();
                ours.write_all(&bytes).ok();
                let mut reply = vec![0; ours.bytes_to_read().unwrap_or(0) as usize];
                ours.read_exact(&mut reply).ok();
                wire.lock().unwrap().heard.extend(reply);
                drop(wire);
                thread::sleep(Duration::from_millis(4));
            }
        });
        Self { path, wire }
    }

    pub(crate) fn spec(&self) -> String {
        format!("crsf:{}", self.path)
    }

    pub(crate) fn any_protocol(&self) -> String {
        format!("serial:{}", self.path)
    }

    pub(crate) fn repeat(&self, bytes: Vec<u8>) {
        self.wire.lock().unwrap().sending = bytes;
    }

    /// The first four channels, in CRSF's counts.
    pub(crate) fn hold(&self, sticks: [u16; 4]) {
        self.hold_all(&sticks);
    }

    /// Likewise as many as are given. The rest are low.
    pub(crate) fn hold_all(&self, channels: &[u16]) {
        self.repeat(frame_of(channels));
    }

    /// All that has been written to it.
    pub(crate) fn heard(&self) -> Vec<u8> {
        self.wire.lock().unwrap().heard.clone()
    }
}
