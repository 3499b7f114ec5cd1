//! Standing in for X-Plane, in real time.

use std::net::{SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use tipstall_firmware_bridge::controller::Firmware;
use tipstall_firmware_bridge::controller::x_plane::{Heard, Link};

use super::Harness;

/// As often as it asks to be answered.
const INTERVAL: Duration = Duration::from_millis(10);
/// How long a read may wait, so that answers are on time.
pub(super) const PATIENCE: Duration = Duration::from_millis(1);
const SILENCE: Duration = Duration::from_secs(1);

pub(super) fn converse(socket: &UdpSocket, address: SocketAddr, harness: &mut Harness) {
    harness.report(format!(
        "Waiting for INAV at {address}: start it now, with --sim=xp --simip={}.",
        address.ip()
    ));
    let (mut link, mut datagram, mut due) = (Link::default(), [0; 1500], Instant::now());
    // Who has subscribed and when they last spoke, and when they last subscribed.
    let (mut firmware, mut subscribed) = (None::<(SocketAddr, Instant)>, None::<Instant>);
    while harness.is_running() {
        if let Ok((length, sender)) = socket.recv_from(&mut datagram) {
            match link.read(&datagram[..length]) {
                Some(Heard::Subscription) => {
                    if subscribed.replace(Instant::now()).is_none_or(|at| at.elapsed() > SILENCE) {
                        harness.meet("INAV");
                    }
                    firmware = Some((sender, Instant::now()));
                }
                Some(_) if subscribed.is_some() => {
                    firmware = Some((sender, Instant::now()));
                    let sticks = harness.through_the_loom(Firmware::Inav, link.outputs());
                    harness.fly(sticks);
                }
                None if firmware.is_none() => {
                    harness.report(format!(
                        "What comes to {address} is not for X-Plane: check the port, and INAV's --sim."
                    ));
                }
                _ => {}
            }
        }
        if firmware.take_if(|(_, at)| at.elapsed() > 2 * SILENCE).is_some() {
            harness.report("INAV has gone silent, so the aircraft is in failsafe.");
        }
        if let Some((to, _)) = firmware.filter(|_| Instant::now() >= due) {
            due = (due + INTERVAL).max(Instant::now());
            let radio = Harness::radio_or_failsafe(harness.radio().1);
            socket.send_to(&harness.sense(|truth, readings| link.answer(truth, readings, &radio)), to).ok();
        }
    }
}
