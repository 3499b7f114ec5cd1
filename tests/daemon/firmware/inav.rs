use std::io::{Read, Write};
use std::net::{TcpListener, UdpSocket};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use serialport::{SerialPort, TTYPort};

use super::{recorded, waiting_for};
use crate::receiver::crsf_checksum;
use crate::rig::{Daemon, sticks_near};

/// The sample at which the board restarts, and so gives no answer.
const RESTART: u32 = 50;

/// A board that calibrates for its first two statuses, and knows one `version`. It passes on each sample.
fn board(
    mut line: impl Read + Write + Send + 'static,
    name: &'static [u8],
    version: u8,
) -> Receiver<Vec<u8>> {
    let (samples, taken) = mpsc::channel();
    thread::spawn(move || -> Option<()> {
        let (mut head, mut statuses, mut count) = ([0; 8], 0, 0);
        loop {
            line.read_exact(&mut head).ok()?;
            let mut payload = vec![0; usize::from(head[6]) + 1];
            line.read_exact(&mut payload).ok()?;
            assert_eq!(payload.pop(), Some(crsf_checksum(&[&head[3..], &payload].concat())));
            let answer = match u16::from_le_bytes([head[4], head[5]]) {
                2 => name.to_vec(),
                3 => vec![9, 0, 1],
                0x2000 => {
                    statuses += 1;
                    [&[0; 9][..], &(u32::from(statuses <= 2) << 9).to_le_bytes()].concat()
                }
                0x201f if payload[0] == version => {
                    count += 1;
                    if count == RESTART {
                        statuses = 0;
                        continue;
                    }
                    assert!(statuses > 2 || count > RESTART, "it was still calibrating");
                    if payload[1] != 0 {
                        samples.send(payload).ok()?;
                    }
                    [250_i16, 100, 50, -500, 0x80].map(i16::to_le_bytes).concat()
                }
                _ => Vec::new(),
            };
            let body = [&head[3..6], &[answer.len() as u8, 0], &answer].concat();
            line.write_all(&[b"noise$X>", &body[..], &[crsf_checksum(&body)]].concat()).ok()?;
        }
    });
    taken
}

#[test]
fn a_board_on_a_serial_port_flies_in_either_version_through_a_restart_until_it_falls_silent() {
    for (version, bytes) in [(2, 58), (3, 80)] {
        let (mut ours, port) = TTYPort::pair().unwrap();
        ours.set_timeout(Duration::from_secs(60)).unwrap();
        let daemon = Daemon::start(&[
            "--input",
            "keyboard",
            "--controller",
            &format!("inav:{}", port.name().unwrap()),
        ]);
        let samples = board(ours, b"INAV", version);
        daemon.until_warning("take the propeller off");
        assert_eq!(samples.recv().unwrap().len(), bytes);
        daemon.until("its demands", |ours| sticks_near(ours, [0.5, -0.2, 0.0, -0.1]));
        daemon.until("a reset after its restart", |ours| ours["resets"] == 2 && ours["link"] == "ok");
        daemon.until_warning("PROPELLER OFF");
        drop(samples);
        daemon.until("failsafe", |ours| ours["link"] == "failsafe");
    }
}

#[test]
fn a_wrong_port_firmware_or_version_is_named() {
    Daemon::start(&["--input", "keyboard", "--controller", "inav:/nowhere/ttyACM9"])
        .until_warning("is not there");
    let (_mute, port) = TTYPort::pair().unwrap();
    Daemon::start(&["--input", "keyboard", "--controller", &format!("inav:{}", port.name().unwrap())])
        .until_warning("MSP switched on");
    for (name, words) in [(b"BTFL", "runs BTFL"), (b"INAV", "INAV 9.0.1 knows neither version")] {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let daemon = Daemon::start(&[
            "--input",
            "keyboard",
            "--controller",
            &format!("inav:tcp://{}", listener.local_addr().unwrap()),
        ]);
        thread::spawn(move || listener.incoming().for_each(|line| drop(board(line.unwrap(), name, 1))));
        daemon.until_warning(words);
    }
}

#[test]
fn its_recorded_datarefs_are_answered_at_their_sender() {
    let ((daemon, address), socket) = (waiting_for("xplane", &[]), UdpSocket::bind("127.0.0.1:0").unwrap());
    socket.connect(address).and(socket.set_read_timeout(Some(Duration::from_secs(60)))).unwrap();
    let recording = recorded("inav-9.0.1_xplane_first_of_each.lenprefixed");
    let (subscriptions, controls) = recording.split_at(29 * 415);
    subscriptions.chunks(415).for_each(|datagram| _ = socket.send(&datagram[2..]));
    while socket.recv(&mut [0; 1024]).unwrap() != 5 + 29 * 8 {}

    let mut roll = controls[2 * 511..][2..511].to_vec();
    roll[5..9].copy_from_slice(&0.5_f32.to_le_bytes());
    daemon.until("its output", |ours| socket.send(&roll).is_ok() && sticks_near(ours, [0.5, 0.0, 0.0, 0.0]));
}
