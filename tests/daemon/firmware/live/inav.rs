use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use nix::sys::signal::Signal;
use tipstall_firmware_bridge::controller::msp;

use super::{Field, Mode, example, with_firmware};
use crate::receiver::{CENTRE, HIGH, LOW};
use crate::rig::{number, wait_for};

const ALTITUDE: u16 = 109;
const ARMED: u32 = 1 << 2;
/// The lower bits say how it is. These say why it will not arm.
const BLOCKED: u32 = !0x3f;

/// Its second serial port, since the daemon may have the first.
fn connect() -> TcpStream {
    let line = wait_for("its port", || TcpStream::connect("127.0.0.1:5761").ok());
    line.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
    line
}

fn read_until(line: &mut TcpStream, words: &str) -> String {
    let (mut said, mut byte) = (String::new(), [0]);
    while !said.ends_with(words) {
        line.read_exact(&mut byte).unwrap();
        said.push(byte[0].into());
    }
    said
}

/// Types the example's settings into its command line.
fn set_up(field: &Field, path: &str, receiver: &str) {
    let (_firmware, mut line) = (field.start(path, &[]), connect());
    let settings = fs::read_to_string(example("inav.txt")).unwrap().replace("= MSP", receiver);
    for setting in
        ["#"].into_iter().chain(settings.lines().filter(|it| !it.is_empty() && !it.starts_with('#')))
    {
        line.write_all(format!("{setting}{}", if setting == "#" { "" } else { "\n" }).as_bytes()).unwrap();
        let said = read_until(&mut line, if setting == "save" { "Rebooting" } else { "\n# " });
        assert!(!said.contains("ERROR"), "{said}");
    }
}

fn ask(line: &mut TcpStream, command: u16) -> Vec<u8> {
    line.write_all(&msp::request(command, &[])).unwrap();
    let (mut answers, mut bytes) = (msp::Answers::default(), [0; 256]);
    wait_for("its answer", || {
        line.read(&mut bytes).map(|count| answers.read(&bytes[..count])).unwrap().pop()?.1
    })
}

fn fly(controller: &str, receiver: &str, arguments: &[&str]) {
    with_firmware("TIPSTALL_INAV", |path| {
        let field = Field::new(controller, "trainer");
        set_up(&field, path, receiver);
        let (_firmware, mut line) = (field.start(path, arguments), connect());
        let mut arming = |what: &str, holds: fn(u32) -> bool| {
            let mut last = 0;
            wait_for(what, || {
                let flags = u32::from_le_bytes(ask(&mut line, msp::STATUS)[9..13].try_into().unwrap());
                if std::mem::replace(&mut last, flags) != flags {
                    println!("INAV's arming flags: {flags:#x}");
                }
                holds(flags).then_some(())
            });
        };
        field.watch(3);
        arming("it to be ready", |flags| flags & BLOCKED == 0);
        field.radio.hold_all(&[CENTRE, CENTRE, LOW, CENTRE, HIGH]);
        arming("it to arm", |flags| flags & ARMED != 0);
        field.radio.hold_all(&[CENTRE, 700, HIGH, CENTRE, HIGH]);
        let choose = |mode: Mode| {
            field.radio.hold_all(&[CENTRE, CENTRE, CENTRE, CENTRE, HIGH, [700, 1300, HIGH][mode as usize]])
        };
        field.fly_the_mission(choose, || {
            let climb_m_s =
                f64::from(i16::from_le_bytes(ask(&mut line, ALTITUDE)[4..6].try_into().unwrap())) / 100.0;
            let out_m_s = climb_m_s + number(&field.daemon.ours()["velocity_ned_m_s"][2]);
            println!("its variometer is out by {out_m_s:.2} m/s");
            assert!(out_m_s.abs() < 1.0);
        });
        if controller.starts_with("inav") {
            field.daemon.process.signal(Signal::SIGTERM);
            wait_for("it to be left disarmed", || {
                (u32::from(ask(&mut line, msp::STATUS)[9]) & ARMED == 0).then_some(())
            });
        }
    });
}

const SIMULATED: &str = "= SIM (SITL)";
const CHANNELS: &str = "--chanmap=M01-03,S01-01,S02-02,S03-04";

#[test]
fn flies_by_msp_on_its_own_attitude() {
    fly("inav:tcp://127.0.0.1:5760", "= MSP", &[]);
}

#[test]
fn flies_by_msp_with_the_attitude_imposed() {
    fly("inav:tcp://127.0.0.1:5760,imposed", "= MSP", &[]);
}

#[test]
fn flies_by_flightaxis() {
    fly("flightaxis", SIMULATED, &["--sim=rf", "--simip=127.0.0.1", CHANNELS]);
}

#[test]
fn flies_by_x_planes_datarefs() {
    fly("xplane", SIMULATED, &["--sim=xp", "--simip=127.0.0.1", CHANNELS]);
}
