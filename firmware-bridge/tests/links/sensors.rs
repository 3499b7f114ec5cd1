use glam::{DQuat, DVec3};
use tipstall_firmware_bridge::sensors::{Readings, Sensors};
use tipstall_protocol::{AircraftState, Sensor};

use crate::pose::{GRAVITY, assert_near, banked, truth, turning};

const DT: f64 = 0.004;

/// A climbing turn's states and readings.
fn flown(seed: u64, seconds: f64, failed: &[Sensor]) -> Vec<(AircraftState, Readings)> {
    let mut sensors = Sensors::new(seed);
    let sample = |time_s: f64| {
        let state = turning(3.0, time_s);
        let readings = sensors.read(&truth(&state, time_s), if time_s > 0.5 { failed } else { &[] });
        (state, readings)
    };
    (0..=(seconds / DT) as u32).map(|step| f64::from(step) * DT).map(sample).collect()
}

/// How far the attitude, the velocity and the position are out, after dead reckoning from the first state.
fn drift(samples: &[(AircraftState, Readings)]) -> [f64; 3] {
    let (first, last) = (&samples[0].0, &samples.last().unwrap().0);
    let (mut turn, mut velocity, mut position) =
        (first.attitude.world_from_body, first.velocity_ned_m_s, first.position_ned_m);
    for (_, readings) in &samples[1..] {
        let half = DQuat::from_scaled_axis(readings.gyro_rad_s * DT / 2.0);
        let gain = (turn * half * readings.accelerometer_m_s2 + GRAVITY) * DT;
        (turn, velocity, position) =
            (turn * half * half, velocity + gain, position + (velocity + gain / 2.0) * DT);
    }
    [
        turn.angle_between(last.attitude.world_from_body),
        velocity.distance(last.velocity_ned_m_s),
        position.distance(last.position_ned_m),
    ]
}

#[test]
fn in_a_climbing_turn_they_integrate_back_to_the_true_path() {
    let mut samples = flown(1, 13.0, &[]);
    // An estimator learns the biases, as these are learned from a run with the same seed.
    let (mut parked, mut sensors) = (banked(), Sensors::new(1));
    parked.velocity_ned_m_s = DVec3::ZERO;
    let still: Vec<_> =
        (0..samples.len()).map(|step| sensors.read(&truth(&parked, step as f64 * DT), &[])).collect();
    let [uncorrected_rad, ..] = drift(&samples);
    assert!((1e-3..0.05).contains(&uncorrected_rad), "a bias is small, but there: {uncorrected_rad}");
    for ((_, readings), still) in samples.iter_mut().zip(still) {
        readings.gyro_rad_s -= still.gyro_rad_s;
        readings.accelerometer_m_s2 -= still.accelerometer_m_s2 - parked.specific_force_body_m_s2;
    }
    assert_near(drift(&samples), &[0.0; 3], 1e-3);
}

#[test]
fn the_gps_is_late_and_five_a_second_and_the_rest_agree_with_it() {
    let samples = flown(2, 10.0, &[]);
    assert_eq!(samples[1..].iter().filter(|(_, readings)| readings.gps_is_new).count(), 50);
    for (index, (state, readings)) in samples.iter().enumerate().skip(50).filter(|(_, (_, it))| it.gps_is_new)
    {
        let (then, fix) = (&samples[index - 25].0, readings.gps.unwrap());
        // At 47 degrees, a degree is 111.17 km by 76.06 km.
        let [north_deg, east_deg] =
            [fix.place.latitude_rad.to_degrees() - 47.0, fix.place.longitude_rad.to_degrees() - 8.0];
        assert_near(
            [111_170.0 * north_deg, 76_060.0 * east_deg, 100.0 - fix.place.altitude_m],
            &then.position_ned_m.to_array(),
            0.8,
        );
        assert_near(fix.velocity_ned_m_s.to_array(), &then.velocity_ned_m_s.to_array(), 0.2);
        // At 100 m the standard atmosphere has 100 129 Pa, and loses 11.9 for each metre.
        assert_near([(readings.pressure_pa - 100_129.0) / 11.9], &[state.position_ned_m.z], 3.0);
        let north = state.attitude.world_from_body * readings.compass_gauss;
        // A dipole's field dips at atan(2 tan latitude).
        assert_near([north.y / north.x, north.z / north.x], &[0.0, 2.145], 0.12);
        assert_near([readings.airspeed_m_s()], &[20.11], 0.15);
    }
}

#[test]
fn parked_every_sensor_varies_and_a_seed_repeats() {
    let mut parked = banked();
    parked.velocity_ned_m_s = DVec3::ZERO;
    let read = |seed| {
        let mut sensors = Sensors::new(seed);
        [0.0, 0.2, 0.4].map(|time_s| sensors.read(&truth(&parked, time_s), &[]))
    };
    let [_, one, other] = read(3);
    assert!(SENSORS.into_iter().all(|sensor| reading(sensor, &one) != reading(sensor, &other)));
    assert!(read(3) == read(3) && read(3) != read(4));
}

const SENSORS: [Sensor; 7] = [
    Sensor::Accelerometer,
    Sensor::Gyro,
    Sensor::Compass,
    Sensor::Barometer,
    Sensor::Pitot,
    Sensor::Gps,
    Sensor::Battery,
];

fn reading(sensor: Sensor, all: &Readings) -> Option<f64> {
    match sensor {
        Sensor::Accelerometer => Some(all.accelerometer_m_s2.x),
        Sensor::Gyro => Some(all.gyro_rad_s.x),
        Sensor::Compass => Some(all.compass_gauss.x),
        Sensor::Barometer => Some(all.pressure_pa),
        Sensor::Pitot => Some(all.pitot_pa),
        Sensor::Gps => all.gps.map(|fix| fix.place.latitude_rad),
        _ => Some(all.battery_v),
    }
}

#[test]
fn each_fails_alone() {
    for failed in SENSORS {
        let samples = flown(5, 2.0, &[failed]);
        let is_dead =
            |sensor: &Sensor| reading(*sensor, &samples[250].1) == reading(*sensor, &samples[500].1);
        assert_eq!(Vec::from_iter(SENSORS.into_iter().filter(is_dead)), [failed]);
    }
}

#[test]
fn a_throw_is_felt_in_full_within_the_sensors_range_and_a_reset_not_at_all() {
    let (mut state, mut sensors) = (AircraftState::default(), Sensors::new(6));
    let mut forward_m_s2 = |state: &AircraftState, step: u32| {
        sensors.read(&truth(state, f64::from(step) * DT), &[]).accelerometer_m_s2.x
    };
    forward_m_s2(&state, 0);
    state.velocity_ned_m_s.x = 12.0;
    let felt: Vec<f64> = (1..50).map(|step| forward_m_s2(&state, step)).collect();
    assert!(felt.iter().all(|it| *it < 16.0 * GRAVITY.z));
    assert_near([felt.iter().sum::<f64>() * DT], &[12.0], 0.05);
    (state.resets, state.velocity_ned_m_s.x) = (1, 0.0);
    assert_near([forward_m_s2(&state, 50)], &[0.0], 0.3);
}
