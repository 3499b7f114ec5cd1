//! States whose every figure is known.

use glam::{DQuat, DVec3, EulerRot};
use tipstall_field::Place;
use tipstall_firmware_bridge::Truth;
use tipstall_firmware_bridge::controller::Radio;
use tipstall_protocol::{AircraftState, GRAVITY_M_S2};

pub(crate) const RADIO: Radio =
    [1100, 1200, 1300, 1400, 1600, 1700, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000];
pub(crate) const GRAVITY: DVec3 = DVec3::new(0.0, 0.0, GRAVITY_M_S2);

pub(crate) fn recorded(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/links/recorded/{name}.bin", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub(crate) fn place(latitude_deg: f64, longitude_deg: f64, altitude_m: f64) -> Place {
    [latitude_deg.to_radians(), longitude_deg.to_radians(), altitude_m].into()
}

pub(crate) fn truth(state: &AircraftState, time_s: f64) -> Truth<'_> {
    Truth::new(state, place(47.0, 8.0, 100.0), time_s)
}

/// That of the recordings.
pub(crate) fn banked() -> AircraftState {
    let mut state = AircraftState::default();
    let turn =
        DQuat::from_euler(EulerRot::ZYX, 30_f64.to_radians(), 10_f64.to_radians(), 20_f64.to_radians());
    (state.attitude, state.specific_force_body_m_s2) = (turn.into(), turn.inverse() * -GRAVITY);
    (state.position_ned_m, state.height_above_ground_m) = (DVec3::new(100.0, 200.0, -50.0), 50.0);
    state.velocity_ned_m_s = DVec3::new(10.0, 5.0, -1.0);
    state.rates_body_rad_s = DVec3::new(5.0, 6.0, 7.0).map(f64::to_radians);
    // It indicates 15 m/s. At 150 m the standard atmosphere's density is 1.2075 kg/m³.
    state.airspeed_m_s = 15.0 * (1.225_f64 / 1.2075).sqrt();
    (state.power.battery_v, state.power.current_a) = (12.3, 4.5);
    state
}

/// In a balanced turn at 20 m/s and 45 degrees of bank.
pub(crate) fn turning(climb_m_s: f64, time_s: f64) -> AircraftState {
    let (mut state, turn_rad_s) = (AircraftState::default(), GRAVITY_M_S2 / 20.0);
    let (sin, cos) = libm::sincos(turn_rad_s * time_s);
    let turn = DQuat::from_euler(
        EulerRot::ZYX,
        turn_rad_s * time_s,
        libm::atan2(climb_m_s, 20.0),
        45_f64.to_radians(),
    );
    state.attitude = turn.into();
    state.position_ned_m =
        DVec3::new(20.0 / turn_rad_s * sin, 20.0 / turn_rad_s * (1.0 - cos), -climb_m_s * time_s);
    state.velocity_ned_m_s = DVec3::new(20.0 * cos, 20.0 * sin, -climb_m_s);
    state.rates_body_rad_s = turn.inverse() * DVec3::Z * turn_rad_s;
    state.specific_force_body_m_s2 = turn.inverse() * (GRAVITY_M_S2 * DVec3::new(-sin, cos, 0.0) - GRAVITY);
    state.airspeed_m_s = state.velocity_ned_m_s.length();
    state
}

#[track_caller]
pub(crate) fn assert_near(found: impl IntoIterator<Item = impl Into<f64>>, wanted: &[f64], within: f64) {
    let found: Vec<f64> = found.into_iter().map(Into::into).collect();
    let is_near = found.iter().zip(wanted).all(|(found, wanted)| (found - wanted).abs() <= within);
    assert!(is_near && found.len() == wanted.len(), "{found:?} is not {wanted:?}");
}
