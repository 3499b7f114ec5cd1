//! INAV on a board or over TCP, in real time. Here it is the daemon that asks.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::thread::sleep;
use std::time::{Duration, Instant};

use tipstall_firmware_bridge::controller::msp::{self, Answers, Demands, Version};

use super::spec::InavAt;
use super::{Harness, PATIENCE};
use crate::port::is_a_wait;

/// As often as it can answer.
const INTERVAL: Duration = Duration::from_millis(10);
/// A request may be spoilt on the way, so it is made this many times, each with this long for its answer.
const TRIES: u32 = 8;
const ANSWER_TIME: Duration = Duration::from_millis(250);
const SILENT: &str =
    "INAV does not answer: check that the port is the flight controller's, and has MSP switched on.";

trait Stream: Read + Write {}
impl<T: Read + Write> Stream for T {}

struct Line {
    stream: Box<dyn Stream>,
    answers: Answers,
    /// Whether an answer has failed to come, as when the board restarts.
    has_faltered: bool,
}

pub(super) fn converse(at: &InavAt, is_attitude_imposed: bool, harness: &mut Harness) {
    while harness.is_running() {
        let trouble = open(at).and_then(|mut line| {
            let release = greet(&mut line, harness)?;
            if matches!(at, InavAt::Board(_)) {
                harness.warn_of_the_propeller();
            }
            fly(&mut line, &release, is_attitude_imposed, harness)
        });
        trouble.unwrap_or_else(|why| harness.give_up_for_now(why));
    }
}

fn open(at: &InavAt) -> Result<Line, String> {
    let stream: Box<dyn Stream> = match at {
        InavAt::Board(port) => {
            Box::new(port.open(PATIENCE).map_err(|why| format!("{why} Take the propeller off first."))?)
        }
        InavAt::Tcp(address) => {
            let stream = TcpStream::connect_timeout(address, 10 * PATIENCE);
            let stream = stream.and_then(|it| {
                it.set_read_timeout(Some(PATIENCE))
                    .and(it.set_write_timeout(Some(PATIENCE)))
                    .and(it.set_nodelay(true))
                    .map(|()| it)
            });
            Box::new(stream.map_err(|why| {
                format!("Waiting for INAV at {address} ({why}): start it, and close its configurator.")
            })?)
        }
    };
    Ok(Line { stream, answers: Answers::default(), has_faltered: false })
}

/// Waits until it is ready, and returns its release.
fn greet(line: &mut Line, harness: &mut Harness) -> Result<String, String> {
    let variant = line.ask(msp::FC_VARIANT, &[], harness)?;
    if variant != b"INAV" {
        return Err(format!(
            "That flight controller runs {}, and only INAV can fly over MSP.",
            String::from_utf8_lossy(&variant)
        ));
    }
    let release = line
        .ask(msp::FC_VERSION, &[], harness)?
        .iter()
        .take(3)
        .map(u8::to_string)
        .collect::<Vec<_>>()
        .join(".");
    while msp::is_calibrating(&line.ask(msp::STATUS, &[], harness)?) {
        harness.give_up_for_now("INAV is calibrating: keep its board still, and take the propeller off. If this lasts, calibrate its \
             accelerometer, or set init_gyro_cal = OFF.");
    }
    Ok(release)
}

/// Until the daemon stops. The error says why it cannot go on.
fn fly(
    line: &mut Line,
    release: &str,
    is_attitude_imposed: bool,
    harness: &mut Harness,
) -> Result<(), String> {
    let version = agree_a_version(line, harness)?;
    let version = version
        .ok_or(format!("INAV {release} knows neither version 2 nor 3 of MSP_SIMULATOR: update it."))?;
    harness.meet(&format!("INAV {release}"));
    let mut fly = || {
        while harness.is_running() {
            let (began, (_, radio)) = (Instant::now(), harness.radio());
            // Its answer is not waited for. With none sent, INAV goes into its own failsafe.
            radio.iter().try_for_each(|radio| line.send(msp::SET_RAW_RC, &msp::radio(radio)))?;
            let sample = harness.sense(|truth, readings| {
                msp::simulation(version, truth, readings, radio.as_ref(), is_attitude_imposed)
            });
            match Demands::read(&line.ask(msp::SIMULATOR, &sample, harness)?) {
                Some(demands) if demands.is_an_aeroplane => harness.fly(demands.sticks),
                Some(_) => {
                    harness.report("INAV is not set up as an aeroplane: choose Airplane on its Mixer tab.")
                }
                None => {}
            }
            if std::mem::take(&mut line.has_faltered)
                && msp::is_calibrating(&line.ask(msp::STATUS, &[], harness)?)
            {
                return Err("INAV has restarted.".to_owned());
            }
            sleep(INTERVAL.saturating_sub(began.elapsed()));
        }
        Ok(())
    };
    let outcome = fly();
    // Or a board would stay armed.
    line.send(msp::SIMULATOR, &msp::end_of_simulation(version)).ok();
    outcome
}

fn agree_a_version(line: &mut Line, harness: &Harness) -> Result<Option<Version>, String> {
    for version in [Version::Three, Version::Two] {
        if !line.ask(msp::SIMULATOR, &msp::end_of_simulation(version), harness)?.is_empty() {
            return Ok(Some(version));
        }
    }
    Ok(None)
}

impl Line {
    fn send(&mut self, command: u16, payload: &[u8]) -> Result<(), String> {
        self.stream
            .write_all(&msp::request(command, payload))
            .map_err(|why| format!("The link to INAV is lost ({why})."))
    }

    /// A refusal is an empty answer.
    fn ask(&mut self, command: u16, payload: &[u8], harness: &Harness) -> Result<Vec<u8>, String> {
        let mut buffer = [0; 1024];
        for _ in (0..TRIES).take_while(|_| harness.is_running()) {
            self.send(command, payload)?;
            let asked = Instant::now();
            while asked.elapsed() < ANSWER_TIME {
                let count = match self.stream.read(&mut buffer) {
                    Err(why) if is_a_wait(&why) => continue,
                    Ok(0) | Err(_) => return Err("The link to INAV is lost.".to_owned()),
                    Ok(count) => count,
                };
                if let Some((_, payload)) =
                    self.answers.read(&buffer[..count]).into_iter().rfind(|(of, _)| *of == command)
                {
                    return Ok(payload.unwrap_or_default());
                }
            }
            self.has_faltered = true;
        }
        Err(SILENT.to_owned())
    }
}
