use std::fs;
use std::net::{SocketAddr, UdpSocket};
use std::time::Duration;

use glam::{DQuat, DVec3};
use nix::sys::signal::Signal;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::waiting_for;
use crate::receiver::{CENTRE, HIGH, LOW, Receiver};
use crate::rig::{Daemon, number, printed, sticks_near, tipstall};

const NEUTRAL: [u16; 4] = [1500, 1500, 1100, 1500];

struct ArduPilot(UdpSocket);

impl ArduPilot {
    fn new(address: SocketAddr) -> Self {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.connect(address).and(socket.set_read_timeout(Some(Duration::from_secs(60)))).unwrap();
        Self(socket)
    }

    /// It asks for a rate that is far too low, as it does after one long step.
    fn send(&self, count: u32, pulses_us: &[u16]) {
        let pulses = pulses_us.iter().chain(&[0; 16]).take(16).flat_map(|us| us.to_le_bytes());
        let head = [18458_u16.to_le_bytes(), 20_u16.to_le_bytes()].concat();
        self.0.send(&Vec::from_iter(head.into_iter().chain(count.to_le_bytes()).chain(pulses))).unwrap();
    }

    fn ask(&self, count: u32, pulses_us: &[u16]) -> Value {
        self.send(count, pulses_us);
        let mut answer = [0; 2048];
        let length = self.0.recv(&mut answer).unwrap();
        serde_json::from_slice(&answer[..length]).unwrap()
    }

    fn fly(&self, counts: std::ops::Range<u32>, pulses_us: &[u16]) -> Value {
        counts.fold(Value::Null, |_, count| self.ask(count, pulses_us))
    }
}

#[test]
fn each_new_count_is_one_step_and_nothing_else_is_any() {
    let (daemon, address) = waiting_for("ardupilot", &[]);
    let firmware = ArduPilot::new(address);
    firmware.0.send(b"$M<\x00\x01\x01").unwrap();
    daemon.until_warning("is not from ArduPilot");
    let (answer, tick) = (firmware.fly(0..20, &NEUTRAL), daemon.tick());

    firmware.send(12, &NEUTRAL);
    [&[][..], &[0x1a, 0x48, 1, 2], &[0xff; 40]].into_iter().for_each(|junk| _ = firmware.0.send(junk));
    assert_eq!(firmware.ask(19, &[2000; 4]), answer);
    let from_another_port = ArduPilot::new(address);
    assert_eq!((from_another_port.ask(19, &NEUTRAL), daemon.tick()), (answer.clone(), tick));

    let after_a_loss = from_another_port.ask(25, &NEUTRAL);
    assert!((number(&after_a_loss["timestamp"]) - number(&answer["timestamp"]) - 0.001).abs() < 1e-9);
    assert_eq!(daemon.tick(), tick + 1);
}

#[test]
fn a_restart_resets_silence_is_failsafe_and_the_recording_needs_no_firmware() {
    let (daemon, address) = waiting_for("ardupilot", &["--wind", "0"]);
    let firmware = ArduPilot::new(address);
    let start = firmware.fly(0..1000, &NEUTRAL);
    let rolling = firmware.fly(1000..3000, &[1500, 1500, 1900, 1500]);
    assert!(number(&rolling["airspeed"]) > 5.0 && number(&rolling["battery"]["current"]) > 5.0, "{rolling}");
    let again = firmware.fly(0..1000, &NEUTRAL);
    assert!(
        (0..3).all(|axis| (number(&again["position"][axis]) - number(&start["position"][axis])).abs() < 0.2)
    );
    assert!(number(&again["timestamp"]) > number(&rolling["timestamp"]));

    daemon.until_warning("gone silent");
    daemon.until("failsafe", |ours| ours["link"] == "failsafe");
    daemon.let_ticks_pass(100);
    let home = daemon.stop(Signal::SIGTERM);
    printed(tipstall(&home).args(["replay", "last", "--verify"]));
}

/// After a fifth of a second in the air.
fn rates(aircraft: &str, pulses_us: &[u16]) -> [f64; 3] {
    let (_daemon, address) =
        waiting_for("ardupilot", &["--launch", "air", "--wind", "0", "--aircraft", aircraft]);
    let answer = ArduPilot::new(address).fly(0..200, pulses_us);
    [0, 1, 2].map(|axis| number(&answer["imu"]["gyro"][axis]))
}

#[test]
fn its_high_outputs_are_right_nose_up_and_right_and_the_file_can_move_and_reverse_them() {
    let [roll, pitch, yaw] = [[1900, 1500, 1100, 1500], [1500, 1900, 1100, 1500], [1500, 1500, 1100, 1900]]
        .map(|it| rates("trainer", &it));
    assert!(roll[0] > 0.5 && pitch[1] > 0.5 && yaw[2] > 0.5, "{roll:?} {pitch:?} {yaw:?}");

    let (folder, stock) = (TempDir::new().unwrap(), include_str!("../../../configs/aircraft/trainer.toml"));
    let path = folder.path().join("rewired.toml");
    fs::write(&path, format!("{stock}\n[controller]\n1 = {{ output = 5, reverse = true }}\n")).unwrap();
    assert!(rates(path.to_str().unwrap(), &[1900, 1500, 1100, 1500, 1900])[0] < -0.5);
    let (daemon, address) = waiting_for("ardupilot", &["--aircraft", path.to_str().unwrap()]);
    ArduPilot::new(address).fly(0..2, &NEUTRAL);
    daemon.until_warning("nothing on output 5");
}

#[test]
fn on_a_wing_its_high_outputs_raise_the_elevons() {
    let [both, right] = [[1700, 1700, 1100], [1700, 1300, 1100]].map(|it| rates("flying-wing", &it));
    assert!(both[1] > 0.5 && both[0].abs() < 0.3 && right[0] > 0.5, "{both:?} {right:?}");
}

#[test]
fn through_a_flown_climbing_turn_its_sensors_integrate_back_to_the_path() {
    let (_daemon, address) = waiting_for("ardupilot", &["--launch", "air", "--wind", "4"]);
    let firmware = ArduPilot::new(address);
    let vector = |list: &Value| DVec3::from([0, 1, 2].map(|axis| number(&list[axis])));
    let truth = |answer: &Value| {
        let [w, x, y, z] = [0, 1, 2, 3].map(|index| number(&answer["quaternion"][index]));
        (DQuat::from_xyzw(x, y, z, w), vector(&answer["velocity"]), vector(&answer["position"]))
    };
    let start = truth(&firmware.fly(0..100, &NEUTRAL));
    let ((mut turn, mut velocity, mut position), mut end) = (start, start);
    for count in 100..4100 {
        let answer = firmware.ask(count, &[if count < 600 { 1620 } else { 1500 }, 1600, 1900, 1500]);
        let half = DQuat::from_scaled_axis(vector(&answer["imu"]["gyro"]) * 0.0005);
        let gain = (turn * half * vector(&answer["imu"]["accel_body"]) + 9.80665 * DVec3::Z) * 0.001;
        (turn, velocity, position) =
            (turn * half * half, velocity + gain, position + (velocity + gain / 2.0) * 0.001);
        end = truth(&answer);
    }
    assert!(
        end.2.z < start.2.z - 2.0 && end.1.truncate().angle_to(start.1.truncate()).abs() > 0.7,
        "{start:?} {end:?}"
    );
    // What three standard deviations of the biases would give in four seconds.
    let errors = [turn.angle_between(end.0), velocity.distance(end.1), position.distance(end.2)];
    assert!(errors[0] < 0.015 && errors[1] < 0.5 && errors[2] < 0.8, "{errors:?}");
}

#[test]
fn the_radio_goes_to_the_firmware_and_not_to_the_servos() {
    let radio = Receiver::new();
    radio.hold_all(&[HIGH, CENTRE, LOW, CENTRE, LOW, LOW, LOW, HIGH]);
    let (daemon, address) = waiting_for("ardupilot", &["--input", &radio.spec()]);
    let (firmware, mut counts) = (ArduPilot::new(address), 0..);
    let mut until = |channel: &str, pulse_us: u16| {
        crate::rig::wait_for(channel, || {
            Some(firmware.ask(counts.next()?, &NEUTRAL)["rc"].take()).filter(|rc| rc[channel] == pulse_us)
        })
    };
    let channels = until("rc_1", 2000);
    assert_eq!(
        ["rc_2", "rc_3", "rc_5", "rc_8"].map(|key| number(&channels[key])),
        [1500.0, 1000.0, 1000.0, 2000.0]
    );
    assert!(sticks_near(&daemon.ours(), [0.0; 4]));
    radio.repeat(Vec::new());
    until("rc_3", 900);
}

#[test]
fn sensors_fail_on_command_and_the_aids_stay_off() {
    let (daemon, address) = waiting_for("ardupilot", &["--launch", "air"]);
    let (firmware, fail) =
        (ArduPilot::new(address), |sensor| json!({ "type": "set_sensor", "sensor": sensor, "failed": true }));
    assert!(number(&firmware.fly(0..10, &NEUTRAL)["airspeed"]) > 5.0);
    daemon.send(&fail("pitot"));
    assert_eq!(
        (&firmware.ask(10, &NEUTRAL)["airspeed"], &daemon.get("flight")["failed_sensors"]),
        (&json!(0.0), &json!(["pitot"]))
    );
    daemon.command("mend");
    assert!(number(&firmware.ask(11, &NEUTRAL)["airspeed"]) > 5.0);
    assert!(daemon.refusal(&fail("gps")).contains("makes up that sensor"));
    assert!(daemon.refusal(&json!({ "type": "toggle_levelling" })).contains("aids are off"));
    assert!(Daemon::start(&["--input", "keyboard"]).refusal(&fail("gps")).contains("--controller"));
}

#[test]
fn lockstep_in_a_shared_flight_a_taken_port_and_a_wrong_name_are_refused() {
    let (home, taken) = (TempDir::new().unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    for (arguments, words) in [
        (&["ardupilot:0", "--seat", "Anna=keyboard"][..], "lockstep"),
        (&["px4:0", "--seat", "Anna=keyboard"], "lockstep"),
        (&[&format!("ardupilot:{}", taken.local_addr().unwrap())], "give another port"),
        (&["betaflight"], "write ardupilot"),
    ] {
        let output = tipstall(&home)
            .args(["serve", "--listen", "127.0.0.1:0", "--controller"])
            .args(arguments)
            .output()
            .unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && said.contains(words), "{said}");
    }
}
