//! Head tracking, from opentrack's "UDP over network" output.

use std::net::{Ipv4Addr, UdpSocket};
use std::time::Duration;

use bevy::prelude::*;

use super::View;
use super::gaze::eased;
use crate::settings::Settings;

const PORT: u16 = 4242;
/// After this long with no packet, the view drifts back to straight ahead.
const SILENCE: Duration = Duration::from_millis(500);
const RETURN_S: f32 = 0.3;
/// Farther than anyone leans.
const REACH_M: f32 = 1.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Tracking {
    #[default]
    Off,
    ThisMachine,
    Network,
}

#[derive(Resource, Default)]
pub(super) struct Head {
    /// What `socket` was opened for.
    tracking: Tracking,
    socket: Option<UdpSocket>,
    pose: Pose,
    heard: Duration,
}

/// In the camera's own axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Pose {
    turn: Quat,
    lean_m: Vec3,
}

impl Pose {
    /// Six doubles: right, up and back in centimetres, and then yaw right, pitch up and roll right in degrees.
    fn read(datagram: &[u8]) -> Option<Self> {
        let numbers: &[[u8; 8]; 6] =
            datagram.as_chunks().0.try_into().ok().filter(|_| datagram.len() == 48)?;
        let all @ [right, up, back, yaw, pitch, roll] = numbers.map(|bytes| f64::from_ne_bytes(bytes) as f32);
        all.iter().all(|number| number.abs() < 1e6).then(|| Self {
            turn: Quat::from_euler(EulerRot::YXZ, -yaw.to_radians(), pitch.to_radians(), -roll.to_radians()),
            lean_m: (Vec3::new(right, up, back) / 100.0).clamp_length_max(REACH_M),
        })
    }
}

impl Head {
    pub(super) fn turned(&self, view: View) -> View {
        View {
            eye: view.eye + view.rotation * self.pose.lean_m,
            rotation: view.rotation * self.pose.turn,
            ..view
        }
    }

    fn follow(&mut self, now: Duration, dt: f32) {
        let mut datagram = [0; 64];
        let waiting = std::iter::from_fn(|| {
            self.socket.as_ref()?.recv(&mut datagram).ok().map(|length| Pose::read(&datagram[..length]))
        });
        if let Some(pose) = waiting.take(1000).flatten().last() {
            (self.pose, self.heard) = (pose, now);
        } else if now > self.heard + SILENCE && self.pose != Pose::default() {
            let (Pose { turn, lean_m }, share) = (self.pose, eased(dt, RETURN_S));
            self.pose = Pose { turn: turn.slerp(Quat::IDENTITY, share), lean_m: lean_m * (1.0 - share) };
        }
    }
}

pub(super) fn track(settings: Res<Settings>, time: Res<Time<Real>>, mut head: ResMut<Head>) {
    let tracking = settings.camera.head_tracking;
    if std::mem::replace(&mut head.tracking, tracking) != tracking {
        head.socket = None;
        head.socket = listen(tracking);
    }
    head.follow(time.elapsed(), time.delta_secs());
}

fn listen(tracking: Tracking) -> Option<UdpSocket> {
    let ip = match tracking {
        Tracking::Off => return None,
        Tracking::ThisMachine => Ipv4Addr::LOCALHOST,
        Tracking::Network => Ipv4Addr::UNSPECIFIED,
    };
    let socket = UdpSocket::bind((ip, PORT)).and_then(|socket| socket.set_nonblocking(true).map(|()| socket));
    socket
        .inspect_err(|why| {
            tracing::warn!("cannot listen for opentrack at port {PORT} ({why}): only one viewer can")
        })
        .ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn datagram(numbers: [f64; 6]) -> Vec<u8> {
        numbers.map(f64::to_ne_bytes).concat()
    }

    #[test]
    fn the_view_follows_the_newest_sound_packet_and_returns_when_they_stop() {
        let (socket, tracker) =
            (UdpSocket::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
        let packets = [
            datagram([0.0; 6]),
            datagram([10.0, 0.0, 0.0, 90.0, 0.0, 0.0]),
            datagram([f64::NAN; 6]),
            vec![0; 49],
        ];
        packets.iter().for_each(|packet| _ = tracker.send_to(packet, socket.local_addr().unwrap()));
        socket.set_nonblocking(true).unwrap();
        let mut head = Head { socket: Some(socket), ..default() };
        while head.pose == Pose::default() {
            head.follow(Duration::ZERO, 0.01);
        }
        let view = head.turned(View::default());
        assert!(
            (view.rotation * Vec3::NEG_Z).abs_diff_eq(Vec3::X, 1e-6)
                && view.eye.abs_diff_eq(0.1 * Vec3::X, 1e-6)
        );

        head.follow(Duration::from_secs(5), 5.0);
        assert!((head.turned(View::default()).rotation * Vec3::NEG_Z).abs_diff_eq(Vec3::NEG_Z, 1e-3));
    }
}
