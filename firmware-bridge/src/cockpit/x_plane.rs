//! X-Plane's DATA packet, as version 11 sends it.

use tipstall_protocol::GRAVITY_M_S2;

use super::{FEET_A_METRE, KNOTS_A_M_S};
use crate::Truth;

const EMPTY: f64 = -999.0;

/// One datagram, with the rows for speeds, g, rates, attitude, place and motion.
pub fn packet(truth: &Truth<'_>) -> Vec<u8> {
    let (state, place) = (truth.state, truth.place());
    let (position, velocity, rates) = (state.position_ned_m, state.velocity_ned_m_s, state.rates_body_rad_s);
    let g = -state.specific_force_body_m_s2 / GRAVITY_M_S2;
    let [indicated_kt, true_kt, ground_kt] =
        [truth.indicated(state.airspeed_m_s), state.airspeed_m_s, velocity.truncate().length()]
            .map(|it| it * KNOTS_A_M_S);
    let [pitch_deg, roll_deg] = [state.attitude.pitch_rad, state.attitude.roll_rad].map(f64::to_degrees);
    let [altitude_ft, height_ft] =
        [place.altitude_m, state.height_above_ground_m].map(|it| it * FEET_A_METRE);
    let rows: [(i32, &[f64]); 6] = [
        (3, &[indicated_kt, indicated_kt, true_kt, ground_kt]),
        (4, &[EMPTY, EMPTY, -velocity.z * 60.0 * FEET_A_METRE, EMPTY, g.z, g.x, g.y]),
        (16, &[rates.y, rates.x, rates.z]),
        (17, &[pitch_deg, roll_deg, truth.heading_deg(), truth.heading_deg()]),
        (20, &[place.latitude_rad.to_degrees(), place.longitude_rad.to_degrees(), altitude_ft, height_ft]),
        // East, up and south.
        (21, &[position.y, -position.z, -position.x, velocity.y, -velocity.z, -velocity.x]),
    ];
    let mut bytes = b"DATA*".to_vec();
    for (index, slots) in rows {
        bytes.extend(index.to_le_bytes());
        bytes.extend((0..8).flat_map(|slot| (*slots.get(slot).unwrap_or(&EMPTY) as f32).to_le_bytes()));
    }
    bytes
}
