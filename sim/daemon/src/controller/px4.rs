//! PX4: its desktop program over TCP, in lockstep once it asks for that, or a board in real time.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream, UdpSocket};
use std::thread::sleep;
use std::time::{Duration, Instant};

use tipstall_firmware_bridge::controller::Firmware;
use tipstall_firmware_bridge::controller::px4::{Heard, Link};
use tipstall_protocol::Sticks;

use super::{Harness, PATIENCE};
use crate::port::{PortSpec, is_a_wait, unless_it_waits};

/// Between samples.
const INTERVAL: Duration = Duration::from_millis(4);
const SAMPLES_TO_A_RADIO_FRAME: u64 = 5;
const SILENCE: Duration = Duration::from_secs(2);
const GROUND_STATION: (Ipv4Addr, u16) = (Ipv4Addr::LOCALHOST, 14550);

/// One connection.
#[derive(Default)]
struct Session {
    link: Link,
    samples: u64,
    /// What its last outputs asked for, with their time, and when they came.
    last: Option<(Sticks, u64, Instant)>,
    is_in_lockstep: bool,
    is_another_firmware: bool,
}

impl Session {
    fn send(&mut self, out: &mut impl Write, harness: &mut Harness) -> io::Result<()> {
        let radio = harness.radio().1.filter(|_| self.samples.is_multiple_of(SAMPLES_TO_A_RADIO_FRAME));
        self.samples += 1;
        out.write_all(&harness.sense(|truth, readings| self.link.sample(truth, readings, radio.as_ref())))
    }

    /// Returns whether there were new outputs among `bytes`.
    fn hear(&mut self, bytes: &[u8], harness: &mut Harness) -> bool {
        let mut has_outputs = false;
        for heard in self.link.read(bytes) {
            match heard {
                Heard::Actuators { time_us, outputs, is_in_lockstep, .. }
                    if self.sticks().is_none()
                        || self.last.is_some_and(|(_, last_us, _)| time_us > last_us) =>
                {
                    // A board that restarts counts its time from nought again.
                    if self.last.is_some_and(|(_, last_us, _)| time_us < last_us) {
                        harness.meet("PX4");
                    }
                    let sticks = outputs
                        .map_or(Sticks::idle(), |outputs| harness.through_the_loom(Firmware::Px4, &outputs));
                    (self.last, self.is_in_lockstep, has_outputs) =
                        (Some((sticks, time_us, Instant::now())), is_in_lockstep, true);
                }
                Heard::Heartbeat { is_px4, .. } => self.is_another_firmware = !is_px4,
                _ => {}
            }
        }
        has_outputs
    }

    /// What it asks for, unless it has been silent too long.
    fn sticks(&self) -> Option<Sticks> {
        self.last.filter(|(.., at)| at.elapsed() < SILENCE).map(|(sticks, ..)| sticks)
    }
}

pub(super) fn with_a_program(listener: &TcpListener, address: SocketAddr, harness: &mut Harness) {
    let mut newcomer = None;
    while harness.is_running() {
        harness.report(format!("Waiting for PX4 to connect to {address}."));
        match newcomer.take().or_else(|| Some(listener.accept().ok()?.0)) {
            Some(stream) => newcomer = fly_a_program(stream, listener, harness).unwrap_or_default(),
            None => sleep(PATIENCE),
        }
    }
}

/// Until it goes, or is silent while another connects. That one is returned.
fn fly_a_program(
    mut stream: TcpStream,
    listener: &TcpListener,
    harness: &mut Harness,
) -> io::Result<Option<TcpStream>> {
    stream
        .set_nodelay(true)
        .and(stream.set_nonblocking(false))
        .and(stream.set_write_timeout(Some(SILENCE)))?;
    harness.meet("PX4");
    let (mut session, mut buffer, mut due) = (Session::default(), [0; 4096], Instant::now());
    while harness.is_running() {
        if session.last.is_none() {
            harness.caution(
                "What has connected sends no outputs: if this lasts, check that it is PX4 SITL.",
                PATIENCE,
            );
        }
        // Its clock is the samples', so each is one step on, however this machine stalls.
        harness.step(session.last.map_or(Sticks::idle(), |(sticks, ..)| sticks), INTERVAL);
        session.send(&mut stream, harness)?;
        due = (due + INTERVAL).max(Instant::now() - INTERVAL);
        // It sends nothing until it has had some samples, so to wait from the start would be for ever.
        let (sent, mut must_wait) = (Instant::now(), session.is_in_lockstep);
        while (must_wait || Instant::now() < due) && harness.is_running() {
            stream.set_read_timeout(Some(due.saturating_duration_since(Instant::now()).max(INTERVAL / 4)))?;
            match stream.read(&mut buffer) {
                Ok(0) => return Ok(None),
                Ok(count) => must_wait &= !session.hear(&buffer[..count], harness),
                Err(why) if !is_a_wait(&why) => return Err(why),
                Err(_) => {}
            }
            let is_silent = sent.elapsed() > SILENCE;
            if is_silent {
                harness.report("PX4 has gone silent, so the aircraft is in failsafe.");
            }
            if (is_silent || session.last.is_none())
                && let Ok((newcomer, _)) = listener.accept()
            {
                return Ok(Some(newcomer));
            }
        }
    }
    Ok(None)
}

pub(super) fn with_a_board(port: &PortSpec, harness: &mut Harness) {
    // The daemon has the board's port, so a ground station must reach the board through it.
    let station = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))
        .and_then(|it| it.connect(GROUND_STATION).and(it.set_nonblocking(true)).map(|()| it))
        .ok();
    while harness.is_running() {
        let trouble = port.open(INTERVAL).and_then(|mut serial| {
            harness.meet("PX4");
            harness.warn_of_the_propeller();
            fly_a_board(&mut serial, station.as_ref(), harness)
                .map_err(|why| format!("The link to PX4 is lost ({why})."))
        });
        trouble.unwrap_or_else(|why| harness.give_up_for_now(why));
    }
}

fn fly_a_board(
    serial: &mut (impl Read + Write),
    station: Option<&UdpSocket>,
    harness: &mut Harness,
) -> io::Result<()> {
    let (mut session, mut buffer, mut due, mut sampled) =
        (Session::default(), [0; 2048], Instant::now(), None);
    while harness.is_running() {
        // In a pause it is sent nothing, as two samples may not have one time.
        if Instant::now() >= due && sampled.replace(harness.steps()) != sampled {
            due = (due + INTERVAL).max(Instant::now() - INTERVAL);
            unless_it_waits(session.send(serial, harness))?;
        }
        let count = unless_it_waits(serial.read(&mut buffer))?.unwrap_or_default();
        match (session.hear(&buffer[..count], harness), session.sticks()) {
            (true, Some(sticks)) => harness.fly(sticks),
            (_, None) if session.is_another_firmware => {
                harness.report("That flight controller speaks MAVLink, but is not PX4.")
            }
            (_, None) => {
                harness.report("PX4 sends no outputs: set SYS_HITL to 1, choose a HIL airframe, and take the propeller off.");
            }
            _ => {}
        }
        if let Some(station) = station {
            if count > 0 {
                station.send(&buffer[..count]).ok();
            }
            station
                .recv(&mut buffer)
                .map_or(Ok(None), |count| unless_it_waits(serial.write_all(&buffer[..count])))?;
        }
    }
    Ok(())
}
