//! FlightGear's native flight model packet, version 24.

use tipstall_protocol::Axis;

use super::{FEET_A_METRE, KNOTS_A_M_S};
use crate::Truth;

const BYTES: usize = 408;
const VERSION: u32 = 24;
const RUNNING: u32 = 2;

/// It is big-endian, with fixed places for everything.
struct Packet([u8; BYTES]);

impl Packet {
    fn put<const N: usize>(&mut self, offset: usize, fields: impl IntoIterator<Item = [u8; N]>) {
        self.0[offset..].as_chunks_mut().0.iter_mut().zip(fields).for_each(|(place, field)| *place = field);
    }

    fn floats(&mut self, offset: usize, numbers: impl IntoIterator<Item = f64>) {
        self.put(offset, numbers.into_iter().map(|number| (number as f32).to_be_bytes()));
    }

    fn counts(&mut self, offset: usize, numbers: impl IntoIterator<Item = u32>) {
        self.put(offset, numbers.into_iter().map(u32::to_be_bytes));
    }
}

/// One datagram. The control surfaces follow the sticks.
pub fn packet(truth: &Truth<'_>) -> Vec<u8> {
    let (state, place, mut packet) = (truth.state, truth.place(), Packet([0; BYTES]));
    let (attitude, [p, q, r]) = (state.attitude, state.rates_body_rad_s.to_array());
    packet.counts(0, [VERSION]);
    packet.put(8, [place.longitude_rad, place.latitude_rad, place.altitude_m].map(f64::to_be_bytes));
    packet.floats(
        32,
        [
            state.height_above_ground_m,
            attitude.roll_rad,
            attitude.pitch_rad,
            truth.heading_deg().to_radians(),
        ],
    );
    packet.floats(48, [state.angle_of_attack_rad, state.sideslip_rad]);
    // It wants the rates of the Euler angles, which have no limit at the vertical.
    let (sin, cos) = libm::sincos(attitude.roll_rad);
    let heading_rad_s = (q * sin + r * cos) / libm::cos(attitude.pitch_rad).max(0.01);
    packet.floats(56, [p + heading_rad_s * libm::sin(attitude.pitch_rad), q * cos - r * sin, heading_rad_s]);
    packet.floats(
        68,
        [truth.indicated(state.airspeed_m_s) * KNOTS_A_M_S, -state.velocity_ned_m_s.z * FEET_A_METRE],
    );
    let vectors =
        [state.velocity_ned_m_s, truth.to_body(state.velocity_ned_m_s), state.specific_force_body_m_s2];
    packet.floats(76, vectors.into_iter().flat_map(|vector| (vector * FEET_A_METRE).to_array()));
    packet.floats(116, [state.sideslip_rad.to_degrees()]);

    let (engines, wheels) = (state.power.propellers_rpm.iter().take(4), state.gear.iter().take(3));
    packet.counts(120, [engines.len() as u32].into_iter().chain(engines.clone().map(|_| RUNNING)));
    packet.floats(140, engines.map(|rpm| rpm.abs()));
    packet.counts(
        304,
        [wheels.len() as u32].into_iter().chain(wheels.clone().map(|wheel| (wheel.load_n > 0.0).into())),
    );
    packet.floats(320, wheels.map(|_| 1.0 - state.sticks.retracts));
    packet.floats(364, [20_000.0]);
    let (sticks, [aileron, elevator, rudder]) = (state.sticks, Axis::ALL.map(|axis| state.sticks.on(axis)));
    packet.floats(
        368,
        [
            -elevator,
            0.0,
            sticks.flaps,
            sticks.flaps,
            aileron,
            -aileron,
            -rudder,
            rudder,
            0.0,
            sticks.spoilers,
        ],
    );
    packet.0.into()
}
