//! The serial ports and addresses of flight controllers and cockpits.

use std::io::{self, ErrorKind};
use std::net::{SocketAddr, ToSocketAddrs};
use std::time::Duration;

use serialport::SerialPort;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PortSpec {
    pub(crate) path: String,
    baud: u32,
}

impl PortSpec {
    /// `PATH` or `PATH:BAUD`. A path may itself have colons in it.
    pub(crate) fn read(text: &str, usual_baud: u32) -> Result<Self, String> {
        match text.rsplit_once(':').and_then(|(path, baud)| Some((path, baud.parse().ok()?))) {
            Some((path, baud @ 300..=4_000_000)) => Ok(Self { path: path.to_owned(), baud }),
            Some(_) => Err("after the port and a colon, give a baud rate from 300 to 4000000".to_owned()),
            None if text.is_empty() => Err("name a serial port, such as /dev/ttyACM0".to_owned()),
            None => Ok(Self { path: text.to_owned(), baud: usual_baud }),
        }
    }

    /// The error gives the cause and the remedy.
    pub(crate) fn open(&self, patience: Duration) -> Result<Box<dyn SerialPort>, String> {
        let path = &self.path;
        serialport::new(path, self.baud).timeout(patience).open().map_err(|why| match why.kind() {
            serialport::ErrorKind::Io(ErrorKind::NotFound) => format!("{path} is not there: plug it in, or find its name with `tipstall devices list`."),
            serialport::ErrorKind::Io(ErrorKind::PermissionDenied) => {
                format!("There is no permission to open {path}: run `sudo usermod -aG dialout $USER`, then log in again.")
            }
            serialport::ErrorKind::NoDevice => format!("{path} is busy: close the configurator or serial monitor that has it open."),
            _ => format!("{path} cannot be used as a serial port ({why}): name one such as /dev/ttyACM0."),
        })
    }
}

/// Whether a read or a write has only found nothing to do yet.
pub(crate) fn is_a_wait(why: &io::Error) -> bool {
    matches!(why.kind(), ErrorKind::TimedOut | ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

/// None in place of such an error.
pub(crate) fn unless_it_waits<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    outcome.map(Some).or_else(|why| if is_a_wait(&why) { Ok(None) } else { Err(why) })
}

/// Most small listeners bind IPv4 alone, and `localhost` may name both.
pub(crate) fn resolve(address: impl ToSocketAddrs) -> io::Result<SocketAddr> {
    Ok(address.to_socket_addrs()?.min_by_key(SocketAddr::is_ipv6).ok_or(ErrorKind::NotFound)?)
}
