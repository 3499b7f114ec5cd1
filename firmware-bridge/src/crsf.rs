//! CRSF, as Crossfire and ExpressLRS receivers send it.

use uf_crsf::CrsfParser;
use uf_crsf::packets::{CrsfPacket, RcChannelsPacked};

/// What ExpressLRS receivers use. The specification's 416,666 is within a UART's tolerance of it.
pub const BAUD: u32 = 420_000;

const CHANNELS_FRAME: u8 = 0x16;
const CHANNELS_BYTES: usize = 22;
const LONGEST_FRAME_BYTES: usize = 64;
const CENTRE_COUNTS: f64 = 992.0;
const US_PER_COUNT: f64 = 5.0 / 8.0;

/// Sixteen channels, as the servo pulse widths that they stand for.
pub type ChannelsUs = [f64; 16];

/// Something found in the byte stream.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A frame of channels. CRSF has no failsafe flag: these just stop.
    Channels(ChannelsUs),
    /// A byte that belongs to no valid frame.
    Junk,
}

/// Finds frames however the bytes are split between reads.
#[derive(Debug, Default)]
pub struct Decoder {
    parser: CrsfParser,
}

impl Decoder {
    /// Takes the next bytes of the stream. Valid frames of other kinds are passed over.
    pub fn feed(&mut self, mut bytes: &[u8], mut found: impl FnMut(Event)) {
        while let Some(frame) = self.parser.next_raw_packet(&mut bytes) {
            match frame {
                Ok(frame) if frame.raw_packet_type() != CHANNELS_FRAME => {}
                Ok(frame) => found(channels_of(frame.payload()).map_or(Event::Junk, Event::Channels)),
                Err(_) => found(Event::Junk),
            }
        }
    }

    /// Ends the stream, giving up on a frame that was begun, and finding any that it was hiding.
    pub fn finish(mut self, found: impl FnMut(Event)) {
        self.feed(&[0xff; LONGEST_FRAME_BYTES], found);
    }
}

/// A radio may append to the payload, as EdgeTX does with its arming byte.
fn channels_of(payload: &[u8]) -> Option<ChannelsUs> {
    let RcChannelsPacked(counts) = RcChannelsPacked::from_bytes(payload.get(..CHANNELS_BYTES)?).ok()?;
    Some(counts.map(|count| 1500.0 + (f64::from(count) - CENTRE_COUNTS) * US_PER_COUNT))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Built bit by bit from the specification, apart from the code under test.
    fn frame(counts: [u16; 16], appended: &[u8]) -> Vec<u8> {
        let bit = |index: usize| (counts[index / 11] >> (index % 11) & 1) as u8;
        let mut body = vec![0x16];
        body.extend((0..22).map(|byte| (0..8).map(|place| bit(byte * 8 + place) << place).sum::<u8>()));
        body.extend(appended);
        let shift = |crc: u8, _| (crc << 1) ^ if crc & 0x80 == 0 { 0 } else { 0xd5 };
        let crc = body.iter().fold(0, |crc, byte| (0..8).fold(crc ^ byte, shift));
        [&[0xc8, body.len() as u8 + 1], &body[..], &[crc]].concat()
    }

    fn decode(bytes: &[u8], read_size: usize) -> Vec<ChannelsUs> {
        let (mut decoder, mut frames) = (Decoder::default(), Vec::new());
        let mut keep = |event| {
            if let Event::Channels(channels) = event {
                frames.push(channels);
            }
        };
        bytes.chunks(read_size).for_each(|read| decoder.feed(read, &mut keep));
        decoder.finish(keep);
        frames
    }

    #[test]
    fn counts_become_the_specified_pulse_widths() {
        let mut counts = [992; 16];
        (counts[0], counts[15]) = (172, 1811);
        for appended in [&[][..], &[1]] {
            let frames = decode(&frame(counts, appended), 64);
            assert_eq!([frames[0][0], frames[0][1], frames[0][15]], [987.5, 1500.0, 2011.875]);
        }
    }

    #[test]
    fn no_single_wrong_bit_in_the_body_gets_through() {
        for bit in 8..26 * 8 {
            let mut bytes = frame([992; 16], &[]);
            bytes[bit / 8] ^= 1 << (bit % 8);
            assert!(decode(&bytes, 64).is_empty(), "bit {bit}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn frames_after_junk_are_found_at_any_read_size(
            junk in prop::collection::vec(any::<u8>(), 0..40),
            counts in prop::array::uniform16(0..2048_u16),
            read_size in 1..200_usize,
        ) {
            let bytes = [junk, frame(counts, &[]).repeat(10)].concat();
            let frames = decode(&bytes, read_size);
            prop_assert!(frames.len() >= 7);
            prop_assert_eq!(frames, decode(&bytes, bytes.len()));
        }
    }
}
