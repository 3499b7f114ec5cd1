//! Outputs for gauges and ground stations, and home-built panels.

use std::io::{BufRead, BufReader, Write};
use std::net::UdpSocket;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;
use serialport::{SerialPort, TTYPort};

use crate::receiver::{CENTRE, HIGH, LOW, Receiver};
use crate::rig::{Daemon, number};

fn listener() -> (UdpSocket, String) {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    let place = format!("udp://{}", socket.local_addr().unwrap());
    (socket, place)
}

fn receive(socket: &UdpSocket) -> Vec<u8> {
    let mut datagram = [0; 4096];
    let length = socket.recv(&mut datagram).unwrap();
    datagram[..length].to_vec()
}

/// Reads a line of hex from each, and prints what it makes of them.
const PYMAVLINK: &str = r"
import json
from pymavlink import fgFDM
from pymavlink.dialects.v20 import common
read = {it.get_type(): it.to_dict() for it in common.MAVLink(None).parse_buffer(bytes.fromhex(input()))}
packet = fgFDM.fgFDM()
packet.parse(bytes.fromhex(input()))
names = 'latitude longitude altitude agl phi theta psi vcas v_north v_east v_down rpm num_wheels'
print(json.dumps(read | {name: packet.get(name) for name in names.split()}))
";

#[test]
fn pymavlink_reads_the_state_from_two_outputs_at_once() {
    let [(station, station_at), (view, view_at)] = [listener(), listener()];
    let outputs = [format!("mavlink:{station_at}@1"), format!("flightgear:{view_at}@2")];
    let daemon = Daemon::start(&[
        "--input",
        "keyboard",
        "--launch",
        "final",
        "--output",
        &outputs[0],
        "--output",
        &outputs[1],
    ]);
    daemon.command("pause");
    let ours = daemon.ours();
    let newest = |socket: &UdpSocket| {
        socket.set_nonblocking(true).unwrap();
        while socket.recv(&mut [0; 4096]).is_ok() {}
        socket.set_nonblocking(false).unwrap();
        receive(socket);
        receive(socket).iter().map(|byte| format!("{byte:02x}")).collect::<String>()
    };
    let mut python = Command::new("/usr/bin/python3");
    python.args(["-c", PYMAVLINK]).env("PYTHONPATH", concat!(env!("CARGO_MANIFEST_DIR"), "/target/python"));
    let mut python = python.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    writeln!(python.stdin.take().unwrap(), "{}\n{}", newest(&station), newest(&view)).unwrap();
    let read: Value = serde_json::from_slice(&python.wait_with_output().unwrap().stdout)
        .expect("scripts/test installs pymavlink");

    let (foot, degree) = (0.3048, 1_f64.to_radians());
    for (theirs, unit, true_one, within) in [
        ("/ATTITUDE/roll", 1.0, "/attitude/roll_rad", 1e-6),
        ("/ATTITUDE/pitch", 1.0, "/attitude/pitch_rad", 1e-6),
        ("/ATTITUDE/yaw", 1.0, "/attitude/yaw_rad", 1e-6),
        ("/GLOBAL_POSITION_INT/relative_alt", -0.001, "/position_ned_m/2", 1e-3),
        ("/GLOBAL_POSITION_INT/vx", 0.01, "/velocity_ned_m_s/0", 0.01),
        ("/GLOBAL_POSITION_INT/vy", 0.01, "/velocity_ned_m_s/1", 0.01),
        ("/VFR_HUD/airspeed", 1.0, "/airspeed_m_s", 0.2),
        ("/VFR_HUD/climb", -1.0, "/velocity_ned_m_s/2", 1e-5),
        ("/SYS_STATUS/voltage_battery", 0.001, "/power/battery_v", 1e-3),
        ("/agl", 1.0, "/height_above_ground_m", 1e-4),
        ("/theta", 1.0, "/attitude/pitch_rad", 1e-6),
        ("/vcas", 1852.0 / 3600.0, "/airspeed_m_s", 0.2),
        ("/v_north", foot, "/velocity_ned_m_s/0", 1e-4),
        ("/v_east", foot, "/velocity_ned_m_s/1", 1e-4),
        ("/v_down", foot, "/velocity_ned_m_s/2", 1e-4),
        ("/rpm", 1.0, "/power/propellers_rpm/0", 0.01),
    ] {
        let [found, wanted] = [read.pointer(theirs), ours.pointer(true_one)].map(|it| number(it.unwrap()));
        assert!((found * unit - wanted).abs() <= within, "{theirs} is {found}, and {true_one} {wanted}");
    }
    for (short, long) in [("lat", "latitude"), ("lon", "longitude")] {
        assert!((number(&read["GPS_RAW_INT"][short]) * 1e-7 * degree - number(&read[long])).abs() < 1e-8);
    }
    assert_eq!(
        [&read["HEARTBEAT"]["type"], &read["GPS_RAW_INT"]["fix_type"], &read["num_wheels"]],
        [1, 3, 3]
    );
}

#[test]
fn one_board_has_gauges_and_levers_on_one_port_and_lets_go_when_unplugged() {
    // A clone is not inherited. Any child that had the board's end would keep it plugged in.
    let (mut board, port) =
        TTYPort::pair().map(|(ours, port)| (ours.try_clone_native().unwrap(), port)).unwrap();
    board.set_timeout(Duration::from_secs(60)).unwrap();
    let radio = Receiver::new();
    radio.hold([CENTRE, CENTRE, LOW, CENTRE]);
    let place = format!("serial:{}", port.name().unwrap());
    let (output, panel) =
        (format!("line:{place}@20=F{{flaps_percent}}"), format!("{place}={{flaps:0..1000}},{{reset}}"));
    let daemon = Daemon::start(&[
        "--aircraft",
        "warbird",
        "--input",
        &radio.spec(),
        "--output",
        &output,
        "--panel",
        &panel,
    ]);
    let mut lines = BufReader::new(board.try_clone_native().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.next().unwrap(), "F0");

    board.write_all(b"Hello\r\n").unwrap();
    daemon.until_warning("\"Hello\", which does not fit");
    board.write_all(b"250,0\r\n250,1\r\n250,1\r\n750,1\r\n").unwrap();
    lines.find(|line| line == "F75");
    assert_eq!(daemon.until("a reset", |ours| ours["resets"] != 0)["resets"], 1);
    drop((board, lines));
    daemon.until("the radio's flaps", |ours| ours["sticks"]["flaps"] == 0.0);
}

#[test]
fn a_motion_feed_follows_a_dive_and_ramps_to_rest_in_a_pause() {
    let ((rig, rig_at), radio) = (listener(), Receiver::new());
    radio.hold([CENTRE, HIGH, LOW, CENTRE]);
    let output = format!("motion:{rig_at}@50={{pitch_deg:3}}");
    let daemon =
        Daemon::start(&["--launch", "air", "--auto-reset=0", "--input", &radio.spec(), "--output", &output]);
    let mut felt_deg =
        std::iter::repeat_with(|| String::from_utf8(receive(&rig)).unwrap().trim().parse::<f64>().unwrap());
    assert!(felt_deg.by_ref().take(5000).any(|it| it.abs() > 5.0));
    daemon.command("pause");
    let ramp: Vec<f64> = felt_deg.take(5000).take_while(|it| *it != 0.0).collect();
    assert!(ramp.array_windows().all(|[one, next]| (next - one).abs() <= 2.401), "{ramp:?}");
    assert!(ramp.len() < 5000 && ramp.iter().all(|it| it.abs() <= 30.0), "{ramp:?}");
}
