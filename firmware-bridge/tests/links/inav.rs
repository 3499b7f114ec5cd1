use glam::{DQuat, DVec3, EulerRot};
use tipstall_firmware_bridge::Truth;
use tipstall_firmware_bridge::controller::msp::{self, Answers, Demands, Version};
use tipstall_firmware_bridge::controller::x_plane::{Heard, Link};
use tipstall_firmware_bridge::sensors::Readings;

use crate::pose::{RADIO, assert_near, banked, place, recorded, truth, turning};

fn shorts(bytes: &[u8]) -> Vec<f64> {
    bytes.as_chunks().0.iter().map(|pair| i16::from_le_bytes(*pair).into()).collect()
}

fn sample(version: Version, truth: &Truth<'_>) -> Vec<u8> {
    msp::simulation(version, truth, &Readings::of(truth), Some(&RADIO), true)
}

#[test]
fn a_sample_is_the_one_that_the_firmware_accepted() {
    let (mut state, theirs) = (banked(), recorded("stub_msp_simulator_v2.request"));
    state.position_ned_m = DVec3::ZERO;
    let (ours, payload) = (
        sample(Version::Two, &Truth::new(&state, place(47.123_456_7, 8.765_432_1, 150.0), 0.0)),
        &theirs[8..66],
    );
    assert_eq!(msp::request(msp::SIMULATOR, payload), theirs);
    assert_eq!((&ours[..32], &ours[54..]), (&payload[..32], &payload[54..]));
    assert_near(shorts(&ours[32..44]), &shorts(&payload[32..44]), 1.0);
    // The stub rounded the pressure. This is the standard atmosphere's.
    assert_near([i32::from_le_bytes(ours[44..48].try_into().unwrap())], &[99_536.0], 1.0);
}

#[test]
fn the_third_version_adds_the_current_and_the_radio() {
    let state = banked();
    let [two, three] = [Version::Two, Version::Three].map(|version| sample(version, &truth(&state, 0.0)));
    assert_eq!((three.len(), three[0], &three[3..58]), (80, 3, &two[2..57]));
    assert_eq!(shorts(&three[58..70]), [0.0, 45.0, 1100.0, 1200.0, 1300.0, 1400.0]);
}

#[test]
fn the_recorded_answer_is_found_among_junk_however_it_is_split() {
    let answer = recorded("inav-9.0.1_msp_simulator_v2.reply");
    let stream = [b"$X>junk$X", &answer[..12], &answer[..], &answer[..], &[0; 9]].concat();
    for size in 1..stream.len() {
        let mut answers = Answers::default();
        let found: Vec<_> = stream.chunks(size).flat_map(|bytes| answers.read(bytes)).collect();
        assert_eq!(found, [(); 2].map(|()| (msp::SIMULATOR, Some(answer[8..29].to_vec()))));
    }
    let demands = Demands::read(&answer[8..29]).unwrap();
    assert!(demands.is_an_aeroplane && demands.sticks.throttle == 0.0);
    assert_eq!(Demands::read(&[]), None);
}

#[test]
fn its_positive_demands_are_right_nose_down_and_left() {
    let sticks = Demands::read(&[250_i16, 100, 50, 0, 0].map(i16::to_le_bytes).concat()).unwrap().sticks;
    assert_eq!([sticks.aileron, sticks.elevator, sticks.rudder, sticks.throttle], [0.5, -0.2, -0.1, 0.5]);
}

#[test]
fn a_level_turn_shows_no_false_climb() {
    let sample = sample(Version::Two, &truth(&turning(0.0, 3.0), 3.0));
    let [roll, nose_down, _, forward, left, up] = shorts(&sample[26..38])[..] else { unreachable!() };
    assert_near([forward, left, up], &[0.0, 0.0, 1414.0], 1.0);
    let lean =
        DQuat::from_euler(EulerRot::ZYX, 0.0, (nose_down / 10.0).to_radians(), (roll / 10.0).to_radians());
    assert_near([(lean * DVec3::new(forward, left, up)).z], &[1000.0], 1.0);
}

#[test]
fn every_recorded_dataref_is_answered_under_its_own_number() {
    let (recording, mut link, mut heard) =
        (recorded("inav-9.0.1_xplane_first_of_each.lenprefixed"), Link::default(), Vec::new());
    let mut rest = &recording[..];
    while let Some((length, after)) = rest.split_first_chunk() {
        let datagram;
        (datagram, rest) = after.split_at(u16::from_le_bytes(*length).into());
        heard.push(link.read(datagram).unwrap());
    }
    assert_eq!(heard, [[Heard::Subscription; 29].as_slice(), &[Heard::Control; 10]].concat());
    assert_eq!(link.outputs(), &[None; 16], "it had no outputs yet, which is not full deflection");

    let state = banked();
    let answer = link.answer(&truth(&state, 0.0), &Readings::of(&truth(&state, 0.0)), &RADIO);
    let (pairs, []) = answer.strip_prefix(b"RREF,").unwrap().as_chunks::<8>() else { panic!() };
    assert!(pairs.iter().map(|pair| pair[0]).eq((0..20).chain(21..30)));
    let place = [47.0009, 8.00263, 150.0, 50.0, 5.0, 1.0, -10.0, 11.180, 15.0, 20.0, 10.0, 30.0, 26.565];
    let senses = [-0.1736, 0.3368, 0.9254, 5.0, 6.0, 7.0, 29.393];
    let joystick = [1.0, -0.8, -0.6, 0.3, -0.2, 0.6, 0.7, 0.0, 0.0];
    let values = pairs.iter().map(|pair| f32::from_le_bytes(pair.as_chunks().0[1]));
    assert_near(values, &[&place[..], &senses, &joystick].concat(), 1e-3);
}
