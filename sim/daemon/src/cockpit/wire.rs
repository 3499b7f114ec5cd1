//! The cockpit's sockets and serial ports.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender};
use std::time::{Duration, Instant};

use serialport::SerialPort;
use tipstall_protocol::printable;

use super::panel::Panel;
use super::spec::Place;
use crate::books::Subject;
use crate::crew::Shift;
use crate::port::{PortSpec, resolve, unless_it_waits};
use crate::{ServeError, Services};

/// A serial port is read and written by turns, so a line waits at most this long.
const PATIENCE: Duration = Duration::from_millis(2);
const RETRY: Duration = Duration::from_millis(500);
/// A panel on the network that says nothing for this long has gone.
const SILENCE: Duration = Duration::from_secs(2);
const LONGEST_LINE_BYTES: usize = 2048;
/// More bytes than this waiting in a port would make its gauges lag, so lines are skipped.
const MOST_UNSENT_BYTES: u32 = 64;

/// Where an output's bytes go. Nothing here waits.
pub(super) enum Sink {
    Udp(UdpSocket, SocketAddr),
    Serial(SyncSender<Vec<u8>>),
}

impl Sink {
    pub(super) fn udp(destination: &str) -> Result<Self, ServeError> {
        let open = || {
            let destination = resolve(destination)?;
            let socket = match destination.ip() {
                ip if ip.is_loopback() => UdpSocket::bind((ip, 0)),
                ip if ip.is_ipv4() => UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)),
                _ => UdpSocket::bind((Ipv6Addr::UNSPECIFIED, 0)),
            }?;
            socket.set_nonblocking(true)?;
            Ok(Self::Udp(socket, destination))
        };
        open().map_err(|cause| ServeError::Output { destination: destination.to_owned(), cause })
    }

    pub(super) fn send(&self, bytes: Vec<u8>) {
        match self {
            Self::Udp(socket, destination) => _ = socket.send_to(&bytes, destination),
            Self::Serial(lines) => _ = lines.try_send(bytes),
        }
    }

    /// One datagram that the destination has sent back.
    pub(super) fn receive(&self) -> Option<Vec<u8>> {
        let (Self::Udp(socket, destination), mut buffer) = (self, [0; 2048]) else { return None };
        let (length, _) =
            socket.recv_from(&mut buffer).ok().filter(|(_, from)| from.ip() == destination.ip())?;
        Some(buffer[..length].to_vec())
    }
}

/// A serial port, or a UDP port that panels send to. It has a thread.
pub(super) struct Wire {
    end: End,
    pub(super) panels: Vec<Panel>,
    /// Each output's next line.
    pub(super) queues: Vec<Receiver<Vec<u8>>>,
    has_been_understood: bool,
}

enum End {
    Udp(String, UdpSocket),
    Serial(PortSpec),
}

impl Wire {
    pub(super) fn new(place: &Place) -> Result<Self, ServeError> {
        let end = match place {
            Place::Serial(port) => End::Serial(port.clone()),
            Place::Udp(address) => {
                let socket = resolve(address)
                    .and_then(UdpSocket::bind)
                    .and_then(|it| it.set_read_timeout(Some(RETRY / 5)).map(|()| it));
                End::Udp(
                    address.clone(),
                    socket.map_err(|cause| ServeError::Panel { address: address.clone(), cause })?,
                )
            }
        };
        Ok(Self { end, panels: Vec::new(), queues: Vec::new(), has_been_understood: false })
    }

    pub(super) fn is_at(&self, place: &Place) -> bool {
        match (&self.end, place) {
            (End::Udp(ours, _), Place::Udp(theirs)) => ours == theirs,
            (End::Serial(ours), Place::Serial(theirs)) => ours.path == theirs.path,
            _ => false,
        }
    }

    pub(super) fn serve(mut self, number: usize, services: &Arc<Services>, shift: &Shift) {
        let (subject, mut buffer) = (Subject::Wire(number), [0; LONGEST_LINE_BYTES]);
        let mut heard = Instant::now();
        while shift.goes_on() {
            match &self.end {
                End::Udp(_, socket) => {
                    if let Ok(length) = socket.recv(&mut buffer) {
                        self.hear(&buffer[..length], subject, services);
                        heard = Instant::now();
                    } else if heard.elapsed() > SILENCE {
                        self.panels.iter_mut().for_each(|panel| panel.let_go(services));
                    }
                }
                End::Serial(port) => {
                    let trouble = port.open(PATIENCE).map(|mut port| {
                        services.books.warn(subject, None);
                        self.converse(&mut *port, subject, services, shift).ok()
                    });
                    self.panels.iter_mut().for_each(|panel| panel.let_go(services));
                    trouble.map_err(|why| services.books.warn(subject, Some(why))).ok();
                    shift.rest(RETRY);
                }
            }
        }
    }

    /// Until the port goes.
    fn converse(
        &mut self,
        port: &mut dyn SerialPort,
        subject: Subject,
        services: &Arc<Services>,
        shift: &Shift,
    ) -> io::Result<()> {
        let (mut buffer, mut unread, mut unsent) = ([0; 512], Vec::new(), Vec::new());
        while shift.goes_on() {
            let lines: Vec<u8> =
                self.queues.iter().filter_map(|queue| queue.try_recv().ok()).flatten().collect();
            // A line is sent whole or not at all.
            if unsent.is_empty() && port.bytes_to_write()? < MOST_UNSENT_BYTES {
                unsent = lines;
            }
            if !unsent.is_empty() {
                let count = unless_it_waits(port.write(&unsent))?;
                unsent.drain(..count.unwrap_or_default());
            }
            match unless_it_waits(port.read(&mut buffer))? {
                Some(0) => break,
                count => unread.extend(&buffer[..count.unwrap_or_default()]),
            }
            let whole = unread.iter().rposition(|byte| b"\r\n".contains(byte)).map_or(0, |last| last + 1);
            let heard: Vec<u8> = unread
                .drain(..if unread.len() > LONGEST_LINE_BYTES { unread.len() } else { whole })
                .collect();
            self.hear(&heard, subject, services);
        }
        Ok(())
    }

    /// A board may print other things too, so a line is complained of only until one has been understood.
    fn hear(&mut self, bytes: &[u8], subject: Subject, services: &Arc<Services>) {
        for line in String::from_utf8_lossy(bytes)
            .split(['\r', '\n'])
            .filter(|line| !line.trim().is_empty() && !self.panels.is_empty())
            .collect::<Vec<_>>()
        {
            self.has_been_understood |= self.panels.iter_mut().any(|panel| panel.hear(line, services));
            let start: String = line.chars().take(40).collect();
            let why = || {
                format!(
                    "A panel has sent \"{}\", which does not fit its template: check that, and the baud rate.",
                    printable(&start)
                )
            };
            let is_new = !services.books.warnings.borrow().contains_key(&subject);
            if self.has_been_understood || is_new {
                services.books.warn(subject, (!self.has_been_understood).then(why));
            }
        }
    }
}
