//! ArduPilot's JSON backend, in lockstep. It sets the pace.

use std::net::{SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use tipstall_firmware_bridge::controller::Firmware;
use tipstall_firmware_bridge::controller::ardupilot::{Request, Turn, answer};

use super::Harness;

/// It asks again after 1.1 s if an answer is lost, so this is two in a row.
const SILENCE: Duration = Duration::from_millis(2500);
/// The rate that it asks for is not followed, since that follows ours, and one long step would stay long.
const STEP: Duration = Duration::from_millis(1);

pub(super) fn converse(socket: &UdpSocket, address: SocketAddr, harness: &mut Harness) {
    let home = harness.home_option();
    harness.report(format!(
        "Waiting for ArduPilot at {address}: start it with --model JSON:{} {home}",
        address.ip()
    ));
    let (mut datagram, mut last, mut answered) = ([0; 1500], None::<(u32, String)>, None::<Instant>);
    while harness.is_running() {
        if answered.take_if(|at| at.elapsed() > SILENCE).is_some() {
            harness.report("ArduPilot has gone silent, so the aircraft is in failsafe.");
        }
        let Ok((length, sender)) = socket.recv_from(&mut datagram) else { continue };
        let Some(request) = Request::read(&datagram[..length]) else {
            if answered.is_none() {
                harness.report(format!("What comes to {address} is not from ArduPilot's JSON backend: check the port, and its --model."));
            }
            continue;
        };
        let turn = request.turn(last.as_ref().map(|(count, _)| *count));
        if turn == Turn::Start {
            harness.meet("ArduPilot");
        }
        if matches!(turn, Turn::Start | Turn::Step) {
            let sticks = harness.through_the_loom(Firmware::ArduPilot, &request.outputs);
            harness.step(sticks, STEP);
            // With no radio at all, a ground station's joystick or the firmware's own stand-in is left to it.
            let (has_a_radio, radio) = harness.radio();
            let radio = has_a_radio.then(|| Harness::radio_or_failsafe(radio));
            last = Some((
                request.count,
                harness.sense(|truth, readings| answer(truth, readings, radio.as_ref())),
            ));
        }
        if let Some((_, text)) = last.as_ref().filter(|_| turn != Turn::Stale) {
            socket.send_to(text.as_bytes(), sender).ok();
            answered = Some(Instant::now());
        }
    }
}
