use mavlink::dialects::common::MavMessage;
use tipstall_firmware_bridge::cockpit::ground_station::Telemetry;
use tipstall_firmware_bridge::cockpit::{flight_gear, x_plane};

use crate::pose::{assert_near, banked, recorded, truth};
use crate::px4::{bytes, messages};

#[test]
fn a_flightgear_packet_begins_as_arduplanes_does() {
    let (ours, theirs) =
        (flight_gear::packet(&truth(&banked(), 0.0)), recorded("arduplane-4.7.0-dev_fgnetfdm24_r20_p10_y30"));
    let place =
        |packet: &[u8]| Vec::from_iter(packet[8..32].as_chunks().0.iter().map(|it| f64::from_be_bytes(*it)));
    let angles = |packet: &[u8]| {
        Vec::from_iter(packet[36..48].as_chunks().0.iter().map(|it| f64::from(f32::from_be_bytes(*it))))
    };
    assert_eq!((ours.len(), &ours[..8]), (theirs.len(), &theirs[..8]));
    // Within 0.7 m: ArduPilot's Earth is a sphere.
    assert_near(place(&ours), &place(&theirs), 1e-7);
    assert_near(angles(&ours), &angles(&theirs), 1e-6);
}

#[test]
fn x_plane_rows_have_their_slots_and_units() {
    let packet = x_plane::packet(&truth(&banked(), 0.0));
    let row = |index: u8| {
        let row = packet[5..].chunks(36).find(|row| row[0] == index).unwrap();
        row[4..].as_chunks().0.iter().map(|it| f32::from_le_bytes(*it))
    };
    assert!(packet.starts_with(b"DATA") && packet.len() % 36 == 5);
    assert_near(row(3).take(4), &[29.16, 29.16, 29.37, 21.73], 0.01);
    assert_near(row(4).skip(4), &[0.9254, -0.1736, 0.3368, -999.0], 1e-4);
    assert_near(row(16).take(3), &[6.0, 5.0, 7.0].map(f64::to_radians), 1e-6);
    assert_near(row(17).take(3), &[10.0, 20.0, 30.0], 1e-4);
    assert_near(row(20).take(4), &[47.0009, 8.00263, 492.126, 164.042], 1e-4);
    assert_near(row(21).take(6), &[200.0, 50.0, -100.0, 5.0, 1.0, -10.0], 0.0);
}

#[test]
fn a_ground_station_gets_a_heartbeat_a_second_and_is_not_left_waiting() {
    let (state, mut telemetry) = (banked(), Telemetry::default());
    let sent: Vec<_> = (0..30)
        .flat_map(|tenth| messages(&telemetry.report(&truth(&state, f64::from(tenth) / 10.0))))
        .collect();
    assert_eq!(sent.iter().filter(|it| matches!(it, MavMessage::HEARTBEAT(_))).count(), 3);
    let asked = [
        MavMessage::PARAM_REQUEST_LIST(Default::default()),
        MavMessage::MISSION_REQUEST_LIST(Default::default()),
    ];
    let answers = messages(&telemetry.answer(&asked.each_ref().map(bytes).concat()));
    let [MavMessage::PARAM_VALUE(only), MavMessage::MISSION_COUNT(mission)] = &answers[..] else {
        panic!("{answers:?}")
    };
    assert_eq!((only.param_index, only.param_count, mission.count), (0, 1, 0));
}
