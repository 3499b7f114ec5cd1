//! A short name for a physical state, for telling whether two flights ended alike.

use std::fmt;

use crc::{CRC_64_XZ, Crc, Digest, Table};
use tipstall_protocol::{AircraftState, Frame};

/// A published checksum, so that no compiler or library can change it.
static CHECKSUM: Crc<u64, Table<16>> = Crc::<u64, Table<16>>::new(&CRC_64_XZ);

/// Of every bit of the poses, velocities, power, servos and wheels, and of what each body holds.
/// The drawn flex, the time and the settings are left out. It displays as 16 hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StateHash(u64);

impl StateHash {
    /// The hash of the moment in `frame`.
    pub fn of(frame: &Frame) -> Self {
        let mut numbers = Numbers { digest: CHECKSUM.digest(), waiting: Default::default(), count: 0 };
        frame.snapshot.aircraft.iter().for_each(|aircraft| describe(aircraft, &mut numbers));
        for body in &frame.bodies {
            numbers.extend([body.aircraft as f64, body.segments.len() as f64]);
            numbers.extend(body.datum_ned_m.to_array());
            numbers.extend(body.world_from_body.to_array());
            numbers.extend(body.segments.iter().map(|flex| flex.segment as f64));
        }
        Self(numbers.checksum())
    }

    /// As a number.
    pub fn bits(self) -> u64 {
        self.0
    }
}

/// The checksum is several times quicker over 16 bytes at once, so numbers wait to go in together.
struct Numbers {
    digest: Digest<'static, u64, Table<16>>,
    waiting: [[u8; 8]; 32],
    count: usize,
}

impl Numbers {
    fn extend(&mut self, numbers: impl IntoIterator<Item = f64>) {
        for number in numbers {
            self.waiting[self.count] = number.to_le_bytes();
            self.count = (self.count + 1) % self.waiting.len();
            if self.count == 0 {
                self.digest.update(self.waiting.as_flattened());
            }
        }
    }

    fn checksum(mut self) -> u64 {
        self.digest.update(self.waiting[..self.count].as_flattened());
        self.digest.finalize()
    }
}

fn describe(aircraft: &AircraftState, numbers: &mut Numbers) {
    let AircraftState { position_ned_m, velocity_ned_m_s, rates_body_rad_s, power, .. } = aircraft;
    numbers.extend(
        [position_ned_m, velocity_ned_m_s, rates_body_rad_s].into_iter().flat_map(|it| it.to_array()),
    );
    numbers.extend([power.battery_v, power.current_a, power.used_mah, power.fuel_left.unwrap_or_default()]);
    numbers.extend(power.propellers_rpm.iter().copied());
    numbers.extend(power.engines_running.iter().copied().map(f64::from));
    numbers.extend(aircraft.servos_rad.iter().copied());
    numbers.extend(aircraft.gear.iter().map(|wheel| wheel.compression_m));
}

impl fmt::Display for StateHash {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:016x}", self.0)
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec3;
    use tipstall_protocol::SegmentFlex;

    use super::*;

    fn hash(change: impl FnOnce(&mut Frame)) -> StateHash {
        let mut frame = Frame::default();
        frame.snapshot.aircraft.push(AircraftState::default());
        frame.bodies.push_mut(Default::default()).segments.push(SegmentFlex::new(0, DVec3::ZERO));
        change(&mut frame);
        StateHash::of(&frame)
    }

    #[test]
    fn it_follows_the_last_bit_of_the_physical_state_and_nothing_else() {
        let plain = hash(|_| {});
        assert_ne!(plain, hash(|frame| frame.snapshot.aircraft[0].velocity_ned_m_s.x = 0_f64.next_up()));
        assert_ne!(plain, hash(|frame| frame.bodies[0].segments[0].segment = 1));
        assert_eq!(plain, hash(|frame| frame.bodies[0].segments[0] = SegmentFlex::new(0, DVec3::X)));
        assert_eq!(plain, hash(|frame| (frame.clock_s, frame.snapshot.tick) = (1.0, 1)));
        assert_eq!(plain, hash(|frame| frame.snapshot.aircraft[0].damage.forgiving = true));
    }
}
