use std::net::TcpStream;
use std::sync::{Arc, Mutex};
use std::thread;

use mavlink::dialects::common::{COMMAND_LONG_DATA, MavCmd, MavMessage, MavModeFlag};
use mavlink::{MavHeader, MavlinkReader, write_v2_msg};

use super::{Field, example, position, with_firmware};
use crate::receiver::{CENTRE, LOW};
use crate::rig::{number, wait_for};

/// What a ground station has heard.
#[derive(Default)]
struct Heard {
    texts: Vec<String>,
    is_armed: bool,
    /// The estimator's latitude and longitude in degrees, and height in metres.
    estimate: [f64; 3],
    battery_v: f64,
    airspeed_m_s: f64,
}

fn listen(line: TcpStream) -> Arc<Mutex<Heard>> {
    let heard = Arc::<Mutex<Heard>>::default();
    let (shared, mut reader) = (heard.clone(), MavlinkReader::new(line));
    thread::spawn(move || {
        loop {
            let message = match reader.read_any_message() {
                Ok((_, message)) => message,
                Err(mavlink::error::MessageReadError::Io(_)) => return,
                Err(_) => continue,
            };
            let mut heard = shared.lock().unwrap();
            match message {
                MavMessage::STATUSTEXT(it) => {
                    let text = it.text.to_str().unwrap().to_owned();
                    if !heard.texts.contains(&text) {
                        println!("ArduPlane: {text}");
                    }
                    heard.texts.push(text);
                }
                MavMessage::HEARTBEAT(it) => {
                    heard.is_armed = it.base_mode.contains(MavModeFlag::MAV_MODE_FLAG_SAFETY_ARMED)
                }
                MavMessage::GLOBAL_POSITION_INT(it) => {
                    heard.estimate =
                        [f64::from(it.lat) / 1e7, f64::from(it.lon) / 1e7, f64::from(it.relative_alt) / 1e3];
                }
                MavMessage::SYS_STATUS(it) => heard.battery_v = f64::from(it.voltage_battery) / 1e3,
                MavMessage::VFR_HUD(it) => heard.airspeed_m_s = it.airspeed.into(),
                _ => {}
            }
        }
    });
    heard
}

fn fly(path: &str, controller: &str, aircraft: &str, examples: &[&str]) {
    let (model, speed) =
        if controller == "ardupilot" { ("JSON:127.0.0.1", "10") } else { ("flightaxis:127.0.0.1", "1") };
    let defaults = Vec::from_iter(examples.iter().map(|name| example(name))).join(",");
    let field = Field::new(controller, aircraft);
    let advice = field.daemon.until_warning("--home");
    let home = advice.split("--home ").nth(1).unwrap().split(' ').next().unwrap().trim_end_matches(',');
    let switch =
        |throttle, mode| field.radio.hold_all(&[CENTRE, CENTRE, throttle, CENTRE, LOW, LOW, LOW, mode]);
    let _firmware =
        field.start(path, &["--model", model, "--home", home, "--speedup", speed, "--defaults", &defaults]);
    let mut line = wait_for("its ground station's port", || TcpStream::connect("127.0.0.1:5760").ok());
    let heard = listen(line.try_clone().unwrap());
    let mut send = |message| write_v2_msg(&mut line, MavHeader::default(), &message).unwrap();
    let has_said = |words: &str| heard.lock().unwrap().texts.iter().any(|text| text.contains(words));

    wait_for("EKF3 to use the GPS", || has_said("is using GPS").then_some(()));
    for id in [1.0, 33.0, 74.0] {
        let command = MavCmd::MAV_CMD_SET_MESSAGE_INTERVAL;
        send(MavMessage::COMMAND_LONG(COMMAND_LONG_DATA {
            command,
            param1: id,
            param2: 40_000.0,
            ..Default::default()
        }));
    }
    wait_for("it to arm", || {
        send(MavMessage::COMMAND_LONG(COMMAND_LONG_DATA {
            command: MavCmd::MAV_CMD_COMPONENT_ARM_DISARM,
            param1: 1.0,
            ..Default::default()
        }));
        field.watch(2);
        heard.lock().unwrap().is_armed.then_some(())
    });
    // Its heights are from where it armed. Over FlightAxis, that is also where it takes its home to be.
    let start = position(&field.daemon.ours());
    let start = if controller == "flightaxis" { start } else { start.with_x(0.0).with_y(0.0) };
    switch(LOW, 700);
    let origin: Vec<f64> = home.split(',').map(|it| it.parse().unwrap()).collect();
    let choose = |mode: super::Mode| switch(CENTRE, [1100, 1300, 1800][mode as usize]);
    field.fly_the_mission(choose, || {
        // In a pause, the last that it sent catches up.
        field.daemon.command("pause");
        let ours = field.daemon.ours();
        let off = wait_for("its estimate to be near the truth", || {
            let Heard { estimate: [latitude, longitude, height_m], battery_v, airspeed_m_s, .. } =
                *heard.lock().unwrap();
            let east_m = 111_319.5 * (longitude - origin[1]) * libm::cos(latitude.to_radians());
            let off_m = (position(&ours) - start)
                .distance([111_319.5 * (latitude - origin[0]), east_m, -height_m].into());
            let off = [
                off_m,
                battery_v - number(&ours["power"]["battery_v"]),
                airspeed_m_s - number(&ours["airspeed_m_s"]),
            ];
            (off[0] < 4.0 && off[1].abs() < 0.3 && off[2].abs() < 1.5).then_some(off)
        });
        println!("its position, voltage and airspeed are out by {off:.2?}");
        field.daemon.command("resume");
    });
    assert!(has_said("EKF3 active") && !has_said("EKF variance") && !has_said("lane switch"));
    assert_eq!(
        heard.lock().unwrap().texts.iter().rfind(|text| text.starts_with("AHRS:")).unwrap(),
        "AHRS: EKF3 active"
    );
}

#[test]
fn flies_by_json_faster_than_real_time() {
    with_firmware("TIPSTALL_ARDUPLANE", |path| fly(path, "ardupilot", "trainer", &["arduplane.parm"]));
}

#[test]
fn flies_a_wing_from_the_hand() {
    with_firmware("TIPSTALL_ARDUPLANE", |path| {
        fly(path, "ardupilot", "flying-wing", &["arduplane.parm", "arduplane-wing.parm"])
    });
}

#[test]
fn flies_by_flightaxis() {
    with_firmware("TIPSTALL_ARDUPLANE", |path| fly(path, "flightaxis", "trainer", &["arduplane.parm"]));
}
