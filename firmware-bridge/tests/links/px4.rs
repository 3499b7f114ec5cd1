use glam::DVec3;
use mavlink::dialects::common::{HIL_ACTUATOR_CONTROLS_DATA, MavMessage, MavModeFlag};
use mavlink::{MavHeader, MavlinkReader, write_v2_msg};
use tipstall_firmware_bridge::Truth;
use tipstall_firmware_bridge::controller::px4::{Heard, Link};
use tipstall_firmware_bridge::sensors::Readings;

use crate::pose::{RADIO, assert_near, banked, place};

pub(crate) fn messages(bytes: &[u8]) -> Vec<MavMessage> {
    let mut reader = MavlinkReader::new(bytes);
    std::iter::from_fn(|| reader.read_any_message().ok()).map(|(_, message)| message).collect()
}

pub(crate) fn bytes(message: &MavMessage) -> Vec<u8> {
    let mut bytes = Vec::new();
    write_v2_msg(&mut bytes, MavHeader::default(), message).unwrap();
    bytes
}

#[test]
fn a_sample_has_whole_sensors_in_its_own_units() {
    let mut state = banked();
    (state.position_ned_m, state.airspeed_m_s) = (DVec3::ZERO, 20.0);
    let truth = Truth::new(&state, place(47.0, -8.0, 0.0), 1.004);
    let sample = messages(&Link::default().sample(&truth, &Readings::of(&truth), Some(&RADIO)));
    let [
        MavMessage::HEARTBEAT(_),
        MavMessage::HIL_GPS(gps),
        MavMessage::RC_CHANNELS(radio),
        MavMessage::HIL_SENSOR(all),
    ] = &sample[..]
    else {
        panic!("{sample:?}")
    };
    assert_near(
        [all.abs_pressure, all.diff_pressure, all.pressure_alt, all.temperature],
        &[1013.25, 2.45, 0.0, 15.0],
        1e-3,
    );
    assert_near([all.xacc, all.yacc, all.zacc, all.zgyro], &[1.703, -3.303, -9.075, 0.122], 1e-3);
    assert_eq!((all.time_usec, all.fields_updated.bits()), (1_004_000, 0x7 | 0x38 | 0x1c0 | 0x1a00 | 0x400));
    assert_eq!(
        (gps.lat, gps.lon, gps.fix_type, gps.vn, gps.vd, gps.cog),
        (470_000_000, -80_000_000, 3, 1000, -100, 2656)
    );
    assert_eq!((radio.chan1_raw, radio.chan6_raw, radio.chan16_raw), (1100, 1700, 1000));
}

#[test]
fn outputs_count_only_when_armed_and_are_found_after_a_broken_frame() {
    let actuators = |mode| {
        let mut all = HIL_ACTUATOR_CONTROLS_DATA { time_usec: 7, mode, ..Default::default() };
        [all.controls[0], all.controls[1], all.controls[2]] = [0.5, f32::NAN, 9.0];
        bytes(&MavMessage::HIL_ACTUATOR_CONTROLS(all))
    };
    let (armed, mut link) = (actuators(MavModeFlag::MAV_MODE_FLAG_SAFETY_ARMED), Link::default());
    let stream = [&armed[..30], &armed, &actuators(MavModeFlag::empty())].concat();
    let heard: Vec<_> = stream.chunks(7).flat_map(|bytes| link.read(bytes)).collect();
    let [Heard::Actuators { outputs: Some(outputs), .. }, Heard::Actuators { outputs: None, .. }] = heard[..]
    else {
        panic!("{heard:?}")
    };
    assert_eq!(outputs[..4], [Some(0.5), None, Some(1.0), Some(0.0)]);
}
