//! Standing in for RealFlight, in real time.

use std::collections::VecDeque;
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::thread::sleep;
use std::time::{Duration, Instant};

use tipstall_firmware_bridge::controller::Firmware;
use tipstall_firmware_bridge::controller::flight_axis::{
    LONGEST_REQUEST_BYTES, Request, acknowledgement, answer,
};

use super::Harness;
use crate::port::is_a_wait;

/// Each firmware opens three or four ahead of need. Past this the oldest is closed.
const MOST_OPEN: usize = 16;
/// It asks again as soon as it is answered, so this sets the pace.
const INTERVAL: Duration = Duration::from_millis(4);
const LOOK_INTERVAL: Duration = Duration::from_micros(500);
const SILENCE: Duration = Duration::from_secs(1);

pub(super) fn converse(
    listener: &TcpListener,
    address: SocketAddr,
    frame: Option<Firmware>,
    harness: &mut Harness,
) {
    let (ip, home) = (address.ip(), harness.home_option());
    harness.report(format!("Waiting at {address}: start ArduPilot with --model flightaxis:{ip} {home}, or INAV with --sim=rf --simip={ip}"));
    let (mut open, mut exchanged) = (VecDeque::new(), None::<Instant>);
    while harness.is_running() {
        if exchanged.take_if(|at| at.elapsed() > SILENCE).is_some() {
            harness.report("The flight controller has gone silent, so the aircraft is in failsafe.");
        }
        let Some((mut stream, request)) = next_request(listener, &mut open) else {
            sleep(LOOK_INTERVAL);
            continue;
        };
        let reply = match request {
            Some(Request::Exchange(firmware, outputs)) => {
                let sticks = harness.through_the_loom(firmware, &outputs);
                harness.fly(sticks);
                sleep(exchanged.map_or(Duration::ZERO, |at| INTERVAL.saturating_sub(at.elapsed())));
                exchanged = Some(Instant::now());
                let radio = Harness::radio_or_failsafe(harness.radio().1);
                harness.sense(|truth, readings| answer(truth, readings, &radio, frame.unwrap_or(firmware)))
            }
            Some(Request::TakeControl | Request::Reset) => {
                harness.meet("The flight controller");
                acknowledgement()
            }
            Some(_) => acknowledgement(),
            None => {
                if exchanged.is_none() {
                    harness.report(format!("What comes to {address} is not FlightAxis: check the port, and the firmware's options."));
                }
                continue;
            }
        };
        // In one write, or INAV reads only the first part.
        stream.write_all(reply.as_bytes()).ok();
    }
}

/// The first connection that has said all that it will, with its request if that is one.
fn next_request(
    listener: &TcpListener,
    open: &mut VecDeque<(TcpStream, Vec<u8>)>,
) -> Option<(TcpStream, Option<Request>)> {
    if let Ok((stream, _)) = listener.accept()
        && stream.set_nonblocking(true).and(stream.set_nodelay(true)).is_ok()
    {
        open.drain(..(open.len() + 1).saturating_sub(MOST_OPEN));
        open.push_back((stream, Vec::new()));
    }
    let mut buffer = [0; 2048];
    for index in (0..open.len()).rev() {
        let (stream, heard) = &mut open[index];
        let has_ended = match stream.read(&mut buffer) {
            Err(why) if is_a_wait(&why) => continue,
            Ok(0) | Err(_) => true,
            Ok(count) => {
                heard.extend(&buffer[..count]);
                heard.len() > LONGEST_REQUEST_BYTES
            }
        };
        let request = Request::read(heard);
        if request.is_some() || has_ended {
            let (stream, heard) = open.remove(index)?;
            return (!heard.is_empty()).then_some((stream, request));
        }
    }
    None
}
