use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use mavlink::dialects::common::{
    HIL_ACTUATOR_CONTROLS_DATA, HilActuatorControlsFlags, MavMessage, MavModeFlag,
};
use mavlink::{MavHeader, MavlinkReader, write_v2_msg};
use nix::sys::signal::Signal;
use serialport::{SerialPort, TTYPort};

use super::waiting_for;
use crate::namespaces::on_a_lan;
use crate::rig::{Daemon, sticks_near, wait_for};

fn times_us(line: impl Read) -> impl Iterator<Item = u64> {
    let mut reader = MavlinkReader::new(line);
    std::iter::repeat_with(move || reader.read_any_message().unwrap()).filter_map(
        |(_, message)| match message {
            MavMessage::HIL_SENSOR(sample) => Some(sample.time_usec),
            _ => None,
        },
    )
}

fn answer(line: &mut impl Write, time_usec: u64, flags: u64) {
    let (mode, flags) =
        (MavModeFlag::MAV_MODE_FLAG_SAFETY_ARMED, HilActuatorControlsFlags::from_bits_retain(flags));
    let mut all = HIL_ACTUATOR_CONTROLS_DATA { time_usec, mode, flags, ..Default::default() };
    all.controls[..4].copy_from_slice(&[0.5, 0.25, 0.0, -0.5]);
    write_v2_msg(line, MavHeader::default(), &MavMessage::HIL_ACTUATOR_CONTROLS(all)).unwrap();
}

#[test]
fn samples_come_unasked_until_it_answers_and_then_one_for_each_answer() {
    let (daemon, address) = waiting_for("px4", &[]);
    let _stranger = TcpStream::connect(address).unwrap();
    daemon.until_warning("sends no outputs");
    let mut line = TcpStream::connect(address).unwrap();
    line.set_nodelay(true).unwrap();
    let mut samples = times_us(line.try_clone().unwrap());
    let mut times: Vec<u64> = samples.by_ref().take(250).collect();
    daemon.process.signal(Signal::SIGSTOP);
    daemon.process.signal(Signal::SIGCONT);
    times.extend(samples.by_ref().take(250));

    // Some samples may be on their way when it first answers.
    for _ in 0..200 {
        let last_us = *times.last().unwrap();
        [last_us, last_us, last_us - 4000].into_iter().for_each(|time_us| answer(&mut line, time_us, 1));
        times.push(samples.next().unwrap());
    }
    assert!(times.array_windows().all(|[one, next]| next - one == 4000));
    assert!(sticks_near(&daemon.ours(), [0.5, 0.25, 0.0, -0.5]));
    daemon.until_warning("gone silent");
    line.set_nonblocking(true).unwrap();
    assert!(line.peek(&mut [0; 65536]).unwrap_or_default() < 4000, "it has not waited");
}

#[test]
fn a_board_is_told_what_to_set_and_then_flies_in_real_time() {
    // The board is relayed to a ground station's port, which here is nobody's.
    on_a_lan(|| {
        let (mut ours, port) = TTYPort::pair().unwrap();
        ours.set_timeout(Duration::from_secs(60)).unwrap();
        let daemon =
            Daemon::start(&["--input", "keyboard", "--controller", &format!("px4:{}", port.name().unwrap())]);
        daemon.until_warning("SYS_HITL");
        times_us(ours.try_clone_native().unwrap()).find(|time_us| {
            answer(&mut ours, *time_us, 0);
            sticks_near(&daemon.ours(), [0.5, 0.25, 0.0, -0.5])
        });
        daemon.until("failsafe", |ours| ours["link"] == "failsafe");
        wait_for("a reset as its clock starts again", || {
            answer(&mut ours, 1, 0);
            (daemon.ours()["resets"] == 2).then_some(())
        });
    });
}
